"""The steps of agglomerative clustering: a pair, its height and the new row of the matrix, again and again."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, takewhile
from operator import itemgetter
from typing import NamedTuple

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.clustering.kinds import LISTED_MEMBERS, WCSS
from tutor.exercise.clustering.steps import add_pair_distances, fixed, is_new
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage, StageTable
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Choice, Rival, Stated, Steps, Values
from tutor.exercise.tasks.hierarchical.linkage import BY_CENTROIDS, Cluster, LinkageName, Linkages, Pair, linked
from tutor.maths.exact.real import Real
from tutor.maths.exact.working import Expr, Num

MEASURING = Stage("matrix", N_("The first matrix"))
MERGE = Stage(
    "merge", N_("Merge {number}"), "merge", table=StageTable(N_("The merges"), N_("Merge"), N_("After merge {number}"))
)
CUTTING = Stage("cut", N_("The cut"))

RISE = Kind(
    "distance",
    shapes.NUMBER,
    N_("rise in WCSS if {point} and {other} merge"),
    "Δ({point}, {other})",
    N_("Δ with {other}"),
    id="rise",
    told_as="rise",
    is_symmetric=True,
)
PAIR = Kind(
    "pair",
    shapes.PAIR,
    N_("the two clusters that merge"),
    column=N_("The two clusters"),
    request=N_("Say which two clusters merge each time."),
)
HEIGHT = Kind(
    "height", shapes.NUMBER, N_("height of the merge"), "h", N_("Height"), request=N_("Give the height of each merge.")
)
LINK = Kind(
    "link",
    shapes.NUMBER,
    N_("{distance} from the new cluster to the {ordinal} of the others, in the order of their first points"),
    N_("{d}(new, {ordinal})"),
    N_("{d} from the new cluster"),
    request=N_("Give the new cluster's row of the matrix, with the others in the order of their first points."),
)
WARD_LINK = replace(
    LINK,
    question=N_("Δ for the new cluster and the {ordinal} of the others, in the order of their first points"),
    symbol=N_("Δ(new, {ordinal})"),
    column=N_("Δ with the new cluster"),
)
COUNT = Kind("count", shapes.K, N_("the number of clusters"), needs="cut")
CLUSTER = Kind(
    "cluster",
    shapes.CLUSTER,
    N_("the cluster that {point} is in"),
    column=N_("Cluster"),
    told_as="place",
    request=N_("Give the cluster that each point is in."),
    needs="cut",
)


class Merging(NamedTuple):
    linkage: LinkageName
    cut: Real | None


class Matrix(NamedTuple):
    """The clusters between two merges, and the matrix of their linkages."""

    clusters: tuple[Cluster, ...]
    """The clusters, in the order of their first points."""
    entries: Mapping[frozenset[Cluster], str]
    """For each pair of clusters, the id of the step that gives its entry."""
    halves: Mapping[Cluster, Pair]

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(self.clusters, 2))

    def ordered(self, pair: frozenset[Cluster]) -> Pair:
        first, second = (cluster for cluster in self.clusters if cluster in pair)
        return first, second


class Merge(NamedTuple):
    pair: Pair
    height: Real


class Hierarchy(NamedTuple):
    merges: list[Merge]
    matrices: list[Matrix]
    """The matrix before the first merge, and after each."""
    clusters: tuple[Cluster, ...]
    """The clusters that the cut leaves, if there is one."""


MatrixOf = Callable[[Values], Matrix]


def derive_hierarchy(steps: Steps) -> Derivation:
    tree = _Tree(steps)
    for number in range(1, len(steps.problem.labels)):
        tree.add_merge(MERGE(number))
    cut = steps.problem.own.cut
    count = tree.add_cut_at(cut) if cut else tree.add_cut_into(steps.problem.k)

    def hierarchy(values: Values) -> Hierarchy:
        matrices, left = [matrix(values) for matrix in tree.matrices], count(values)
        merges = [Merge(pair, values[id]) for pair, id in zip(matrices[-1].halves.values(), tree.heights)]
        return Hierarchy(merges, matrices, matrices[-left].clusters * (left > 0))

    return Derivation(steps.problem, steps.by_id, hierarchy(steps.values), findings_on=hierarchy)


class _Tree:
    def __init__(self, steps: Steps) -> None:
        self.steps, self.linkage, labels = steps, steps.problem.own.linkage, steps.problem.labels
        singles = tuple(frozenset([label]) for label in labels)
        if self.linkage == "ward":
            ids = {(i, j): self._add_rise(i, j, singles) for i, j in combinations(range(len(labels)), 2)}
        else:
            ids = add_pair_distances(steps, MEASURING)
        self._distances = {frozenset([labels[i], labels[j]]): id for (i, j), id in ids.items()}
        first = Matrix(singles, {frozenset([singles[i], singles[j]]): id for (i, j), id in ids.items()}, {})
        self.matrices: list[MatrixOf] = [lambda values: first]
        self.heights: list[str] = []

    def _linkages(self, values: Values, halves: Mapping[Cluster, Pair]) -> Linkages:
        return Linkages(self.steps.on(values), lambda *ends: values[self._distances[frozenset(ends)]], halves)

    def _add_rise(self, one: int, other: int, singles: Sequence[Cluster]) -> str:
        pair = singles[one], singles[other]
        return self.steps.add(
            RISE,
            MEASURING,
            lambda values: self._linkages(values, {}).between("ward", pair),
            point=one,
            other=other,
            rivals=lambda values: self._linkages(values, {}).mistaken("ward", pair),
        )

    def add_merge(self, stage: Stage) -> None:
        steps, before = self.steps, self.matrices[-1]
        pair = self._add_pair(stage, before)

        def height_mistakes(values: Values) -> Iterator[Rival]:
            return self._linkages(values, before(values).halves).mistaken(
                self.linkage, before(values).ordered(values[pair])
            )

        def height(values: Values) -> Expr:
            return Num(values[before(values).entries[values[pair]]])

        def from_centroids(values: Values) -> Iterator[Expr]:
            """The height worked from the centroids, which a student may round though no step shows that."""
            if self.linkage in BY_CENTROIDS:
                yield self._linkages(values, {}).between(self.linkage, before(values).ordered(values[pair]))

        # Ward's first merge gives the best clusters for one fewer than the points.
        also = WCSS.name if self.linkage == "ward" and stage.number == 1 else ""
        self.heights.append(
            steps.add(HEIGHT, stage, height, alternatives=from_centroids, rivals=height_mistakes, also_gives=also)
        )
        others = len(steps.problem.labels) - stage.number - 1
        links = [self._add_link(stage, before, pair, place) for place in range(others)]

        def after(values: Values) -> Matrix:
            old, merged = before(values), frozenset().union(*values[pair])
            first, second = old.ordered(values[pair])
            rest = (cluster for cluster in old.clusters if cluster not in values[pair])
            entries = {two: id for two, id in old.entries.items() if two.isdisjoint(values[pair])}
            entries |= {frozenset([merged, other]): id for other, id in zip(rest, links)}
            clusters = tuple(merged if each == first else each for each in old.clusters if each != second)
            return Matrix(clusters, entries, {**old.halves, merged: (first, second)})

        self.matrices.append(steps.keep("matrix", stage, after))

    def _add_pair(self, stage: Stage, before: MatrixOf) -> str:
        def answers(values: Values) -> list[frozenset[Cluster]]:
            return list(map(frozenset, before(values).pairs))

        def rule(values: Values) -> Choice:
            entries, pairs = before(values).entries, answers(values)
            return Choice.least(pairs, [values[entries[pair]] for pair in pairs])

        def mistakes(values: Values) -> Iterator[Rival]:
            matrix, right = before(values), rule(values)
            linkages, pairs = self._linkages(values, matrix.halves), matrix.pairs
            for rivals in zip(*(linkages.mistaken(self.linkage, pair) for pair in pairs)):
                least = Choice.least(answers(values), [rival.working.evaluate() for rival in rivals])
                # Edition 2 draws its options from these, so its list cannot grow.
                tied = () if self.steps.problem.is_earlier_edition else least.other_ties(answers(values))
                yield from (rivals[0]._replace(working=choice) for choice in (least, *tied))
            farthest = pairs[right.options.index(max(right.options))]
            yield Rival("farthest-pair", right._replace(value=frozenset(farthest)), common=self.linkage == "complete")

        cut, earlier = self.steps.problem.own.cut, list(zip(self.heights, self.matrices))

        def state(values: Values) -> Hashable:
            at_the_cut = (matrix(values).clusters for height, matrix in earlier if cut and values[height] > cut)
            return before(values).clusters, next(at_the_cut, None)

        return self.steps.add(
            PAIR,
            stage,
            rule,
            alternatives=lambda values: rule(values).other_ties(answers(values)),
            rivals=mistakes,
            possible=lambda values, answer: answer in before(values).entries,
            state=state,
        )

    def _add_link(self, stage: Stage, before: MatrixOf, pair: str, place: int) -> str:
        """Adds one entry of the new cluster's row. Its id gives a place, as naming a cluster would reveal the merge."""

        def ends(values: Values) -> Pair:
            rest = [cluster for cluster in before(values).clusters if cluster not in values[pair]]
            return frozenset().union(*values[pair]), rest[place]

        def linkages(values: Values) -> Linkages:
            matrix = before(values)
            return self._linkages(values, {**matrix.halves, ends(values)[0]: matrix.ordered(values[pair])})

        def rule(values: Values) -> Expr:
            if self.linkage in BY_CENTROIDS:
                return self._linkages(values, {}).between(self.linkage, ends(values))
            matrix, other = before(values), ends(values)[1]
            halves = matrix.ordered(values[pair])
            entries = [values[matrix.entries[frozenset([half, other])]] for half in halves]
            return linked(self.linkage, entries, list(map(len, halves)))

        return self.steps.add(
            WARD_LINK if self.linkage == "ward" else LINK,
            stage,
            rule,
            tag=str(place + 1),
            alternatives=lambda values: iter([linkages(values).from_the_points(self.linkage, ends(values))]),
            rivals=lambda values: linkages(values).mistaken(self.linkage, ends(values)),
            operands=ends,
            heading=lambda values: ends(values)[1],
        )

    def add_cut_into(self, k: int) -> Callable[[Values], int]:
        listed: list[str] = []
        for cluster in range(k):
            listed.append(self._add_members(cluster, self.matrices[-k], tuple(listed)))
        return fixed(k)

    def _add_members(self, cluster: int, matrix: MatrixOf, earlier: Sequence[str]) -> str:
        def unlisted(values: Values) -> list[Stated]:
            left = list(matrix(values).clusters)
            for id in earlier:
                shared = [len(each & values[id]) for each in left]
                del left[shared.index(max(shared))]
            return list(map(Stated, left))

        return self.steps.add(
            LISTED_MEMBERS,
            CUTTING,
            lambda values: unlisted(values)[0],
            cluster=cluster,
            alternatives=lambda values: iter(unlisted(values)[1:]),
            possible=is_new(earlier),
        )

    def add_cut_at(self, cut: Real) -> Callable[[Values], int]:
        """Adds a cut at a height. It asks each point's cluster, as a box per cluster would reveal their number."""
        steps, size = self.steps, len(self.steps.problem.labels)

        def counted(values: Values, is_kept: Callable[[Real], bool] = lambda height: height <= cut) -> Choice:
            heights = tuple(values[id] for id in self.heights)
            return Choice(size - len(list(takewhile(is_kept, heights))), heights, bar=cut)

        def mistakes(values: Values) -> Iterator[Rival]:
            yield Rival("merge-at-the-cut", counted(values, lambda height: height < cut))
            if undone := counted(values).value - 1:
                yield Rival("counted-merges", Stated(undone))

        count = steps.add(
            COUNT, CUTTING, counted, rivals=mistakes, possible=lambda values, answer: answer in range(1, size + 1)
        )

        def place(label: str) -> Callable[[Values], Stated]:
            return lambda values: Stated(
                [label in cluster for cluster in self.matrices[-values[count]](values).clusters].index(True)
            )

        for index, label in enumerate(steps.problem.labels):
            steps.add(CLUSTER, CUTTING, place(label), point=index)
        return itemgetter(count)
