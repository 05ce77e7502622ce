"""Rows from an xlsx, xls or ods workbook."""

import io
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from typing import TYPE_CHECKING

from tutor.errors import InputError, quoted
from tutor.files.tables.cells import DateCell, RawRows, check_size
from tutor.files.tables.leading_zeros import Padding, zero_padding

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_UNREADABLE = "is not a spreadsheet that can be read: it is damaged, cut short or of another kind. Save it as xlsx."


def is_spreadsheet(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_spreadsheet(data: bytes, source: str) -> RawRows:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    from tutor.files.tables.workbook_size import ARCHIVE_ERRORS, check_archive

    try:
        if data.startswith(_ZIP):
            check_archive(data, source)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            names = [
                sheet.name
                for sheet in workbook.sheets_metadata
                if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
            ]
            sheet = _choose(workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        padding = zero_padding(data, sheet.name) if sheet and data.startswith(_ZIP) else {}
    except InputError:
        raise
    except PasswordError as error:
        raise InputError("is locked with a password. Save a copy without one.", source) from error
    except (CalamineError, KeyError, SyntaxError, ValueError, *ARCHIVE_ERRORS) as error:
        raise InputError(_UNREADABLE, source) from error
    if sheet is None:
        raise InputError("is empty.", source)
    check_size(sheet.height, sheet.width, source)
    notes = (f"Read the sheet {quoted(sheet.name)}, and no other.",) if len(names) > 1 else ()
    first_column = sheet.start[1] if sheet.start else 0
    return RawRows(_rows(sheet.iter_rows(preserve_errors=True), padding, first_column), None, notes)


def _choose(sheets: Iterable["CalamineSheet"]) -> "CalamineSheet | None":
    """The first sheet that is neither empty nor a cover of a few lines of text; failing that, the first cover."""
    cover = None
    for sheet in sheets:
        if sheet.start is None:
            continue
        if sheet.width > 1 or sheet.height > 10 or any(isinstance(row[0], int | float) for row in sheet.to_python()):
            return sheet
        cover = cover or sheet
    return cover


def _rows(rows: Iterable[Iterable[object]], padding: Padding, first_column: int) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(rows, 1):
        cells = list(map(_shown, row))
        for column, digits in padding.get(line, ()):
            cells[column - first_column] = cells[column - first_column].zfill(digits)
        if any(cells):
            yield line, cells


def _shown(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float):
        # Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3.
        text = f"{value + 0:.15g}"
        return f"{Decimal(text):f}" if "e" in text else text
    if isinstance(value, int):
        return str(value).upper()
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    return str(getattr(value, "value", value))
