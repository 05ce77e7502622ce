"""The steps of DBSCAN: each point's neighbours, its type, and the clusters that core points make."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.clustering.kinds import LISTED_MEMBERS
from tutor.exercise.clustering.steps import add_pair_distances, is_new
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Choice, Rival, Stated, Steps, Values, Working
from tutor.maths.engine.distances import distance_named
from tutor.maths.exact.real import Real

CORE, BORDER, NOISE = TYPES = (N_("core"), N_("border"), N_("noise"))
_MOST_SHARED = 6
"""How many of the border points that a cluster shares with later ones a student may place either way."""
_BOXES = 4
"""How many boxes for clusters come at a time. Some are spare, so neither they nor their marks show the number."""

MEASURING = Stage("neighbourhoods", N_("The neighbourhoods"))
TYPING = Stage("types", N_("Core, border and noise"))
JOINING = Stage("clusters", N_("The clusters"))

NEIGHBOURS = Kind(
    "neighbours",
    shapes.MEMBERS,
    N_("the points within ε of {point}"),
    "N({point})",
    N_("Neighbourhood"),
    request=N_("Give each point's neighbourhood."),
)
TYPE = Kind(
    "type",
    shapes.OPTION,
    N_("whether {point} is core, border or noise"),
    column=N_("Type"),
    request=N_("Say whether each point is core, border or noise."),
)

LabelSet = frozenset[str]


class Density(NamedTuple):
    eps: Real
    min_points: int


class Reach(NamedTuple):
    """One cluster: its core points in the order in which they are reached, and every other point near one."""

    cores: list[str]
    fringe: LabelSet


class DenseClusters(NamedTuple):
    labels: tuple[int | None, ...]
    """Each point's cluster, or None for noise."""
    clusters: list[list[str]]
    types: list[str]
    reaches: list[Reach]


def derive_dbscan(steps: Steps) -> Derivation:
    labels = steps.problem.labels
    distances = add_pair_distances(steps, MEASURING)
    near = {label: _add_neighbours(steps, index, distances) for index, label in enumerate(labels)}
    types = {label: _add_type(steps, index, near) for index, label in enumerate(labels)}
    reaches = steps.keep("reaches", JOINING, lambda values: _reaches(near, types, values))
    listed: list[str] = []
    count = len(reaches(steps.values))
    boxes = count if steps.problem.is_earlier_edition else min(len(labels), _BOXES * (count // _BOXES + 1))
    for cluster in range(boxes):
        listed.append(_add_members(steps, cluster, reaches, tuple(listed)))

    def found(values: Values) -> DenseClusters:
        """The clusters that these values give, with the reaches in the order in which their clusters are listed."""
        clusters = [[label for label in labels if label in values[id]] for id in listed if values[id]]
        numbers = {label: cluster for cluster, members in enumerate(clusters) for label in members}
        in_order = sorted(reaches(values), key=lambda reach: numbers.get(reach.cores[0], len(clusters)))
        return DenseClusters(tuple(map(numbers.get, labels)), clusters, [values[id] for id in types.values()], in_order)

    return Derivation(steps.problem, steps.by_id, found(steps.values), findings_on=found)


def _add_neighbours(steps: Steps, index: int, distances: Mapping[tuple[int, int], str]) -> str:
    problem, eps = steps.problem, steps.problem.own.eps
    ids = {label: distances[min(index, at), max(index, at)] for at, label in enumerate(problem.labels) if at != index}
    itself = frozenset([problem.labels[index]])

    def within(values: Values, is_near: Callable[[Real], bool] = lambda distance: distance <= eps) -> Choice:
        lengths = tuple(values[id] for id in ids.values())
        return Choice(itself.union(label for label, length in zip(ids, lengths) if is_near(length)), lengths, bar=eps)

    def mistakes(values: Values) -> Iterator[Rival]:
        right = within(values)
        yield Rival("left-itself-out", right._replace(value=right.value - itself))
        yield Rival("exactly-eps-left-out", within(values, lambda distance: distance < eps))
        if problem.points and distance_named(problem.rules.distance).under_root:
            yield Rival(
                "squared-against-eps", within(values, lambda distance: distance * distance <= eps), common=False
            )

    return steps.add(NEIGHBOURS, MEASURING, within, point=index, rivals=mistakes)


def _add_type(steps: Steps, index: int, near: Mapping[str, str]) -> str:
    label = steps.problem.labels[index]
    least: int = steps.problem.own.min_points

    def type_of(values: Values, counts_itself: bool = True) -> Stated:
        def is_core(point: str) -> bool:
            return len(values[near[point]] - (set() if counts_itself else {point})) >= least

        if is_core(label):
            return Stated(CORE)
        return Stated(BORDER if any(is_core(other) for other in near if other in values[near[label]]) else NOISE)

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("left-itself-out", type_of(values, counts_itself=False))
        if type_of(values).value == BORDER:
            yield Rival("border-as-noise", Stated(NOISE))
        if type_of(values).value == NOISE and len(values[near[label]]) > 1:
            yield Rival("near-any-point", Stated(BORDER))

    return steps.add(TYPE, TYPING, type_of, point=index, options=TYPES, rivals=mistakes, operands=lambda values: near)


def _reaches(near: Mapping[str, str], types: Mapping[str, str], values: Values) -> list[Reach]:
    """The reach of each cluster, in the order of their first core points."""
    left = [label for label, id in types.items() if values[id] == CORE]
    borders = {label for label, id in types.items() if values[id] == BORDER}
    reaches = []
    while left:
        cores = [left.pop(0)]
        for core in cores:
            cores += (reached := [other for other in left if other in values[near[core]]])
            left = [other for other in left if other not in reached]
        reaches.append(Reach(cores, frozenset(other for core in cores for other in values[near[core]] & borders)))
    return reaches


def _add_members(
    steps: Steps, cluster: int, reaches: Callable[[Values], Sequence[Reach]], earlier: Sequence[str]
) -> str:
    """Adds the box for one cluster's members. Clusters may come in any order, and a shared border point in either."""

    def unlisted(values: Values) -> tuple[list[Reach], LabelSet]:
        """The clusters that no earlier box stands for, and the points in those boxes."""
        left, lists = list(reaches(values)), [values[id] for id in earlier]
        for members in lists:
            if left and members:
                left.remove(max(left, key=lambda reach, members=members: len(members.intersection(reach.cores))))  # type: ignore[misc]
        return left, frozenset().union(*lists)

    def rule(values: Values) -> Stated:
        left, taken = unlisted(values)
        return Stated((left[0].fringe - taken).union(left[0].cores) if left else frozenset())

    def alternatives(values: Values) -> Iterator[Working]:
        left, taken = unlisted(values)
        for reach in left:
            shared = sorted(label for label in reach.fringe - taken if sum(label in each.fringe for each in left) > 1)
            for size in range(len(shared[:_MOST_SHARED]) + 1):
                for passed_on in combinations(shared[:_MOST_SHARED], size):
                    if passed_on or reach is not left[0]:
                        yield Stated((reach.fringe - taken).difference(passed_on).union(reach.cores))

    def mistakes(values: Values) -> Iterator[Rival]:
        left, _ = unlisted(values)
        if left:
            yield Rival("core-points-only", Stated(frozenset(left[0].cores)))
            linked = [reach for reach in left if reach is left[0] or reach.fringe & left[0].fringe]
            yield Rival("joined-by-a-border", Stated(frozenset().union(*(r.fringe.union(r.cores) for r in linked))))

    def is_possible(values: Values, answer: LabelSet) -> bool:
        """Whether the answer is no repeat, and leaves out no shared border point that no later cluster can take."""
        left, taken = unlisted(values)
        later = {label for reach in left if answer.isdisjoint(reach.cores) for label in reach.fringe}
        fringes = Counter(label for reach in reaches(values) for label in reach.fringe - taken - answer - later)
        return (is_new(earlier)(values, answer) or not (answer or left)) and max(fringes.values(), default=0) < 2

    return steps.add(
        LISTED_MEMBERS,
        JOINING,
        rule,
        cluster=cluster,
        alternatives=alternatives,
        rivals=mistakes,
        possible=is_possible,
        may_be_spare=not steps.problem.is_earlier_edition,
    )
