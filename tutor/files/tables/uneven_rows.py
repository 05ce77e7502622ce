"""Rows with more or fewer cells than the header: those that have one reading, and the cause of the rest."""

from collections.abc import Sequence
from itertools import pairwise

from tutor.errors import InputError, quoted
from tutor.files.tables.cells import TableRow, looks_numeric


def without_doubled_tabs(cells: Sequence[str], width: int) -> Sequence[str]:
    """The row without its empty cells, if only they make it too long, as where tabs were added to line up columns."""
    filled = [cell for cell in cells if cell]
    return filled if len(filled) == width < len(cells) else cells


def has_row_names(header: TableRow, below: Sequence[TableRow], separator: str | None) -> bool:
    """Whether each row starts with a name that has no heading, as R writes them."""
    names = [row.cells[0] for row in below]
    if len(below) < 2 or any(len(row.cells) != len(header.cells) + 1 for row in below):
        return False
    if not all(names) or len(set(names)) < len(names) or not any(row.cells[-1] for row in below):
        return False
    if header.cells[0].casefold().rstrip(".") in ("id", "no", "nr", "index"):
        return False
    # Between commas, other numbers in first place could be the whole parts of decimals.
    counted = names == [str(number + 1) for number in range(len(names))]
    return counted or not any(map(looks_numeric, names)) or (separator != "," and all(map(str.isdecimal, names)))


def uneven_row(
    row: TableRow, first: TableRow, width: int, sample: Sequence[TableRow], separator: str | None, source: str
) -> InputError:
    count = len(row.cells)
    usual = 2 * sum(len(other.cells) == count for other in sample) > max(2, len(sample))
    if count < width:
        advice = "Complete the row, or delete it if it is not part of the table."
    elif usual:
        advice = f"So do most rows: a heading may be missing, or line {first.line} may not be part of the table."
    else:
        advice = "Look for a separator too many, or a column with no heading."
    if count > width and separator == ",":
        advice = _comma_advice(row, sample, width, advice)
    cause = f"has {count} {'cell' if count == 1 else 'cells'}, but line {first.line} has {width}. {advice}"
    return InputError(cause, source, row.line)


def _comma_advice(row: TableRow, sample: Sequence[TableRow], width: int, otherwise: str) -> str:
    """Advice for a row with too many commas. Quotes are advised only where a comma can have split one cell in two."""
    whole = next((other for other in reversed(sample) if len(other.cells) == width), None)
    words = [pair for pair in pairwise(row.cells) if all(cell and not looks_numeric(cell) for cell in pair)]
    if words and whole and _count_text(row) > _count_text(whole):
        return f"If {quoted(', '.join(words[0]))} is one cell, put double quotes round it."
    digits = [pair for pair in pairwise(row.cells) if pair[0].lstrip("-−").isdecimal() and pair[1].isdecimal()]
    if digits and not any("." in cell and looks_numeric(cell) for other in (row, *sample) for cell in other.cells):
        return f"{otherwise} If a number here holds a comma, put double quotes round it."
    return otherwise


def _count_text(row: TableRow) -> int:
    return sum(bool(cell) and not looks_numeric(cell) for cell in row.cells)
