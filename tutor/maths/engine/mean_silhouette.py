"""The mean silhouette of several labellings of one data set, correctly rounded.

Each distance is held between two integers, which puts the mean between two fractions. Almost always both round to
the same decimal. If even finer bounds do not, as when the mean lies on a half, it is worked out in exact roots.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import isqrt
from operator import floordiv, mul
from struct import Struct

from tutor import limits
from tutor.maths.engine.optimum.sites import whole_weights
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.integers import as_integers
from tutor.maths.exact.real import ZERO, Point, Real, sqrt

QUICK_BITS = 31
"""The bits of a distance at the first try, so that its square fits in the eight bytes that `struct` reads."""
GUARD_BITS = 100

Clusters = list[tuple[int, ...]]


def mean_silhouettes(
    points: Sequence[Point],
    labelings: Sequence[Sequence[int]],
    places: int,
    feature_weights: Sequence[Fraction] | None = None,
) -> list[Fraction | None]:
    """Each labelling's mean silhouette, to `places` decimals. None for one cluster, or past either limit on size.

    Distances are Euclidean, and a point alone in its cluster scores 0. Each feature's squared differences are
    multiplied by its weight.
    """
    if (
        not points
        or len(points) > limits.SILHOUETTE_POINTS
        or len(points) * len(points[0]) > limits.SILHOUETTE_COORDINATES
    ):
        return [None] * len(labelings)
    whole, _ = as_integers(list(zip(*points)))
    columns = [[x - low for x in column] for column, low in zip(whole, map(min, whole))]
    weights, _ = whole_weights(feature_weights, len(columns))
    fine_bits = (max(map(max, columns)) * 10**places).bit_length() + GUARD_BITS
    distances = cache(lambda bits: _Distances(columns, weights, bits))

    def mean(clusters: Clusters) -> Fraction | None:
        if len(clusters) < 2:
            return None
        for bits in QUICK_BITS, fine_bits:
            low, high = (rounded(bound, places) for bound in _bounds(distances(bits), clusters))
            if low == high:
                return low
        return rounded(_exact_mean(list(zip(*columns)), weights, clusters), places)

    return [mean(_clusters(labels)) for labels in labelings]


def _clusters(labels: Sequence[int]) -> Clusters:
    members: dict[int, list[int]] = {}
    for index, label in enumerate(labels):
        members.setdefault(label, []).append(index)
    return list(map(tuple, members.values()))


class _Distances:
    """Distances on a grid whose diagonal is 2ᵇⁱᵗˢ. A point's row of them is one integer, so rows add in one step."""

    def __init__(self, columns: list[list[int]], weights: list[int], bits: int) -> None:
        self.bits, self.count = bits, len(columns[0])
        self.error = isqrt(len(columns)) + 3
        """A bound on how far a mean distance is changed by rounding down the coordinates, the roots and the mean."""
        self._width, self._words = max(8, bits // 4 + 1), Struct(f"<{self.count}Q")
        diagonal = sum([weight * max(column) ** 2 for column, weight in zip(columns, weights)]) or 1
        grid = [
            [isqrt((weight * x * x << 2 * bits) // diagonal) for x in column]
            for column, weight in zip(columns, weights)
        ]
        points = list(zip(*grid))
        lengths = [sum(map(mul, point, point)) for point in points]
        packed, all_lengths, ones = list(map(self._pack, grid)), self._pack(lengths), self._pack([1] * self.count)
        self._rows = [
            self._pack(map(isqrt, self._unpack(all_lengths + ones * length - 2 * sum(map(mul, packed, point)))))
            for point, length in zip(points, lengths)
        ]
        self.totals = cache(self._totals)

    def _pack(self, numbers: Iterable[int]) -> int:
        if self._width == 8:
            return int.from_bytes(self._words.pack(*numbers), "little")
        return int.from_bytes(b"".join([number.to_bytes(self._width, "little") for number in numbers]), "little")

    def _unpack(self, packed: int) -> Sequence[int]:
        data, width = packed.to_bytes(self._width * self.count, "little"), self._width
        if width == 8:
            return self._words.unpack(data)
        return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]

    def _totals(self, members: tuple[int, ...]) -> Sequence[int]:
        """Each point's total distance to the members."""
        return self._unpack(sum(map(self._rows.__getitem__, members)))


def _bounds(distances: _Distances, clusters: Clusters) -> tuple[Fraction, Fraction]:
    """Bounds on the mean silhouette. Where a and b are each out by under e, a score is out by under 3e / max(a, b)."""
    one, estimate, error = 1 << distances.bits, 0, 0
    totals, sizes = list(map(distances.totals, clusters)), list(map(len, clusters))
    by_point, most_error = list(zip(*totals)), 3 * distances.error * one
    for cluster, members in enumerate(clusters):
        for index in members if len(members) > 1 else ():
            means = list(map(floordiv, by_point[index], sizes))
            del means[cluster]
            a, b = totals[cluster][index] // (len(members) - 1), min(means)
            larger = max(a, b, 1)
            estimate += (b - a) * one // larger
            error += most_error // larger + 2
    return Fraction(estimate - error, one * distances.count), Fraction(estimate + error, one * distances.count)


def _exact_mean(points: Sequence[Sequence[int]], weights: list[int], clusters: Clusters) -> Real:
    total: Real = ZERO
    for own in clusters:
        for here in map(points.__getitem__, own if len(own) > 1 else ()):
            roots = [sqrt(sum(w * (x - y) ** 2 for w, x, y in zip(weights, here, there))) for there in points]
            a = sum((roots[other] for other in own), ZERO) / (len(own) - 1)
            b = min(sum((roots[other] for other in rival), ZERO) / len(rival) for rival in clusters if rival is not own)
            if a != b:
                total += (b - a) / max(a, b)
    return total / len(points)
