"""A name for a problem's shape, which no relabelling or rigid motion changes."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from math import gcd

from tutor.clustering.run import starting_points
from tutor.problem.model import Problem
from tutor.variants.draft import common_denominator, scaled
from tutor.variants.measures import POWERS, gap_between


def fingerprint(problem: Problem) -> str:
    """Equal for problems with the same distances between points that play the same parts.

    Each point and given centroid is described by its part and by its distance to every other one, so the time taken
    grows with the square of their number.
    """
    places = [*problem.points, *problem.start.centroids]
    scale = common_denominator(places)
    sites = [scaled(place, scale) for place in places]
    gap = gap_between(problem.rules.distance)
    gaps = [[gap(one, other) for other in sites] for one in sites]
    unit = scale ** POWERS[problem.rules.distance]
    shared = gcd(unit, *(gcd(*row) for row in gaps))
    parts = _parts(problem)
    groups: Sequence[int] = problem.start.partition or [0] * len(sites)
    views = sorted(
        (part, sorted((g // shared, other, group == theirs) for g, other, theirs in zip(row, parts, groups)))
        for row, part, group in zip(gaps, parts, groups)
    )
    return sha256(repr((problem.task, problem.ks, unit // shared, views)).encode()).hexdigest()[:24]


def _parts(problem: Problem) -> list[str]:
    picks = () if problem.task == "elbow" else starting_points(problem)
    weights = problem.weights or [Fraction(1)] * len(problem.points)
    parts = [f"{weight}{'*' * (index in picks)}" for index, weight in enumerate(weights)]
    return parts + ["centroid"] * len(problem.start.centroids)
