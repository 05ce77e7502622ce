"""CSV for spreadsheets to open, in which nobody's text can act as a formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """The rows as CSV with a byte-order mark, without which Excel garbles every accent."""
    return "\ufeff" + csv_to_import(rows)


def csv_to_import(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    return text.getvalue()
