"""What one scanned page is: whose, set straight, and with what written on it."""

import io
from cmath import phase
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from hashlib import sha256
from math import pi, sqrt
from typing import NamedTuple

from PIL import Image

from tutor.course.scans.code_finding import SeenCode, codes_in, codes_in_corners, matches_of, with_other_corners
from tutor.course.scans.geometry import Perspective, fitted
from tutor.course.scans.ink import PER_MM, is_blank
from tutor.course.scans.other_sheets import is_one_sheet
from tutor.course.scans.picture_files import TWO_TONES
from tutor.course.scans.record import ScannedPage
from tutor.course.scans.writing import runs_on, ticks_on, unwritten_on
from tutor.course.sets.copies import PrintedCopies, PrintLayout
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
    picture = load(_PIXELS)
    return bool(codes_in(picture) or _looked_at_again(load, picture)[1])


def _looked_at_again(load: Load, picture: Image.Image) -> tuple[Image.Image, list[SeenCode]]:
    if seen := codes_in_corners(picture):
        return picture, seen
    finer = load(3 * _PIXELS)
    return finer, codes_in(finer)


def read_page(load: Load, copies: PrintedCopies) -> PageReading:
    try:
        picture = first = load(_PIXELS)
        page = ScannedPage(sha256(first.tobytes()).hexdigest()[:16], "loose", "", 0)
        if not (seen := codes_in(picture)):
            if is_blank(picture):
                return PageReading(replace(page, kind="blank"), _jpeg(first))
            picture, seen = _looked_at_again(load, picture)
    except InputError as error:
        return PageReading(ScannedPage("", "unreadable", "", 0, cause=error.cause))
    counts = Counter(one.code for one in seen)
    ours = [code for code in counts if code.set_id == copies.set_id and code.copy in copies.by_id]
    if not ours:
        return PageReading(replace(page, kind="foreign") if seen else page, _jpeg(first))
    code = max(ours, key=counts.__getitem__)
    layout = copies.layout_of(code.copy)
    size = complex(layout.width, layout.height)
    seen = with_other_corners(picture, sorted(seen, key=lambda one: one.code != code), size)
    if not is_one_sheet(picture, seen, size):
        return PageReading(page, _jpeg(first))
    page = replace(page, kind="coded", copy=code.copy, page=code.page)
    return _straightened(page, picture, [one for one in seen if one.code == code], layout)


def _straightened(
    page: ScannedPage, picture: Image.Image, seen: Sequence[SeenCode], layout: PrintLayout
) -> PageReading:
    size, shows_pencil = complex(layout.width, layout.height), not picture.info.get(TWO_TONES)
    view = fitted(matches_of(seen, size))
    if len(seen) < 2 or (len(seen) == 2 and not _is_flat(view, picture, size)):
        # Cutting the page out by a guess could cut off its writing.
        upright = picture.rotate(90 * round(phase(view(1) - view(0)) / (pi / 2)), expand=True)
        return PageReading(replace(page, ticks=ticks_on(None, layout, page.page, shows_pencil)), _jpeg(upright))
    straight = view.cut(picture, 0, size, PER_MM)
    ticks = ticks_on(straight, layout, page.page, shows_pencil)
    unwritten = unwritten_on(straight, layout, page.page, ticks)
    page = replace(page, ticks=ticks, unwritten=unwritten, runs_on=runs_on(straight, layout, page.page))
    return PageReading(replace(page, is_straight=True), _jpeg(straight))


def _is_flat(view: Perspective, picture: Image.Image, size: complex) -> bool:
    """Whether the page fills the picture with no perspective, as on a scanner's glass, where two codes fix it."""
    area = (view.a * view.e - view.b * view.d) * size.real * size.imag
    return not (view.g or view.h) and area > 0.7 * picture.width * picture.height


def _jpeg(picture: Image.Image) -> bytes:
    if (excess := sqrt(picture.width * picture.height / _PIXELS)) > 1.3:
        size = max(1, round(picture.width / excess * 1.1)), max(1, round(picture.height / excess * 1.1))
        picture = picture.resize(size, Image.Resampling.BILINEAR)
    picture.save(data := io.BytesIO(), "JPEG", quality=75)
    return data.getvalue()
