"""The formulas of K-Means as lines of working. Pages print these trees and the sympy arithmetic evaluates them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate

from tutor.maths.exact.real import Point
from tutor.maths.exact.working import (
    Absolute,
    Coordinates,
    Difference,
    Expr,
    Median,
    Num,
    Product,
    Quotient,
    Root,
    Square,
    Sum,
    total,
)

Measure = Callable[[Point, Point], Expr]
Weights = Sequence[Fraction] | None


def differences(point: Point, centroid: Point) -> list[Expr]:
    """Each feature's difference, never shared among equal coordinates: the marker knows a datum by its object."""
    return [Difference(Num(x), Num(c)) for x, c in zip(point, centroid, strict=True)]


def negated(point: Point) -> Point:
    return tuple(-x for x in point)


def squared_distance(point: Point, centroid: Point) -> Expr:
    return total(map(Square, differences(point, centroid)))


def euclidean_distance(point: Point, centroid: Point) -> Expr:
    return Root(squared_distance(point, centroid))


def manhattan_distance(point: Point, centroid: Point) -> Expr:
    return total(map(Absolute, differences(point, centroid)))


def weighted_total(terms: Sequence[Expr], weights: Weights) -> Expr:
    return total(terms if weights is None else (Product(Num(w), term) for w, term in zip(weights, terms)))


def as_coordinates(point: Point) -> Expr:
    return Coordinates(*map(Num, point))


def feature_totals(members: Sequence[Point], weights: Weights) -> list[Expr]:
    return [weighted_total([Num(x) for x in column], weights) for column in zip(*members)]


def mean(members: Sequence[Point], weights: Weights, measure: Measure | None = None) -> Expr:
    size = Num(len(members)) if weights is None else total(map(Num, weights))
    return Coordinates(*(Quotient(feature_total, size) for feature_total in feature_totals(members, weights)))


def median(members: Sequence[Point], weights: Weights, measure: Measure | None = None) -> Expr:
    """Each feature's median: where the running weight passes half, or midway to the next value if it lands on half."""
    return Coordinates(*(_median(column, weights or [Fraction(1)] * len(members)) for column in zip(*members)))


def _median(column: Sequence[Fraction], weights: Sequence[Fraction]) -> Expr:
    ordered = sorted(zip(column, weights))
    values = [Num(value) for value, _ in ordered]
    running = list(accumulate(weight for _, weight in ordered))
    middle = next(index for index, reached in enumerate(running) if 2 * reached >= running[-1])
    if 2 * running[middle] == running[-1]:
        return Median(*values, Quotient(Sum(values[middle], values[middle + 1]), Num(2)))
    return Median(*values, values[middle])


def total_distances(members: Sequence[Point], weights: Weights, measure: Measure) -> list[Expr]:
    """For each member, its distances to all the members added up."""
    return [weighted_total([Num(measure(one, other).evaluate()) for other in members], weights) for one in members]


def medoid(members: Sequence[Point], weights: Weights, measure: Measure) -> Expr:
    totals = [expr.evaluate() for expr in total_distances(members, weights, measure)]
    return as_coordinates(members[totals.index(min(totals))])


def scatter(members: Sequence[Point], weights: Weights, centroid: Point, measure: Measure = squared_distance) -> Expr:
    """One cluster's share of the WCSS."""
    return weighted_total([measure(member, centroid) for member in members], weights)
