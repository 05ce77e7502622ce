"""What the readers of text and of spreadsheets both produce: numbered rows of text cells."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from tutor import limits
from tutor.errors import InputError

SAMPLE_ROWS = 100
"""How many rows are looked at to find the separator and the header."""
CLOSING_ROWS = 6
"""The most rows of totals that are looked for at the end."""
MOST_ROWS = limits.POINTS + SAMPLE_ROWS

_Item = TypeVar("_Item")
_NUMERIC = re.compile(r"[-+−–‐‑(]?[$€£¥]?\s?[-−]?[.,]?\d[\d.,'’\s]*(?:e[-+−]?\d+)?(?:/\s?-?[\d.,]+)?\s?[$€£¥%)]?", re.I)
_MISSING = frozenset(["", "-", "--", "–", "—", ".", "..", "?", "na", "n/a", "n.a.", "nan", "null", "none", "missing"])
_NARROW = str.maketrans("０１２３４５６７８９．，－＋／％＄￥ｅＥ（）", "0123456789.,-+/%$¥eE()")


class DateCell(str):
    """A cell that a spreadsheet holds as a date or a time, in ISO form. Typing 5/3 makes one."""

    __slots__ = ()


class TableRow(NamedTuple):
    line: int
    cells: Sequence[str]


class RawRows(NamedTuple):
    rows: Iterator[tuple[int, Sequence[str]]]
    """The rows that hold something, with their line numbers."""
    separator: str | None
    notes: tuple[str, ...] = ()
    categories: frozenset[int] = frozenset()
    has_header: bool = False
    """Whether the format itself says that the first row is the header."""


def looks_numeric(cell: str) -> bool:
    """Whether a cell was meant as a number, in any country's notation, readable or not."""
    return len(cell) <= limits.TEXT_LENGTH and _NUMERIC.fullmatch(cell) is not None


def narrowed(cell: str) -> str:
    """The cell in plain characters, if it is a number in the full-width ones that East Asian keyboards type."""
    return plain if (plain := cell.translate(_NARROW)) != cell and looks_numeric(plain) else cell


def with_narrow_numbers(raw: RawRows) -> RawRows:
    def narrow(cells: Sequence[str]) -> Sequence[str]:
        # In a row of one cell, a wide comma may have been meant to part two.
        is_left = "".join(cells).isascii() or (len(cells) == 1 and "，" in cells[0])
        return cells if is_left else list(map(narrowed, cells))

    return raw._replace(rows=((line, narrow(cells)) for line, cells in raw.rows))


def looks_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING or (cell.startswith("#") and cell.endswith(("!", "?", "N/A")))


def is_text(row: TableRow) -> bool:
    """Whether a row holds no number and no date."""
    return not any(looks_numeric(cell) or isinstance(cell, DateCell) for cell in row.cells)


def values_in(rows: Sequence[TableRow], column: int) -> list[str]:
    """A column's cells, without those that are missing."""
    return [cell for row in rows for cell in row.cells[column : column + 1] if not looks_missing(cell)]


def are_mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(looks_numeric, cells)) > len(cells)


def spread(items: Sequence[_Item], end: int | None = None, size: int = 2_000) -> Sequence[_Item]:
    """An even sample of a long column."""
    return items[: end : len(items) // size + 1]


def check_size(rows: int, columns: int, source: str, cells: int = 0) -> None:
    if columns > limits.TABLE_COLUMNS:
        raise InputError(f"has more than the limit of {limits.TABLE_COLUMNS:,} columns.", source)
    if rows > MOST_ROWS:
        raise InputError(f"has more than the limit of {limits.POINTS:,} rows.", source)
    if max(rows * columns, cells) > limits.TABLE_CELLS:
        raise InputError(f"spans more than the limit of {limits.TABLE_CELLS:,} cells.", source)
