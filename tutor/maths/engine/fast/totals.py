"""Points with their weights, and their totals over a cluster, kept in one integer so that a move is one addition."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import hypot, lcm
from operator import mul
from typing import TypeAlias

from tutor.maths.engine.fast.table import SIGNED_ORDER, Centre, IntegerTable

Total: TypeAlias = int
"""Σ weight·(coordinate + bias) for each feature, and then Σ weight, each in a field wide enough for all the points."""

_HYPOT_CELLS = 4096
"""Two-byte cells per call of `hypot`. Their squares total at most 2^42, leaving a float ten bits for its error."""


class WeightedPoints:
    def __init__(self, table: IntegerTable, weights: IntegerTable | None) -> None:
        self.table = table
        self.weights = weights.cells if weights else None
        self._weight_scale = weights.scale if weights else 1
        size, whole = table.cell_bytes, sum(weights.cells) if weights else table.count
        field = size + whole.bit_length() // 8 + 1
        self._bias, self._mask = 1 << 8 * size - 1, (1 << 8 * field) - 1
        self._shifts, self._weight_shift = range(0, 8 * field * table.features, 8 * field), 8 * field * table.features
        spread = bytearray(field * table.count * table.features)
        for byte in range(size):
            plane = table.records[byte::size]
            spread[byte::field] = plane.translate(SIGNED_ORDER) if byte == size - 1 else plane
        self._spread, self._row_bytes = bytes(spread), field * table.features

    def shares(self, indices: Sequence[int]) -> Iterable[Total]:
        """What each of these points adds to its cluster's total."""
        spread, size, one, read = self._spread, self._row_bytes, 1 << self._weight_shift, int.from_bytes
        shares = [read(spread[(at := index * size) : at + size], "little") + one for index in indices]
        return map(mul, shares, map(self.weights.__getitem__, indices)) if self.weights else shares

    def total(self, sums: Sequence[int], weight: int) -> Total:
        fields = [x + self._bias * weight << shift for x, shift in zip(sums, self._shifts)]
        return sum(fields, weight << self._weight_shift)

    def sums(self, total: Total) -> tuple[list[int], int]:
        """Σ weight·coordinate for each feature, and Σ weight."""
        weight = total >> self._weight_shift
        mask, bias = self._mask, self._bias * weight
        return [(total >> shift & mask) - bias for shift in self._shifts], weight

    @cached_property
    def _squares(self) -> int:
        table = self.table
        if self.weights:
            columns = map(table.column, range(table.features))
            return sum(sum(map(mul, map(mul, column, column), self.weights)) for column in columns)
        pieces = table.pieces(_HYPOT_CELLS)
        if table.cell_bytes == 2:
            return sum([round(hypot(*piece) ** 2) for piece in pieces])
        return sum([sum(map(mul, piece, piece)) for piece in pieces])

    def wcss(self, totals: Sequence[Total], centres: Sequence[Centre]) -> Fraction:
        """Σ w·|x − c|², as Σ w·|x|² − 2·c·Σ w·x + |c|²·Σ w."""
        common = lcm(*[bottom for _, bottom in centres]) ** 2
        top = self._squares * common
        for (sums, weight), (tops, bottom) in zip(map(self.sums, totals), centres):
            share = weight * sum(map(mul, tops, tops)) - 2 * bottom * sum(map(mul, tops, sums))
            top += share * (common // bottom**2)
        return Fraction(top, common * self.table.scale**2 * self._weight_scale)
