"""Ties, border points and clusters in any order."""

import pytest
from course.lms.canvas_site import Quiz as CanvasQuiz
from course.lms.moodle_site import as_text
from course.lms.test_against_the_marker import marked
from course.lms.test_moodle_responses import Quiz
from support import problem_of

from tutor.course.lms.canvas.export import question_bank

SPARE = [["no points"]] * 2


def quiz_of(**keys):
    quiz = Quiz(problem_of(**keys))
    return quiz, quiz.questions[0], CanvasQuiz(b"".join(question_bank(quiz.set.sheets))).items


def is_right_everywhere(quiz, question, items, typed):
    report, _ = marked(quiz, typed)
    shares = [question.grade(typed) / question.total, report.earned / report.total]
    shares.append(sum(item.credit(text) for item, text in zip(items, typed, strict=True)) / len(items))
    assert len({share == 1 for share in shares}) == 1, shares
    return shares[0] == 1


@pytest.mark.parametrize(
    ("first", "second", "is_right"), [("A + B", "C + D", True), ("C + D", "A + B", True), ("B + C", "C + D", False)]
)
def test_a_tied_pair_may_merge_first(first, second, is_right):
    quiz, question, items = quiz_of(task="hierarchical", points={"A": 0, "B": 1, "C": 7, "D": 8}, ask=["pair"])
    assert len(question.gaps[0].options) == 6
    assert is_right_everywhere(quiz, question, items, [first, second, list("ABCD")]) == is_right


@pytest.mark.parametrize(
    ("one", "other", "is_right"), [("ABCDX", "EFGH", True), ("ABCD", "XEFGH", True), ("ABCX", "EFGH", False)]
)
def test_a_border_point_may_be_in_either_cluster(one, other, is_right):
    points = dict(zip("ABCDXEFGH", [0, 1, 2, 3, 6, 9, 10, 11, 12]))
    quiz, question, items = quiz_of(task="dbscan", points=points, eps=3, min_points=4, ask=["members"])
    assert is_right_everywhere(quiz, question, items, [list(one), list(other), *SPARE]) == is_right


def test_clusters_in_any_order_are_asked_in_the_order_of_their_first_points():
    # A is a border point, so the key lists the other cluster first.
    points = {"A": 0, "B": 20, "C": 21, "D": 22, "E": 2, "F": 3, "G": 4}
    quiz, question, items = quiz_of(task="dbscan", points=points, eps=2, min_points=3, ask=["members"])
    assert all("in the order of their first points" in as_text(page) for page in (question.html, items[0].html))
    assert is_right_everywhere(quiz, question, items, [list("AEFG"), list("BCD"), *SPARE])
    assert marked(quiz, [list("BCD"), list("AEFG"), *SPARE])[0].earned == 4


@pytest.mark.parametrize(("typed", "is_right"), [("{B, E}", True), ("{A, E}", True), ("{C, E}", False)])
def test_final_medoids_that_an_earlier_tie_leads_to_are_right(typed, is_right):
    """From E and F, swapping F for A or for B lowers the cost to 10."""
    points = {"A": 0, "B": 1, "C": 19, "D": 20, "E": 23, "F": 25}
    quiz, question, items = quiz_of(
        task="pam", points=points, start={"points": ["E", "F"]}, rules={"iterations": 1}, parts=[{"ask": "medoids"}]
    )
    assert is_right_everywhere(quiz, question, items, [typed]) == is_right
