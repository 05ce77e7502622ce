"""Telling the kinds of file that may hold scanned pages by their first bytes."""

import re

HEAD_BYTES = 1024
HEIC_ADVICE = (
    "is a HEIC photograph, which cannot be read. Export it as a JPEG, or set the phone's camera to Most Compatible."
)
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "HEIC": rb"....ftyp(?:hei[cmsx]|hev[cx]|m[is]f1)",
    "PDF": rb"(?!PK).*%PDF-",
}


def scan_kind(data: bytes) -> str:
    """The name of the file's format, or nothing if no scan comes in it."""
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, data[:HEAD_BYTES], re.DOTALL)), "")
