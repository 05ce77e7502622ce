"""A table's columns as exact numbers. The meaning of `.` and `,` is settled for a column, never for a cell."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from tutor import limits
from tutor.errors import InputError, quoted
from tutor.exact.reading import read_number
from tutor.files.tables.cells import DateCell, looks_missing
from tutor.files.tables.table import Table

_DIGITS = f"[0-9]{{1,{limits.DIGITS}}}"
_PLAIN = {mark: re.compile(f"-?{_DIGITS}(?:[{mark}]{_DIGITS})?") for mark in ".,"}
_POWERS = [10**places for places in range(limits.DIGITS + 1)]
_EITHER_WAY = re.compile(r"\D?[1-9]\d{0,2}[.,]\d{3}")
_UNITS = "$€£¥%"
_OTHER = {".": ",", ",": "."}
_MARK_NAMES = {".": "point", ",": "comma"}
_GROUPED = {
    mark: re.compile(rf"\D?[1-9]\d{{0,2}}([{other}'’\s])(?:\d{{2,3}}\1)*\d{{3}}(?:[{mark}]\d*)?")
    for mark, other in _OTHER.items()
}


class Numbers(NamedTuple):
    values: Iterator[Fraction]
    """Already checked, but made on demand, so that a fault in a later column is reported quickly."""
    notes: tuple[str, ...]


def read_numbers(table: Table, index: int) -> Numbers:
    name = quoted(table.name(index))
    cells = table.columns[index]
    notes = []
    unit = next((unit for unit in _UNITS if unit in cells[0]), None)
    if unit and all(unit in cell or looks_missing(cell) for cell in cells):
        notes.append(f"Read {name} without its {unit} sign.")
        cells = tuple(cell.replace(unit, "", 1).strip() for cell in cells)
    mark = _decimal_mark(table, index, cells)
    unusual: dict[str, Fraction] = {}
    for cell in dict.fromkeys(filterfalse(_PLAIN[mark].fullmatch, cells)):
        try:
            unusual[cell] = _read_unusual(cell, mark)
        except InputError as error:
            row = cells.index(cell)
            raise cell_error(table, index, row, _fault(table.columns[index][row], error)) from error
    if grouped := next((cell for cell in unusual if _OTHER[mark] in cell), None):
        notes.append(f"Read the {_MARK_NAMES[_OTHER[mark]]} in {name} as a thousands separator: {quoted(grouped)}.")

    @lru_cache(maxsize=4096)
    def value(cell: str) -> Fraction:
        if cell in unusual:
            return unusual[cell]
        whole, _, decimals = cell.partition(mark)
        return Fraction(int(whole + decimals), _POWERS[len(decimals)])

    return Numbers(map(value, cells), tuple(notes))


def cell_error(table: Table, index: int, row: int, cause: str) -> InputError:
    return InputError(f"in column {quoted(table.name(index))}, {cause}", table.source, table.lines[row])


def _read_unusual(cell: str, mark: str) -> Fraction:
    if grouped := _GROUPED[mark].fullmatch(cell):
        return read_number(cell.replace(grouped[1], "").replace(mark, "."))
    if _OTHER[mark] in cell and _mark_shown(cell) == _OTHER[mark]:
        raise InputError(
            f"{quoted(cell)} has a decimal {_MARK_NAMES[_OTHER[mark]]}, but other cells use {_MARK_NAMES[mark]}s "
            "for that. Write them all one way."
        )
    if _OTHER[mark] in cell or ("," in cell and _mark_shown(cell) != mark):
        raise InputError(f"{quoted(cell)} is not a number.")
    return read_number(cell.replace(mark, "."))


def _fault(cell: str, error: InputError) -> str:
    if isinstance(cell, DateCell):
        return f"the spreadsheet holds a date or time, {cell}. Format the column as text and type the number again."
    if looks_missing(cell):
        return f"the value is missing{f' ({quoted(cell)})' if cell else ''}. Fill it in or delete the row."
    return error.cause


def _mark_shown(cell: str) -> str | None:
    """The decimal mark that a cell proves to be in use: `1,5` and `1.234.567` both prove the comma."""
    if ("." not in cell and "," not in cell) or _EITHER_WAY.fullmatch(cell):
        return None
    for mark, other in _OTHER.items():
        if _GROUPED[mark].fullmatch(cell) or (other not in cell and _is_decimal(cell, mark)):
            return mark
    return None


def _is_decimal(cell: str, mark: str) -> bool:
    return re.fullmatch(rf"\W?\s?\d*[{mark}]\d*(?:e\W?\d+)?", cell, re.IGNORECASE) is not None


def _first_mark(cells: Sequence[str]) -> str | None:
    return next(filter(None, map(_mark_shown, cells)), None)


def _decimal_mark(table: Table, index: int, cells: Sequence[str]) -> str:
    if all(map(str.isdecimal, cells)):
        return "."
    if mark := _first_mark(cells):
        return mark
    row = next((row for row, cell in enumerate(cells) if _EITHER_WAY.fullmatch(cell)), None)
    if row is None:
        return "."
    cell = cells[row]
    mark = cell[-4]
    if mark == "." and table.separator is None:
        return mark
    elsewhere = {_first_mark(column[:1000]) for column in table.columns} - {None}
    if elsewhere == {mark} or (mark == "." and not elsewhere and table.separator != ";"):
        return mark
    whole = cell.replace(mark, "")
    cause = (
        f"{quoted(cell)} may be a decimal or {whole}, and no other cell settles it. "
        f"Write {cell}0 for a decimal, or save the column without thousands separators."
    )
    raise cell_error(table, index, row, cause)
