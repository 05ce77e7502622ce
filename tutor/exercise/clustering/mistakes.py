"""The mistakes that students make in a distance, a centroid and a sum of squares, each as rival working."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.exercise.steps.step import Rival
from tutor.maths.engine import formulas
from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.formulas import Measure, Weights
from tutor.maths.engine.rules import EMPTY, UPDATES, Rules
from tutor.maths.exact.real import ONE, ZERO, Point
from tutor.maths.exact.working import Coordinates, Expr, Num, Product, Quotient, Root, Square, Sum, total


def distance_rivals(rules: Rules, point: Point, centroid: Point) -> Iterator[Rival]:
    distance = distance_named(rules.distance)
    for mistake, measure in distance.mix_ups.items():
        yield Rival(mistake, measure(point, centroid))
    for mistake, working in distance.slips(point, centroid):
        yield Rival(mistake, working, common=False)
    if len(point) == 2:
        yield Rival("swapped-coordinates", distance.measure(point, centroid[::-1]), common=False)


def medoid_rivals(rules: Rules, members: Sequence[Point], weights: Weights) -> Iterator[Rival]:
    """The medoid by each distance that is mixed up with the sheet's. One medoid alone is little sign of that."""
    for mistake, measure in distance_named(rules.distance).mix_ups.items():
        yield Rival(mistake, UPDATES["medoid"](members, weights, measure), common=False)


def centroid_rivals(
    rules: Rules, members: Sequence[Point], weights: Weights, old: Point | None, n_points: int, k: int
) -> Iterator[Rival]:
    if old is not None:
        yield Rival("stale-centroids", formulas.as_coordinates(old), skips_work=True)
    if not members:
        if old is not None:
            yield Rival("empty-to-zero", formulas.as_coordinates(EMPTY["zero"].centroid(old)))
        return
    measure = rules.measure
    right = UPDATES[rules.update](members, weights, measure)
    if len(right.parts) == 2:
        yield Rival("swapped-coordinates", Coordinates(*reversed(right.parts)))
    if weights:
        yield Rival("ignored-weights", UPDATES[rules.update](members, None, measure))
    if rules.update != "mean":
        yield Rival(f"mean-not-{rules.update}", formulas.mean(members, weights))
        return
    totals = formulas.feature_totals(members, weights)
    yield Rival("sum-not-mean", Coordinates(*totals))
    yield Rival("divided-by-n", _each_over(totals, n_points))
    if old is not None:
        yield Rival("old-centroid-in-mean", formulas.mean([*members, old], weights and [*weights, ONE]))
    yield Rival("divided-by-k", _each_over(totals, k), common=False)
    yield Rival("median-not-mean", formulas.median(members, weights), common=False)
    if weights:
        yield Rival("divided-by-count", _each_over(totals, len(members)), common=False)


def _each_over(totals: Sequence[Expr], divisor: int) -> Expr:
    return Coordinates(*(Quotient(feature_total, Num(divisor)) for feature_total in totals))


Cluster = tuple[Sequence[Point], Weights, Point]
"""A cluster's members, their weights and its centroid."""


def scatter_of(clusters: Sequence[Cluster], measure: Measure = formulas.squared_distance) -> Expr:
    return total(formulas.scatter(*cluster, measure) for cluster in clusters if cluster[0])


def from_distances(clusters: Sequence[Cluster]) -> Expr:
    """The WCSS, reached by squaring each distance, which may have been rounded."""
    return scatter_of(clusters, lambda point, centroid: Square(formulas.euclidean_distance(point, centroid)))


def wcss_rivals(clusters: Sequence[Cluster]) -> Iterator[Rival]:
    filled = [cluster for cluster in clusters if cluster[0]]
    if not filled:
        return
    parts: list[Fraction] = [formulas.scatter(*cluster).evaluate() for cluster in filled]
    whole = Num(sum(parts, ZERO))
    yield Rival("unsquared-wcss", scatter_of(filled, formulas.euclidean_distance))
    yield Rival("mean-wcss", Quotient(whole, Num(sum(len(members) for members, _, _ in filled))))
    yield Rival("root-of-wcss", Root(whole), common=False)
    yield Rival("manhattan", scatter_of(filled, formulas.manhattan_distance), common=False)
    if any(weights for _, weights, _ in filled):
        yield Rival("ignored-weights", scatter_of([(members, None, centroid) for members, _, centroid in filled]))
    if len(filled) > 1:
        means = (Product(Num(part), Num(Fraction(1, len(cluster[0])))) for part, cluster in zip(parts, filled))
        yield Rival("mean-wcss", Sum(*means), common=False)
        yield Rival("mean-wcss", Quotient(whole, Num(len(filled))), common=False)
        yield from (Rival("one-cluster-only", Num(part), common=False) for part in parts if part)
