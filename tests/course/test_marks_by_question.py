"""`by-question.csv` out, and tables of marks in."""

import codecs
import io
from pathlib import Path

import pytest
from course.classroom import build, gradebook, key, snapshot, text_of, tutor, typed, write
from interfaces.desk.conftest import Lecturer

PAPER = """\
points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}
questions:
  - start: {points: [A, D]}
    parts: [{ask: wcss, marks: 2}, {text: Say why., marks: 3}]
  - task: hierarchical
    parts: [{ask: merge1.height, marks: 1}, {text: Say how., marks: 4}]
"""
HEADER = "id,name,q1,q1.part.a,q1.part.b,q2,q2.part.a,q2.part.b"


@pytest.fixture(autouse=True)
def _asha_has_sent_the_calculations(_in_an_empty_folder):
    tutor("mark", "set", write("007.yaml", typed(key(build(problem=write("paper.yaml", PAPER))["007"]))))


def rows():
    return text_of("set/marks/by-question.csv").splitlines()


def take(text, status=0):
    return tutor("mark", "set", "--marks", write("marks.csv", text), status=status)


def test_what_waits_for_a_mark_is_empty():
    assert rows() == [HEADER, "007,Asha Rao,,2,,,1,", "008,José Muñoz,,,,,,", "009,李明,,,,,,"]


@pytest.mark.parametrize(
    "table",
    [
        "id,q1.part.b,q2.part.b,q1,q2\n007,1.5,4,,\n008,,,4,2\n",
        "Marks, first sitting\n\nID;Q1(b);2b;Q1;Question 2\n7;1,5;4;;\n;;;;\n8;;;4;2\n",
        "email\tQ1.PART.B\tq2.part.b\tq1\tq2\ttotal\nASHA@example.org\t50%\t4\t-\t\t0\njose@example.org\t\t\t4\t2\t6\n",
    ],
)
def test_a_table_gives_marks_by_part_or_question_and_an_empty_cell_changes_nothing(table):
    take(table)
    assert rows()[1:3] == ["007,Asha Rao,3.5,2,1.5,5,1,4", "008,José Muñoz,4,,,2,,"]
    assert gradebook() == {"007": ("8.5", "marked"), "008": ("6", "overridden"), "009": ("", "missing")}


def test_the_file_that_was_written_can_be_filled_in_and_given_back():
    take("\n".join(rows()).replace("007,Asha Rao,,2,,,1,", "007,Asha Rao,,2,3,,1,0"))
    assert gradebook()["007"] == ("6", "marked")
    take("\n".join(rows()).replace("5,2,3", "5,2,1"))
    assert gradebook()["007"] == ("4", "marked")


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ("id,q1\n008,2\n009,6\n", "line 3: for q1, '6' is not a mark from 0 to 5."),
        ("id,q1,q1.part.a,q1.part.b\n008,5,1,1\n", "line 2: the parts of q1 add up to 2, and not to 5."),
        ("id,name,q1\n008,Asha Rao,2\n", "the id '008', and the name of another student"),
        ("id,score\n008,2\n", "has no column of marks"),
    ],
)
def test_a_fault_refuses_the_whole_table(table, fault):
    before = gradebook()
    assert fault in take(table, status=2).stderr and gradebook() == before


def test_an_unknown_id_is_named():
    assert "line 3: '099' is not one student in the gradebook" in take("id,q1,q2\n008,1,1\n099,2,2\n").output


def test_an_override_may_be_for_a_whole_question_or_part():
    write("set/marks/overrides.csv", "id,question,marks\n007,q1,4\n*,q2.part.b,100%\n")
    tutor("mark", "set")
    assert rows()[1] == "007,Asha Rao,4,,,5,1,4" and gradebook()["007"][0] == "9"


def test_the_desk_says_what_a_table_will_do_and_undoes_it_as_one():
    desk, before = Lecturer(Path.cwd()), rows()

    def send(**more):
        table = io.BytesIO(b"id,q1,q2\n007,5,5\n008,1,2\n"), "marks.csv"
        return desk.post("sets/set/decide/marks", files=table, seen=0, **more).json

    asked = send()
    assert asked["question"].startswith("This table has 4 new marks, for 2 students.") and rows() == before
    send(confirmed=asked["token"])
    assert [earned for earned, _ in gradebook().values()] == ["10", "3", ""]
    desk.post("sets/set/decide/undo", number=1)
    assert rows() == before


def test_files_for_people_have_a_byte_order_mark_and_those_for_an_lms_have_none():
    tables = {Path(name).name: data for name, data in snapshot().items() if name.endswith(".csv")}
    assert {name for name, data in tables.items() if not data.startswith(codecs.BOM_UTF8)} == {
        "canvas.csv",
        "moodle.csv",
    }
    assert {"gradebook.csv", "by-question.csv", "overrides.csv"} < tables.keys()
