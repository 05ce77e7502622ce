"""Asking for the best clusters of a few points. Any that tie for the least WCSS are right, listed in any order."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from operator import mul

from tutor.documents.language import N_
from tutor.exercise.clustering.kinds import LISTED_MEMBERS
from tutor.exercise.clustering.steps import LABELS, PlacedOf, as_listed, gathered
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Stated, Steps, Values
from tutor.maths.engine.optimum import CurveRow
from tutor.maths.exact.real import ONE, ZERO, Point
from tutor.problem.model import Problem

BEST_MEMBERS = Kind(
    LISTED_MEMBERS.name,
    LISTED_MEMBERS.shape,
    LISTED_MEMBERS.question,
    column=LISTED_MEMBERS.column,
    request=N_("Find the clusters with the least WCSS, and list them in any order."),
    is_by_name=True,
)

Clusters = list[frozenset[str]]


def add_best_members(steps: Steps, stage: Stage, row: CurveRow, scales: Sequence[Fraction] | None) -> PlacedOf:
    """Adds a box for each best cluster's members at one K. `scales` multiply each feature's squared differences."""
    problem, ids = steps.problem, list[str]()
    key = list(map(frozenset, problem.clusters(row.labels, row.k)))
    tied = cache(lambda: list(_partitions_within(problem.as_set, row.k, row.wcss, scales)))

    def add(cluster: int, earlier: Sequence[str]) -> str:
        def unlisted(values: Values, among: Sequence[Clusters]) -> Clusters:
            listed = set(gathered(earlier)(values))
            return [one for clusters in among if listed.issubset(clusters) for one in clusters if one not in listed]

        def rule(values: Values) -> Stated:
            if sound := unlisted(values, [key]) or unlisted(values, tied()):
                return Stated(sound[0])
            left = frozenset(problem.labels).difference(*gathered(earlier)(values))
            return Stated(left if cluster == row.k - 1 else max((one & left for one in key), key=len))

        return steps.add(
            BEST_MEMBERS,
            stage,
            rule,
            cluster=cluster,
            alternatives=lambda values: map(Stated, dict.fromkeys(unlisted(values, tied()))),
            possible=lambda values, answer: bool(answer) and all(map(answer.isdisjoint, gathered(earlier)(values))),
        )

    def labels(values: Values) -> Sequence[int | None]:
        listed = as_listed(problem, gathered(ids)(values), row.labels)
        return listed if len(set(listed)) == row.k else row.labels

    for cluster in range(row.k):
        ids.append(add(cluster, tuple(ids)))
    return steps.keep(LABELS, stage, labels)


def _partitions_within(
    problem: Problem, k: int, most: Fraction, scales: Sequence[Fraction] | None
) -> Iterator[Clusters]:
    """Every partition into `k` clusters whose WCSS is at most `most`. Adding a point never lowers a cluster's."""
    weights, size = problem.weights or [ONE] * len(problem.points), len(problem.points)

    def extended(groups: list[tuple[frozenset[str], Fraction, Point]], at: int, cost: Fraction) -> Iterator[Clusters]:
        if cost > most or k - len(groups) > size - at:
            return
        if at == size:
            yield [members for members, _, _ in groups]
            return
        label, point, weight = problem.labels[at], problem.points[at], weights[at]
        for place, (members, mass, mean) in enumerate(groups):
            share, squares = weight / (mass + weight), [(x - m) ** 2 for x, m in zip(point, mean)]
            rise = mass * share * sum(map(mul, scales, squares) if scales else squares, ZERO)
            grown = members | {label}, mass + weight, tuple(m + share * (x - m) for x, m in zip(point, mean))
            yield from extended([*groups[:place], grown, *groups[place + 1 :]], at + 1, cost + rise)
        if len(groups) < k:
            yield from extended([*groups, (frozenset([label]), weight, point)], at + 1, cost)

    return extended([], 0, ZERO)
