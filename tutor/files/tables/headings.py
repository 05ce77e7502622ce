"""A header of several rows: names with units below them, or with the names of groups above."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, takewhile, zip_longest

from tutor.files.tables.cells import TableRow, are_mostly_numbers, is_text, looks_missing, values_in

_MOST_BELOW = 2


def further_headings(body: Sequence[TableRow]) -> list[TableRow]:
    """The rows below a header that hold no number, and have a word where the rows below them have numbers."""
    return list(takewhile(lambda row: _is_heading(row, body[body.index(row) + 1 :]), body[:_MOST_BELOW]))


def _is_heading(row: TableRow, below: Sequence[TableRow]) -> bool:
    if not is_text(row):
        return False
    # One that opens with a digit is more likely a mistyped number.
    words = [at for at, cell in enumerate(row.cells) if not (looks_missing(cell) or cell.lstrip("-+−.")[:1].isdigit())]
    return any(are_mostly_numbers(values_in(below, at)) for at in words)


def as_one_header(headings: Sequence[TableRow], body: Sequence[TableRow]) -> TableRow:
    """One header from several rows: the first that names each column of numbers differently, or else all joined."""
    columns = list(zip_longest(*(row.cells for row in headings), fillvalue=""))
    numeric = [at for at in range(len(columns)) if any(columns[at]) and are_mostly_numbers(values_in(body, at))]
    for level in range(len(headings)):
        if len({columns[at][level] for at in numeric} - {""}) == len(numeric):
            return TableRow(headings[level].line, [cells[level] or next(filter(None, cells), "") for cells in columns])
    # A merged cell has its text in its first column alone.
    groups: Iterable[str] = accumulate((cells[0] for cells in columns), lambda before, cell: cell or before)
    names = [" ".join(filter(None, (group, *cells[1:]))) * any(cells) for group, cells in zip(groups, columns)]
    return TableRow(headings[-1].line, names)
