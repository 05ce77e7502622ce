"""A column that gives each row's known class. It is what clusters are compared with, and never a feature."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from tutor import limits
from tutor.errors import InputError, quoted
from tutor.files.tables.cells import DateCell, looks_missing, looks_numeric, spread
from tutor.files.tables.table import DataTable

_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+")
_CLASS_WORD = re.compile(
    "class(?:es|e)?|classification|label|target|type|species|variety|cultivar|category|group|cluster|diagnosis|outcome|"
    "klasse|gruppe|kategorie|typ|clase|grupo|groupe|categor[ií]a|catégorie|tipo|esp[eéè]c(?:ie|e)"
)
_CODE = re.compile(r"-?\d{1,4}(?:[.,]0+)?")
_MOST_CODES = 20
_LEAST_ROWS_A_CLASS = 5


def class_columns(table: DataTable, features: Sequence[int], removable: bool, label: int | None) -> list[int]:
    """The likely class columns, likeliest first. A feature counts only if `removable`, and some feature must remain."""
    indices = [index for index in range(len(table.columns)) if index != label and (removable or index not in features)]
    found = [index for index in indices if _is_named_as_class(table.header[index]) and _repeats(table.columns[index])]
    last = len(table.columns) - 1
    if not found and last in indices and _holds_class_names(table, last):
        found = [last]
    if not found:
        found = [index for index in (last, 0) if index in indices and _holds_codes(table, index, features)][:1]
    if set(features) <= set(found):
        return []
    return found[:1] + [index for index in found[1:] if index in features]


def check_classes(table: DataTable, index: int, features: Sequence[int]) -> None:
    """Refuses a class column that the user named, if it is also a feature or has too many values."""
    name = quoted(table.name(index))
    if index in features:
        raise InputError(f"the column {name} cannot be both a feature and the class.", table.source)
    if len(set(table.columns[index])) > limits.CLUSTERS:
        raise InputError(
            f"the column {name} has more than {limits.CLUSTERS} values, too many for classes.", table.source
        )


def classes_in(table: DataTable, index: int) -> Iterator[str | None]:
    # "none" and "-" can be classes of their own.
    names = {cell: None if cell in ("", "?", "NA") else " ".join(cell.split()) for cell in set(table.columns[index])}
    return map(names.__getitem__, table.columns[index])


def _is_named_as_class(name: str) -> bool:
    """Whether a column's name ends in a word for a class, so that `seedType` does and `class size` does not."""
    words = _WORD.findall(name)
    return bool(words and _CLASS_WORD.fullmatch(words[-1].casefold())) and not re.search(r"(?i)\b(per|in|of) ", name)


def _repeats(cells: Sequence[str]) -> bool:
    """Whether the cells are a few names or whole numbers, over and over."""
    filled = [cell for cell in spread(cells) if not looks_missing(cell)]
    distinct = set(filled)
    numbers = [cell for cell in distinct if looks_numeric(cell)]
    if len(numbers) == len(distinct) and (len(numbers) > _MOST_CODES or not all(map(_CODE.fullmatch, numbers))):
        return False
    return 2 <= len(distinct) <= 2 * len(filled) // 3 and len(set(cells)) <= limits.CLUSTERS


def _holds_class_names(table: DataTable, index: int) -> bool:
    cells = table.columns[index]
    is_text = not any(looks_numeric(cell) or isinstance(cell, DateCell) for cell in spread(cells))
    return (is_text or index in table.categories) and _repeats(cells)


def _holds_codes(table: DataTable, index: int, features: Sequence[int]) -> bool:
    """Whether a column with no telling name is 1, 1, …, 2, 2, …, beside columns that vary far more."""
    cells, others = table.columns[index], [table.columns[other] for other in features if other != index]
    if len(others) < 2 or len(set(spread(cells))) > _MOST_CODES:
        return False
    sizes = Counter(cells)
    codes = [{str(first + number) for number in range(len(sizes))} for first in (0, 1)]
    if len(sizes) < 2 or set(sizes) not in codes or min(sizes.values()) < _LEAST_ROWS_A_CLASS:
        return False
    in_blocks = sum(1 for _ in groupby(cells)) == len(sizes)
    beside_decimals = not table.header[index] and not any(all(map(str.isdecimal, spread(other))) for other in others)
    return (in_blocks or beside_decimals) and all(len(set(spread(other))) > 3 * len(sizes) for other in others)
