"""Refusing a PDF whose drawing unpacks to a vast size. pdfium has no such limit, and dies when memory runs out."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from tutor import limits
from tutor.course.scans.picture_files import PastScanLimit

_CHUNK, _LONGEST_HEADING = 1 << 20, 2000
_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_NO_DRAWING = re.compile(rb"/Subtype\s*/(?:Image|CIDFontType0C|OpenType)|/Length1|/EmbeddedFile")


def check_drawing_size(path: Path) -> None:
    with path.open("rb") as file, path.open("rb") as stream:
        for start in _drawings(file):
            stream.seek(start)
            if _unpacked_size(stream) > limits.SCAN_DRAWING_BYTES:
                most = limits.SCAN_DRAWING_BYTES // 1_000_000
                raise PastScanLimit(f"has more than the limit of {most} MB of drawing on a page. Print it and scan it.")


def _drawings(file: IO[bytes]) -> Iterator[int]:
    """Where each stream starts that is not a picture, a font or an attachment."""
    before = b""
    while chunk := file.read(_CHUNK):
        data = before + chunk
        for found in _STREAM.finditer(data, max(0, len(before) - len(b"stream\r"))):
            heading = data[max(0, found.start() - _LONGEST_HEADING) : found.start()].rpartition(b"obj")[2]
            if not _NO_DRAWING.search(heading):
                yield file.tell() - len(data) + found.end()
        before = data[-_LONGEST_HEADING:]


def _unpacked_size(stream: IO[bytes]) -> int:
    unpacker, size = zlib.decompressobj(), 0
    with suppress(zlib.error):
        while size <= limits.SCAN_DRAWING_BYTES and not unpacker.eof and (packed := stream.read(4096)):
            size += len(unpacker.decompress(packed))
    return size
