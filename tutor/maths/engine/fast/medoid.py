"""The member with the least total distance to the others, found without measuring every pair."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, compress, repeat
from math import dist, fsum, isqrt
from operator import mul
from typing import TypeAlias

from tutor import limits
from tutor.errors import InputError
from tutor.maths.engine.fast.metrics import Squared
from tutor.maths.engine.fast.table import Centre
from tutor.maths.engine.fast.totals import WeightedPoints
from tutor.maths.engine.rules import DistanceName, Rules
from tutor.maths.exact.real import ZERO, sqrt

Row: TypeAlias = tuple[int, ...]
Spend: TypeAlias = Callable[[int], None]

_SLACK = 2.0**-40
"""Far more than floats can lose in a mean distance, or a bound on one, among points of a unit box."""
_ROOT_BITS = 256


def _squared(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> int:
    """Total squared distance grows with distance from the mean."""
    mean = tuple(sum(map(mul, column, weights)) for column in zip(*rows)), sum(weights)
    gaps = [Squared.gap(row, mean) for row in rows]
    return gaps.index(min(gaps))


def _manhattan(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> int:
    """In each feature, a step up the sorted values moves away from the weight below and towards the rest."""
    totals, whole = [0] * len(rows), sum(weights)
    for column in zip(*rows):
        order = sorted(range(len(rows)), key=column.__getitem__)
        total = 0
        for previous, member, below in zip(order, order[1:], accumulate(map(weights.__getitem__, order))):
            total += (column[member] - column[previous]) * (2 * below - whole)
            totals[member] += total
    return totals.index(min(totals))


def _euclidean(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> int:
    best, *rivals = _contenders(rows, weights, spend)
    for rival in rivals:
        spend(4 * len(rows))
        if _is_nearer_to_all(rows[rival], rows[best], rows, weights):
            best = rival
    return best


def _contenders(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> list[int]:
    """The members that floats cannot rule out, in order.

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
    """Whether the first has the strictly smaller total distance."""
    balance: Counter[int] = Counter()
    for row, weight in zip(rows, weights):
        balance[Squared.gap(row, (one, 1))] += weight
        balance[Squared.gap(row, (other, 1))] -= weight
    terms = [(square, times) for square, times in balance.items() if times]
    estimate = sum(times * isqrt(square << 2 * _ROOT_BITS) for square, times in terms)
    if abs(estimate) >= sum(abs(times) for _, times in terms):
        return estimate < 0
    return sum((sqrt(square) * times for square, times in terms), ZERO) < 0


_SEARCHES: dict[DistanceName, Callable[[Sequence[Row], Sequence[int], Spend], int]] = {
    "euclidean": _euclidean,
    "squared": _squared,
    "manhattan": _manhattan,
}


class Medoids:
    def __init__(self, data: WeightedPoints, labels: bytearray, k: int, rules: Rules) -> None:
        self._rows: list[Row] = list(zip(*[iter(data.table.cells)] * data.table.features))
        self._weights = data.weights or [1] * len(labels)
        self._labels = labels
        self._search = _SEARCHES[rules.distance]
        self._work = 0
        if rules.mode == "sequential" and len(labels) * len(data.table.cells) // k > limits.MEDOID_WORK:
            raise _hopeless()

    def _spend(self, rows: int) -> None:
        self._work += rows * len(self._rows[0])
        if self._work > limits.MEDOID_WORK:
            raise _hopeless()

    def centre(self, cluster: int) -> Centre:
        members = self._labels.translate(bytes(cluster) + b"\1" + bytes(255 - cluster))
        merged: dict[Row, int] = {}
        for row, weight in zip(compress(self._rows, members), compress(self._weights, members)):
            merged[row] = merged.get(row, 0) + weight
        self._spend(members.count(1))
        rows = list(merged)
        return rows[self._search(rows, list(merged.values()), self._spend)], 1


def _hopeless() -> InputError:
    return InputError(
        f"Finding medoids for these points would take more than {limits.MEDOID_WORK:,} steps, which is the limit. "
        "Use fewer points, batch mode, or means or medians."
    )
