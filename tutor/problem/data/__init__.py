"""From a table to labelled points: which rows and columns are taken, and what to tell the user about that."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from pathlib import Path
from typing import NamedTuple, cast

from tutor import limits
from tutor.errors import InputError, quoted, worded
from tutor.files.tables.numbers import NumberColumn
from tutor.files.tables.table import DataTable, read_table
from tutor.files.text import encoding_notes
from tutor.maths.exact.real import Point
from tutor.problem.data import notes
from tutor.problem.data.classes import check_classes, class_columns, classes_in
from tutor.problem.data.columns import named_features, numeric_features
from tutor.problem.data.labels import column_of_names, labels_in
from tutor.problem.data.summary_rows import count_points


class IncompleteRow(NamedTuple):
    """A row that lacks a value, and so is no point."""

    row: int
    """The row's place among all the rows, from 0."""
    line: int
    label: str
    values: tuple[Fraction | None, ...]


class ClassColumn(NamedTuple):
    column: str
    of_points: tuple[str | None, ...]


@dataclass(frozen=True)
class Data:
    labels: tuple[str, ...]
    points: tuple[Point, ...]
    features: tuple[str, ...]
    notes: tuple[str, ...]
    incomplete: tuple[IncompleteRow, ...] = ()
    classes: ClassColumn | None = None


def read_data(
    path: Path,
    columns: Sequence[str] | None = None,
    label: str | None = None,
    encoding: str | None = None,
    *,
    classes: str | None = None,
    in_problem_file: bool = True,
    scaled: bool = False,
) -> Data:
    """The points of a table file. Columns go by name, in any letter case, or number; by default, the numeric ones.

    A problem file's question ids and start hold its labels, so there a column of names is the label only if asked for.
    """
    with suppress(MemoryError):
        return data_in(read_table(path, encoding, of_numbers=True), columns, label, classes, in_problem_file, scaled)
    raise InputError("needs more memory than is free. Take fewer rows or columns, or a larger machine.", path)


def data_in(
    table: DataTable,
    columns: Sequence[str] | None,
    label: str | None,
    classes: str | None,
    in_problem_file: bool,
    scaled: bool,
) -> Data:
    if not table.lines:
        raise InputError("has a header but no rows of data.", table.source, table.header_line)
    if len(table.lines) > limits.POINTS:
        raise InputError(f"has more than the limit of {limits.POINTS:,} rows.", table.source)
    label_at, class_at = (None if name is None else table.index(name) for name in (label, classes))
    taken, left_out = named_features(table, columns) if columns else numeric_features(table, {label_at, class_at})
    _check_count(table, taken, left_out, spare=1)
    numbers = {index: NumberColumn(table, index) for index in taken}
    whole, table = table, table.head(count_points(table, numbers))
    if class_at is None:
        found = class_columns(table, taken, removable=not columns, label=label_at)
        taken, class_at = [index for index in taken if index not in found], next(iter(found), None)
        left_out |= dict.fromkeys(found, "it holds classes, not measurements")
    else:
        check_classes(table, class_at, taken)
        left_out[class_at] = "it holds classes, not measurements"
    _check_count(table, taken, left_out)
    used = [numbers[index] for index in taken]
    gaps = _rows_with_gaps(table, used, may_name_columns=not columns)
    complete = [row not in gaps for row in range(len(table.lines))]
    if label_at is None and not in_problem_file:
        label_at = column_of_names(table, [index for index in left_out if index != class_at], complete)
    left_out = {index: why for index, why in sorted(left_out.items()) if index != label_at and index not in taken}
    labels = labels_in(table, label_at, gaps)
    rows = tuple(zip(*(column.values(len(table.lines)) for column in used)))
    points = cast(tuple[Point, ...], tuple(compress(rows, complete)))
    features = tuple(map(table.name, taken))
    said = (
        *encoding_notes(table.assumed_encoding, worded("encoding:", "") if in_problem_file else "--encoding"),
        *notes.on_layout(table),
        *notes.on_columns(table, taken, left_out, None if label else label_at),
        *notes.on_summary_rows(whole, len(table.lines)),
        *notes.on_incomplete_rows(table, gaps),
        *(note for column in used for note in column.notes),
        *(() if columns else notes.on_counters(table, taken)),
        *(() if scaled else notes.on_ranges(features, points, "scale:" if in_problem_file else "--scale")),
    )
    return Data(
        tuple(compress(labels, complete)),
        points,
        features,
        said,
        tuple(IncompleteRow(row, table.lines[row], labels[row], rows[row]) for row in sorted(gaps)),
        None
        if class_at is None
        else ClassColumn(table.name(class_at), tuple(compress(classes_in(table, class_at), complete))),
    )


def _check_count(table: DataTable, taken: Sequence[int], left_out: dict[int, str], spare: int = 0) -> None:
    """Refuses a table with no features, or too many. `spare` allows for a class column still among those taken."""
    if not taken:
        reasons = [f"Left out {quoted(table.name(index))}: {why}." for index, why in left_out.items()]
        raise InputError(" ".join(["has no column of numbers to cluster.", *reasons[:5]]), table.source)
    if len(taken) > limits.FEATURES + spare:
        cause = f"has {len(taken)} features, and the limit is {limits.FEATURES}. Name the ones to use."
        raise InputError(cause, table.source)


def _rows_with_gaps(table: DataTable, columns: Sequence[NumberColumn], may_name_columns: bool) -> set[int]:
    try:
        gaps = {row for column in columns for row in column.missing_rows(len(table.lines))}
    except InputError as error:
        advice = " To leave this column out, name the columns to use." if may_name_columns and len(columns) > 1 else ""
        raise InputError(error.cause + advice, error.source, error.line) from error
    if len(gaps) == len(table.lines):
        raise InputError("has no row with a value in every column. Name the columns to use.", table.source)
    return gaps
