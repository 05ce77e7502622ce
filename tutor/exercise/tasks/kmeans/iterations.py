"""The steps of one iteration, in either mode."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from tutor.exercise.clustering.steps import (
    LABELS,
    CentroidsOf,
    PlacedOf,
    add_assignment,
    add_centroid,
    add_distances,
    as_listed,
    gathered,
)
from tutor.exercise.steps.ids import SETTLED, Stage
from tutor.exercise.steps.step import Rival, Stated, Steps, Values, Working
from tutor.exercise.tasks.kmeans.kinds import ITERATION, JOINED_CENTROID, LEFT_CENTROID, NEW_CENTROID, NEW_MEMBERS
from tutor.exercise.tasks.kmeans.starts import Beginning, is_seeded
from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.loop import Centroids, Placed
from tutor.maths.engine.rules import EMPTY, ModeName, refound


class Assigned(NamedTuple):
    """How things stand once every point has been visited, before empty clusters are dealt with."""

    centroids: CentroidsOf
    placed: PlacedOf
    current_for: PlacedOf
    """The assignment that `centroids` were worked out from."""
    gaps: Callable[[Values], list[Any]]


def _batch(steps: Steps, stage: Stage, before: Beginning, stale: CentroidsOf | None) -> Assigned:
    distances, clusters = [], []
    for index in range(len(steps.problem.points)):
        distances.append(add_distances(steps, stage, index, before.centroids, stale))
        clusters.append(add_assignment(steps, stage, index, distances[-1], before.placed))

    def gaps(values: Values) -> list[Any]:
        return [values[ids[values[cluster]]] for ids, cluster in zip(distances, clusters)]

    return Assigned(before.centroids, gathered(clusters), before.placed, gaps)


def _sequential(steps: Steps, stage: Stage, before: Beginning, stale: CentroidsOf | None) -> Assigned:
    problem = steps.problem
    placed = before.placed(steps.values)
    adding = None in placed
    # Leaving out the rows of starting points that the student has to find would give them away.
    hidden_seeds = is_seeded(problem)
    now = before
    for index, label in enumerate(placed):
        if label is None or hidden_seeds or not adding:
            now = _visit(steps, stage, index, now, before.centroids, adding)

    def gaps(values: Values) -> list[Any]:
        gap, centroids = distance_named(problem.rules.distance).gap, now.centroids(values)
        return [
            gap(point, centroids[label or 0]).evaluate()
            for point, label in zip(steps.on(values).points, now.placed(values))
        ]

    return Assigned(now.centroids, now.placed, now.placed, gaps)


def _visit(steps: Steps, stage: Stage, index: int, before: Beginning, stale: CentroidsOf, adding: bool) -> Beginning:
    """Adds one point's turn. The new centroid is asked only while points are added: later it would show who moves."""
    distances = add_distances(steps, stage, index, before.centroids, stale)
    choice = add_assignment(steps, stage, index, distances, before.placed, settled=adding)

    def moved(values: Values) -> Placed:
        placed = before.placed(values)
        return (*placed[:index], values[choice], *placed[index + 1 :])

    def left(values: Values) -> int:
        was = before.placed(values)[index]
        return int(values[choice]) if was is None else was

    def stays(values: Values) -> bool:
        return bool(before.placed(values)[index] == values[choice])

    placed, joined = steps.keep("placed", stage, moved, point=index), itemgetter(choice)
    add = partial(add_centroid, steps, stage=stage, placed=placed, old=before.centroids, idle=stays, point=index)
    grown = add(kind=JOINED_CENTROID, cluster=joined, asked=adding)
    shrunk = grown if adding else add(kind=LEFT_CENTROID, cluster=left, asked=False)

    def updated(values: Values) -> Centroids:
        centroids = list(before.centroids(values))
        if not stays(values):
            if left(values) in placed(values):
                centroids[left(values)] = values[shrunk]
            centroids[joined(values)] = values[grown]
        return tuple(centroids)

    return Beginning(steps.keep("centroids", stage, updated, point=index), placed)


_MODES: dict[ModeName, Callable[[Steps, Stage, Beginning, CentroidsOf | None], Assigned]] = {
    "batch": _batch,
    "sequential": _sequential,
}


def _add_members(steps: Steps, stage: Stage, assigned: PlacedOf, before: PlacedOf) -> PlacedOf:
    """Adds a box for each cluster's members, and returns the assignment that they give, from which the run goes on."""
    problem, ids = steps.problem, list[str]()

    def named(placed: Placed, cluster: int) -> frozenset[str]:
        return frozenset(label for label, place in zip(problem.labels, placed) if place == cluster)

    def add(cluster: int, earlier: Sequence[str]) -> str:
        def alternatives(values: Values) -> Iterator[Working]:
            """The members allowing for earlier lists, so that a point in the wrong list is one slip and not two."""
            placed, listed = assigned(values), frozenset[str]().union(*gathered(earlier)(values))
            left_out = frozenset[str]().union(*(named(placed, each) for each in range(cluster))) - listed
            for members in (named(placed, cluster) - listed, named(placed, cluster) - listed | left_out):
                yield from [Stated(members)] * (members != named(placed, cluster))

        def mistakes(values: Values) -> Iterator[Rival]:
            if None not in before(values):
                yield Rival("stale-centroids", Stated(named(before(values), cluster)), skips_work=True)

        def rule(values: Values) -> Working:
            return Stated(named(assigned(values), cluster))

        return steps.add(NEW_MEMBERS, stage, rule, cluster=cluster, alternatives=alternatives, rivals=mistakes)

    for cluster in range(problem.k):
        ids.append(add(cluster, tuple(ids)))
    return lambda values: as_listed(problem, gathered(ids)(values), assigned(values))


def add_iteration(steps: Steps, number: int, before: Beginning, stale: CentroidsOf | None) -> Beginning:
    """Adds the iteration's questions, its `LABELS`, and `SETTLED`, which is true once the run has ended."""
    problem, stage = steps.problem, ITERATION(number)
    assigned = _MODES[problem.rules.mode](steps, stage, before, stale)

    def with_empty_refounded(values: Values) -> Placed:
        placed = assigned.placed(values)
        if EMPTY[problem.rules.empty].refounds and len(set(placed)) < problem.k:
            return tuple(refound(placed, assigned.gaps(values), problem.k))  # type: ignore[arg-type]
        return tuple(placed)

    is_listed = steps.is_wanted(NEW_MEMBERS, stage)
    labels = _add_members(steps, stage, with_empty_refounded, before.placed) if is_listed else with_empty_refounded
    placed = steps.keep(LABELS, stage, labels)

    def add(cluster: int) -> str:
        def unchanged(values: Values) -> bool:
            pairs = list(zip(assigned.current_for(values), placed(values)))
            return all((was == cluster) == (now == cluster) for was, now in pairs) and cluster in placed(values)

        return add_centroid(steps, stage, placed, cluster, assigned.centroids, unchanged, kind=NEW_CENTROID)

    centroids = gathered([add(cluster) for cluster in range(problem.k)])
    earlier = steps.id_of(SETTLED, ITERATION(number - 1))
    steps.keep(
        SETTLED,
        stage,
        lambda values: (number > 1 and values[earlier]) or placed(values) == tuple(before.placed(values)),
    )
    return Beginning(centroids, placed)
