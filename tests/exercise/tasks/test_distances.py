"""What every registered distance must do, in each task that takes one."""

import re
from functools import cache
from itertools import product

import pytest
from crossings import on_every_surface
from practising import Student
from support import box_for_box, page_text, problem_of, work

from tutor.errors import InputError
from tutor.exercise.tasks import derive, task_named, task_names
from tutor.interfaces.editor.words import VALUES
from tutor.loading.store import to_mapping
from tutor.marking.marker import mark
from tutor.maths.engine.distances import distance_named, distance_names
from tutor.pages import documents
from tutor.pages.lesson.page import lesson
from tutor.pages.results import answers
from tutor.problem.mistakes import wording
from tutor.variants import Family

POINTS = {"A": [1, 2], "B": [2, 5], "C": [5, 1], "D": [8, 9], "E": [12, 6], "F": [7, 13]}
HALVES = {"partition": [["A", "B", "D"], ["C", "E", "F"]]}
SETTINGS = {
    "kmeans": {"start": {"points": ["A", "B"]}, "classify": {"Z": [5, 7]}},
    "medians": {"k": 2, "start": {"rule": "k-means++"}, "rules": {"update": "median"}},
    "medoids": {"k": 2, "start": {"rule": "farthest-first"}, "rules": {"update": "medoid"}, "weights": {"A": 2}},
    "sequential": {"start": HALVES, "rules": {"mode": "sequential"}, "scale": "min-max"},
    "refounded": {"start": {"centroids": [[4, 4], [40, 30]]}, "rules": {"empty": "farthest", "carry": "rounded"}},
    "line": {"points": {"A": 1, "B": 3, "C": 8, "D": 14}, "start": {"points": ["A", "B"]}},
    "wcss": {"task": "wcss", "start": {"centroids": [[2, 3], [9, 8]]}},
    "silhouette": {"task": "silhouette", "start": HALVES},
    "hierarchical": {"task": "hierarchical", "k": 2, "rules": {"linkage": "average"}},
    "centroid linkage": {"task": "hierarchical", "rules": {"linkage": "centroid"}},
    "dbscan": {"task": "dbscan", "eps": 10, "min_points": 2, "ask": ["distance", "neighbours"]},
    "pam": {"task": "pam", "k": 2},
}
every_case = pytest.mark.parametrize(("distance", "setting"), list(product(distance_names(), SETTINGS)))
each_distance = pytest.mark.parametrize("distance", distance_names())


def problem_in(distance, keys):
    return problem_of(**{"points": POINTS} | keys | {"rules": keys.get("rules", {}) | {"distance": distance}})


@cache
def solved(distance, setting):
    return derive(problem_in(distance, SETTINGS[setting]), "sympy")


def other_names(distance):
    """Any page may say that WCSS is Euclidean."""
    return {distance_named(name).title for name in distance_names() if name != distance} - {"Euclidean"}


def test_each_task_that_takes_a_distance_is_tried():
    def takes_one(task):
        rules = task_named(task).keys.model_fields.get("rules")
        return rules and "distance" in rules.annotation.model_fields

    tried = {keys.get("task", "kmeans") for keys in SETTINGS.values()}
    assert set(filter(takes_one, task_names())) - tried <= {"elbow"}


@every_case
def test_both_engines_agree_on_a_key_that_earns_full_marks(distance, setting):
    derivation = solved(distance, setting)
    assert answers(derive(derivation.problem.as_set, "fast")) == answers(derivation)
    report = mark(derivation, answers(derivation))
    assert report.earned == report.total > 0
    assert to_mapping(derivation.problem.as_set)["rules"].get("distance", "euclidean") == distance


@every_case
def test_its_pages_say_its_own_words_and_no_others(distance, setting):
    derivation = solved(distance, setting)
    sheet = page_text(on_every_surface(derivation.problem.as_set))
    assert f"Distance. {distance_named(distance).title}: " in sheet
    told = " ".join([sheet, page_text(documents.DOCUMENTS["solution"](derivation)), page_text(lesson(derivation))])
    assert [name for name in other_names(distance) if name in told] == []
    assert ("Euclidean: square" in told) == (distance in ("euclidean", "squared"))


@each_distance
def test_its_hints_give_its_own_rule(distance):
    student = Student(problem_in(distance, SETTINGS["kmeans"]))
    hints = [student.move("hint") for _ in range(3)][-1]
    assert f"{distance_named(distance).title}: " in hints
    assert [name for name in other_names(distance) if name in hints] == []


@each_distance
def test_its_mistakes_have_words_and_the_marker_names_the_common_ones(distance):
    derivation = box_for_box(solved(distance, "kmeans"))
    step = derivation.steps["iter1.distance.C.C2"]
    rivals = {rival.mistake: rival.working.evaluate() for rival in step.rivals(derivation.values)}
    assert set(rivals) <= set(wording())
    for mistake in distance_named(distance).mix_ups:
        assert mark(derivation, work(derivation, {step.id: rivals[mistake]})).marks[step.id].mistake == mistake


@pytest.mark.parametrize(("distance", "setting"), list(product(distance_names(), ["kmeans", "hierarchical", "dbscan"])))
def test_its_variants_ask_the_same_questions_of_other_numbers(distance, setting):
    model = solved(distance, setting)
    variant = derive(Family(model.problem.as_set).draw("a").problem)
    assert [step.id for step in variant.questions] == [step.id for step in model.questions]
    assert (variant.problem.rules.distance, answers(variant) == answers(model)) == (distance, False)


@each_distance
@pytest.mark.parametrize(
    ("keys", "refusal"),
    [
        ({"task": "hierarchical", "rules": {"linkage": "ward"}}, "Ward's method adds up squared Euclidean distances."),
        ({"k": 2, "scale": "z-score"}, "z-scores have roots, which stay exact only with Euclidean distance"),
        ({"task": "elbow", "k": "1..3"}, "distance"),
    ],
)
def test_what_needs_squares_refuses_the_others(distance, keys, refusal):
    if distance in ("euclidean", "squared"):
        assert derive(problem_in(distance, keys)).questions
    else:
        with pytest.raises(InputError, match=re.escape(refusal)):
            problem_in(distance, keys)


def test_the_editor_offers_each():
    assert list(VALUES["rules.distance"]) == list(distance_names())
