import os
import subprocess
import sys

import pytest
from course.lms.canvas_site import Quiz
from course.lms.moodle_site import import_bank
from support import run

from tutor.course.sets.class_set import read_set

MOODLE, CANVAS = ("moodle", "bank.xml"), ("canvas", "bank.zip")


def codes(folder):
    return [sheet.code for sheet in read_set(folder).sheets]


def test_the_set_is_stored_beside_the_file_and_stands_for_the_problem(tmp_path):
    result = run("export", "moodle", "students", "--variants", 3, "-o", tmp_path / "bank.xml")
    for advice in ("change its mark from 1 to 43.", "maximum grade to 43.", "change “Map to” from User ID"):
        assert advice in result.stderr
    bank = (tmp_path / "bank.xml").read_bytes()
    assert [question.idnumber for question in import_bank(bank)[1]] == codes(tmp_path / "bank-set")
    run("export", "moodle", tmp_path / "bank-set", "-o", tmp_path / "again.xml")
    run("export", "canvas", tmp_path / "bank-set", "-o", tmp_path / "again.zip")
    assert (tmp_path / "again.xml").read_bytes() == bank
    assert len(Quiz((tmp_path / "again.zip").read_bytes()).groups) == 47
    assert sorted(path.name for path in tmp_path.iterdir()) == ["again.xml", "again.zip", "bank-set", "bank.xml"]


def test_the_same_input_gives_the_same_bytes(tmp_path):
    """The second export in each folder takes the set that the first has drawn."""
    for seed, (lms, name) in [("1", MOODLE), ("1", CANVAS), ("2", CANVAS), ("2", MOODLE)]:
        command = [sys.executable, "-m", "tutor", "export", lms, "tie", "--variants", "3", "--seed", "5"]
        command += ["-o", tmp_path / seed / name]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed})
    for path in ("bank.xml", "bank.zip", "bank-set/class.json"):
        assert (tmp_path / "1" / path).read_bytes() == (tmp_path / "2" / path).read_bytes()


def test_a_set_may_grow_and_keeps_its_sheets_and_marks(tmp_path):
    run("export", "moodle", "students", "--variants", 2, "-o", tmp_path / "bank.xml")
    before, marks = codes(tmp_path / "bank-set"), tmp_path / "bank-set" / "marks"
    marks.write_text("kept")
    assert run("export", "moodle", "students", "--variants", 3, "-o", tmp_path / "bank.xml").exit_code == 0
    assert codes(tmp_path / "bank-set")[:2] == before and marks.read_text() == "kept"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("students --variants 2", "tie --variants 2"),
        ("students --variants 2", "students --variants 1"),
        ("students --variants 1", "students"),
        ("students", "students --variants 2"),
        ("students", "tie"),
    ],
)
def test_another_set_is_never_replaced(tmp_path, first, second):
    run("export", "moodle", *first.split(), "-o", tmp_path / "bank.xml")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    result = run("export", "moodle", *second.split(), "-o", tmp_path / "bank.xml")
    assert result.exit_code == 2 and "holds other sheets" in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    assert run("export", "moodle", *first.split(), "-o", tmp_path / "bank.xml").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("canvas students -o quiz.xml", "must end in .zip"),
        ("moodle students --variants 1000000000", "more than the limit of 5,000"),
        ("moodle large.yaml", "301 points are too many to print"),
        ("canvas wordy.yaml", "longer than the 16,000 characters that Canvas keeps"),
        ("moodle flat.yaml", "no question to export"),
    ],
)
def test_refusals_write_nothing(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "large.yaml").write_text(f"points: {list(range(301))}\nk: 2\n")
    (tmp_path / "flat.yaml").write_text("task: elbow\npoints: [1, 2]\nask: {elbow: 1}\n")
    (tmp_path / "wordy.yaml").write_text(f"points: [1, 2]\nk: 1\nintro: {'<' * 5000}\n")
    result = run("export", *arguments.split())
    assert result.exit_code == 2 and cause in result.stderr
    assert len(list(tmp_path.iterdir())) == 3
