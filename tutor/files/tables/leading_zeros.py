"""Whole numbers that an xlsx file shows with leading zeros, as student ids often are. calamine reads no formats."""

import io
import re
import warnings
from collections.abc import Mapping
from zipfile import ZipFile

Padding = Mapping[int, list[tuple[int, int]]]
"""The padded columns (from 0) of each line, each with its number of digits."""

_STYLES = "xl/styles.xml"


def zero_padding(data: bytes, sheet_name: str) -> Padding:
    with ZipFile(io.BytesIO(data)) as archive:
        if _STYLES not in archive.namelist() or not re.search(rb'formatCode="00+"', archive.read(_STYLES)):
            return {}
    from openpyxl import load_workbook

    padding: dict[int, list[tuple[int, int]]] = {}
    with warnings.catch_warnings(action="ignore"):
        for row in load_workbook(io.BytesIO(data), read_only=True, data_only=True)[sheet_name].iter_rows():
            for cell in row:
                if type(cell.value) is int and re.fullmatch("00+", cell.number_format):
                    padding.setdefault(cell.row, []).append((cell.column - 1, len(cell.number_format)))
    return padding
