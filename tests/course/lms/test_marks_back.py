"""From an export, through a simulated Moodle quiz, to the grade file."""

import csv
import random

import pytest
from course.lms.moodle_site import attempt, download, import_bank
from course.lms.students import carrying, responses
from support import page_text, run

from tutor.course.sets.class_set import read_set
from tutor.exercise.tasks import derive

SLIPS = [("iter1.centroid.C1", "old-centroid-in-mean"), ("iter1.distance.B.C2", "manhattan"), ("wcss", "mean-wcss")]


def quiz_in(folder, variants):
    run("export", "moodle", "students", "--variants", variants, "--seed", 1, "-o", folder / "bank.xml")
    derivations = [derive(sheet.problem) for sheet in read_set(folder / "bank-set").sheets]
    return list(zip(import_bank((folder / "bank.xml").read_bytes())[1], derivations))


def slipping(derivation, id, mistake):
    """The values of a student who makes one mistake and works rightly from it."""
    values = {}
    for step in derivation.steps.values():
        rivals = (rival.working for rival in step.rivals(values) if rival.mistake == mistake)
        values[step.id] = (next(rivals) if step.id == id else step.rule(values)).evaluate()
    return values


def marked(folder, rows, *options):
    (folder / "responses.csv").write_bytes(download(rows))
    result = run("mark", folder / "bank-set", folder / "responses.csv", *options)
    assert result.exit_code == 0
    with (folder / "bank-set/marks/moodle.csv").open(encoding="utf-8") as file:
        header, *grades = csv.reader(file)
    assert header == ["Email address", "Study hours and exam scores"]
    return dict(grades), result.stderr


def test_students_are_charged_once_for_each_planted_slip(tmp_path):
    quiz, draw = quiz_in(tmp_path, 7), random.Random(0)
    rows, predicted, ruined = [], {}, 0
    for number in range(30):
        (question, derivation), email = draw.choice(quiz), f"s{number}@example.org"
        id, mistake = SLIPS[number % 3]
        values = carrying(derivation, 3) if number % 5 == 0 else slipping(derivation, id, mistake)
        typed = responses(derivation, values, 3)
        # A wrong detail loses a quarter of its kind: half a mark of the lone WCSS, or the whole of any other box.
        slipped = "42.5" if id == "wcss" else "42"
        predicted[email] = "43" if number % 5 == 0 or values[id] == derivation.values[id] else slipped
        ruined += question.grade(typed) < question.total - 6
        rows.append(attempt(email, question, typed))
    grades, messages = marked(tmp_path, rows)
    assert grades == predicted and not messages
    assert list(predicted.values()).count("43") < 15 and ruined > 3
    feedback = tmp_path / "bank-set/marks/feedback/s2@example.org.html"
    assert "averages the squared distances" in page_text(feedback.read_text(encoding="utf-8"))


@pytest.mark.parametrize(("counts", "grade", "line"), [("last", "42.5", 2), ("first", "0", 4), ("best", "43", 3)])
def test_the_attempt_that_counts_is_chosen_and_told(tmp_path, counts, grade, line):
    (one, its), (other, others) = quiz_in(tmp_path, 2)
    rows = [
        attempt("a@example.org", one, responses(its, slipping(its, *SLIPS[2]), 3), "9 March 2026  9:15 AM"),
        attempt("a@example.org", other, responses(others, others.values, 3), "8 March 2026  9:15 AM"),
        attempt("a@example.org", one, ["99", *[""] * 46], "7 March 2026  9:15 AM"),
        attempt("b@example.org", one, None),
    ]
    grades, messages = marked(tmp_path, rows, "--attempt", counts)
    assert grades == {"a@example.org": grade}
    assert f"The one that counts (the {counts}) is responses.csv, line {line}." in messages
    assert "line 5: this attempt was never submitted" in messages
