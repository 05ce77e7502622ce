"""What the user is told about how a table was read."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from tutor.errors import quoted, worded
from tutor.files.tables.cells import looks_numeric, spread
from tutor.files.tables.table import DataTable, in_a_list
from tutor.maths.exact.real import Point
from tutor.problem.data.columns import NOT_ASKED_FOR, counts_rows

_SCALE_RATIO = 10


def on_layout(table: DataTable) -> Iterator[str]:
    yield from table.notes
    if table.header_line is None:
        yield f"Found no header, so line {table.lines[0]} is the first point."
    elif any(map(looks_numeric, table.header)):
        yield f"Read line {table.header_line} as the header, although it holds numbers."
    if len(table.columns) == 1 and (gaps := table.lines[-1] - table.lines[0] + 1 - len(table.lines)):
        yield f"Skipped {gaps} empty {'rows' if gaps > 1 else 'row'} between the values."


def on_columns(table: DataTable, taken: Sequence[int], left_out: Mapping[int, str], names: int | None) -> Iterator[str]:
    yield f"Took the {'columns' if len(taken) > 1 else 'column'} {table.listed(taken)}."
    if names is not None:
        yield f"Labelled the points by {quoted(table.name(names))}."
    yield from on_left_out(table, left_out)


def on_left_out(table: DataTable, left_out: Mapping[int, str]) -> Iterator[str]:
    if unasked := [index for index, why in left_out.items() if why == NOT_ASKED_FOR]:
        yield f"Left out {table.listed(unasked)}: {NOT_ASKED_FOR}."
    for index, why in left_out.items():
        if why != NOT_ASKED_FOR:
            yield f"Left out {quoted(table.name(index))}: {why}."


def on_summary_rows(table: DataTable, points: int) -> Iterator[str]:
    if lines := table.lines[points:]:
        it = "they sum" if len(lines) > 1 else "it sums"
        yield f"Left out {_lines(lines)}: {it} up the rows above. To keep a point there, move it higher in the table."


def on_incomplete_rows(table: DataTable, rows: Collection[int]) -> Iterator[str]:
    if rows:
        counted = f"{len(rows):,} rows" if len(rows) > 1 else "1 row"
        yield f"Left out {counted} with a missing value: {_lines([table.lines[row] for row in sorted(rows)])}."


def on_counters(table: DataTable, taken: Sequence[int]) -> Iterator[str]:
    for index in taken:
        if len(taken) > 1 and counts_rows(table.columns[index], 8):
            yield f"{quoted(table.name(index))} may only count the rows. If it does, name the other columns."


def on_ranges(features: Sequence[str], points: Sequence[Point], option: str) -> Iterator[str]:
    ranges = [(max(sample) - min(sample), name) for name, sample in zip(features, zip(*spread(points)))]
    varying = sorted(pair for pair in ranges if pair[0])
    if varying and (ratio := varying[-1][0] / varying[0][0]) >= _SCALE_RATIO:
        yield (
            f"{quoted(varying[-1][1])} ranges about {round(ratio):,} times as widely as {quoted(varying[0][1])}, "
            "so it will dominate the distances. To give the features equal weight, "
            + worded(f"add {option} z-score.", "choose a scaling.")
        )


def _lines(lines: Sequence[int]) -> str:
    return f"{'lines' if len(lines) > 1 else 'line'} {in_a_list(list(map(str, lines)))}"
