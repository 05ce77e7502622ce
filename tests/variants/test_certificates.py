"""Each promise is checked on the variant's own derivation, with none of the code that drew it."""

import pickle
from fractions import Fraction
from itertools import combinations
from math import lcm
from random import Random

import pytest
from support import family_of

from tutor.exercise.steps.step import Choice
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.maths.engine.elbow import is_clear
from tutor.maths.engine.optimum import optimal_curve
from tutor.maths.exact.decimals import rounded
from tutor.variants import Family, exposed, fingerprint


def problem_of(**keys):
    return from_mapping(keys, name="test", source="test.yaml")


def drawn(family, count):
    taken = {}
    for key in range(count):
        variant = family.draw(str(key), taken)
        taken[variant.fingerprint] = variant
    return list(taken.values())


def random_problem(seed):
    random = Random(seed)
    task = random.choice(["kmeans"] * 5 + ["wcss", "silhouette", "elbow"])
    k, features, count = random.choice([2, 2, 3]), random.choice([1, 2, 2, 3]), random.randint(6, 8)
    unit = random.choice([1, 1, Fraction(1, 10), 100])
    homes = [[random.randint(-4, 4) + 18 * cluster for _ in range(features)] for cluster in range(k)]
    reach = 3 if task == "elbow" else 7
    points = {f"P{i}": [str((x + random.randint(-reach, reach)) * unit) for x in homes[i % k]] for i in range(count)}
    keys = {"task": task, "points": points, "seed": seed}
    if task != "silhouette" and random.random() < 0.25:
        keys["weights"] = {label: random.choice(["1", "2", "0.5"]) for label in points}
    if task == "elbow":
        return problem_of(**keys)
    labels = random.sample(list(points), count)
    starts = [
        {"points": labels[:k]},
        {"centroids": [[str(random.randint(0, 30) * unit) for _ in range(features)] for _ in range(k)]},
        {"partition": [labels[cluster::k] for cluster in range(k)]},
    ]
    rules = {
        "distance": random.choice(["euclidean", "squared", "manhattan"]),
        "update": random.choice(["mean", "mean", "median", "medoid"]),
        "ties": random.choice(["first", "last", "stay"]),
        "empty": random.choice(["keep", "farthest", "zero"]),
        "carry": random.choice(["exact", "exact", "rounded"]),
    }
    if task == "kmeans":
        starts += [{"rule": rule} for rule in ("first", "random", "farthest-first", "k-means++")]
        rules |= {"mode": random.choice(["batch", "batch", "sequential"])}
        rules |= {"iterations": 1} if random.random() < 0.15 else {}
    return problem_of(**keys, k=k, start=random.choice(starts), rules=rules)


def kind_of(step):
    return step.kind and step.kind.name


def iterations_of(derivation):
    run = getattr(derivation.findings, "run", None)
    return run.iterations if run else ()


def assignments(derivation):
    """Those that a student works: a point that founds its cluster compares nothing."""
    return [
        step for step in derivation.steps.values() if kind_of(step) == "cluster" and isinstance(step.working, Choice)
    ]


def has_tie(derivation):
    return any(step.working.tied for step in assignments(derivation))


def has_empty_cluster(derivation):
    iterations = iterations_of(derivation)
    return any(len(set(iteration.labels)) < derivation.problem.k for iteration in iterations)


def survives_rounding(derivation):
    """Whether a student who rounds every line to 2 places makes each choice as the key does, and sees no tie."""
    values = {}
    for step in derivation.steps.values():
        working = step.rule(values)
        value = working.evaluate()
        if kind_of(step) == "centroid":
            value = tuple(rounded(x, 2) for x in value)
        elif kind_of(step) == "distance":
            value = rounded(value, 2)
        elif kind_of(step) in ("cluster", "pick") and (value != step.value or getattr(working, "tied", ())):
            return False
        values[step.id] = value
    return True


def sizes(derivation):
    curve = getattr(derivation.findings, "curve", ())
    clusterings = [row.labels for row in curve if row.k in derivation.problem.own.asked_ks]
    clusterings += [iteration.labels for iteration in iterations_of(derivation)]
    clusterings.append(getattr(derivation.findings, "labels", None) or ())
    return [sorted(map(labels.count, set(labels))) for labels in clusterings]


def grid(problem):
    return [max(x.denominator for x in column) for column in zip(*problem.points)]


def assert_certified(problem, count):
    family, own = family_of(problem), derive(problem)
    variants = drawn(family, count)
    assert len(variants) == count
    for variant in variants:
        derivation = derive(variant.problem)
        assert variant.fingerprint == fingerprint(variant.problem) != fingerprint(problem)
        assert from_mapping(to_mapping(variant.problem), name=problem.name, source=problem.source) == variant.problem
        assert pickle.loads(pickle.dumps(variant)) == variant
        assert [(step.id, step.marks) for step in derivation.questions] == [(s.id, s.marks) for s in own.questions]
        assert len(set(variant.problem.points)) == len(set(problem.points))
        assert sorted(variant.problem.weights or ()) == sorted(problem.weights or ())
        assert max(grid(variant.problem), default=1) <= 2 * max(grid(problem), default=1)
        assert has_tie(derivation) == has_tie(own)
        assert has_empty_cluster(derivation) == has_empty_cluster(own)
        assert survives_rounding(derivation) or not survives_rounding(own)
        assert family.mistakes <= exposed(derivation)
        if problem.task == "elbow":
            assert all(row.proven for row in derivation.findings.curve)
            assert is_clear({row.k: row.wcss for row in derivation.findings.curve}, len(problem.points))
            assert derivation.values["elbow"] == own.values["elbow"]
            assert sizes(derivation) == sizes(derive(variants[0].problem))
        else:
            assert sizes(derivation) == sizes(own)


@pytest.mark.parametrize("name", bundled_problems())
def test_bundled_problems(name):
    assert_certified(load(name), 2)


@pytest.mark.parametrize("seed", range(20))
def test_random_problems(seed):
    assert_certified(random_problem(seed), 2)


@pytest.fixture(scope="module")
def students():
    return [derive(variant.problem) for variant in drawn(family_of(load("students")), 40)]


def test_students_expose_every_common_mistake(students):
    for derivation in students:
        answers = {}
        for step in derivation.questions:
            for rival in step.rivals(derivation.values):
                if rival.common:
                    answers.setdefault(rival.mistake, {})[step.id] = rival.working.evaluate()
        assert sorted(answers.keys() - {"stopped-early"}) == [
            *("divided-by-n", "farthest-centroid", "manhattan", "mean-wcss", "no-root", "old-centroid-in-mean"),
            *("stale-centroids", "sum-not-mean", "swapped-coordinates", "unsquared-wcss"),
        ]
        del answers["stopped-early"]
        key = {step.id: step.value for step in derivation.questions}
        sheets = [key, *(key | wrong for wrong in answers.values())]
        assert all(one != other for one, other in combinations(sheets, 2))


def test_students_stay_in_their_range_with_tight_clusters_and_thirds(students):
    for derivation in students:
        assert all(1 <= x <= 9 for point in derivation.problem.points for x in point)
        assert max(x.denominator for centroid in derivation.findings.centroids for x in centroid) == 3
        assert derivation.values["wcss"] < 16


def test_a_copied_sheet_fails(students):
    shares = [
        Fraction(sum(step.value == other.values[step.id] for step in one.questions), len(one.questions))
        for one, other in combinations(students, 2)
    ]
    assert sum(shares) / len(shares) < Fraction(1, 4)
    assert max(shares) < Fraction(2, 3)
    assert len({derivation.findings.labels for derivation in students}) >= 15


def test_a_local_optimum_stays_one():
    problem = problem_of(points={"A": [0, 0], "B": [0, 3], "C": [9, 0], "D": [9, 3]}, start={"points": ["A", "B"]})
    for variant in drawn(Family(problem), 10):
        assert 3 * optimal_curve(variant.problem.points, [2])[0].wcss < 2 * derive(variant.problem).values["wcss"]


def test_an_outlier_that_the_story_names_keeps_its_label():
    points = {"A": 2, "B": 5, "C": 7, "D": 14, "E": 17, "F": 19, "G": 70}
    problem = problem_of(points=points, start={"points": ["A", "D"]}, intro="A shop has seven customers. G is rich.")
    variants = [variant.problem for variant in drawn(Family(problem), 10)]
    for variant in variants:
        *rest, (outlier,) = variant.points
        assert outlier > 3 * max(rest)[0] / 2
    assert len({variant.start.picks for variant in variants}) > 5


def test_a_tie_that_the_stay_rule_decides_is_kept():
    keys = {"points": [0, 2, 5, 8, 14], "start": {"partition": [["x1", "x2"], ["x3", "x4", "x5"]]}}
    for variant in drawn(Family(problem_of(**keys, rules={"ties": "stay"})), 6):
        ties = [step for step in assignments(derive(variant.problem)) if step.working.tied]
        assert any(step.value != step.working.tied[0] for step in ties)


def test_a_problem_with_a_close_call_varies():
    problem = problem_of(points=["1.000", "2.002", "3.000", "0.417", "3.871"], start={"points": ["x1", "x3"]})
    assert_certified(problem, 5)


def test_no_variant_has_a_close_call_that_the_problem_lacks():
    problem = problem_of(points=["1.000", "2.020", "3.000", "0.917", "3.071"], start={"points": ["x1", "x3"]})
    for variant in drawn(Family(problem), 20):
        options = [sorted(step.working.options) for step in assignments(derive(variant.problem))]
        assert min(far - near for near, far in options) > Fraction(1, 100)


@pytest.mark.parametrize("name", ["first-steps", "tie", "sums-of-squares"])
def test_every_stage_has_the_problems_common_denominator(name):
    def common(derivation):
        stages = {}
        for step in derivation.questions:
            if step.shape.name == "point":
                stages[step.stage] = lcm(stages.get(step.stage, 1), *(x.denominator for x in step.value))
        return stages

    problem = load(name)
    for variant in drawn(Family(problem), 10):
        assert common(derive(variant.problem)) == common(derive(problem))


def test_a_faint_elbow_is_made_clear():
    problem = problem_of(task="elbow", points=[0, 9, 18, 28, 37, 46, 55, 64], k="1..4")
    assert not is_clear({row.k: row.wcss for row in derive(problem).findings.curve}, 8)
    assert_certified(problem, 3)
