"""The rules of the loop, on both engines, with values worked on paper."""

from fractions import Fraction as F

import pytest

from tutor.maths.engine.kmeans import kmeans, run_kmeans
from tutor.maths.engine.rules import Rules

pytestmark = pytest.mark.parametrize("engine", ["fast", "sympy"])


def trace(run):
    return [(step.labels, tuple(x for (x,) in step.centroids), step.wcss) for step in run.iterations]


def test_a_run_ends_with_the_iteration_that_moves_no_point(engine):
    run = kmeans([1, 2, 10], [1, 2], engine=engine)
    assert trace(run) == [((0, 1, 1), (1, 6), 32), *[((0, 0, 1), (F(3, 2), 10), F(1, 2))] * 2]
    assert (run.start, run.converged, run.cycle) == (((1,), (2,)), True, None)


@pytest.mark.parametrize(
    ("iterations", "length", "converged"), [(1, 1, False), (2, 2, False), (3, 3, True), (9, 3, True)]
)
def test_iterations_is_an_upper_limit(engine, iterations, length, converged):
    run = kmeans([1, 2, 10], [1, 2], engine=engine, iterations=iterations)
    assert (len(run.iterations), run.converged) == (length, converged)


@pytest.mark.parametrize(
    ("ties", "placed", "joined"),
    [("first", [0, 1, 1], 0), ("last", [0, 0, 1], 1), ("stay", [0, 1, 1], 1), ("stay", None, 0)],
)
def test_ties(engine, ties, placed, joined):
    assert run_kmeans([0, 1, 2], [0, 2], Rules(ties=ties, iterations=1), engine, placed=placed).labels[1] == joined


@pytest.mark.parametrize(
    ("empty", "expected"),
    [("keep", ((0, 0, 0), (3, 50), 14)), ("zero", ((0, 0, 0), (3, 0), 14)), ("farthest", ((0, 0, 1), (1.5, 6), 0.5))],
)
def test_empty_clusters(engine, empty, expected):
    assert trace(kmeans([1, 2, 6], [1, 50], engine=engine, empty=empty, iterations=1)) == [expected]


def test_a_point_that_a_tie_takes_and_refounding_returns_has_not_moved(engine):
    run = kmeans([4, 4], [4, 4], engine=engine, empty="farthest")
    assert (trace(run), run.converged) == ([((1, 0), (4, 4), 0)] * 2, True)


def test_sequential_mode_moves_a_centroid_before_the_next_point(engine):
    assert trace(kmeans([4, 6, 10], [0, 10], engine=engine, mode="sequential", iterations=1)) == [
        ((0, 0, 1), (5, 10), 2)
    ]


def test_sequential_mode_first_visits_only_the_unplaced(engine):
    run = run_kmeans([0, 9, 10], [0, 10], Rules(mode="sequential", iterations=1), engine, placed=[0, 0, None])
    assert run.labels == (0, 0, 1)


def test_a_partition_that_is_already_stable_converges_at_once(engine):
    run = run_kmeans([0, 1, 9], ["1/2", 9], Rules(), engine, placed=[0, 0, 1])
    assert (len(run.iterations), run.converged) == (1, True)


@pytest.mark.parametrize(
    ("rules", "centre"),
    [
        ({}, F(13, 3)),
        ({"carry": "rounded", "places": 1}, F(43, 10)),
        ({"weights": [1, 1, "1/2"]}, F(16, 5)),
        ({"update": "median"}, 2),
        ({"update": "median", "weights": [1, 1, 2]}, 6),
        ({"update": "medoid"}, 2),
        ({"update": "medoid", "weights": [1, 1, 3]}, 10),
    ],
)
def test_updates(engine, rules, centre):
    assert kmeans([1, 2, 10], [0], engine=engine, **rules).centroids == ((centre,),)


CYCLING = [(-7, 1, 1), (-3, -4, 0), (6, 3, -8), (-216, 1, -125), (2, 729, -9), (729, 1, 7), (-5, 7, -512)]
CYCLING_RULES = {"distance": "manhattan", "ties": "last", "empty": "zero"}


def test_a_cycle_is_found_and_ends_the_run(engine):
    run = kmeans(CYCLING, CYCLING[:3], engine=engine, **CYCLING_RULES)
    assert (run.cycle, run.converged) == ((2, 4), False)
    assert [step.labels for step in run.iterations] == [
        (0, 1, 2, 0, 2, 2, 2),
        (1, 1, 1, 0, 1, 1, 1),
        (2, 2, 2, 0, 2, 2, 2),
        (1, 1, 1, 0, 1, 1, 1),
    ]


@pytest.mark.parametrize(("iterations", "cycle"), [(3, None), (4, (2, 4)), (9, (2, 4))])
def test_a_fixed_number_of_iterations_runs_on_through_a_cycle(engine, iterations, cycle):
    run = kmeans(CYCLING, CYCLING[:3], engine=engine, iterations=iterations, **CYCLING_RULES)
    assert (len(run.iterations), run.cycle, run.converged) == (iterations, cycle, False)
