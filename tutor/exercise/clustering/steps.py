"""The steps that K-Means is made of: measure, assign, average, add up the squares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from tutor.exercise.clustering import mistakes as rivals
from tutor.exercise.clustering.kinds import CENTROID, CLUSTER, DISTANCE, PAIR_DISTANCE, WCSS
from tutor.exercise.clustering.mistakes import Cluster
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Choice, Rival, Stated, Steps, Values, Working
from tutor.maths.engine import formulas
from tutor.maths.engine.formulas import Weights
from tutor.maths.engine.loop import Centroids, Placed
from tutor.maths.engine.rules import EMPTY, TIES, UPDATES
from tutor.maths.exact.real import Point, Real
from tutor.maths.exact.working import Brace, Expr, Num, Rounded, total
from tutor.problem.model import Problem

CentroidsOf = Callable[[Values], Centroids]
PlacedOf = Callable[[Values], Placed]


LABELS = "labels"
"""The bookkeeping value that holds a round's clusters once any empty one is refounded."""


class Nearness(NamedTuple):
    """The operands of an assignment: the ids of a point's distances, and the cluster that it was in."""

    distances: Sequence[str]
    was: int | None


class Membership(NamedTuple):
    """The operands of a centroid, and of each cluster in a sum of squares."""

    cluster: int
    members: list[int]


def memberships(problem: Problem, placed: Placed, clusters: Iterable[int]) -> list[Membership]:
    return [Membership(cluster, problem.members(tuple(placed), cluster)) for cluster in clusters]


@dataclass(frozen=True)
class _Gathered:
    ids: Sequence[str]

    def __call__(self, values: Values) -> tuple[Any, ...]:
        return tuple(values[id] for id in self.ids)


def gathered(ids: Sequence[str]) -> Callable[[Values], tuple[Any, ...]]:
    return _Gathered(ids)


def one_of(several: Callable[[Values], Sequence[Any]], values: Values, place: int) -> Any:
    """`several(values)[place]`, read alone where it can be, so that slips in the others are not traced to this step."""
    return values[several.ids[place]] if isinstance(several, _Gathered) else several(values)[place]


def fixed(value: Any) -> Callable[[Values], Any]:
    return lambda values: value


def picked_out(problem: Problem, indices: Sequence[int]) -> tuple[list[Point], Weights]:
    """The coordinates and weights of some of the points."""
    return [problem.points[i] for i in indices], problem.weights and [problem.weights[i] for i in indices]


def members_of(problem: Problem, placed: Placed, cluster: int) -> tuple[list[Point], Weights]:
    return picked_out(problem, [index for index, label in enumerate(placed) if label == cluster])


def clusters_of(problem: Problem, placed: Placed, centroids: Centroids) -> list[Cluster]:
    return [(*members_of(problem, placed, cluster), centroid) for cluster, centroid in enumerate(centroids)]


def given_centroid(steps: Steps, picks: Sequence[int], values: Values, cluster: int) -> Point:
    """Where the problem starts a cluster, in the units that the work is done in."""
    given = steps.problem.as_set.start.centroids
    if not given:
        return steps.on(values).points[picks[cluster]]
    return steps.scaled(given[cluster], values).evaluate() if steps.problem.scale else given[cluster]


def add_distances(
    steps: Steps, stage: Stage, index: int, centroids: CentroidsOf, stale: CentroidsOf | None = None
) -> list[str]:
    """Adds the distance from one point to each centroid, and returns the steps' ids."""
    problem = steps.problem
    measure = problem.rules.measure

    def add(cluster: int) -> str:
        def mistakes(values: Values) -> Iterator[Rival]:
            point, now = steps.on(values).points[index], centroids(values)
            yield from rivals.distance_rivals(problem.rules, point, now[cluster])
            if stale:
                yield Rival("stale-centroids", measure(point, stale(values)[cluster]), skips_work=True)
            yield from (Rival("other-centroid", measure(point, other), common=False) for other in now)

        return steps.add(
            DISTANCE,
            stage,
            lambda values: measure(steps.on(values).points[index], one_of(centroids, values, cluster)),
            point=index,
            cluster=cluster,
            rivals=mistakes,
        )

    return [add(cluster) for cluster in range(problem.k)]


def add_pair_distance(steps: Steps, stage: Stage, one: int, other: int, asked: bool = True) -> str:
    """Adds the distance between two points, and returns its id. It is not asked where the problem gives it."""
    problem = steps.problem
    if problem.distances:
        given = Num(problem.distances[one][other])
        return steps.add(PAIR_DISTANCE, stage, fixed(given), asked=False, point=one, other=other)

    def ends(values: Values) -> tuple[Point, Point]:
        points = steps.on(values).points
        return points[one], points[other]

    return steps.add(
        PAIR_DISTANCE,
        stage,
        lambda values: problem.rules.measure(*ends(values)),
        asked=asked,
        point=one,
        other=other,
        rivals=lambda values: rivals.distance_rivals(problem.rules, *ends(values)),
    )


def add_pair_distances(steps: Steps, stage: Stage) -> dict[tuple[int, int], str]:
    pairs = combinations(range(len(steps.problem.labels)), 2)
    return {pair: add_pair_distance(steps, stage, *pair) for pair in pairs}


def is_new(earlier: Sequence[str]) -> Callable[[Values, Any], bool]:
    """A test that an answer differs from those of the `earlier` steps, for boxes that are filled in any order."""
    return lambda values, answer: all(values[id] != answer for id in earlier)


def as_listed(problem: Problem, lists: Sequence[frozenset[str]], otherwise: Placed) -> Placed:
    """Each point's cluster by the lists of members. One that is in no list, or in several, keeps its place."""
    homes = ([cluster for cluster, members in enumerate(lists) if label in members] for label in problem.labels)
    return tuple(found[0] if len(found) == 1 else place for found, place in zip(homes, otherwise))


def cluster_at(problem: Problem, distances: Sequence[Real], best: Callable[..., Any], present: int | None) -> Choice:
    wanted = best(distances)
    tied = tuple(cluster for cluster, distance in enumerate(distances) if distance == wanted)
    return Choice(TIES[problem.rules.ties](tied, present), tuple(distances), tied if len(tied) > 1 else ())


def add_assignment(
    steps: Steps,
    stage: Stage,
    index: int,
    distances: Sequence[str],
    placed: PlacedOf,
    *,
    settled: bool = False,
) -> str:
    """Adds the step that puts a point in its nearest cluster. With `settled`, one that has a cluster keeps it."""

    def choose(values: Values, best: Callable[..., Any]) -> Choice:
        return cluster_at(steps.problem, gathered(distances)(values), best, placed(values)[index])

    def rule(values: Values) -> Working:
        present = placed(values)[index]
        return Stated(present) if settled and present is not None else choose(values, min)

    def mistakes(values: Values) -> Iterator[Rival]:
        nearest = choose(values, min)
        yield from (Rival("tie-rule", nearest._replace(value=cluster)) for cluster in nearest.tied)
        if len(nearest.tied) < len(distances):
            yield Rival("farthest-centroid", choose(values, max))

    def after_refounding(values: Values) -> Iterator[Working]:
        """The point's cluster once empty ones are refounded. One that refounds a cluster may be listed under either."""
        if (labels := steps.id_of(LABELS, stage)) in values:
            yield Stated(values[labels][index])

    return steps.add(
        CLUSTER,
        stage,
        rule,
        point=index,
        rivals=mistakes,
        alternatives=after_refounding,
        possible=lambda values, cluster: cluster in range(len(distances)),
        operands=lambda values: Nearness(distances, placed(values)[index]),
    )


def centre(problem: Problem, members: Sequence[Point], weights: Weights) -> Expr:
    rules = problem.rules
    exact = UPDATES[rules.update](members, weights, rules.measure)
    return Rounded(exact, rules.places) if rules.carry == "rounded" else exact


def add_centroid(
    steps: Steps,
    stage: Stage,
    placed: PlacedOf,
    cluster: int | Callable[[Values], int],
    old: CentroidsOf | None = None,
    copyable: Callable[[Values], bool] = lambda values: False,
    idle: Callable[[Values], bool] = lambda values: False,
    kind: Kind = CENTROID,
    k: int = 0,
    further: Callable[[Values], Iterable[Rival]] = lambda values: (),
    **details: Any,
) -> str:
    """Adds a cluster's new centroid. A copy of the old one is also right where `copyable`, and the key where `idle`."""
    problem = steps.problem
    cluster_of = fixed(cluster) if isinstance(cluster, int) else cluster

    def rule(values: Values) -> Expr:
        if old and idle(values):
            return formulas.as_coordinates(old(values)[cluster_of(values)])
        members, weights = members_of(steps.on(values), placed(values), cluster_of(values))
        if members or old is None:
            return centre(problem, members, weights)
        return formulas.as_coordinates(EMPTY[problem.rules.empty].centroid(old(values)[cluster_of(values)]))

    def alternatives(values: Values) -> Iterator[Working]:
        if isinstance(working := rule(values), Rounded):
            yield working.parts[0]
        if old and copyable(values):
            yield formulas.as_coordinates(old(values)[cluster_of(values)])

    def mistakes(values: Values) -> Iterator[Rival]:
        members, weights = members_of(steps.on(values), placed(values), cluster_of(values))
        before = old(values)[cluster_of(values)] if old else None
        yield from further(values)
        yield from rivals.centroid_rivals(problem.rules, members, weights, before, len(problem.points), k or problem.k)
        if members and problem.rules.update == "medoid" and not problem.is_earlier_edition:
            yield from rivals.medoid_rivals(problem.rules, members, weights)

    details |= {"cluster": cluster} if isinstance(cluster, int) else {}
    details["operands"] = lambda values: memberships(problem, placed(values), [cluster_of(values)])[0]
    return steps.add(kind, stage, rule, rivals=mistakes, alternatives=alternatives, **details)


def braced_scatter(clusters: Sequence[Cluster]) -> Expr:
    """The WCSS, with each cluster's terms under their own brace."""
    return total(Brace(formulas.scatter(*cluster), number) for number, cluster in enumerate(clusters) if cluster[0])


def add_scatter(
    steps: Steps,
    stage: Stage,
    clusters: Callable[[Values], Sequence[Cluster]],
    working: Callable[[Sequence[Cluster]], Expr] = rivals.scatter_of,
    kind: Kind = WCSS,
    **details: Any,
) -> str:
    return steps.add(
        kind,
        stage,
        lambda values: working(clusters(values)),
        rivals=lambda values: rivals.wcss_rivals(clusters(values)),
        alternatives=lambda values: iter([rivals.from_distances(clusters(values))]),
        **details,
    )
