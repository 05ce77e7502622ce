"""Which columns of a table are features, and why the others are not."""

import re
from collections.abc import Collection, Sequence

from tutor.errors import InputError, quoted
from tutor.files.tables.cells import CLOSING_ROWS, DateCell, looks_missing, spread
from tutor.files.tables.numbers import is_number
from tutor.files.tables.table import DataTable, fold

NOT_ASKED_FOR = "not asked for"
MOSTLY_MISSING = "most of its values are missing"

_THING = "(?:customer|client|student|user|person|patient|subject|sample|case|item|record|row|point|obs|observation)"
_ID_WORD = re.compile(r"(?i:^id(?![a-z])|(?<![a-z])id$)|[a-z]I[dD]$")
_ID_NAME = re.compile(rf"{_THING}(?:id|no|nr|num|number|name|names)|unnamed:0|identifier")
# These can also name a measurement, as NO does, so the cells must agree.
_COUNTER_NAME = re.compile(rf"{_THING}|.*id|index|idx|i|#|label|no|nr|num|number|s[lr]?no|serial(?:no|number)?")


def named_features(table: DataTable, names: Sequence[str]) -> tuple[list[int], dict[int, str]]:
    taken = [table.index(name) for name in names]
    for place, index in enumerate(taken):
        if index in taken[:place]:
            raise InputError(f"the column {quoted(table.name(index))} is asked for twice.", table.source)
    return taken, {index: NOT_ASKED_FOR for index in range(len(table.columns)) if index not in taken}


def numeric_features(table: DataTable, reserved: Collection[int | None]) -> tuple[list[int], dict[int, str]]:
    """The columns to take, and for each other the reason against it."""
    reasons = {index: _why_not(table, index) for index in range(len(table.columns)) if index not in reserved}
    taken = [index for index, reason in reasons.items() if reason is None]
    # With no header, a first column of 1, 2, 3 beside one other is as likely to be x.
    if table.header_line is None and len(taken) > 2 and taken[0] == 0 and counts_rows(table.columns[0], 5):
        reasons[taken.pop(0)] = "it only counts the rows"
    sparse = [index for index in taken if _is_mostly_missing(table.columns[index])]
    if len(sparse) < len(taken):
        reasons |= dict.fromkeys(sparse, MOSTLY_MISSING)
    left_out = {index: reason for index, reason in reasons.items() if reason}
    return [index for index in taken if index not in left_out], left_out


def is_named_as_id(name: str) -> bool:
    return bool(_ID_WORD.search(name) or _ID_NAME.fullmatch(_bare(name)))


def counts_rows(cells: Sequence[str], at_least: int) -> bool:
    """Whether the cells are 0, 1, 2, … or 1, 2, 3, …, in any order. Closing rows may hold a word in place of one."""
    cells = _without_closing_words(cells)
    if len(cells) < at_least or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = set(map(int, cells))
    return len(numbers) == len(cells) == max(numbers) - min(numbers) + 1 and min(numbers) <= 1


def _without_closing_words(cells: Sequence[str]) -> Sequence[str]:
    end = len(cells)
    while end > max(2, len(cells) - CLOSING_ROWS) and not is_number(cells[end - 1]):
        end -= 1
    return cells[:end]


def _bare(name: str) -> str:
    return fold(name).replace(".", "").replace("-", "")


def _is_mostly_missing(cells: Sequence[str]) -> bool:
    sample = spread(cells)
    return 2 * sum(map(looks_missing, sample)) > len(sample)


def _why_not(table: DataTable, index: int) -> str | None:
    name, cells = table.header[index], table.columns[index]
    if is_named_as_id(name):
        return "its name marks it as an id"
    if index in table.categories:
        return "the file declares that it holds no measurements"
    may_count = _COUNTER_NAME.fullmatch(_bare(name)) if name else table.header_line is not None
    if may_count and counts_rows(cells, 2):
        return "it only counts the rows"
    if may_count and not name and index == 0:
        numbers = _without_closing_words(cells)
        if all(map(str.isdecimal, numbers)) and len(set(numbers)) == len(numbers):
            return "it has no name and holds row numbers"
    filled: Sequence[str] = [cell for cell in spread(cells) if not looks_missing(cell)]
    filled = filled or spread([cell for cell in cells if not looks_missing(cell)])
    if not filled:
        return "it has no values"
    text = [cell for cell in filled if not is_number(cell)]
    # Dates among numbers are what a spreadsheet made of fractions.
    if 2 * len(text) <= len(filled) or (len(text) < len(filled) and all(isinstance(cell, DateCell) for cell in text)):
        return None
    return f"it holds {'dates' if isinstance(text[0], DateCell) else 'text'}, such as {quoted(text[0])}"
