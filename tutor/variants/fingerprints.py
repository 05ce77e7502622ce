"""A name for a problem's shape, which no relabelling or rigid motion changes."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from math import gcd

from tutor.exercise.task_interface.variation import whole_gaps
from tutor.exercise.tasks import NO_TASK, task_named
from tutor.problem.model import Paper, Problem
from tutor.variants.points import places


def fingerprint(problem: Problem) -> str:
    """A digest that is equal for problems with the same distances between points that play the same parts.

    Each point and given centroid is described by its part and by its distance to every other one, so the time taken
    grows with the square of their number.
    """
    if isinstance(problem, Paper):
        return fingerprint_of([question for question in problem.questions if question.task != NO_TASK])
    problem = problem.as_set
    variation, (gaps, unit, _) = task_named(problem.task).variation, whole_gaps(problem, places((problem,)))
    shared = gcd(unit, *(gcd(*row) for row in gaps))
    picks, weights = variation.starting_points(problem), problem.weights or [Fraction(1)] * len(problem.labels)
    parts = [f"{weight}{'*' * (index in picks)}" for index, weight in enumerate(weights)]
    parts += ["centroid"] * len(problem.start.centroids) + ["new"] * len(problem.classify)
    groups = [*problem.start.partition, *[-1] * len(gaps)]
    views = sorted(
        (part, sorted((g // shared, other, group == theirs) for g, other, theirs in zip(row, parts, groups)))
        for row, part, group in zip(gaps, parts, groups)
    )
    own = variation.shape(problem)
    described = (problem.task, problem.ks, unit // shared, views)
    return _digest(described if own is None else (*described, own))


def fingerprint_of(problems: Sequence[Problem]) -> str:
    return fingerprint(problems[0]) if len(problems) == 1 else _digest(list(map(fingerprint, problems)))


def _digest(described: object) -> str:
    return sha256(repr(described).encode()).hexdigest()[:24]
