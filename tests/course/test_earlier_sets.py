"""`format-1/` and `format-2/` were written by earlier releases, and every later one must open and mark them."""

import json
import re
import shutil
from pathlib import Path

import pytest
from course.classroom import QUICK, gradebook, key, sheets, tutor
from interfaces.desk.conftest import Lecturer

import tutor as package
from tutor.course.lms.moodle.summary import Summaries
from tutor.course.sets.class_set import read_set
from tutor.exercise.tasks import derive
from tutor.pages.results import answers

KEPT = Path(__file__).parent / "format-1"
SECOND = Path(__file__).parent / "format-2"
AS_SET = json.loads((SECOND / "as-set.json").read_text())
"""What that release printed on each sheet of `set/`, and on `paper.yaml` itself."""


def test_a_set_of_format_1_is_marked():
    shutil.copytree(KEPT / "set", "set")
    assert tutor("mark", "set", KEPT / "returned").stderr == ""
    assert gradebook() == {"007": ("42", "marked"), "008": ("43", "marked"), "009": ("41", "marked")}


def test_a_set_of_format_1_is_rebuilt_with_its_own_sheets():
    shutil.copytree(KEPT / "set", "set")
    tutor("build", "set", *QUICK)
    answers = {sheet.code: key(sheet)["wcss"] for sheet in sheets().values()}
    assert answers == {"X26K4D": "10/3", "D2JGVS": "16/3", "S6XKKZ": "22/3"}


def as_set(problem):
    derivation = derive(problem)
    options = {
        step.id: [step.shape.text(value, derivation.holding(step).problem.labels) for value in step.offered]
        for step in derivation.questions
        if step.offered
    }
    boxes = [box.step.id for box in Summaries(problem).boxes]
    return {"options": options, "key": answers(derivation), "moodle": boxes, "total": str(derivation.total)}


def test_a_set_of_format_2_keeps_its_options_its_planted_errors_and_the_order_of_its_boxes():
    shutil.copytree(SECOND / "set", "set")
    for grow in ((), ("build", "set", *QUICK), ("build", SECOND / "paper.yaml", "-o", "set", "--variants", 3, *QUICK)):
        if grow:
            tutor(*grow)
        first, second, *late = read_set(Path("set")).sheets
        assert [as_set(sheet.problem) for sheet in (first, second)] == [AS_SET[first.code], AS_SET[second.code]]
    assert as_set(late[0].problem)["moodle"] == AS_SET[first.code]["moodle"]


def test_a_bank_of_format_2_can_grow():
    shutil.copytree(SECOND / "set", "bank-set")
    tutor("export", "moodle", SECOND / "paper.yaml", "--variants", 3, "-o", "bank.xml")
    assert [sheet.problem.edition for sheet in read_set(Path("bank-set")).sheets] == [2, 2, 2]


def test_an_answer_sheet_of_edition_2_is_read_by_its_own_letters():
    plain, text = AS_SET["plain"], (SECOND / "answer-sheet.yaml").read_text()
    typed = plain["key"] | {id: "ABCD"[options.index(plain["key"][id])] for id, options in plain["options"].items()}
    Path("mine.yaml").write_text(re.sub(r"^(q.*):$", lambda line: f"{line[0]} {typed[line[1]]}", text, flags=re.M))
    marked = json.loads(tutor("check", SECOND / "paper.yaml", "mine.yaml", "--json").stdout)
    assert (marked["earned"], marked["total"]) == (plain["total"], plain["total"])
    assert package.check(package.solve(SECOND / "paper.yaml"), "mine.yaml").earned == 18


def test_the_edition_can_be_named_for_answers_that_were_given_on_paper():
    Path("paper.yaml").write_text((SECOND / "paper.yaml").read_text() + "edition: 2\n")
    assert as_set(package.load("paper.yaml")) == AS_SET["plain"]


def test_a_blank_answer_sheet_of_edition_2_is_replaced():
    Path("out").mkdir()
    shutil.copy(SECOND / "answer-sheet.yaml", "out")
    assert tutor("build", SECOND / "paper.yaml", "-o", "out", "--only", "worksheet", "--format", "html").stderr == ""
    assert "q3.members.C4:" in Path("out/answer-sheet.yaml").read_text()


@pytest.mark.parametrize("lms", ["moodle", "canvas"])
def test_exporting_a_paper_again_keeps_the_code_that_its_quiz_uses(lms):
    shutil.copytree(SECOND / "plain-set", "plain-set")
    (before,) = read_set(Path("plain-set")).sheets
    tutor("export", lms, SECOND / "paper.yaml", "-o", "plain.xml" if lms == "moodle" else "plain.zip")
    (after,) = read_set(Path("plain-set")).sheets
    assert (after.code, as_set(after.problem)) == (before.code, AS_SET["plain"])


def totals():
    return [earned for earned, _ in gradebook().values()]


AS_MARKED = ["8.5", "8.5", "6", "9.5714"]
"""Centroids never moved, sums not divided, a slip in adding, and one blank. The desk had set a habit's cost to 1/2."""


@pytest.fixture
def marked_set():
    shutil.copytree(SECOND / "marked-set", "set")
    shutil.copy(SECOND / "ten-marks.yaml", ".")
    assert totals() == AS_MARKED


@pytest.mark.parametrize("first", [("mark", "set"), ("build", "set", *QUICK)])
def test_a_marked_set_of_format_2_keeps_its_marks(marked_set, first):
    tutor(*first)
    tutor("mark", "set")
    assert totals() == AS_MARKED


def test_its_policy_is_kept_when_it_is_built_again_from_its_file(marked_set):
    Path("ten-marks.yaml").write_text(Path("ten-marks.yaml").read_text() + "marking: {habit: 1/2}\n")
    tutor("build", "ten-marks.yaml", "-o", "set", *QUICK)
    tutor("mark", "set")
    assert totals() == AS_MARKED


def test_its_file_can_switch_it_to_the_defaults(marked_set):
    policy = "marking: {weights: {}, small: 1, absurd: 1/2, round_to: 1/2, weigh_slips: true}\n"
    Path("ten-marks.yaml").write_text(Path("ten-marks.yaml").read_text() + policy)
    tutor("build", "ten-marks.yaml", "-o", "set", *QUICK)
    tutor("mark", "set")
    assert totals() == ["5", "5", "9", "9.5"]


def test_the_desk_switches_it_and_undoes_changes_of_either_release(marked_set):
    desk = Lecturer(Path.cwd())
    assert "Switch to the default shares and weights" in desk.get("sets/set/policy").text
    desk.post("sets/set/decide/policy", usual="", places="2", seen="1")
    assert totals() == ["5", "5", "9", "9.5"]
    assert "Switch to the default" not in desk.get("sets/set/policy").text
    desk.post("sets/set/decide/undo", number="2")
    assert totals() == AS_MARKED
    desk.post("sets/set/decide/undo", number="1")
    assert totals() == ["9.25", "9.25", "6", "9.5714"]


@pytest.fixture
def desk_set():
    """Its desk gave marks, comments and deductions, took a script, chose and discarded files, and undid a change."""
    shutil.copytree(SECOND / "desk-set", "set")
    assert totals() == ["8", "7.5", "8", "7", "6", "7", "", ""]


@pytest.mark.parametrize("first", [("mark", "set"), ("build", "set", *QUICK)])
def test_every_decision_of_format_2_is_kept(desk_set, first):
    overrides = Path("set/marks/overrides.csv").read_bytes()
    for command in (first, ("mark", "set"), ("mark", "set")):
        tutor(*command)
        assert json.loads(Path("set/class.json").read_text())["format"] == 3
    assert totals() == ["8", "7.5", "8", "7", "6", "7", "", ""]
    told = next(Path("set/marks/feedback").glob("2*")).read_text()
    assert all(comment in told for comment in ("Remark 2", "Right method", "Late"))
    assert Path("set/marks/overrides.csv").read_bytes() == overrides


def test_the_changes_of_format_2_are_listed_and_can_be_undone(desk_set):
    desk = Lecturer(Path.cwd())
    lines = re.findall('told">(.*?)<', desk.get("sets/set/history").text)[::-1]
    assert len(lines) == 15
    for line in ("Deducted 10% (“Late”) for 2 students", "Discarded 4.yaml", "Chose 3.yaml for Student 3 (3)"):
        desk.post("sets/set/decide/undo", number=lines.index(line) + 1)
    tutor("mark", "set")
    assert totals()[:4] == ["9", "8.5", "5", "4"]
