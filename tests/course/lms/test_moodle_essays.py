"""Moodle's download cuts an essay at a `<`, so essays are marked there, and its Grades download is read."""

from pathlib import Path

import pytest
from course.classroom import gradebook, text_of, tutor, write
from course.lms.moodle_site import attempt, download, import_bank
from course.lms.students import responses
from interfaces.desk.conftest import PARTS, PROBLEM, Lecturer
from support import page_text

from tutor.course.sets.class_set import read_set
from tutor.exercise.tasks import derive

GRADES = """\
Last name,First name,Email address,Status,Started,Grade/10.00,Q. 1 /4.00,Q. 2 /6.00
Rao,Asha,asha@example.org,Finished,2 March 2026  9:15 AM,5.00,0.00,5.00
Rao,Li,li@example.org,Finished,2 March 2026  9:15 AM,Not yet graded,4.00,Requires grading
Overall average,,,,,5.00,2.00,5.00
"""


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutor("export", "moodle", write("mine.yaml", PROBLEM + PARTS), "-o", "bank.xml")
    _, (question,), (essay,) = import_bank(Path("bank.xml").read_bytes())
    derivation = derive(read_set(Path("bank-set")).sheets[0].problem)
    right = responses(derivation, derivation.values, 4)
    written = {"Question 2": essay.text, "Response 2": "It stops as J(t+1) <J(t) each time."}
    return [attempt(f"{name}@example.org", question, right) | written for name in ("asha", "li")]


def test_an_essay_is_never_offered_as_whole(rows):
    tutor("mark", "bank-set", write("responses.csv", download(rows)))
    page = page_text(Lecturer(Path.cwd()).get("sets/bank-set/written").text)
    assert page.count("It stops as J(t+1) This may be only the start of it.") == 2
    assert "Your whole answer is in Moodle" in text_of("bank-set/marks/feedback/asha@example.org.html")


def test_a_download_with_no_question_text_says_that_it_has_no_essays(rows):
    told = tutor("mark", "bank-set", write("responses.csv", download(rows, ["Question 1", "Question 2"]))).output
    assert "does not say which response is to part.b" in told


@pytest.mark.parametrize("without", [[], ["Question 1", "Question 2"]])
def test_the_essays_marks_alone_are_taken_from_the_grades_download(rows, without):
    tutor("mark", "bank-set", write("responses.csv", download(rows, without)), "--marks", write("grades.csv", GRADES))
    assert [earned for earned, _ in gradebook("bank-set").values()] == ["4.5", ""]


def test_the_instruction_about_decimals_is_true_on_any_site(tmp_path):
    tutor("export", "moodle", "students", "--language", "de", "-o", tmp_path / "bank.xml")
    told = page_text(import_bank((tmp_path / "bank.xml").read_bytes())[1][0].html)
    assert "mit Komma, wenn sie ein Komma zeigt, sonst mit Punkt" in told and "nicht mit Komma" not in told
