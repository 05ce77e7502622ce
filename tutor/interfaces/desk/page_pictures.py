"""Scanned pages, and pieces of them, as the pictures that the desk's pages show."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Response

from tutor.course.scans.record import picture_path
from tutor.course.scripts.assembling import PlacedPage
from tutor.course.sets.copies import PrintLayout, Region
from tutor.errors import InputError
from tutor.files.confinement import is_within

if TYPE_CHECKING:
    from PIL.Image import Image

_AROUND = 4.0
"""The millimetres that are shown round a region, since writing strays over its edges."""


def whole_page(
    folder: Path, key: str, turns: int = 0, hidden: Sequence[tuple[PrintLayout, Region]] = (), size: int = 0
) -> bytes:
    """A page, turned upright, with any `hidden` regions covered. `size` is the most pixels of its longer side."""
    picture = _opened(folder, key, turns, hidden)
    if size:
        picture.thumbnail((size, size))
    return _jpeg(picture)


def cut_out(
    folder: Path,
    page: PlacedPage,
    layout: PrintLayout,
    region: Region,
    hidden: Sequence[tuple[PrintLayout, Region]] = (),
) -> bytes:
    """A region with what lies near it, across the whole page. A page that is not aligned is given whole."""
    picture = _opened(folder, page.key, page.turns, hidden)
    return _jpeg(picture.crop(_band(picture, layout, region)) if page.is_aligned else picture)


def as_picture(jpeg: bytes) -> Response:
    return Response(jpeg, mimetype="image/jpeg")


def _opened(folder: Path, key: str, turns: int, hidden: Sequence[tuple[PrintLayout, Region]]) -> "Image":
    from PIL import Image

    path = picture_path(folder, key)
    if not (is_within(path, folder) and path.is_file()):
        raise InputError("this page's picture has gone from the class's folder. Name its scan again.")
    with Image.open(path) as stored:
        picture = stored.rotate(-90 * turns, expand=True)
    for layout, region in hidden:
        picture.paste("gray", _band(picture, layout, region))
    return picture


def _band(picture: "Image", layout: PrintLayout, region: Region) -> tuple[int, int, int, int]:
    top, bottom = (round(y * picture.height / layout.height) for y in (region.top - _AROUND, region.bottom + _AROUND))
    return 0, max(top, 0), picture.width, min(bottom, picture.height)


def _jpeg(picture: "Image") -> bytes:
    picture.save(stream := io.BytesIO(), "JPEG", quality=80)
    return stream.getvalue()
