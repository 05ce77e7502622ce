"""Whatever stops a command, the earlier files stay whole."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from course.classroom import QUICK, build, key, snapshot, table, tutor, typed, write

COMMANDS = {
    "build": ("build", "students", "--force", "--variants", "9", "-o", "set", *QUICK),
    "force": ("build", "number-line", "--variants", "2", "-o", "set", "--force", *QUICK),
    "mark": ("mark", "set", "008.yaml"),
}


@pytest.fixture
def whole():
    made = build()
    write("008.yaml", typed(key(made["008"])))
    tutor("mark", "set", write("007.yaml", typed(key(made["007"]))))
    return snapshot()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fills_or_is_read_only(whole, monkeypatch, command, number):
    def write_bytes(path, data, real=Path.write_bytes):
        if number == errno.EROFS or path.suffix == ".json":
            real(path, data[:10])
            raise OSError(number, os.strerror(number))
        real(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    assert f"cannot be written to: {os.strerror(number)}" in tutor(*COMMANDS[command], status=2).stderr
    assert snapshot() == whole


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("command", ["build", "mark"])
def test_an_interrupt_while_the_workers_run(command):
    made = build("id\n" + "".join(f"s{number}\n" for number in range(40)))
    tutor("mark", "set", write("class.csv", table([{"id": id, "wcss": "1"} for id in made])))
    whole = snapshot()
    arguments = [sys.executable, "-m", "tutor", command, "set", "--format", "pdf"]
    with subprocess.Popen(arguments, start_new_session=True, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and len(list(Path("set").glob("**/.staging-*/new/*/*.pdf"))) < 3:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate()[1].strip() == "Aborted!"
    assert snapshot() == whole


def test_an_interrupt_as_the_files_move_comes_too_late(whole, monkeypatch):
    def replace(path, target, real=Path.replace):
        signal.raise_signal(signal.SIGINT)
        real(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    assert "2 marked" in tutor(*COMMANDS["mark"]).stdout
