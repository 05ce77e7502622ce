"""Refusing a zipped workbook that would not fit in memory, before it is opened.

The spreadsheet library allocates the whole rectangle from a sheet's first cell to its last, and ends the process if
it cannot. One stray cell in a far corner is enough.
"""

import io
import re
import zlib
from collections.abc import Iterable
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from tutor import limits
from tutor.errors import InputError
from tutor.files.tables.cells import check_size

ARCHIVE_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError, expat.ExpatError)

_FILLED_CELL = re.compile(rb"""r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]*>""")
_CHUNK = 1 << 22


def check_archive(data: bytes, source: str) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > limits.ZIP_FILES:
            raise InputError(f"holds more than the limit of {limits.ZIP_FILES:,} files.", source)
        if sum(member.file_size for member in members) > limits.TABLE_UNPACKED_BYTES:
            raise InputError(
                f"unpacks to more than the limit of {limits.TABLE_UNPACKED_BYTES // 1_000_000} MB.", source
            )
        if "xl/workbook.bin" in archive.namelist():
            raise InputError("is a binary workbook (xlsb). Save it as xlsx.", source)
        for member in members:
            # Reading to the end also proves that the stated size is the real one.
            with archive.open(member) as file:
                chunks = iter(lambda: file.read(_CHUNK), b"")
                (_check_ods if member.filename == "content.xml" else _check_xlsx)(chunks, source)


def _check_xlsx(chunks: Iterable[bytes], source: str) -> None:
    rows = columns = 0
    tail = b""
    for chunk in chunks:
        if cells := _FILLED_CELL.findall(tail + chunk):
            letters, numbers = zip(*cells)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
            _check_extent(rows, columns, source)
        tail = chunk[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _check_ods(chunks: Iterable[bytes], source: str) -> None:
    row = column = widest = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, widest
        if tag == "table:table":
            row = widest = 0
        elif tag == "table:table-row":
            row, column = row + _repeats(attributes.get("table:number-rows-repeated", "")), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += _repeats(attributes.get("table:number-columns-repeated", ""))
            if "office:value-type" in attributes or "office:value" in attributes or "table:formula" in attributes:
                widest = max(widest, column)
                _check_extent(row, widest, source)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    for chunk in chunks:
        parser.Parse(chunk)


def _repeats(count: str) -> int:
    return int(count[:12]) if count.isdecimal() else 1


def _check_extent(rows: int, columns: int, source: str) -> None:
    try:
        check_size(rows, columns, source)
    except InputError as error:
        advice = f"A sheet reaches row {rows:,} and column {columns:,}; delete any stray cells far from the table."
        raise InputError(f"{error.cause} {advice}", source) from error
