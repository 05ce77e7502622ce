"""A header of several rows: names with units below them, or with the names of groups above."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, takewhile, zip_longest

from tutor.files.tables.cells import DateCell, Row, looks_missing, looks_numeric

_MOST_BELOW = 2


def further_headings(body: Sequence[Row]) -> list[Row]:
    """The rows below a header that hold no number, and have a word where the rows below them have numbers."""
    return list(takewhile(lambda row: _heads(row, body[body.index(row) + 1 :]), body[:_MOST_BELOW]))


def _heads(row: Row, below: Sequence[Row]) -> bool:
    if any(looks_numeric(cell) or isinstance(cell, DateCell) for cell in row.cells):
        return False
    # One that opens with a digit is more likely a mistyped number.
    words = [at for at, cell in enumerate(row.cells) if not (looks_missing(cell) or cell.lstrip("-+−.")[:1].isdigit())]
    return any(_holds_numbers(below, at) for at in words)


def _holds_numbers(rows: Sequence[Row], at: int) -> bool:
    cells = [cell for row in rows for cell in row.cells[at : at + 1] if not looks_missing(cell)]
    return 2 * sum(map(looks_numeric, cells)) > len(cells)


def as_one_header(headings: Sequence[Row], body: Sequence[Row]) -> Row:
    """The first row that gives each column of numbers a name of its own. If none does, they are joined."""
    columns = list(zip_longest(*(row.cells for row in headings), fillvalue=""))
    numeric = [at for at in range(len(columns)) if any(columns[at]) and _holds_numbers(body, at)]
    for level in range(len(headings)):
        if len({columns[at][level] for at in numeric} - {""}) == len(numeric):
            return Row(headings[level].line, [cells[level] or next(filter(None, cells), "") for cells in columns])
    # A merged cell has its text in its first column alone.
    groups: Iterable[str] = accumulate((cells[0] for cells in columns), lambda before, cell: cell or before)
    names = [" ".join(filter(None, (group, *cells[1:]))) * any(cells) for group, cells in zip(groups, columns)]
    return Row(headings[-1].line, names)
