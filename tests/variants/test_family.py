import os
import pickle
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping
from tutor.variants import Family, exposed

STUDENTS = {
    "points": {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]},
    "start": {"points": ["A", "D"]},
}
NUMBER_LINE = {"task": "elbow", "points": [1, 4, 18, 20, 25]}


def problem_of(keys, **more):
    return from_mapping(keys | more, name="test", source="test.yaml")


@pytest.fixture(scope="module")
def family():
    return Family(problem_of(STUDENTS))


def test_another_process_draws_the_same(family):
    script = (
        "import pickle, sys, tutor.variants as v; print(v.Family(pickle.load(sys.stdin.buffer)).draw('7').fingerprint)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(family.problem),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode().strip() == family.draw("7").fingerprint


def test_a_draw_depends_on_the_seed_and_the_key_alone(family):
    first = family.draw("ada")
    others = {family.draw(str(key)).fingerprint for key in range(5)}
    assert family.draw("ada", others) == first == pickle.loads(pickle.dumps(family)).draw("ada")
    assert family.draw("ada", {first.fingerprint}).fingerprint != first.fingerprint
    assert Family(replace(family.problem, seed=99)).draw("ada").fingerprint != first.fingerprint


def test_exposing_prefers_a_variant_that_shows_the_mistake():
    family = Family(
        problem_of({"points": [[1, 1], [2, 3], [3, 2], [7, 7], [8, 8], [9, 9]], "k": 2, "ask": {"centroid": 1}})
    )

    def shown(variant):
        derivation = derive(variant.problem)
        return sum(step.value != step.value[::-1] for step in derivation.questions)

    plain = [shown(family.draw(str(key))) for key in range(12)]
    aimed = [shown(family.draw(str(key), exposing=frozenset({"swapped-coordinates"}))) for key in range(12)]
    assert sum(aimed) > sum(plain)


def test_exposed_leaves_out_what_the_sheet_cannot_catch():
    diagonal = problem_of({"points": [[1, 1], [2, 2], [8, 8], [11, 11]], "start": {"points": ["x1", "x3"]}})
    assert exposed(derive(diagonal)) >= {"manhattan", "no-root", "sum-not-mean"}
    assert not exposed(derive(diagonal)) & {"swapped-coordinates", "stopped-early", "tie-rule"}


def test_a_partition_with_no_iterations_varies():
    keys = {"points": [1, 4, 9, 20], "start": {"partition": [["x1", "x3"], ["x2", "x4"]]}, "rules": {"iterations": 0}}
    derivation = derive(Family(problem_of(keys)).draw("1").problem)
    assert [step.id for step in derivation.questions] == ["start.centroid.C1", "start.centroid.C2"]


def test_labels_that_are_values_are_replaced():
    points = {"2": 2, "3": 3, "4.5": "4.5", "10": 10, "12": 12}
    variant = Family(problem_of({"points": points, "start": {"centroids": [4, 11]}})).draw("1")
    assert variant.problem.labels == ("x1", "x2", "x3", "x4", "x5")


def test_labels_that_count_the_points_are_kept():
    variant = Family(problem_of({"points": {"1": 1, "2": 4, "3": 15, "4": 19}, "k": 2})).draw("1")
    assert variant.problem.labels == ("1", "2", "3", "4")


def test_a_cramped_range_widens_without_turning_negative():
    family, taken = Family(problem_of({"task": "wcss", "points": [1, 2, 4, 5], "start": {"centroids": [1, 4]}})), {}
    for key in range(200):
        variant = family.draw(str(key), taken)
        taken[variant.fingerprint] = variant.problem
    assert len(taken) == 200
    assert all(1 <= x <= 31 for problem in taken.values() for (x,) in problem.points + problem.start.centroids)


@pytest.mark.parametrize(
    ("low", "high", "iterations", "denominator"), [(0, 100, 2, 3), (-5, 5, 3, 1), (0, 20, 4, 6), (1, 9, 2, 1)]
)
def test_demands_are_met(low, high, iterations, denominator):
    family = Family(
        problem_of(STUDENTS, vary={"range": [low, high], "iterations": iterations, "denominator": denominator})
    )
    for key in "abc":
        derivation = derive(family.draw(key).problem)
        assert len(derivation.findings.run.iterations) == iterations
        assert derivation.findings.run.converged
        assert all(low <= x <= high and x.denominator == 1 for point in derivation.problem.points for x in point)
        centroids = [centroid for iteration in derivation.findings.run.iterations for centroid in iteration.centroids]
        assert max(x.denominator for centroid in centroids for x in centroid) <= denominator


def test_decimal_data_can_have_whole_centroids():
    keys = {"points": ["1.1", "2.3", "2.8", "7.4", "8.7", "9.9"], "start": {"points": ["x1", "x6"]}}
    derivation = derive(Family(problem_of(keys, vary={"denominator": 1})).draw("1").problem)
    assert [x.denominator for (x,) in derivation.findings.centroids] == [1, 1]
    assert all(x % Fraction(1, 10) == 0 for (x,) in derivation.problem.points)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (STUDENTS | {"vary": {"range": [0, 1]}}, "vary.range: it has no room for 6 different points. Widen it."),
        (STUDENTS | {"vary": {"iterations": 30}}, "vary.iterations: no variant was found that takes exactly 30."),
        (STUDENTS | {"vary": {"iterations": 1}}, "vary.iterations: a run needs a second iteration"),
        (STUDENTS | {"vary": {"iterations": 3}, "rules": {"iterations": 2}}, "vary.iterations: rules.iterations stops"),
        (NUMBER_LINE | {"vary": {"iterations": 2}}, "vary.iterations: this problem runs no iterations."),
        ({"points": ["0.1", "0.2", "0.8", "0.9"], "k": 2, "vary": {"denominator": 1}}, "vary.denominator: no variant"),
        ({"task": "elbow", "points": list(range(9)), "vary": {"range": [0, 8]}}, "vary.range: no variant like"),
        ({"points": list(range(61)), "k": 2}, "this problem is too large to work by hand"),
    ],
)
def test_refusals_name_what_to_relax(keys, cause):
    with pytest.raises(InputError) as refusal:
        Family(problem_of(keys))
    assert refusal.value.cause.startswith(cause)
    assert refusal.value.source == "test.yaml"


def test_running_out_of_variants_is_refused():
    family, taken = Family(problem_of({"points": [0, 1, 5], "k": 2, "vary": {"range": [0, 6]}})), set()
    with pytest.raises(InputError, match="too few different variants in the range"):
        for key in range(35):
            taken.add(family.draw(str(key), taken).fingerprint)
