"""What Moodle would give for a response, beside what `mark` gives once it has come back."""

import pytest
from course.lms.moodle_site import as_text, attempt, download, import_bank
from course.lms.students import CASES, MIDTERM, derivation_of, entries, has_other_right_runs, in_sheet_order, responses
from course.lms.test_moodle_responses import Quiz
from support import problem_of

from tutor.course.lms.moodle.export import question_bank
from tutor.course.submissions.submission import Submission
from tutor.loading.load import load
from tutor.marking.marker import mark

POINTS = {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}


def marked(quiz, typed, **more):
    read = quiz.read(download([attempt("a@example.org", quiz.questions[0], typed) | more]))
    (found,) = (one for one in read if isinstance(one, Submission))
    return mark(quiz.derivations[0], found.answers), found.answers


def places_of(derivation):
    """Each step's first gap."""
    ids = [step.id for step in in_sheet_order(derivation) for _ in entries(derivation, step, step.value, 3)]
    return {id: ids.index(id) for id in ids}


@pytest.mark.parametrize("case", CASES)
def test_the_key_comes_back_right_and_a_choice_earns_what_the_marker_gives(case):
    quiz = Quiz(derivation_of(case).problem)
    (derivation,), (question,) = quiz.derivations, quiz.questions
    key, places = [gap.right for gap in question.gaps], places_of(derivation)
    report, _ = marked(quiz, key, **{"Question 1": "-"})
    assert {report.marks[id].verdict for id in places} == {"correct"}
    chosen = [derivation.steps[id] for id, at in places.items() if question.gaps[at].kind == "MULTICHOICE"]
    for step in {step.kind: step for step in chosen}.values():
        gap = question.gaps[at := places[step.id]]
        for option in gap.options[:4]:
            given = marked(quiz, [*key[:at], option.answer, *key[at + 1 :]])[0].marks[step.id]
            assert given.verdict != "unreadable"
            assert (given.verdict == "correct") == option.credit or (option.credit and has_other_right_runs(derivation))


def test_a_paper_is_one_question_and_its_written_part_is_an_essay_that_comes_back():
    quiz = Quiz(load(MIDTERM), 2)
    home, (question, _), (essay,) = import_bank(b"".join(question_bank(quiz.set.sheets)))
    assert (essay.mark, essay.for_graders) == (3, "Only finitely many partitions exist.")
    assert essay.category == [*home[:2], f"{home[2]}, written parts"]
    assert "Why does the run end?" in essay.text and "finitely" not in essay.text + question.html
    assert not {"Work", "exact"} & set(as_text(question.html).split())
    report, answers = marked(quiz, quiz.perfect(0), **{"Question 2": essay.text, "Response 2": "It must."})
    assert answers["q1.part.d"] == "It must."
    assert (report.earned, report.total, report.is_final) == (17, 20, False)


def test_a_wrong_choice_is_diagnosed_in_moodle_and_by_the_marker():
    parts = [{"ask": "wcss", "as": "choice"}]
    quiz = Quiz(problem_of(points=POINTS, start={"points": ["A", "D"]}, parts=parts, options_seed=1))
    (gap,) = quiz.questions[0].gaps
    letter = next(option.answer for option in gap.options if "before the latest update" in option.feedback)
    assert (gap.credit(letter), marked(quiz, [letter])[0].marks["wcss"].mistake) == (0, "stale-centroids")


def test_spare_rounds_are_to_be_filled_in_since_a_blank_earns_nothing():
    parts = [{"ask": "iter*.centroid"}, {"ask": "iterations"}]
    quiz = Quiz(problem_of(points=POINTS, start={"points": ["A", "D"]}, parts=parts))
    (derivation,), (question,) = quiz.derivations, quiz.questions
    assert "one more round" in question.html and "blank" not in question.html
    typed = ["1.667", "2", "8.333", "8"] * (len(question.gaps) // 4) + ["2"]
    assert len(typed) > 9 and question.grade(typed) == question.total
    assert marked(quiz, typed)[0].earned == derivation.total


def test_a_mistake_that_the_lecturer_accepts_costs_nothing():
    quiz = Quiz(problem_of(points=POINTS, start={"points": ["A", "D"]}, marking={"accept": ["mean-wcss"]}))
    (derivation,), (question,) = quiz.derivations, quiz.questions
    typed = [*responses(derivation, derivation.values, 3)[:-1], "0.889"]
    assert question.grade(typed) == question.total and marked(quiz, typed)[0].earned == derivation.total
