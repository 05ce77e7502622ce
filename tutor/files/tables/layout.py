"""Where a table starts, and whether it starts with a header."""

import re
from collections import Counter
from collections.abc import Sequence

from tutor.files.tables.cells import TableRow, are_mostly_numbers, is_text, looks_missing, looks_numeric, values_in

_YEAR = re.compile(r"(?:19|20)\d\d")
_STARTS_AS_NUMBER = re.compile(r"[-+−<>~]?\s?\.?\d")


def find_start(rows: Sequence[TableRow]) -> tuple[int, bool]:
    """How many of a table's first rows are titles, and whether the next is a header."""
    width = Counter(len(_filled(row)) for row in rows[len(rows) // 2 :]).most_common(1)[0][0]
    start = 0
    while start + 1 < len(rows) and _is_title(rows[start], rows[start + 1 :], width):
        start += 1
    start += _block_above_header(rows[start:])
    if _is_header(rows[start], rows[start + 1 :]):
        return start, True
    # With no header to mark the start, a row that holds a number is data, however incomplete.
    start = next((index for index in range(start) if any(map(looks_numeric, rows[index].cells))), start)
    if start and len(_filled(rows[start - 1])) > 1 and rows[start - 1].line + 1 == rows[start].line:
        return start - 1, True
    return start, False


def start_below_prose(rows: Sequence[TableRow], start: int, spaced: bool) -> tuple[int, bool] | None:
    """The start of a table of numbers and whether it is a header, if prose stands between `start` and the data."""
    last = rows[-1].cells
    numeric = [index for index, cell in enumerate(last) if looks_numeric(cell)]

    def is_data(row: TableRow) -> bool:
        cells = [row.cells[index] for index in numeric] if len(row.cells) == len(last) else []
        return any(map(looks_numeric, cells)) and all(looks_numeric(cell) or looks_missing(cell) for cell in cells)

    first = next((index for index, row in enumerate(rows) if is_data(row)), 0)
    above = rows[start:first]
    if not above or not all(map(_is_prose, above)):
        return None
    headings = [is_text(row) and len(row.cells) == len(last) for row in above]
    if spaced or len({len(row.cells) for row in above}) > 1:
        if headings[-1] or (len(above[-1].cells) == len(last) - 1 > 1 and not any(headings) and is_text(above[-1])):
            return first - 1, True
        if not any(headings):
            return first, False
    return None


def _is_prose(row: TableRow) -> bool:
    return 2 * sum(looks_numeric(cell) or looks_missing(cell) for cell in _filled(row)) < len(_filled(row))


def _filled(row: TableRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _is_title(row: TableRow, below: Sequence[TableRow], width: int) -> bool:
    filled = _filled(row)
    if looks_numeric(filled[0]):
        return False
    if filled[0].startswith("# ") and is_text(below[0]):
        return True
    if len(filled) >= width:
        return len(filled) == 1 and any(is_text(other) and len(_filled(other)) > 1 for other in below[:5])
    if len(filled) == 1:
        heads_a_column_after_an_index = width == 2 and not row.cells[0] and below[0].cells[0] in ("0", "1")
        return not heads_a_column_after_an_index
    if len(row.cells) < width:
        return any(is_text(other) and len(_filled(other)) >= width for other in below[:5])
    return 2 * len(filled) <= width


def _block_above_header(rows: Sequence[TableRow]) -> int:
    """The length of a block of remarks as wide as the table, known by the gap, header and numbers that follow it."""
    for index in range(1, min(len(rows) - 1, 10)):
        above, row, *below = rows[index - 1 :]
        if looks_numeric(_filled(above)[0]) or "\n" in "".join(above.cells):
            break
        if row.line > above.line + 1:
            remarks = index == 1 or _filled(rows[0])[0].endswith(":")
            fullest = max(len(_filled(other)) for other in rows[: index + 2])
            heads = is_text(row) and len(_filled(row)) == fullest and not any(map(looks_missing, _filled(row)))
            numbers_follow = below[0].line == row.line + 1 and not any(map(is_text, below))
            return index if remarks and heads and numbers_follow else 0
    return 0


def _is_header(row: TableRow, below: Sequence[TableRow]) -> bool:
    if is_text(row):
        return not all(cell in ("", "NA", "NaN", "?") for cell in row.cells)
    columns = ((top, values_in(below, index)) for index, top in enumerate(row.cells))
    numeric = [(top, cells) for top, cells in columns if are_mostly_numbers(cells)]
    tops = [top for top, _ in numeric]
    numbers = [top for top in tops if looks_numeric(top) or _STARTS_AS_NUMBER.match(top)]
    names = [top for top in tops if top not in numbers and not looks_missing(top)]
    numbered = [str(index + 1) for index in range(max(len(numbers), 2))]
    if len(names) > len(numbers) or (names and numbers == numbered):
        return True
    if len(numbers) > 1 and all(map(_YEAR.fullmatch, numbers)) and numbers == sorted(set(numbers)):
        return not all(any(map(_YEAR.fullmatch, cells)) for top, cells in numeric if top in numbers)
    # pandas heads unnamed columns 0, 1, 2, …, after an empty cell if it writes its index.
    counted = [str(index) for index in range(len(row.cells))]
    if list(row.cells) == ["", *counted[:-1]]:
        return bool(below) and below[0].cells[0] == "0"
    return list(row.cells) == counted and len(below) > 1 and all("." in cell for _, cells in numeric for cell in cells)
