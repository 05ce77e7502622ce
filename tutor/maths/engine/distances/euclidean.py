"""Euclidean distance: the root of the sum of the squared differences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from math import dist, fsum, isqrt
from operator import mul

from tutor.maths.engine import formulas
from tutor.maths.engine.distances import Distance, PackedForm
from tutor.maths.engine.fast.medoid import Spend
from tutor.maths.engine.fast.metrics import Squared
from tutor.maths.engine.regions import bisected
from tutor.maths.exact.integers import Row
from tutor.maths.exact.real import ZERO, Point, sqrt
from tutor.maths.exact.working import Expr, Root, Square, Sum

_SLACK = 2.0**-40
"""A margin far above what floats can lose in a mean distance, or a bound on one, among points of a unit box."""
_ROOT_BITS = 256


def _slips(point: Point, other: Point) -> Iterator[tuple[str, Expr]]:
    differences = formulas.differences(point, other)
    if len(point) == 1:
        yield "signed-differences", differences[0]
    else:
        yield "squared-the-sum", Root(Square(Sum(*differences)))
    yield "unsquared-differences", Root(formulas.manhattan_distance(point, other))
    yield "added-coordinates", formulas.euclidean_distance(point, formulas.negated(other))


def _medoid(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> int:
    best, *rivals = _contenders(rows, weights, spend)
    for rival in rivals:
        spend(4 * len(rows))
        if _is_nearer_to_all(rows[rival], rows[best], rows, weights):
            best = rival
    return best


def _contenders(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> list[int]:
    """The members that floats cannot rule out as the medoid, in order.

    Total distance is convex, so its tangent plane at one member is a floor under it for all the others.
    """
    columns = list(zip(*rows))
    size, whole = max(max(column) - min(column) for column in columns) or 1, sum(weights)
    axes = [[(x - low) / size for x in column] for column, low in zip(columns, map(min, columns))]
    points, shares = list(zip(*axes)), [weight / whole for weight in weights]
    measured: dict[int, float] = {}
    least, floors = float("inf"), dict.fromkeys(range(len(rows)), 0.0)
    while floors:
        spend(len(rows))
        middle = [sum(map(axis.__getitem__, floors)) / len(floors) for axis in axes]
        member = min(zip(map(dist, map(points.__getitem__, floors), repeat(middle)), floors))[1]
        del floors[member]
        here = points[member]
        distances = list(map(dist, points, repeat(here)))
        measured[member] = height = fsum(map(mul, distances, shares))
        least = min(least, height)
        pulls = [share / distance if distance > _SLACK**2 else 0.0 for share, distance in zip(shares, distances)]
        slope = [fsum([pull * (at - x) for pull, x in zip(pulls, axis)]) for at, axis in zip(here, axes)]
        base = height - sum(map(mul, slope, here))
        floors = {
            other: floor
            for other, known in floors.items()
            if (floor := max(known, base + sum(map(mul, slope, points[other])))) <= least + _SLACK * len(axes)
        }
    return sorted(member for member, height in measured.items() if height <= least + _SLACK * len(axes))


def _is_nearer_to_all(one: Row, other: Row, rows: Sequence[Row], weights: Sequence[int]) -> bool:
    """Whether `one` has a strictly smaller total distance to the rows than `other` has."""
    balance: Counter[int] = Counter()
    for row, weight in zip(rows, weights):
        balance[Squared.gap(row, (one, 1))] += weight
        balance[Squared.gap(row, (other, 1))] -= weight
    terms = [(square, times) for square, times in balance.items() if times]
    estimate = sum(times * isqrt(square << 2 * _ROOT_BITS) for square, times in terms)
    if abs(estimate) >= sum(abs(times) for _, times in terms):
        return estimate < 0
    return sum((sqrt(square) * times for square, times in terms), ZERO) < 0


DISTANCE = Distance(
    title="Euclidean",
    measure=formulas.euclidean_distance,
    under_root=formulas.squared_distance,
    mix_ups={"manhattan": formulas.manhattan_distance, "no-root": formulas.squared_distance},
    slips=_slips,
    route="straight",
    ball="round",
    cells=bisected,
    packed=PackedForm(Squared, _medoid),
)
