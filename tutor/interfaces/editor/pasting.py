"""Cells from a spreadsheet, as the points or the distances of a problem."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count, repeat
from statistics import mode
from string import ascii_uppercase
from typing import Any

from tutor.errors import InputError
from tutor.files.tables.cells import looks_missing, looks_numeric, with_narrow_numbers
from tutor.files.tables.delimited import read_csv
from tutor.files.tables.numbers import NumberColumn
from tutor.files.tables.table import DataTable, parse_table
from tutor.interfaces.editor.pasted_matrix import matrix_in
from tutor.maths.exact.decimals import decimal_text, exact_places
from tutor.problem.data import notes
from tutor.problem.data.classes import class_columns
from tutor.problem.data.columns import MOSTLY_MISSING, numeric_features
from tutor.problem.data.labels import column_of_names
from tutor.problem.data.summary_rows import count_points

_SOURCE = "The pasted table"
_MOST_TOLD = 3


def pasted(text: str) -> dict[str, Any]:
    """The `points` or `distances` in pasted text. A cell that is empty or no number stays, for the form to mark."""
    rows = [cells for _, cells in with_narrow_numbers(read_csv(text, _SOURCE)).rows]
    if rows and (matrix := matrix_in(rows)):
        return {"distances": dict(zip(_labels(matrix[0]), matrix[1])), "notes": []}
    table = parse_table(_with_rows_padded(text).encode(), _SOURCE, of_numbers=True)
    return _points(_with_bare_name(table, rows[0]))


def _with_bare_name(table: DataTable, first: Sequence[str]) -> DataTable:
    """The table, where a lone name just above named rows with no header is a point without numbers, not a title."""
    if table.header_line or table.lines[0] != 2 or any(first[1:]) or any(map(looks_numeric, table.columns[0])):
        return table
    columns = tuple((top, *cells) for top, cells in zip(chain(first, repeat("")), table.columns))
    return replace(table, columns=columns, lines=(1, *table.lines), notes=())


def _with_rows_padded(text: str) -> str:
    """The text with its short rows padded with tabs, since some programs copy a row without its last, empty cells."""
    lines = text.split("\n")
    tabs = mode([line.count("\t") for line in lines if "\t" in line] or [0])
    return "\n".join(line + "\t" * (tabs - line.count("\t")) for line in lines)


def _points(whole: DataTable) -> dict[str, Any]:
    """A table's points, features and notes, read as a data file's are: with headings, names and decimal commas."""
    taken, left_out = numeric_features(whole, ())
    taken = sorted([*taken, *(at for at, why in left_out.items() if why == MOSTLY_MISSING)])
    if not taken:
        raise InputError("has no column of numbers.", _SOURCE)
    numbers = {at: NumberColumn(whole, at) for at in taken}
    table = whole.head(count_points(whole, numbers))
    classes = class_columns(table, taken, removable=True, label=None)
    left_out |= dict.fromkeys(classes, "it holds classes, not measurements")
    columns = {at: column for at, column in numbers.items() if at not in classes}
    others = [at for at in sorted(left_out) if at not in columns and any(table.columns[at])]
    sound = (at for at in others if column_of_names(table, [at], list(map(bool, table.columns[at]))) == at)
    names = next(chain(sound, (at for at in others if at == 0 and _mostly_differ(table.columns[at]))), None)
    labels = _labels([""] * len(table.lines) if names is None else table.columns[names])
    made_up = [] if names is None else [label for label, name in zip(labels, table.columns[names]) if not name]
    return {
        "points": {label: [_cell(each, row) for each in columns.values()] for row, label in enumerate(labels)},
        "features": list(map(table.name, columns)) if table.header_line else None,
        "notes": [
            *table.notes,
            *(f"The row with no name is now {label}." for label in made_up[:_MOST_TOLD]),
            *notes.on_left_out(table, {at: why for at, why in left_out.items() if at != names and at not in columns}),
            *notes.on_summary_rows(whole, len(table.lines)),
            *(note for column in columns.values() for note in column.notes),
        ],
    }


def _mostly_differ(cells: Sequence[str]) -> bool:
    return 2 * len(set(cells) - {""}) > len(cells)


def _cell(column: NumberColumn, row: int) -> str | None:
    typed = column.cells[row]
    if (number := column.value(typed)) is None:
        return None if looks_missing(typed) else typed
    places = exact_places(number)
    return str(number) if places is None else decimal_text(number, places)


def _labels(given: Sequence[str]) -> list[str]:
    """A distinct label for each row: a letter for no name (a number in a long table), and a repeat numbered."""
    names = [" ".join(name.split()) for name in given]
    taken, used = set(names), {""}
    spare = chain(ascii_uppercase * (len(names) <= len(ascii_uppercase)), map(str, count(1)))
    for at, name in enumerate(names):
        if name in used:
            others = (f"{name} {number}" for number in count(2)) if name else spare
            names[at] = next(label for label in others if label not in taken and label not in used)
        used.add(names[at])
    return names
