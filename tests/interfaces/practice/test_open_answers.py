"""No reply prints an answer that the student has still to give."""

import re
from fractions import Fraction

import pytest
from practising import Student

from tutor.documents.printers.text import plain
from tutor.documents.tree.flow import inlines
from tutor.exercise.steps.step import Rival
from tutor.exercise.tasks import derive, task_names
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.maths.exact.working import Num, Quotient, Root, Sum
from tutor.pages.maths import ProblemMaths
from tutor.pages.mistakes import explain
from tutor.problem.mistakes import wording


def told(derivation, step, rival, still_open):
    return plain(inlines(explain(ProblemMaths(derivation.problem), step, rival, "That", still_open)))


def printed_forms(maths, step):
    """Each way that a number of the answer is written, unless the sheet gives that number."""
    problem = maths.problem.as_set
    given = {x for row in (*problem.points, *problem.distances, *problem.start.centroids) for x in row}
    numbers = step.value if isinstance(step.value, tuple) else (step.value,)
    return {plain((show(x),)).lstrip("≈ ") for x in numbers if x not in given for show in (maths.exact, maths.decimal)}


def holds(text, form):
    return re.search(rf"(?<![\d./√−]){re.escape(form)}(?![\d/√]|\.\d)", text)


def test_a_guess_at_an_averaged_wcss_is_not_told_the_sum():
    student = Student("students").work_up_to("wcss")
    student.answer("0.889")
    assert "Not yet: WCSS averaged. 0.889 averages the squared distances" in student.region("reply")
    assert not re.search(r"16/3|5\.33", student.region("reply"))
    assert "0.889 is 16/3/6" in student.answer("16/3")


@pytest.mark.parametrize("mistake", sorted(wording()))
def test_no_named_mistake_quotes_working_that_passes_through_the_answer(mistake):
    derivation = derive(load("students"))
    step, answer = derivation.steps["wcss"], Num(Fraction(16, 3))
    for working in (Quotient(answer, Num(6)), Root(Sum(Num(5), Num(Fraction(1, 3))))):
        assert not re.search(r"\d/\d", told(derivation, step, Rival(mistake, working), [step]))


def test_working_that_starts_from_another_open_box_is_not_quoted():
    derivation = derive(load("students"))
    step = derivation.steps["iter2.distance.B.C1"]
    rival = next(rival for rival in step.rivals(derivation.values) if rival.mistake == "added-coordinates")
    assert "5/3" in told(derivation, step, rival, [step])
    assert "5/3" not in told(derivation, step, rival, derivation.questions)


@pytest.mark.parametrize("name", [*bundled_problems(), *bundled_papers()])
def test_no_mistake_of_any_step_prints_its_answer(name):
    for derivation in derive(load(name)).each:
        maths = ProblemMaths(derivation.problem)
        for step in (one for one in derivation.questions if one.is_measured):
            forms = printed_forms(maths, step)
            for rival in step.rivals(derivation.values):
                text = plain(inlines(explain(maths, step, rival, "That", [step]))).partition(": that ")
                assert not (text[1] and any(holds(text[0], form) for form in forms)), (step.id, text)


@pytest.mark.parametrize("task", task_names())
def test_the_site_names_each_mistake_and_keeps_the_answer(task):
    problem = next(problem for problem in map(load, bundled_problems()) if problem.task == task)
    student, derivation, seen = Student(problem), derive(problem), set()
    for step in (one for one in derivation.questions if one.is_measured):
        for rival in step.rivals(derivation.values):
            value = rival.working.evaluate()
            if value != step.value and (step.kind, rival.mistake) not in seen:
                seen.add((step.kind, rival.mistake))
                student.work_up_to(step.id).answer(step.shape.text(value, problem.labels))
                quoted = re.findall(r" is (.*?): that ", student.region("reply"))
                assert not any(
                    holds(text, form) for text in quoted for form in printed_forms(ProblemMaths(problem), step)
                )
                assert "Check your working" not in student.region("reply")
