import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import pdf_text, run

from tutor.loading.bundled import bundled_problems


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {str(path): path.read_bytes() for path in sorted(Path(folder).rglob("*")) if path.is_file()}


def test_list_says_what_each_problem_teaches():
    lines = run("list").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [*bundled_problems(), "exam", "homework", "tutorial"]
    assert "students          A first exercise: every step of K-Means on six points" in lines


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["--version"]])
def test_quick_commands_load_nothing_heavy(arguments):
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tutor", *arguments], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert (ran.returncode, loaded & {"sympy", "weasyprint", "pydantic", "jinja2"}) == (0, set())


def test_a_new_problem_builds_with_every_commented_key_switched_on():
    assert run("new", "mine").exit_code == 0
    assert json.loads(run("solve", "mine.yaml", "--json").stdout)["wcss"] == "18"
    head, commented = Path("mine.yaml").read_text("utf-8").split("\n\n")
    Path("mine.yaml").write_text(head + "\n" + re.sub(r"(?m)^( *)#", r"\1", commented), "utf-8")
    assert run("build", "mine.yaml", "--format", "html").exit_code == 0
    again = run("new", "mine")
    assert (again.exit_code, "already exists" in again.stderr) == (2, True)
    assert "\nweights:" in Path("mine.yaml").read_text("utf-8")


def test_build_then_fill_in_then_check():
    assert run("build", "students").exit_code == 0
    folder = Path("output/students")
    documents = {f"{name}.{form}" for name in ("worksheet", "key", "solution") for form in ("html", "pdf")}
    assert {path.name for path in folder.iterdir()} == documents | {"answer-sheet.yaml", "lesson.html"}
    assert "Work 2 iterations" in " ".join(pdf_text(folder / "worksheet.pdf").split())
    sheet = folder / "answer-sheet.yaml"
    assert json.loads(run("check", "students", sheet, "--json").stdout)["earned"] == "0"

    text = sheet.read_text("utf-8")
    for id, answer in (json.loads(run("solve", "students", "--json").stdout)["answers"] | {"wcss": "8/9"}).items():
        text = text.replace(f"\n{id}:\n", f"\n{id}: {answer}\n")
    sheet.write_text(text, "utf-8")
    assert "Kept" in run("build", "students", "--format", "html").stderr
    assert sheet.read_text("utf-8") == text

    checked = run("check", "students", sheet, "-o", "marked")
    assert checked.stdout.startswith("42.5 of 43 marks\nFirst slip. WCSS: you gave 8/9, and the answer is 16/3")
    assert "42.5 of 43 marks" in pdf_text("marked/feedback.pdf")
    report = json.loads(run("check", "students", sheet, "--json").stdout)
    assert (report["earned"], report["total"]) == ("85/2", "43")
    assert (report["marks"]["wcss"]["verdict"], report["marks"]["wcss"]["mistake"]) == ("incorrect", "mean-wcss")


def test_an_untouched_answer_sheet_follows_the_problem():
    run("build", "students", "-o", "out", "--format", "html")
    run("build", "number-line", "-o", "out", "--format", "html")
    assert "\nk2.wcss:\n" in Path("out/answer-sheet.yaml").read_text("utf-8")


def test_the_same_problem_gives_the_same_bytes_from_either_engine():
    run("build", "kmeans-plus-plus", "-o", "out", "--only", "worksheet,key")
    first = contents("out")
    run("build", "kmeans-plus-plus", "-o", "out", "--only", "worksheet,key", "--engine", "sympy")
    assert contents("out") == first


def test_bad_input_gives_one_message_and_writes_nothing():
    Path("bad.yaml").write_text("points: [1, 2]\nk: 2\nstrat: {rule: first}\n")
    built = run("build", "bad.yaml")
    assert (built.exit_code, built.stdout) == (2, "")
    assert built.stderr == "tutor: bad.yaml, line 3: strat: unknown key. Did you mean 'start'?\n"
    assert not Path("output").exists()
    assert "Did you mean 'students'?" in run("solve", "studnets").stderr
    Path("a.yaml").write_text("wcss: 1\nwcs: 2\n")
    checked = run("check", "students", "a.yaml", "--json")
    assert (checked.exit_code, checked.stdout) == (2, "")
    assert "a.yaml, line 2: 'wcs' is not a question" in checked.stderr


def test_without_pango_the_html_is_built_and_the_error_says_what_to_install():
    no_libraries = "import cffi\ndef fail(*a, **k): raise OSError\ncffi.FFI.dlopen = fail\n"
    no_libraries += "from tutor.interfaces.cli import main\nmain()"
    ran = subprocess.run([sys.executable, "-c", no_libraries, "build", "students"], capture_output=True, text=True)
    assert (ran.returncode, "apt-get install libpango" in ran.stderr, "Traceback" in ran.stderr) == (2, True, False)
    assert {path.suffix for path in Path("output/students").iterdir()} == {".html", ".yaml"}


@pytest.mark.parametrize(
    ("failure", "status"),
    [(KeyboardInterrupt(), 1), (OSError(28, os.strerror(28)), 2), (PermissionError(13, os.strerror(13)), 2)],
)
def test_a_failed_build_leaves_the_earlier_files_whole(monkeypatch, failure, status):
    run("build", "students", "-o", "out", "--format", "html")
    before, write_bytes = contents("out"), Path.write_bytes

    def fail_part_way(path, data):
        write_bytes(path, data[:10])
        if path.name == "solution.html":
            raise failure

    monkeypatch.setattr(Path, "write_bytes", fail_part_way)
    assert run("build", "tie", "-o", "out", "--format", "html").exit_code == status
    assert run("build", "tie", "-o", "new/out", "--format", "html").exit_code == status
    assert (contents("out"), Path("new").exists()) == (before, False)


def test_the_elbow_report_of_a_table():
    rows = [f"{n + 1};=P{n};{x};{y},5" for n, (x, y) in enumerate([(0, 0), (1, 0), (0, 1), (20, 9), (21, 9), (20, 8)])]
    Path("shops.csv").write_text("\n".join(["ID;Name;East;North", *rows]))
    found = json.loads(run("elbow", "shops.csv", "--json").stdout)
    assert (found["elbow"], found["features"], Path("output").exists()) == (2, ["East", "North"], False)
    clusters = [["=P0", "=P1", "=P2"], ["=P3", "=P4", "=P5"]]
    assert found["curve"][1] == {"k": 2, "wcss": "8/3", "clusters": clusters, "proven": True}
    written = run("elbow", "shops.csv", "--label", "name", "--k", "1..4")
    assert written.stdout.startswith("The elbow is at K = 2. Rows proved optimal: 4 of 4.")
    assert "The elbow is at K = 2" in " ".join(pdf_text("output/shops/elbow.pdf").split())
    assert Path("output/shops/clusters.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "label,East,North,cluster",
        "'=P0,0,0.5,1",
    ]


def test_the_elbow_report_never_overwrites_its_data():
    Path("clusters.csv").write_text("x\n1\n2\n9\n")
    assert run("elbow", "clusters.csv", "-o", ".").exit_code == 2
    assert Path("clusters.csv").read_text() == "x\n1\n2\n9\n"


def test_shell_completion_offers_the_bundled_problems():
    words = {"_TUTOR_COMPLETE": "bash_complete", "COMP_WORDS": "tutor solve stu", "COMP_CWORD": "2"}
    ran = subprocess.run([sys.executable, "-m", "tutor"], env=os.environ | words, capture_output=True, text=True)
    assert ran.stdout == "plain,students\n"
