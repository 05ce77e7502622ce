"""Matrices of distances, scaled features and points to classify."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.variants import Family, kept_hazards

MATRIX = {"A": [0], "B": [2, 0], "C": [6, 5, 0], "D": [10, 9, 4, 0], "E": [9, 8, 5, 3, 0]}
SCORED = {"task": "silhouette", "distances": MATRIX, "start": {"partition": [["A", "B"], ["C", "D", "E"]]}}


def drawn(problem, count):
    family, taken = Family(problem), {}
    for key in range(count):
        variant = family.draw(str(key), taken)
        taken[variant.fingerprint] = variant.problem
        assert from_mapping(to_mapping(variant.problem), name=problem.name, source=problem.source) == variant.problem
    assert len(taken) == count
    return list(taken.values())


@pytest.mark.parametrize(("vary", "low", "high"), [({}, 2, 10), ({"range": [10, 40]}, 10, 40)])
def test_a_matrix_stays_whole_symmetric_and_metric(vary, low, high):
    for variant in drawn(load(SCORED | {"vary": vary}), 30):
        d = variant.distances
        assert all(d[i][i] == 0 for i in range(5))
        assert all(low <= d[i][j] == d[j][i] <= high and d[i][j] % 1 == 0 for i, j in permutations(range(5), 2))
        assert all(d[i][k] <= d[i][j] + d[j][k] for i, j, k in permutations(range(5), 3))


def test_a_scaled_problem_keeps_its_units_and_its_new_point_varies():
    variants = drawn(load("min-max"), 12)
    assert all(rent % 100 == 0 and rent >= 600 for variant in variants for _, rent in variant.points)
    assert len({variant.classify for variant in variants}) > 4
    assert {derive(variant).values["classify.P"] for variant in variants} == {0, 1}


def test_whole_means_stay_whole_for_z_scores():
    for variant in drawn(load("z-scores"), 6):
        assert all(sum(column) % 4 == 0 for column in zip(*variant.points))


@pytest.mark.parametrize("name", ["students", "sums-of-squares", "silhouette"])
def test_no_answer_is_the_same_on_nearly_every_sheet(name):
    sheets = list(map(derive, drawn(load(name), 30)))
    for step in sheets[0].questions:
        ((_, count),) = Counter(sheet.values[step.id] for sheet in sheets).most_common(1)
        assert Fraction(count, 30) <= Fraction(3, 4), step.id


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("students", []),
        ("tie", ["a tie (Iteration 1: the cluster that C joins)"]),
        ("empty-cluster", ["an empty cluster (Iteration 1: cluster 3 is empty)"]),
    ],
)
def test_the_lecturer_is_told_what_every_sheet_will_have(name, words):
    assert kept_hazards(derive(load(name))) == words


def test_a_candidate_whose_feature_has_no_spread_is_passed_over():
    points = {"A": [0, 0], "B": [2, 0], "C": [4, 0], "D": [4, 3], "E": [9, 3]}
    family = Family(
        load({"task": "hierarchical", "points": points, "k": 2, "scale": "z-score", "rules": {"linkage": "average"}})
    )
    assert all(len(set(column)) > 1 for key in "abc" for column in zip(*family.draw(key).problem.points))
