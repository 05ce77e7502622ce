import re
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

import pytest
from course.lms.moodle_site import attempt, download, import_bank
from course.lms.students import derivation_of, hostile_problem, responses
from support import run

from tutor.course.lms.bank_set import bank_set
from tutor.course.lms.moodle.export import question_bank
from tutor.course.lms.moodle.responses import read_moodle_responses
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import set_bytes
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Upload
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import load
from tutor.marking.marker import mark

FRENCH = {
    "Last name": "Nom de famille",
    "First name": "Prénom",
    "Email address": "Adresse de courriel",
    "Started": "Commencé",
    "Grade/10.00": "Note/10,00",
    "Response 1": "Réponse 1",
    "Right answer 1": "Réponse correcte 1",
}


class Quiz:
    def __init__(self, problem, variants=None):
        self.set = bank_set(problem, variants, Path("no such folder"))
        self.codes = [sheet.code for sheet in self.set.sheets]
        self.questions = import_bank(b"".join(question_bank(self.set.sheets)))[1]
        self.derivations = [derive(sheet.problem) for sheet in self.set.sheets]

    def perfect(self, sheet):
        return responses(self.derivations[sheet], self.derivations[sheet].values, 4)

    def row(self, sheet, email="asha@example.org", **details):
        return attempt(email, self.questions[sheet], self.perfect(sheet), **details)

    def read(self, data, class_set=None):
        return read_moodle_responses(Upload("r.csv", PurePosixPath("r.csv"), data), SheetIndex(class_set or self.set))


@cache
def students():
    return Quiz(load("students"), 3)


@pytest.mark.parametrize("case", ["empty-cluster", "kmeans-plus-plus", None])
def test_perfect_work_comes_back_with_full_marks(case):
    quiz = Quiz(hostile_problem() if case is None else derivation_of(case).problem)
    (found,) = quiz.read(download([quiz.row(0)], without=["Question 1"]))
    assert not found.remarks
    report = mark(quiz.derivations[0], found.answers)
    assert {given.verdict for given in report.marks.values()} == {"correct"}


@pytest.mark.parametrize("without", [[], ["Question 1"], ["Right answer 1"]])
@pytest.mark.parametrize("is_french", [False, True])
def test_the_sheet_is_found_from_the_question_text_or_the_right_answers(without, is_french):
    quiz, word = students(), "partie {}\u00a0: " if is_french else "part {}: "
    rows = [quiz.row(sheet, f"s{sheet}@example.org", word=word) for sheet in (2, 0, 1)]
    for row in rows if is_french else ():
        row |= {title: row[title].replace(".", ",") for title in ("Response 1", "Right answer 1")}
    found = quiz.read(download(rows, without, FRENCH if is_french else None))
    assert [one.code for one in found] == [quiz.codes[sheet] for sheet in (2, 0, 1)]
    assert found[0].student == Student("s2@example.org", "S2 Rao", {"email": "s2@example.org"})
    assert mark(quiz.derivations[2], found[0].answers).earned == 43


def test_a_sheet_is_never_guessed_from_the_response():
    quiz = students()
    with pytest.raises(InputError, match="does not show which sheet each student drew"):
        quiz.read(download([quiz.row(1)], without=["Question 1", "Right answer 1"]))
    stranger = quiz.row(1)
    stranger["Question 1"] = stranger["Question 1"].replace(quiz.codes[1], "B2BBBB")
    edited = quiz.row(1) | {"Question 1": "-", "Right answer 1": quiz.row(1)["Right answer 1"] + "1"}
    found = quiz.read(download([stranger, edited]))
    assert [(one.line, one.student.id, one.cause) for one in found] == [
        (line, "asha@example.org", "this attempt is at none of this set's sheets, so it was not marked.")
        for line in (2, 3)
    ]


def test_sheets_with_one_key_are_not_told_apart_by_it():
    quiz = students()
    twins = replace(quiz.set, sheets=(*quiz.set.sheets, replace(quiz.set.sheets[0], code="B2BBBB")))
    (found,) = quiz.read(download([quiz.row(0)], without=["Question 1"]), twins)
    assert found.cause == f"this attempt fits sheets {quiz.codes[0]} and B2BBBB, so it was not marked."


@pytest.mark.parametrize("renamed", [None, FRENCH])
def test_right_answers_are_not_taken_for_responses(renamed):
    with pytest.raises(InputError, match="has no responses to a question of 47 boxes"):
        students().read(download([students().row(0)], ["Response 1"], renamed))


def test_attempts_come_earliest_first_however_the_report_is_sorted():
    quiz = students()
    times = ["10 March 2026  9:15 AM", "2 March 2026  1:15 PM", "2 March 2026 09:15"]
    found = quiz.read(download([quiz.row(sheet, started=time) for sheet, time in enumerate(times)]))
    assert [(one.line, one.doubt) for one in found] == [(4, ""), (3, ""), (2, "")]
    found = quiz.read(download([quiz.row(0, started="3 mars 2026"), quiz.row(1, started="2 mars 2026")]))
    assert [one.line for one in found] == [2, 3] and all("the file's order" in one.doubt for one in found)


def test_unfinished_nameless_and_altered_attempts_are_listed():
    quiz = students()
    cut = quiz.row(0) | {"Response 1": quiz.row(0)["Response 1"] + "; part 48: 1"}
    rows = [attempt("b@example.org", quiz.questions[0], None), quiz.row(0, ""), cut]
    rows += [quiz.row(1) | dict.fromkeys(["Grade/10.00", "Question 1", "Response 1", "Right answer 1"], "-")]
    assert [one.cause for one in quiz.read(download(rows))] == [
        "this attempt was never submitted, so it was not marked.",
        "row 2 under the header has no email address, ID number or username, so it was not marked.",
        "this response has 48 boxes, not the sheet's 47, so it was not marked.",
        "Asha Rao (asha@example.org) has no responses, so there was nothing to mark.",
    ]


@pytest.mark.parametrize("title", ["State", "Status"])
@pytest.mark.parametrize("state", ["Never submitted", "In progress", "Overdue"])
def test_an_unsubmitted_attempt_is_not_marked_whatever_its_grade(title, state):
    quiz = students()
    row = {name: cell for name, cell in quiz.row(0).items() if name not in ("State", "Status")} | {title: state}
    assert [one.cause for one in quiz.read(download([row]))] == [
        "this attempt was never submitted, so it was not marked."
    ]


def test_blank_boxes_fractions_and_other_questions():
    quiz = Quiz(load("students"))
    typed = ["", "7√2", *[""] * 16, "5/3", "2", "", "8", *[""] * 22, ["A", "B"], [], "1; 2"]
    row = attempt("a@example.org", quiz.questions[0], typed) | {"Question 2": "Why?", "Response 2": "part 1: x"}
    assert quiz.read(download([row]))[0].answers == {
        "iter1.distance.A.C2": "7√2",
        "iter1.centroid.C1": "(5/3; 2)",
        "iter1.centroid.C2": "(; 8)",
        "members.C1": "{A, B}",
        "wcss": "1; 2",
    }


def test_other_tables_are_left_to_other_readers():
    assert students().read(b"id,wcss,Final members of cluster 1\n1,5,Cluster 1: A\n") is None


def marked_quiz(tmp_path, rows):
    (tmp_path / "class.json").write_bytes(set_bytes(students().set))
    (tmp_path / "r.csv").write_bytes(download(rows))
    run("mark", tmp_path, tmp_path / "r.csv")
    return grades_in(tmp_path)


def grades_in(folder):
    return [row.split(",")[2::2] for row in (folder / "marks/gradebook.csv").read_text().splitlines()[1:]]


@pytest.mark.parametrize(
    ("start", "end", "moodles", "earned"),
    [("part 46: ", None, "1.00", "41"), ("part 2: ", "; part 4: ", "1.00", "41"), ("part 1: ", None, "9.50", "40.85")],
)
def test_what_survives_a_typed_angle_bracket_is_marked(tmp_path, start, end, moodles, earned):
    row = students().row(0)
    whole = row["Response 1"]
    cut = whole[: whole.index(start) + len(start)] + (whole[whole.index(end) :] if end else "")
    assert marked_quiz(tmp_path, [row | {"Response 1": cut, "Grade/10.00": moodles}]) == [[earned, "review"]]


def test_the_best_attempt_counts_as_in_moodle_and_one_in_progress_is_not_unreadable(tmp_path):
    quiz = students()
    worse = attempt("asha@example.org", quiz.questions[1], ["99", *[""] * 46], "9 March 2027  9:15 AM")
    rows = [quiz.row(0), worse, attempt("b@example.org", quiz.questions[0], None)]
    assert marked_quiz(tmp_path, rows) == [["43", "review"], ["", "unsubmitted"]]

    record = tmp_path / "marks/submissions.json"
    as_format_1 = re.sub(r',"(time|is_quiz|is_unsubmitted)":[^,}]+', "", record.read_text())
    record.write_text(as_format_1.replace('"format":3,"attempt":null', '"format":1,"attempt":"last"'))
    run("mark", tmp_path)
    assert grades_in(tmp_path) == [["43", "review"], ["", "unsubmitted"]]
