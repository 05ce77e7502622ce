"""A table's columns as exact numbers. The meaning of `.` and `,` is settled for a column, never for a cell."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import filterfalse, islice

from tutor import limits
from tutor.errors import InputError, quoted
from tutor.files.tables.cells import CLOSING_ROWS, DateCell, looks_missing, looks_numeric
from tutor.files.tables.table import DataTable
from tutor.maths.exact.reading import read_number

_DIGITS = f"[0-9]{{1,{limits.DIGITS}}}"
_PLAIN = {mark: re.compile(f"-?{_DIGITS}(?:[{mark}]{_DIGITS})?") for mark in ".,"}
_POWERS = [10**places for places in range(limits.DIGITS + 1)]
_EITHER_WAY = re.compile(r"\D?[1-9]\d{0,2}[.,]\d{3}")
_UNGROUPED = re.compile(r"(?:[-+−–‐‑]\s?)?\d*+[.,]?\d*+(?:e\W?\d+)?(?:/.+)?", re.IGNORECASE)
_UNITS = "$€£¥%"
_OTHER = {".": ",", ",": "."}
_MARK_NAMES = {".": "point", ",": "comma"}
_GROUPED = {
    mark: re.compile(rf"\D?[1-9]\d{{0,2}}([{other}'’\s])(?:\d{{2,3}}\1)*\d{{3}}(?:[{mark}]\d*)?")
    for mark, other in _OTHER.items()
}


class NumberColumn:
    """A column's cells as numbers. A cell that is none is a fault only once `missing_rows` covers its row."""

    def __init__(self, table: DataTable, index: int) -> None:
        self._table, self._index = table, index
        self.notes: list[str] = []
        name, cells = quoted(table.name(index)), table.columns[index]
        first = next(filterfalse(looks_missing, cells), "")
        unit = next((unit for unit in _UNITS if unit in first), None)
        if unit and all(unit in cell or not is_number(cell) for cell in cells):
            self.notes.append(f"Read {name} without its {unit} sign.")
            cells = tuple(cell.replace(unit, "", 1).strip() for cell in cells)
        self.cells, self._distinct = cells, tuple(dict.fromkeys(cells))
        self._mark = mark = _decimal_mark(table, index, cells)
        self._unusual: dict[str, Fraction | None] = {}
        self._faults: dict[str, InputError] = {}
        for cell in filterfalse(_PLAIN[mark].fullmatch, self._distinct):
            self._unusual[cell] = None
            try:
                if not looks_missing(cell) and len(self._faults) <= CLOSING_ROWS:
                    self._unusual[cell] = _read_unusual(cell, mark)
            except InputError as error:
                self._faults[cell] = error
        if grouped := next((cell for cell, value in self._unusual.items() if value and _OTHER[mark] in cell), None):
            other = _MARK_NAMES[_OTHER[mark]]
            self.notes.append(f"Read the {other} in {name} as a thousands separator: {quoted(grouped)}.")

    def value(self, cell: str) -> Fraction | None:
        if cell in self._unusual:
            return self._unusual[cell]
        whole, _, decimals = cell.partition(self._mark)
        return Fraction(int(whole + decimals), _POWERS[len(decimals)])

    def values(self, end: int) -> Iterator[Fraction | None]:
        values = dict(zip(self._distinct, map(self.value, self._distinct)))
        return map(values.__getitem__, islice(self.cells, end))

    def places(self, cell: str) -> int:
        """The decimal places that a cell shows."""
        return len(cell.partition(self._mark)[2][: limits.DIGITS])

    def total(self, end: int) -> tuple[Fraction, int]:
        """The sum of the numbers above row `end`, and their count."""
        cells = self.cells[:end]
        plain = [cell.replace(",", ".") for cell in cells if cell not in self._unusual]
        with localcontext(prec=3 * limits.DIGITS):
            total = Fraction(sum(map(Decimal, plain)))
        others = [value for value in map(self._unusual.get, cells) if value is not None]
        for value in others:
            # No problem may have so large a denominator, and adding on would be slow.
            if total.denominator.bit_length() < 4 * limits.COMMON_DENOMINATOR_DIGITS:
                total += value
        return total, len(plain) + len(others)

    def missing_rows(self, end: int) -> list[int]:
        """The rows above `end` that have no value. A mistyped number among them is an error."""
        for cell, error in self._faults.items():
            if (row := self.cells.index(cell)) < end:
                raise self._table.cell_error(self._index, row, _fault(self._table.columns[self._index][row], error))
        missing = {cell for cell, value in self._unusual.items() if value is None}
        return [row for row, cell in enumerate(islice(self.cells, end)) if cell in missing] if missing else []


def is_number(cell: str) -> bool:
    """Whether a cell is one number in some country's notation. `2.0, 1.0` and `1.2.2027` are not."""
    if _PLAIN["."].fullmatch(cell):
        return True
    if not looks_numeric(cell):
        return False
    bare = re.sub(f"[{_UNITS}()]", "", cell).strip()
    return _UNGROUPED.fullmatch(bare) is not None or any(pattern.fullmatch(bare) for pattern in _GROUPED.values())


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


def _decimal_mark(table: DataTable, index: int, cells: Sequence[str]) -> str:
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
    raise table.cell_error(index, row, cause)
