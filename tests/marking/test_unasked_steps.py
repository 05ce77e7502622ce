"""A mistake in working that has no box is still a mistake."""

import pytest
from support import solved

from tutor.marking.marker import mark

POINTS = {"A": [2, 3], "B": [3, 2], "C": [4, 5], "D": [6, 7], "E": [8, 9], "F": [9, 7]}


@pytest.mark.parametrize("second", ["(12, 9)", "(32, 33)"])
def test_sums_are_not_taken_for_final_centroids(second):
    """The second pair is what two iterations come to if the sums are never divided."""
    derivation = solved(points=POINTS, start={"points": ["A", "B"]}, parts=[{"ask": "centroid"}])
    report = mark(derivation, {"centroid.C1": "(20, 24)", "centroid.C2": second})
    assert (report.earned, report.marks["centroid.C1"].mistake) == (0, "sum-not-mean")


def test_a_slip_in_the_last_iteration_may_be_copied_to_the_result():
    parts = [{"ask": "iter2.centroid"}, {"ask": "centroid"}]
    derivation = solved(points=POINTS, start={"points": ["A", "B"]}, parts=parts)
    typed = {"C1": "(5, 6.5)", "C2": "(6, 4.5)"}
    answers = {f"{start}.{id}": text for start in ("iter2.centroid", "centroid") for id, text in typed.items()}
    assert mark(derivation, answers).earned == 3


def test_a_slip_in_the_final_medoids_costs_that_box_alone():
    parts = [{"ask": "medoids"}, {"ask": "cost"}, {"ask": "cluster.E"}]
    derivation = solved(task="pam", points={"A": 1, "B": 2, "C": 4, "D": 20, "E": 23, "F": 28}, k=2, parts=parts)
    report = mark(derivation, {"medoids": "B, F", "cost": "16", "cluster.E": "F"})
    assert [given.verdict for given in report.marks.values()] == ["incorrect", "follows", "follows"]
