"""What one scanned page is: whose, set straight, and with what written on it."""

import io
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from math import sqrt
from typing import NamedTuple

from PIL import Image

from tutor.course.scans.code_finding import SeenCode, codes_in, codes_in_corners, with_other_corners
from tutor.course.scans.geometry import fitted
from tutor.course.scans.ink import PER_MM, is_blank
from tutor.course.scans.record import DOUBTFUL, ScannedPage
from tutor.course.sets.copies import PrintedCopies
from tutor.errors import InputError

Load = Callable[[int], Image.Image]
"""Gives a page's picture, reduced towards so many pixels."""

_PIXELS = 2_000_000
"""A little less than a page at 150 dpi."""


class PageReading(NamedTuple):
    page: ScannedPage
    """Its key is the digest of its picture, if it has one. It does not yet say where it came from."""
    jpeg: bytes = b""


def has_code(load: Load) -> bool:
    return bool(_look(load, load(_PIXELS))[1])


def _look(load: Load, picture: Image.Image) -> tuple[Image.Image, list[SeenCode], bool]:
    if seen := codes_in(picture):
        return picture, seen, False
    if is_blank(picture):
        return picture, [], True
    if seen := codes_in_corners(picture):
        return picture, seen, False
    finer = load(3 * _PIXELS)
    return (finer, seen, False) if (seen := codes_in(finer)) else (picture, [], False)


def read_page(load: Load, copies: PrintedCopies) -> PageReading:
    try:
        first = load(_PIXELS)
        picture, seen, blank = _look(load, first)
    except InputError as error:
        return PageReading(ScannedPage("", "unreadable", "", 0, cause=error.cause))
    page = ScannedPage(sha256(first.tobytes()).hexdigest()[:16], "blank" if blank else "loose", "", 0)
    if not seen:
        return PageReading(page, _jpeg(first))
    code = Counter(one.code for one in seen).most_common(1)[0][0]
    if code.set_id != copies.set_id or code.copy not in copies.by_id:
        return PageReading(replace(page, kind="foreign"), _jpeg(first))
    layout = copies.layout_of(code.copy)
    size = complex(layout.width, layout.height)
    seen = with_other_corners(picture, seen, size)
    if {one.code for one in seen} != {code}:
        return PageReading(page, _jpeg(first))
    view = fitted([match for one in seen for match in one.matches(size)])
    ticks = {id: DOUBTFUL for id, boxes in layout.ticks.items() if code.page in {box.page for box in boxes.values()}}
    page = replace(page, kind="coded", copy=code.copy, page=code.page, is_straight=len(seen) > 2, ticks=ticks)
    return PageReading(page, _jpeg(view.cut(picture, 0, size, PER_MM)))


def _jpeg(picture: Image.Image) -> bytes:
    if (excess := sqrt(picture.width * picture.height / _PIXELS)) > 1.3:
        size = max(1, round(picture.width / excess * 1.1)), max(1, round(picture.height / excess * 1.1))
        picture = picture.resize(size, Image.Resampling.BILINEAR)
    picture.save(data := io.BytesIO(), "JPEG", quality=75, dpi=(150, 150))
    return data.getvalue()
