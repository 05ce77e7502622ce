"""Cells from a spreadsheet, as the points of a problem."""

from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from tutor.exact.decimals import decimal_text, exact_places
from tutor.files.tables.table import parse_table
from tutor.problem.data import data_in


def pasted_points(text: str) -> dict[str, Any]:
    """They are read as a data file is, so headings, a column of names and decimal commas are all understood."""
    table = parse_table(text.encode(), "The pasted table", of_numbers=True)
    data = data_in(table, None, None, None, False, False)
    is_numbered = data.labels == tuple(str(number + 1) for number in range(len(data.labels)))
    labels = ascii_uppercase if is_numbered and len(data.labels) <= len(ascii_uppercase) else data.labels
    return {
        "points": {label: list(map(_exactly, point)) for label, point in zip(labels, data.points)},
        "features": list(data.features) if table.header_line else None,
        "notes": list(data.notes),
    }


def _exactly(number: Fraction) -> str:
    places = exact_places(number)
    return str(number) if places is None else decimal_text(number, places)
