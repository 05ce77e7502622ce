"""Chebyshev distance, against values worked by hand and against SciPy and scikit-learn."""

import random
from fractions import Fraction as F

import numpy
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.metrics import silhouette_score
from support import page_text, solved

from tutor import InputError, kmeans
from tutor.exercise.tasks.dbscan.story import DensityStory
from tutor.marking.marker import mark
from tutor.pages.documents import DOCUMENTS
from tutor.pages.results import solution_json

RULES = {"distance": "chebyshev"}
POINTS = {"A": [0, 0], "B": [3, 3], "C": [7, 3], "D": [8, 5]}


def values(derivation, *ids):
    return [derivation.steps[id].value for id in ids]


def scattered(seed, count=8, reach=1000):
    draw = random.Random(seed)
    return {f"P{n}": [draw.randint(-reach, reach) for _ in range(2 + seed % 2)] for n in range(count)}


@pytest.mark.parametrize("engine", ["fast", "sympy"])
def test_a_diagonal_neighbour_is_nearer_than_in_any_other_distance(engine):
    run = kmeans(POINTS.values(), [(0, 0), (7, 3)], engine=engine, **RULES)
    assert (run.labels, run.centroids, run.wcss) == ((0, 0, 1, 1), ((F(3, 2), F(3, 2)), (F(15, 2), 4)), F(23, 2))
    assert kmeans(POINTS.values(), [(0, 0), (7, 3)], iterations=1).labels == (0, 1, 1, 1)


def test_the_working_takes_the_greatest_size():
    text = page_text(DOCUMENTS["solution"](solved(points=POINTS, start={"points": ["A", "C"]}, rules=RULES)))
    assert "d(X, C) = max(|x₁ − c₁|, |x₂ − c₂|)" in text
    assert "d(A, C₂) = max(|0 − 7|, |0 − 3|) = max(7, 3) = 7" in text


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        ("10", "manhattan-for-chebyshev"),
        ("7.616", "euclidean-for-chebyshev"),
        ("3", "least-difference"),
        ("-3", "signed-differences"),
    ],
)
def test_mistakes_are_named(typed, mistake):
    derivation, id = solved(points=POINTS, start={"points": ["A", "C"]}, rules=RULES), "iter1.distance.A.C2"
    assert mark(derivation, {id: typed}).marks[id].mistake == mistake


def test_k_means_plus_plus_squares_it():
    derivation = solved(points=POINTS, k=2, start={"points": ["A"], "rule": "k-means++"}, rules=RULES)
    assert values(derivation, *(f"seed2.probability.{x}" for x in "BCD")) == [F(9, 122), F(49, 122), F(64, 122)]


def test_medoids():
    # The totals are 18, 12, 13 and 15. The best pair leaves B at 3 from A, and C at 2 from D or the reverse.
    assert kmeans(POINTS.values(), [(0, 0)], update="medoid", **RULES).centroids == ((3, 3),)
    assert solution_json(solved(task="pam", points=POINTS, k=2, rules=RULES))["cost"] == "5"


def test_medoids_of_too_many_points_are_refused():
    with pytest.raises(InputError, match="Finding medoids"):
        kmeans(range(2500), [0], update="medoid", **RULES)


def test_a_neighbourhood_is_a_square():
    derivation = solved(task="dbscan", points=POINTS, eps=3, min_points=2, rules=RULES)
    assert values(derivation, "neighbours.A") == [{"A", "B"}]
    story = DensityStory(derivation)
    (outline,) = story.discs([0])[0].paths
    corners = [story.frame.at((F(x), F(y))) for x in (-3, 3) for y in (-3, 3)]
    assert numpy.allclose(sorted(set(outline)), sorted(corners), atol=0.1)


@pytest.mark.parametrize("seed", range(6))
def test_a_run_ends_where_scipy_finds_each_point_nearest_its_own_mean(seed):
    points = numpy.array(list(scattered(seed, 60).values()))
    labels = cdist(points, points[:3], "chebyshev").argmin(1)
    for iteration in kmeans(points.tolist(), points[:3].tolist(), **RULES).iterations:
        assert iteration.labels == tuple(labels)
        labels = cdist(points, [points[labels == c].mean(0) for c in range(3)], "chebyshev").argmin(1)


@pytest.mark.parametrize("method", ["single", "complete", "average"])
@pytest.mark.parametrize("seed", range(4))
def test_heights_are_those_of_scipy(method, seed):
    points = scattered(seed)
    merges = solved(task="hierarchical", points=points, rules=RULES | {"linkage": method}).findings.merges
    theirs = linkage(list(points.values()), method, "chebyshev")[:, 2]
    assert [merge.height for merge in merges] == [F(height).limit_denominator(100) for height in theirs]


@pytest.mark.parametrize("seed", range(4))
def test_the_silhouette_is_that_of_scikit_learn(seed):
    points = scattered(seed)
    start = {"partition": [list(points)[:3], list(points)[3:]]}
    (ours,) = values(solved(task="silhouette", points=points, start=start, rules=RULES), "silhouette")
    theirs = silhouette_score(list(points.values()), [0] * 3 + [1] * 5, metric="chebyshev")
    assert float(ours) == pytest.approx(theirs, abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_dbscan_is_that_of_scikit_learn(seed):
    points = scattered(seed, 14, 6)
    ours = solved(task="dbscan", points=points, eps=3, min_points=3, rules=RULES).findings.labels
    theirs = DBSCAN(3, min_samples=3, metric="chebyshev").fit_predict(list(points.values()))
    assert [-1 if label is None else label for label in ours] == list(theirs)
