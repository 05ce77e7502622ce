"""From a table to labelled points: which columns are features, and what to tell the user about that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tutor import limits
from tutor.errors import InputError, quoted
from tutor.exact.real import Point
from tutor.files.tables.cells import DateCell, looks_missing, looks_numeric
from tutor.files.tables.numbers import cell_error, read_numbers
from tutor.files.tables.table import Table, fold, read_table

_THING = "(?:customer|client|student|user|person|patient|subject|sample|case|item|record|row|point|obs|observation)"
_ID_WORD = re.compile(r"(?i:^id(?![a-z])|(?<![a-z])id$)|[a-z]I[dD]$")
_ID_NAME = re.compile(rf"{_THING}(?:id|no|nr|num|number|name|names)|unnamed:0|identifier")
# These can also name a measurement, as NO does, so the cells must agree.
_COUNTER_NAME = re.compile(rf"{_THING}|.*id|index|idx|i|#|no|nr|num|number|s[lr]?no|serial(?:no|number)?")
_SUMMARY = re.compile(r"(?:grand)?totals?|sum|mean|averages")
_SCALE_RATIO = 10
_SAMPLE = 2_000
_Cell = TypeVar("_Cell")


@dataclass(frozen=True)
class Data:
    labels: tuple[str, ...]
    points: tuple[Point, ...]
    features: tuple[str, ...]
    notes: tuple[str, ...]


def read_data(path: Path, columns: Sequence[str] | None = None, label: str | None = None) -> Data:
    """Columns are given by name, in any letter case, or by number. Without them, the numeric ones are taken."""
    table = read_table(path)
    if not table.lines:
        raise InputError("has a header but no rows of data.", path, table.header_line)
    if len(table.lines) > limits.POINTS:
        raise InputError(f"has more than the limit of {limits.POINTS:,} rows.", path)
    label_index = None if label is None else table.index(label)
    taken, left_out = _named(table, columns, label_index) if columns else _numeric(table, label_index)
    if len(taken) > limits.FEATURES:
        raise InputError(f"has {len(taken)} features, and the limit is {limits.FEATURES}. Name the ones to use.", path)
    _refuse_summary_row(table)
    try:
        numbers = [read_numbers(table, index) for index in taken]
    except InputError as error:
        if columns or len(taken) == 1:
            raise
        advice = "To leave this column out, name the columns to use."
        raise InputError(f"{error.cause} {advice}", error.source, error.line) from error
    labels = _labels(table, label_index)
    points = tuple(zip(*(column.values for column in numbers)))
    features = tuple(map(table.name, taken))
    notes = (
        *table.notes,
        *_layout_notes(table),
        f"Took the {'columns' if len(taken) > 1 else 'column'} {table.listed(taken)}.",
        *left_out,
        *(note for column in numbers for note in column.notes),
        *(() if columns else _counter_notes(table, taken)),
        *_scale_notes(features, points),
    )
    return Data(labels, points, features, notes)


def _named(table: Table, columns: Sequence[str], label: int | None) -> tuple[list[int], list[str]]:
    taken = [table.index(name) for name in columns]
    for place, index in enumerate(taken):
        if index in taken[:place]:
            raise InputError(f"the column {quoted(table.name(index))} is asked for twice.", table.source)
    others = [index for index in range(len(table.columns)) if index not in taken and index != label]
    return taken, [f"Left out {table.listed(others)}: not asked for."] if others else []


def _numeric(table: Table, label: int | None) -> tuple[list[int], list[str]]:
    reasons = {index: _why_not_a_feature(table, index) for index in range(len(table.columns)) if index != label}
    taken = [index for index, reason in reasons.items() if reason is None]
    # With no header, a first column of 1, 2, 3 beside one other is as likely to be x.
    if table.header_line is None and len(taken) > 2 and taken[0] == 0 and _counts_rows(table.columns[0], 5):
        reasons[taken.pop(0)] = "it only counts the rows"
    left_out = [f"Left out {quoted(table.name(index))}: {reason}." for index, reason in reasons.items() if reason]
    if not taken:
        raise InputError(" ".join(["has no column of numbers to cluster.", *left_out[:5]]), table.source)
    return taken, left_out


def _why_not_a_feature(table: Table, index: int) -> str | None:
    name, cells = table.header[index], table.columns[index]
    folded = fold(name).replace(".", "").replace("-", "")
    if _ID_WORD.search(name) or _ID_NAME.fullmatch(folded):
        return "its name marks it as an id"
    may_count = _COUNTER_NAME.fullmatch(folded) if name else table.header_line is not None
    if may_count and _counts_rows(cells, 2):
        return "it only counts the rows"
    if may_count and not name and index == 0 and all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells):
        return "it has no name and holds row numbers"
    filled = [cell for cell in _spread(cells) if not looks_missing(cell)]
    filled = filled or [cell for cell in cells if not looks_missing(cell)]
    if not filled:
        return "it has no values"
    text = [cell for cell in filled if not looks_numeric(cell)]
    # Dates among numbers are what a spreadsheet made of fractions.
    if 2 * len(text) <= len(filled) or (len(text) < len(filled) and all(isinstance(cell, DateCell) for cell in text)):
        return None
    return f"it holds {'dates' if isinstance(text[0], DateCell) else 'text'}, such as {quoted(text[0])}"


def _spread(cells: Sequence[_Cell]) -> Sequence[_Cell]:
    """An even sample of a long column."""
    return cells[:: len(cells) // _SAMPLE + 1]


def _counts_rows(cells: Sequence[str], at_least: int) -> bool:
    """Whether the cells are 0, 1, 2, … or 1, 2, 3, …, in any order."""
    if len(cells) < at_least or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = set(map(int, cells))
    return len(numbers) == len(cells) == max(numbers) - min(numbers) + 1 and min(numbers) <= 1


def _refuse_summary_row(table: Table) -> None:
    for cells in table.columns:
        for cell, line in zip(cells[-5:], table.lines[-5:]):
            if _SUMMARY.fullmatch(fold(cell).rstrip(":")) and cells.count(cell) == 1:
                cause = f"the row {quoted(cell)} looks like a summary, not a point. Delete it, or rename it."
                raise InputError(cause, table.source, line)


def _labels(table: Table, index: int | None) -> tuple[str, ...]:
    if index is None:
        return tuple(map(str, range(1, len(table.lines) + 1)))
    rows: dict[str, int] = {}
    for row, cell in enumerate(table.columns[index]):
        label = " ".join(cell.split())
        if not label:
            raise cell_error(table, index, row, "the label is missing.")
        if len(label) > limits.LABEL_LENGTH:
            raise cell_error(table, index, row, f"the label is longer than {limits.LABEL_LENGTH} characters.")
        if rows.setdefault(label, row) != row:
            cause = f"the label {quoted(label)} is already on line {table.lines[rows[label]]}. Labels must differ."
            raise cell_error(table, index, row, cause)
    return tuple(rows)


def _layout_notes(table: Table) -> Iterator[str]:
    if table.header_line is None:
        yield f"Found no header, so line {table.lines[0]} is the first point."
    elif any(map(looks_numeric, table.header)):
        yield f"Read line {table.header_line} as the header, although it holds numbers."
    if len(table.columns) == 1 and (gaps := table.lines[-1] - table.lines[0] + 1 - len(table.lines)):
        yield f"Skipped {gaps} empty {'rows' if gaps > 1 else 'row'} between the values."


def _counter_notes(table: Table, taken: Sequence[int]) -> Iterator[str]:
    for index in taken:
        if len(taken) > 1 and _counts_rows(table.columns[index], 8):
            yield f"{quoted(table.name(index))} may only count the rows. If it does, name the other columns."


def _scale_notes(features: Sequence[str], points: Sequence[Point]) -> Iterator[str]:
    ranges = [(max(sample) - min(sample), name) for name, sample in zip(features, zip(*_spread(points)))]
    varying = sorted(pair for pair in ranges if pair[0])
    if varying and (ratio := varying[-1][0] / varying[0][0]) >= _SCALE_RATIO:
        yield (
            f"{quoted(varying[-1][1])} ranges about {round(ratio):,} times as widely as {quoted(varying[0][1])}, "
            "so it will dominate the distances. Consider rescaling the features."
        )
