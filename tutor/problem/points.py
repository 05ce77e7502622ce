"""The points of a problem, typed or read from a table, and finding them by label."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from pathlib import Path

from tutor import limits
from tutor.errors import quoted, suggestion, worded
from tutor.files.yaml_text import Location
from tutor.maths.engine.rules import Rules
from tutor.maths.exact.integers import common_denominator
from tutor.maths.exact.real import Point
from tutor.problem.keys import NO_USE, Contradiction, DistanceKeys, PointKeys
from tutor.problem.matrix import with_matrix
from tutor.problem.model import Problem

Finder = Callable[[str, Location], int]


def with_points(problem: Problem, keys: PointKeys, folder: Path | None) -> Problem:
    ways = [key for key in ("points", "data", "distances") if key in keys.names()]
    given = [key for key in ways if getattr(keys, key)]
    if len(given) != 1:
        cause = worded(f"give either {' or '.join(map(quoted, ways))}.", NO_USE if given else "give some points.")
        raise Contradiction(tuple(given[-1:]), cause, () if given else ("points",))
    if isinstance(keys, DistanceKeys) and keys.distances:
        for key in keys.model_fields_set & {"features", "scale"}:
            cause = "this is about coordinates, and the problem gives distances in their place."
            raise Contradiction((key,), worded(cause, NO_USE))
        if problem.rules.distance != Rules.distance:
            raise Contradiction(("rules", "distance"), worded("the distances are given, so none is measured.", NO_USE))
        return with_matrix(problem, keys.distances)
    features: Sequence[str] | None = keys.features
    if keys.data:
        if folder is None:
            advice = worded("Type the points under 'points'.", "Paste the points into the table.")
            raise Contradiction(("data",), f"a file cannot be named here. {advice}")
        data = keys.data.read(folder, scaled=bool(keys.scale))
        problem = replace(problem, labels=data.labels, points=data.points, notes=data.notes)
        features = features or data.features
    elif keys.points:
        problem = replace(problem, labels=tuple(keys.points), points=tuple(keys.points.values()))
    _check_shape(problem.labels, problem.points, features)
    check_denominators(chain.from_iterable(problem.points))
    problem = replace(problem, features=tuple(features or [""] * len(problem.points[0])), scale=keys.scale)
    _check_scaling(problem)
    return problem


def _check_scaling(problem: Problem) -> None:
    for number, (name, column) in enumerate(zip(problem.features, zip(*problem.points) if problem.scale else ()), 1):
        if len(set(column)) == 1:
            cause = (
                f"{quoted(name) if name else f'feature {number}'} is {column[0]} at every point, so it has no spread"
            )
            raise Contradiction(("scale",), f"{cause} to divide by. It cannot change any cluster: leave it out.")
    if problem.scale not in (None, "min-max"):
        if not problem.rules.ranks_as_wcss or problem.rules.carry == "rounded":
            cause = "z-scores have roots, which stay exact only with Euclidean distance and unrounded centroids."
            raise Contradiction(("scale",), f"{cause} Use min-max.")
        if len(problem.features) > limits.Z_SCORED_FEATURES:
            raise Contradiction(
                ("scale",), f"z-scores are limited to {limits.Z_SCORED_FEATURES} features. Use min-max."
            )


def _check_shape(labels: Sequence[str], points: Sequence[Point], features: Sequence[str] | None) -> None:
    usual = Counter(map(len, points)).most_common(1)[0][0]
    faults = [
        Contradiction(
            ("points", label), f"{quoted(label)} has {coordinates(len(point))}, but other points have {usual}."
        )
        for label, point in zip(labels, points)
        if len(point) != usual
    ]
    if faults:
        raise ExceptionGroup("points of other lengths", faults)
    if features is not None and len(features) != usual:
        raise Contradiction(("features",), f"{len(features)} are named, but each point has {coordinates(usual)}.")


def check_denominators(numbers: Iterable[Fraction]) -> None:
    most = limits.COMMON_DENOMINATOR_DIGITS
    try:
        common_denominator([numbers], 10**most - 1)
    except OverflowError:
        cause = f"the fractions need a common denominator of over {most} digits. Use decimals."
        raise Contradiction(("points",), cause) from None


def coordinates(count: int) -> str:
    return f"{count} coordinate{'s' * (count != 1)}"


def finder(labels: Sequence[str]) -> Finder:
    positions: dict[str, int] = {}

    def find(label: str, location: Location) -> int:
        if not positions:
            positions.update((name, index) for index, name in enumerate(labels))
        if label in positions:
            return positions[label]
        alike = [index for name, index in positions.items() if name.casefold() == label.casefold()]
        if len(alike) != 1:
            is_value = location == ("start", "points") and label.lstrip("-").replace(".", "").isdigit()
            hint = " To start from values, use centroids." if is_value else suggestion(label, labels[:1000])
            raise Contradiction(location, f"no point is labelled {quoted(label)}.{hint}")
        return alike[0]

    return find


def each_once(indices: Iterable[int], labels: Sequence[str], location: Location) -> tuple[int, ...]:
    counts = Counter(indices)
    for index, count in counts.items():
        if count > 1:
            raise Contradiction(location, f"{quoted(labels[index])} is listed twice.")
    return tuple(counts)


def partition_of(groups: list[list[str]], labels: Sequence[str], location: Location) -> tuple[int, ...]:
    """Each point's cluster, from each cluster's members."""
    find = finder(labels)
    if not all(groups):
        raise Contradiction(location, "a starting cluster is empty, so it has no centroid to begin from.")
    pairs = [(find(label, (*location, cluster)), cluster) for cluster, group in enumerate(groups) for label in group]
    each_once((index for index, _ in pairs), labels, location)
    cluster_of = dict(pairs)
    for index, label in enumerate(labels):
        if index not in cluster_of:
            raise Contradiction(location, f"{quoted(label)} is in no cluster.")
    return tuple(cluster_of[index] for index in range(len(labels)))


def count_distinct(points: Iterable[Point], enough: int) -> int:
    seen: set[Point] = set()
    for point in points:
        seen.add(point)
        if len(seen) == enough:
            break
    return len(seen)


def this_task(name: str) -> str:
    return worded(f"task '{name}'", "this task")


def check_worked(problem: Problem) -> None:
    """Refuses more points than can be worked line by line, for a task that cannot give its results alone."""
    if len(problem.labels) > limits.WORKED_POINTS:
        cause = f"{this_task(problem.task)} is worked for at most {limits.WORKED_POINTS} points."
        raise Contradiction(("distances" if problem.distances else "points",), cause)
