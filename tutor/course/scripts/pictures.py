"""Scanned pages, and bands across them, as JPEG pictures."""

import io
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.course.scans.record import picture_path
from tutor.course.scripts.assembling import PlacedPage
from tutor.course.sets.copies import PrintLayout, Region
from tutor.errors import InputError
from tutor.files.confinement import is_within

if TYPE_CHECKING:
    from PIL.Image import Image

Hidden = Sequence[tuple[PrintLayout, Region]]
"""Regions to cover, such as the line that a name is written on."""

_AROUND = 6.0
"""The millimetres that are shown above and below a region, since writing strays over its edges."""
_NEAR_THE_EDGE = 35.0
"""A region within so many millimetres of the page's top or foot is shown with all of that margin."""


def stored_picture(folder: Path, key: str) -> Path:
    path = picture_path(folder, key)
    if not (is_within(path, folder) and path.is_file()):
        raise InputError("the picture of a scanned page has gone from the class's folder. Name its scan again.")
    return path


def whole_page(folder: Path, key: str, turns: int = 0, hidden: Hidden = (), size: int = 0) -> bytes:
    """A page, turned upright. `size` is the most pixels of its longer side."""
    picture = _opened(folder, key, turns, hidden)
    if size:
        picture.thumbnail((size, size))
    return _jpeg(picture)


def cut_out(folder: Path, page: PlacedPage, layout: PrintLayout, region: Region, hidden: Hidden = ()) -> bytes:
    """A region with what lies near it, across the whole page. A page that is not aligned is given whole."""
    picture = _opened(folder, page.key, page.turns, hidden)
    return _jpeg(picture.crop(_around(picture, layout, region)) if page.is_aligned else picture)


def in_bands(folder: Path, page: PlacedPage, layout: PrintLayout, cuts: Sequence[float]) -> list[bytes]:
    """A whole page, cut across at these millimetres from its top."""
    picture = _opened(folder, page.key, page.turns, ())
    return [_jpeg(picture.crop(_band(picture, layout, *edges)), 60) for edges in pairwise([0, *cuts, layout.height])]


def _opened(folder: Path, key: str, turns: int, hidden: Hidden) -> "Image":
    from PIL import Image

    with Image.open(stored_picture(folder, key)) as stored:
        picture = stored.rotate(-90 * turns, expand=True)
    for layout, region in hidden:
        picture.paste("gray", _around(picture, layout, region))
    return picture


def _around(picture: "Image", layout: PrintLayout, region: Region) -> tuple[int, int, int, int]:
    top = 0 if region.top < _NEAR_THE_EDGE else region.top - _AROUND
    bottom = layout.height if region.bottom > layout.height - _NEAR_THE_EDGE else region.bottom + _AROUND
    return _band(picture, layout, top, bottom)


def _band(picture: "Image", layout: PrintLayout, top: float, bottom: float) -> tuple[int, int, int, int]:
    upper, lower = (round(y * picture.height / layout.height) for y in (top, bottom))
    return 0, max(upper, 0), picture.width, min(lower, picture.height)


def _jpeg(picture: "Image", quality: int = 80) -> bytes:
    picture.save(stream := io.BytesIO(), "JPEG", quality=quality)
    return stream.getvalue()
