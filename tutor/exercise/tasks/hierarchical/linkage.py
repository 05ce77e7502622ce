"""How near two clusters are, by each linkage, as a line of working."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.exercise.clustering.mistakes import distance_rivals
from tutor.exercise.steps.step import Rival
from tutor.maths.engine import formulas
from tutor.maths.exact.real import Point, Real
from tutor.maths.exact.working import Difference, Expr, Greatest, Least, Num, Product, Quotient, Root, Sum
from tutor.problem.model import Problem

LinkageName = Literal["single", "complete", "average", "centroid", "ward"]
BY_CENTROIDS = ("centroid", "ward")

Cluster = frozenset[str]
Pair = tuple[Cluster, Cluster]


def linked(linkage: str, entries: Sequence[Real | int], sizes: Sequence[int]) -> Expr:
    """Single, complete or average linkage over some distances, each of which stands for so many points."""
    if linkage != "average":
        return (Least if linkage == "single" else Greatest)(*map(Num, entries))
    terms = (Product(Num(size), Num(x)) if size > 1 else Num(x) for size, x in zip(sizes, entries))
    return Quotient(Sum(*terms), Num(sum(sizes)))


class Linkages(NamedTuple):
    """Works any linkage afresh from the points and their distances, which may be the key's or a student's."""

    problem: Problem
    distance: Callable[[str, str], Real]
    halves: Mapping[Cluster, Pair]
    """What each cluster was merged from, in the order of merging."""

    def centroid(self, cluster: Cluster) -> Expr:
        problem = self.problem
        members = [problem.points[at] for at, label in enumerate(problem.labels) if label in cluster]
        return formulas.mean(members, None) if len(members) > 1 else formulas.as_coordinates(members[0])

    def _centroids(self, pair: Pair) -> list[Point]:
        return [self.centroid(cluster).evaluate() for cluster in pair]

    def between(self, linkage: str, pair: Pair) -> Expr:
        one, other = pair
        if linkage == "centroid":
            return self.problem.rules.measure(*self._centroids(pair))
        if linkage == "ward":
            weight = Fraction(len(one) * len(other), len(one) + len(other))
            return Product(Num(weight), formulas.squared_distance(*self._centroids(pair)))
        ordered = [[label for label in self.problem.labels if label in side] for side in pair]
        distances = [self.distance(x, y) for x in ordered[0] for y in ordered[1]]
        return linked(linkage, distances, [1] * len(distances)) if len(distances) > 1 else Num(distances[0])

    def from_the_points(self, linkage: str, pair: Pair) -> Expr:
        """The linkage, with each centroid's own working in its place, so that a miscopied coordinate can be traced."""
        centroids = map(self.centroid, pair if linkage in BY_CENTROIDS else ())
        means = [mean for both in zip(*(centroid.parts for centroid in centroids)) for mean in both]

        def opened(node: Expr) -> Expr:
            if isinstance(node, Difference):
                return Difference(means.pop(0), means.pop(0))
            return node.with_parts(map(opened, node.parts)) if node.parts else node

        return opened(self.between(linkage, pair))

    def _average_of_averages(self, pair: Pair) -> Expr:
        latest = next((cluster for cluster in reversed(list(self.halves)) if cluster in pair), None)
        if latest is None:
            return self.between("average", pair)
        other = pair[pair[0] == latest]
        means = (self._average_of_averages((half, other)).evaluate() for half in self.halves[latest])
        return Quotient(Sum(*map(Num, means)), Num(2))

    def mistaken(self, linkage: str, pair: Pair) -> Iterator[Rival]:
        if linkage == "ward":
            squared, rise = formulas.squared_distance(*self._centroids(pair)), self.between(linkage, pair)
            yield Rival("ward-without-sizes", squared)
            yield Rival("ward-as-root", Root(Product(Num(2), Num(rise.evaluate()))), common=False)
            return
        for other in ("single", "complete", "average"):
            if other != linkage:
                yield Rival(f"{other}-linkage", self.between(other, pair))
        # Edition 2 draws its options from these, so its list cannot grow.
        is_later = not self.problem.is_earlier_edition
        if linkage == "centroid" and is_later:
            yield from (one for one in distance_rivals(self.problem.rules, *self._centroids(pair)) if one.common)
        if linkage == "average":
            yield Rival("average-of-averages", self._average_of_averages(pair))
            if self.problem.points:
                yield Rival("centroid-linkage", self.between("centroid", pair))
            if is_later:
                mean = self.between("average", pair)
                yield Rival("sum-not-mean", mean.parts[0] if mean.parts else mean)
