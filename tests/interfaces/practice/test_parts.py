import re

import pytest
from practising import Student, words

from tutor.loading.load import parse_problem

RUN = "points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}\nstart: {points: [A, D]}\n"


def student_with(parts, more=""):
    return Student(parse_problem(f"{RUN}{more}parts: [{parts}]", name="p", source="p"))


def with_every_hint(student):
    for _ in range(4):
        student.move("hint")
    return words(student.page)


@pytest.mark.parametrize(
    ("parts", "secret"),
    [
        ("{ask: wcss}, {ask: iter2.centroid}", r"25/3|8\.33"),
        ("{ask: wcss}, {ask: members}", "‖A − C₁‖|A, B and C"),
        ("{ask: members.C2}, {ask: iter1.centroid}", r"25/3|8\.33"),
        ("{ask: iter1.cluster.A}, {ask: iter1.distance.A}", r"√98|9\.899"),
        ("{ask: iter1.cluster.A}, {ask: iter1.distance.A, as: find-the-error}", r"√98|9\.899"),
        ("{ask: iter1.cluster.A}, {text: Later words, answer: Model words}", "Later words|Model words"),
    ],
)
def test_no_hint_gives_away_a_later_part(parts, secret):
    said = with_every_hint(student_with(parts))
    assert "Next question" in said
    assert not re.search(secret, said)


def test_working_is_shown_where_it_gives_nothing_away():
    assert "‖A − C₁‖" in with_every_hint(student_with("{ask: members}, {ask: wcss}").work_up_to("wcss"))


def test_scaled_points_are_not_shown_before_they_are_answered():
    student = student_with("{ask: iter1.distance.B.C1}, {ask: scaled.B}", "scale: min-max\n")
    assert not re.search(r"1/8|0\.125", with_every_hint(student).split("The answer is")[0])


def test_a_wrong_choice_is_diagnosed():
    student = student_with("{ask: wcss, as: choice}", "options_seed: 1\n")
    options = {
        words(shown): letter for letter, shown in re.findall(r'"radio".*?value="(.)".*?<span>(.*)', student.page)
    }
    assert len(options) == 4
    assert "Not yet: Old centroid used" in student.answer(options["10"])
    assert "✓ Right" in student.answer(next(options[text] for text in options if "5.333" in text))


def test_the_line_with_the_error_is_found_before_its_value_is_shown():
    student = student_with("{ask: iter1.distance.B, as: find-the-error}")
    assert "The mistake is" not in with_every_hint(student)
    student.move("next")
    assert "The mistake is" in with_every_hint(student)


def test_a_written_part_shows_its_model_answer_once_asked_and_is_not_counted():
    student = student_with("{text: Why stop, answer: Model words}, {ask: wcss}")
    assert "Model words" not in student.page
    said = student.move("answer", written="My words " * 500)
    assert ("Model words" in said, said.count("My words")) == (True, 500)
    student.move("next")
    assert "Every answer right first time 1 right first time" in student.answer("16/3")


def test_spare_iterations_are_passed_over_by_saying_that_the_run_has_ended():
    student = student_with("{ask: iter*.centroid}, {ask: iterations}").work_up_to("iter2.centroid.C1")
    assert "The run goes on" in student.move("ended")
    assert "The run has ended" in student.work_up_to("iter3.centroid.C1").move("ended")
    assert student.question == "iterations"
    assert "4 of 5 right first time" in student.answer("2")
