"""A distance twice over: exactly for one point, and rounded, with a bound on the error, for packed columns.

A centroid's *form* is the few integers from which a point's *score* follows. Scores rank the centroids as distances
do, except where two differ by no more than `error`. Packed coordinates are measured from each column's least value.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import isqrt
from operator import mul, sub
from typing import ClassVar, TypeAlias

from tutor.maths.engine.fast.lanes import Lanes, Packed
from tutor.maths.engine.fast.table import Centre, IntegerTable

Form: TypeAlias = list[int]
Rivals: TypeAlias = list[tuple[int, Form]]
"""Some of the clusters, each with its form."""


def length(vector: Sequence[int]) -> int:
    """The Euclidean length, rounded up."""
    return isqrt(sum(map(mul, vector, vector))) + 1


class Metric(ABC):
    power: ClassVar[int]

    def __init__(self, table: IntegerTable, precision: int) -> None:
        """Centroids are rounded down to `precision` binary places."""
        self.precision = precision
        self._lows = table.lows
        self._spans = list(map(sub, table.highs, table.lows))
        self.error = self._error()
        """The most by which rounding can change the difference of two scores."""

    @staticmethod
    @abstractmethod
    def gap(row: Sequence[int], centre: Centre) -> int:
        """The sum of the differences raised to `power`, times the centre's denominator raised to `power`."""

    @staticmethod
    @abstractmethod
    def add_gaps(totals: Sequence[int], column: Sequence[int], own: int) -> list[int]:
        """Each point's total, plus its term of the gap in one feature from the whole-number coordinate `own`."""

    @classmethod
    def nearest(cls, row: Sequence[int], centres: Sequence[Centre]) -> list[int]:
        nearest, least_top, least_bottom = [], 1, 0
        for cluster, centre in enumerate(centres):
            top, bottom = cls.gap(row, centre), centre[1] ** cls.power
            excess = top * least_bottom - least_top * bottom
            if excess < 0:
                nearest, least_top, least_bottom = [cluster], top, bottom
            elif not excess:
                nearest.append(cluster)
        return nearest

    @abstractmethod
    def _error(self) -> int: ...

    @abstractmethod
    def form(self, centre: Centre) -> Form: ...

    @abstractmethod
    def scores(self, lanes: Lanes, columns: Sequence[Packed], rivals: Rivals, shift: int) -> list[Packed]:
        """For each cluster, score·2^shift + cluster, give or take an amount that is the same for every cluster."""

    @abstractmethod
    def _score_change(self, change: Form) -> int:
        """The most that any point's score changes when a form changes by so much."""

    def drift(self, changes: Sequence[Form]) -> int:
        """The most that the difference between two of a point's scores changes."""
        return sum(sorted(map(self._score_change, changes))[-2:])


class Squared(Metric):
    """The squared metric. The score is (|c|²/2 − c·x)·2^precision; the form is c·2^precision, then the constant."""

    power = 2

    @staticmethod
    def gap(row: Sequence[int], centre: Centre) -> int:
        tops, bottom = centre
        total = 0
        for x, top in zip(row, tops):
            difference = x * bottom - top
            total += difference * difference
        return total

    @staticmethod
    def add_gaps(totals: Sequence[int], column: Sequence[int], own: int) -> list[int]:
        return [total + (x - own) * (x - own) for total, x in zip(totals, column)]

    def _error(self) -> int:
        return sum(self._spans) + 1

    def form(self, centre: Centre) -> Form:
        (tops, bottom), precision = centre, self.precision
        form, square = [], 0
        for top, low in zip(tops, self._lows):
            top -= low * bottom
            square += top * top
            form.append((top << precision) // bottom)
        form.append((square << precision) // (2 * bottom * bottom))
        return form

    def scores(self, lanes: Lanes, columns: Sequence[Packed], rivals: Rivals, shift: int) -> list[Packed]:
        leader, first = rivals[0]
        scores = [lanes.ones * leader if leader else 0]
        for cluster, form in rivals[1:]:
            score = lanes.ones * ((form[-1] - first[-1] << shift) + cluster)
            for column, base, own in zip(columns, first, form):
                score += column * (base - own << shift)
            scores.append(score)
        return scores

    def _score_change(self, change: Form) -> int:
        twice_at_middle = 2 * change[-1] - sum(map(mul, change, self._spans))
        return (abs(twice_at_middle) + sum(map(mul, map(abs, change), self._spans)) + 1) // 2

    def drift_near(self, changes: Sequence[Form], forms: Sequence[Form], radius: int) -> int:
        """The bound of `drift`, for two scores of a point that is within radius/2^precision of both centroids."""
        score_changes = [
            abs((change[-1] << self.precision) - sum(map(mul, change, form[:-1]))) + radius * length(change[:-1])
            for change, form in zip(changes, forms)
        ]
        return (sum(sorted(score_changes)[-2:]) >> self.precision) + 1
