"""What the rows of a table are called."""

from collections.abc import Container, Iterable, Sequence
from itertools import compress

from tutor import limits
from tutor.errors import quoted
from tutor.files.tables.cells import DateCell, looks_missing
from tutor.files.tables.table import DataTable


def column_of_names(table: DataTable, candidates: Iterable[int], complete: Sequence[bool]) -> int | None:
    """The first column that gives every complete row a name of its own."""
    for index in sorted(candidates):
        cells = list(compress(table.columns[index], complete))
        if all(map(_is_name, cells)) and len({_label(cell).casefold() for cell in cells}) == len(cells):
            return index
    return None


def labels_in(table: DataTable, index: int | None, incomplete: Container[int]) -> list[str]:
    """A label for every row. Rows keep their numbers when others are left out."""
    if index is None:
        return list(map(str, range(1, len(table.lines) + 1)))
    labels = list(map(_label, table.columns[index]))
    rows: dict[str, int] = {}
    for row, label in enumerate(labels):
        if row in incomplete:
            continue
        if not label:
            raise table.cell_error(index, row, "the label is missing.")
        if len(label) > limits.LABEL_LENGTH:
            raise table.cell_error(index, row, f"the label is longer than {limits.LABEL_LENGTH} characters.")
        if rows.setdefault(label, row) != row:
            cause = f"the label {quoted(label)} is already on line {table.lines[rows[label]]}. Labels must differ."
            raise table.cell_error(index, row, cause)
    return labels


def _label(cell: str) -> str:
    return " ".join(cell.split())


def _is_name(cell: str) -> bool:
    plain = not isinstance(cell, DateCell) and (cell.isalpha() or not looks_missing(cell))
    return plain and len(cell) <= limits.LABEL_LENGTH and any(map(str.isalpha, cell))
