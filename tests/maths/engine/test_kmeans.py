"""What `kmeans` accepts and what it refuses."""

import doctest
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F

import pytest

from tutor import limits
from tutor.errors import InputError
from tutor.maths.engine import kmeans as module
from tutor.maths.engine.kmeans import kmeans

PAIRS = [[1, 2], [3, 4]]


def test_the_example_in_the_docstring():
    assert doctest.testmod(module) == (0, 2)


@pytest.mark.parametrize(
    "points",
    [
        [0.1, 0.2, 3],
        ["0.1", ".20", "+3"],
        ["1/10", "2e-1", " 3 "],
        [F(1, 10), Decimal("0.2"), 3],
        ((0.1,), ["0.2"], 3),
        iter([iter([0.1]), (0.2,), range(3, 4)]),
    ],
)
def test_every_way_to_write_the_same_points(points):
    run = kmeans(points, [0, 3])
    assert (run.labels, run.centroids, run.wcss) == ((0, 0, 1), ((F(3, 20),), (3,)), F(1, 200))


@pytest.mark.parametrize(
    "odd", [0.1 + 0.2, 1e-7, 5e-50, 1e22, 1e23, 123456789012345.6, 2**53 + 1, -0.005, "0.1000000000000000001", "1e-30"]
)
def test_one_long_number_among_short_ones_keeps_every_digit(odd):
    half = "0.5" if isinstance(odd, str) else 0.5
    assert kmeans([half, odd, *[half] * 398], [0]).centroids == (((F(str(odd)) + F(399, 2)) / 400,),)


def test_results_are_plain_values_and_can_be_pickled():
    run = kmeans(PAIRS * 100, PAIRS)
    assert {type(x) for x in run.labels} == {int}
    assert {type(part) for x in (run.wcss, *run.centroids[0]) for part in x.as_integer_ratio()} == {int}
    assert pickle.loads(pickle.dumps(run)) == run
    assert hash(kmeans(PAIRS, PAIRS)) == hash(kmeans(PAIRS, PAIRS, engine="sympy"))
    assert kmeans([1, 2], [0]).iterations != kmeans([0, 3], [0]).iterations
    assert repr(kmeans([1], [0]).iterations[0]) == (
        "Iteration(labels=(0,), centroids=((Fraction(1, 1),),), wcss=Fraction(0, 1))"
    )


def test_a_run_does_not_follow_later_changes_to_its_input():
    points, weights = [1, 2, 10], [1, 1, 1]
    run = kmeans(points, [1, 2], weights=weights)
    points[0] = weights[0] = 7
    assert run.wcss == F(1, 2)


@pytest.mark.parametrize("engine", ["fast", "sympy"])
@pytest.mark.parametrize(
    ("points", "centroids", "options", "message"),
    [
        ([], PAIRS, {}, "There are no points."),
        (PAIRS, [], {}, "There are no centroids."),
        (PAIRS, 2, {}, "Give the centroids as a list, not as 'int'."),
        ("12", [1], {}, "Give the points as a list, not as 'str'."),
        ({1, 2}, [1], {}, "Give the points as a list, not as 'set'."),
        ({1: 2}, [1], {}, "Give the points as a list, not as 'dict'."),
        ([[1, 2], [3]], PAIRS, {}, "points[1] has 1 coordinate, but points[0] has 2."),
        ([[], []], PAIRS, {}, "The points have 0 coordinates. They need from 1 to 100."),
        ([[0] * 101], PAIRS, {}, "The points have 101 coordinates. They need from 1 to 100."),
        (PAIRS, [1, 2], {}, "The centroids have 1 coordinate, but the points have 2."),
        ([[1, 2], [3, "x"]], PAIRS, {}, "points[1]: 'x' is not a number."),
        ([1, None], [1], {}, "points[1]: 'None' is not a number."),
        ([1, True], [1], {}, "points[1]: 'True' is not a number."),
        (["1", "1_0"], [1], {}, "points[1]: '1_0' is not a number."),
        (["1", ""], [1], {}, "points[1]: '' is not a number."),
        ([1.5, float("nan"), *[1.5] * 20], [1], {}, "points[1]: 'nan' is not a number."),
        ([1.5, float("inf"), *[1.5] * 20], [1], {}, "points[1]: 'inf' is not a number."),
        ([1], ["1/0"], {}, "centroids[0]: '1/0' divides by zero."),
        ([1, -(10**60)], [1], {}, "points[1] has a number with more than 60 digits"),
        ([1.5, 10**5000], [1], {}, "points[1] has a number with more than 60 digits"),
        ([F(1, n) for n in range(1, 9000)], [1], {}, "no common denominator of up to 60 digits"),
        (range(limits.POINTS + 1), [1], {}, "There are more than 2,000,000 points"),
        ([1], range(101), {}, "There are more than 100 centroids"),
        (PAIRS, PAIRS, {"weights": [1]}, "Give one weight for each point: there are 1 for 2."),
        (PAIRS, PAIRS, {"weights": [1, 0]}, "weights[1] is not positive."),
        (PAIRS, PAIRS, {"weights": ["-1/2", 1]}, "weights[0] is not positive."),
        (PAIRS, PAIRS, {"tie": "last"}, "Did you mean 'ties'?"),
        (
            PAIRS,
            PAIRS,
            {"distance": "manhatan"},
            "Choose from euclidean, chebyshev, manhattan, squared. Did you mean 'manhattan'?",
        ),
        (PAIRS, PAIRS, {"mode": ["batch"]}, "Choose from batch, sequential."),
        (PAIRS, PAIRS, {"engine": "numpy"}, "engine cannot be 'numpy'."),
        (PAIRS, PAIRS, {"iterations": 0}, "iterations must be a whole number from 1 to 1,000."),
        (PAIRS, PAIRS, {"iterations": True}, "iterations must be a whole number from 1 to 1,000."),
        (PAIRS, PAIRS, {"places": None}, "places must be a whole number from 0 to 12."),
    ],
)
def test_bad_input_is_refused_with_its_cause(engine, points, centroids, options, message):
    with pytest.raises(InputError) as refusal:
        kmeans(points, centroids, **{"engine": engine, **options})
    assert message in str(refusal.value)


@pytest.mark.parametrize(("count", "imported"), [(12, "[]"), (500, "['gmpy2']")])
def test_the_fast_engine_imports_nothing_heavy(count, imported):
    script = (
        f"import sys; from tutor.maths.engine.kmeans import kmeans; kmeans(range({count}), [0, 1]).wcss; "
        "print(sorted({'sympy', 'numpy', 'gmpy2'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == imported
