"""Closing rows that sum up the table, known by their values in any language.

A point can also lie at the mean of the others, or at their sum, as the last corner of a square does. So a row is
dropped only if its values agree with the rows above and something else sets it apart.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from math import prod
from statistics import median

from tutor.errors import InputError, quoted
from tutor.files.tables.cells import CLOSING_ROWS, looks_missing, spread
from tutor.files.tables.numbers import NumberColumn, is_number
from tutor.files.tables.table import DataTable, fold
from tutor.problem.data.columns import counts_rows, is_named_as_id

_SUMMARY_WORD = re.compile(r"(?:(?:grand)?totals?|sum|mean|averages?):?")
_SERIAL = re.compile(r"[^\W\d]|\D{1,12}\d+")
_SAMPLE = 200
_UNLIKELY = 1000
"""A rounded mean is believed if a row would match it by chance less than once in this many times."""


class _Caption(Enum):
    """What a row holds beside its numbers."""

    LIKE_THE_OTHERS = auto()
    BLANK = auto()
    WORD = auto()
    NONE = auto()


def count_points(table: DataTable, features: Mapping[int, NumberColumn]) -> int:
    """How many rows stand above the closing summary rows."""
    size = len(table.lines)
    first = max(2, size - CLOSING_ROWS)
    captions = {row: _caption(table, features, row) for row in range(first, size)}
    for end in range(first, size):
        if all(captions[row] is not _Caption.LIKE_THE_OTHERS for row in range(end, size)):
            above = [_ColumnAbove(column, end) for column in features.values()]
            others = [row for row in range(end, size) if not _is_total(above, row, captions[row])]
            captioned = all(captions[row] is not _Caption.NONE for row in others)
            if len(others) < size - end and captioned and all(_sums_up(above, row) for row in others):
                return end
    _refuse_named_summary(table)
    return size


def _caption(table: DataTable, features: Mapping[int, NumberColumn], row: int) -> _Caption:
    found = set()
    for index, cells in enumerate(table.columns):
        cell, above = cells[row], spread(cells, max(2, len(cells) - CLOSING_ROWS))
        if index in features:
            found.add(_Caption.WORD if _is_word(cell) else _Caption.NONE)
        elif not cell:
            found.add(_Caption.BLANK if all(above) else _Caption.NONE)
        elif is_number(cell):
            numbered = is_named_as_id(table.header[index]) or counts_rows(cells[: row + 1], 3)
            found.add(_Caption.LIKE_THE_OTHERS if numbered else _Caption.NONE)
        else:
            serial = _SERIAL.fullmatch(cell) and all(map(_SERIAL.fullmatch, above)) and cell not in "Σ∑Øø⌀"
            repeated = cell in above and len(set(above)) > 1
            found.add(_Caption.LIKE_THE_OTHERS if serial or repeated else _Caption.WORD)
    return min(found, key=lambda caption: caption.value)


def _is_word(cell: str) -> bool:
    return cell[:1].isalpha() and not looks_missing(cell)


class _ColumnAbove:
    """One feature in the rows above a summary. Each figure is worked out only if it is needed."""

    def __init__(self, column: NumberColumn, end: int) -> None:
        self.column, self.end = column, end
        self.cells = spread(column.cells, end, _SAMPLE)

    @cached_property
    def sample(self) -> list[Fraction]:
        return [value for value in map(self.column.value, self.cells) if value is not None]

    @cached_property
    def places(self) -> int:
        return max(map(self.column.places, self.cells))

    @cached_property
    def total(self) -> tuple[Fraction, int]:
        return self.column.total(self.end)

    @cached_property
    def mean(self) -> Fraction:
        return self.total[0] / max(1, self.total[1])

    @cached_property
    def span(self) -> tuple[Fraction, Fraction]:
        return min(self.sample, default=Fraction(0)), max(self.sample, default=Fraction(0))

    def half_unit(self, row: int) -> Fraction:
        return Fraction(1, 2 * 10 ** self.column.places(self.column.cells[row]))

    def is_outside(self, value: Fraction) -> bool:
        return not self.span[0] <= value <= self.span[1]

    def is_sum(self, value: Fraction, row: int) -> bool:
        # A published total is often that of the figures before they were rounded.
        slack = abs(value) / 1000 if self.is_outside(value) else 0
        return abs(value - self.total[0]) <= max(slack, self.half_unit(row) if self.places else 0)

    def is_mean(self, value: Fraction, row: int) -> bool:
        return abs(value - self.mean) <= self.half_unit(row)

    def is_other_statistic(self, value: Fraction, row: int) -> bool:
        values = [value for value in self.column.values(self.end) if value is not None]
        if len(values) < 2:
            return False
        half, squares = self.half_unit(row), sum((other - self.mean) ** 2 for other in values)
        variances = [Fraction(squares, count) for count in (len(values), len(values) - 1)]
        figures: list[Fraction] = [min(values), max(values), median(values), Fraction(len(values)), *variances]
        return any(abs(value - figure) <= half for figure in figures) or any(
            max(value - half, Fraction(0)) ** 2 <= variance <= (value + half) ** 2 for variance in variances
        )


def _values(above: Sequence[_ColumnAbove], row: int) -> Iterator[tuple[_ColumnAbove, Fraction]]:
    return ((one, value) for one in above if (value := one.column.value(one.column.cells[row])) is not None)


def _sums_up(above: Sequence[_ColumnAbove], row: int) -> bool:
    values = list(_values(above, row))
    return bool(values) and all(
        one.is_sum(value, row) or one.is_mean(value, row) or one.is_other_statistic(value, row) for one, value in values
    )


def _is_total(above: Sequence[_ColumnAbove], row: int, caption: _Caption) -> bool:
    """Whether a row holds the sums or means of the rows above, and not by chance."""
    values, rows_above = list(_values(above, row)), above[0].end
    if not values or (caption is not _Caption.BLANK and rows_above < (3 if caption is _Caption.WORD else 4)):
        return False
    outside = any(one.is_outside(value) for one, value in values)
    finer = any(one.column.places(one.column.cells[row]) > one.places for one, _ in values)
    if caption is _Caption.NONE and not outside and not finer:
        return False
    if not all(one.is_sum(value, row) or one.is_mean(value, row) for one, value in values):
        return False
    exact = all(value == one.mean for one, value in values)
    choices = prod((one.span[1] - one.span[0]) / (2 * one.half_unit(row)) + 1 for one, _ in values)
    return caption is _Caption.BLANK or outside or finer or exact or choices >= _UNLIKELY


def _refuse_named_summary(table: DataTable) -> None:
    for cells in table.columns:
        for cell, line in zip(cells[-CLOSING_ROWS:], table.lines[-CLOSING_ROWS:]):
            if _SUMMARY_WORD.fullmatch(fold(cell)) and cells.count(cell) == 1:
                cause = f"the row {quoted(cell)} looks like a summary, not a point. Delete it, or rename it."
                raise InputError(cause, table.source, line)
