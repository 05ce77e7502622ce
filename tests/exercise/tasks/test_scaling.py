import random
from fractions import Fraction as F

import pytest
from support import page_text, problem_of, solved, work

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.store import to_mapping
from tutor.marking.marker import mark
from tutor.pages import documents
from tutor.pages.lesson.page import lesson
from tutor.pages.results import answers, solution_json

RENTS = {"A": ["0.1", 2000], "B": ["0.9", 1100], "C": ["0.2", 2100], "D": ["1.8", 700], "E": ["1.6", 1100]}
LINE = {"A": 1, "B": 2, "C": 6}


def test_min_max_scaling_is_exact_and_centroids_come_back_in_the_original_units():
    found = solution_json(solved(points=RENTS, scale="min-max", start={"points": ["A", "D"]}))
    assert found["scaled"]["B"] == ["8/17", "2/7"]
    assert found["clusters"] == [["A", "C"], ["B", "D", "E"]]
    assert found["original_centroids"] == [["3/20", "2050"], ["43/30", "2900/3"]]
    assert found["points"]["B"] == ["9/10", "1100"]


@pytest.mark.parametrize(
    ("scale", "z", "wcss"), [("z-score", "sqrt(27/14)", "3/28"), ("z-score-sample", "sqrt(9/7)", "1/14")]
)
@pytest.mark.parametrize("engine", ["fast", "sympy"])
def test_z_scores_have_roots_and_their_wcss_has_none(scale, z, wcss, engine):
    found = solution_json(derive(problem_of(points=LINE, scale=scale, start={"points": ["A", "C"]}), engine))
    assert (found["scaled"]["C"], found["wcss"], found["original_centroids"]) == ([z], wcss, [["3/2"], ["6"]])


def test_a_wrong_deviation_is_named_and_charged_once():
    derivation = solved("z-scores")
    wrong = next(r for r in derivation.steps["scale.sd.X1"].rivals(derivation.values)).working.evaluate()
    report = mark(derivation, work(derivation, {"scale.sd.X1": wrong}))
    assert (report.total - report.earned, report.marks["scale.sd.X1"].mistake) == (1, "sample-deviation")


def test_rounded_z_scores_carried_on_lose_nothing():
    derivation = solved(points=LINE, scale="z-score", start={"points": ["A", "C"]})
    typed = {"scaled.A": "-0.926", "scaled.B": "-0.463", "scaled.C": "1.389", "iter1.distance.B.C1": "0.463"}
    typed |= {"iter1.centroid.C1": "-0.6945", "wcss": "0.107"}
    assert mark(derivation, typed).earned == len(typed)


def test_a_handout_shows_no_scaled_value():
    text = page_text(documents.worksheet(solved(points=RENTS, scale="min-max", start={"points": ["A", "D"]})))
    assert ["13/14" in text, "0.929" in text, "Start from the points A and D." in text] == [False, False, True]


def test_a_new_point_is_scaled_before_it_is_classified():
    derivation = solved("min-max")
    assert solution_json(derivation)["classified"] == {"P": 2}
    assert derivation.values["classify.scaled.P"] == (F(3, 4), F(7, 8))
    plain = solved(points=LINE, start={"points": ["A", "C"]}, classify={"P": "3.75", "Q": 5})
    assert (answers(plain)["classify.P"], answers(plain)["classify.Q"]) == ("1", "2")


@pytest.mark.parametrize("seed", range(24))
def test_every_task_solves_scaled_points_on_every_page(seed):
    draw = random.Random(seed)
    labels = list("ABCDE")
    points = {label: [x, y] for label, x, y in zip(labels, draw.sample(range(12), 5), draw.sample(range(50), 5))}
    task = ["kmeans", "wcss", "elbow", "silhouette"][seed % 4]
    keys = {"task": task, "points": points, "scale": draw.choice(["min-max", "z-score", "z-score-sample"])}
    starts = [
        {"partition": [labels[:2], labels[2:]]},
        {"points": ["A", "B"]},
        {"centroids": [points["C"], points["D"]]},
    ]
    if task == "kmeans":
        starts += [{"rule": "k-means++"}]
        keys["rules"] = {
            "update": draw.choice(["mean", "median", "medoid"]),
            "mode": draw.choice(["batch", "sequential"]),
        }
    keys |= {} if task == "elbow" else {"k": 2, "start": draw.choice(starts)}
    keys |= {"classify": {"P": [3, 30]}} if seed % 4 < 2 else {}
    derivation = solved(**keys)
    assert mark(derivation, answers(derivation)).earned == derivation.total
    assert problem_of(**to_mapping(derivation.problem)) == derivation.problem.as_set
    assert "Scaling the features" in page_text(documents.solution(derivation))
    assert "Scaling the features" in page_text(lesson(derivation))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"points": [[1, 5], [2, 5]], "features": ["Age", "Size"]}, "'Size' is 5 at every point, so it has no spread"),
        ({"points": [1, 2], "rules": {"distance": "manhattan"}}, "Use min-max."),
        ({"points": [1, 2], "classify": {"P": [1, 2]}}, "it has 2 coordinates, but the points have 1."),
        ({"points": [1, 2], "classify": {"x1": 1}}, "'x1' already labels a point."),
    ],
)
def test_what_cannot_be_scaled_or_classified_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        problem_of(k=1, scale="z-score", **keys)
