"""A paper with a part that only a person can mark."""

from pathlib import Path

import pytest
from course.classroom import build, gradebook, key, sheets, text_of, tutor, typed, write

from tutor.course.grades import editing
from tutor.course.grades.markbook import Markbook
from tutor.errors import InputError

MIDTERM = Path(__file__).parents[1] / "midterm.yaml"
WRITTEN = "q1.part.d"


@pytest.fixture
def book():
    keys = {id: key(sheet) for id, sheet in build(problem=MIDTERM).items()}
    write("in/007.yaml", typed(keys["007"] | {WRITTEN: "It cannot go on for ever"}))
    write("in/008.yaml", typed(keys["008"] | {WRITTEN: ""}) + "Sorry this is late\n")
    tutor("mark", "set", "in")
    return Markbook(Path("set"))


def test_a_total_is_final_nowhere_while_a_written_part_waits(book):
    assert gradebook() == {"007": ("", "incomplete"), "008": ("", "incomplete"), "009": ("", "missing")}
    assert "@" not in text_of("set/marks/moodle.csv") + text_of("set/marks/canvas.csv")
    assert "17 of 20 marks so far, with 3 still to be marked" in text_of("set/marks/feedback/007.html")
    report = text_of("set/marks/report.html")
    assert "17 so far" in report and "median" not in report
    (concern,) = next(group.concerns for group in book.current().queue if group.student.id == "007")
    assert (concern.kind, concern.questions) == ("written", (WRITTEN,))
    with pytest.raises(InputError, match="when it is given one"):
        editing.settle(book, concern.key)


def test_a_mark_makes_it_final_and_hides_no_other_doubt(book):
    write("set/marks/overrides.csv", f"id,question,marks,comment\n007,{WRITTEN},2,Why not?\n008,{WRITTEN},0,\n")
    tutor("mark", "set")
    assert gradebook() == {"007": ("19", "marked"), "008": ("17", "review"), "009": ("", "missing")}
    assert "asha@example.org,19" in text_of("set/marks/moodle.csv")
    feedback = text_of("set/marks/feedback/007.html")
    assert "19 of 20 marks<" in feedback and "Why not?" in feedback and "not final" not in feedback


def test_a_comment_or_a_deduction_is_no_mark(book):
    editing.give(book, editing.Given("007", WRITTEN, comment="Come and see me"))
    editing.deduct(book, ["007"], "1")
    grade = book.current().grade_of("007")
    assert (grade.status, grade.earned, grade.so_far) == ("incomplete", None, 16)


def test_a_paper_script_has_written_parts_too(book):
    editing.enter_script(book, "009", {}, confirmed=book.current().parts)
    assert book.current().grade_of("009").waiting == (WRITTEN,)
    editing.give(book, editing.Given("009", WRITTEN, "1.5"))
    book.current()
    assert gradebook()["009"] == ("18.5", "marked")


def test_an_answer_that_the_ties_leave_undecided_waits_for_a_person(monkeypatch):
    monkeypatch.setattr("tutor.marking.explaining.ties._MOST_WORK", 0)
    write("tied.yaml", "task: hierarchical\npoints: {A: 0, B: 1, C: 2, D: 3}\nk: 2\nask: [members]\n")
    tutor("export", "moodle", "tied.yaml", "-o", "bank.xml")
    (code,) = (sheet.code for sheet in sheets("bank-set").values())
    write("class.csv", f"id,code,members.C1,members.C2\n007,{code},A,B C D\n")
    tutor("mark", "bank-set", "class.csv")
    assert "so they wait for your mark: members.C1, members.C2" in text_of("bank-set/marks/report.html")
    assert gradebook("bank-set")["007"] == ("", "incomplete")
    write("bank-set/marks/overrides.csv", "id,question,marks,comment\n007,members,2,Valid\n")
    tutor("mark", "bank-set")
    assert gradebook("bank-set")["007"] == ("2", "marked")
