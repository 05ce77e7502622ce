"""Finding the corner codes in a picture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import zxingcpp
from PIL import Image, ImageOps

from tutor.course.scans.code_sampling import MODULE_PIXELS, MODULES, likely_grids
from tutor.course.scans.geometry import Match, Perspective, fitted
from tutor.course.scans.page_codes import CORNERS, SIDE, PageCode, code_origin, parse_code

_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_LEAST_CONTRAST = 0.3
_CLOSE_PER_MM = MODULES * MODULE_PIXELS / SIDE
_PAPER_WIDTH, _CORNER = 210, 44
"""The width that a picture is taken to have until a code is read, and the side of its corners, in millimetres."""


class SeenCode(NamedTuple):
    code: PageCode
    corner: int
    points: tuple[complex, ...]
    """Its own corners in the picture, in the order of `CORNERS`."""
    is_read: bool = True
    """If not, a spoilt code lies where this one should."""


def matches_of(seen: Sequence[SeenCode], size: complex) -> list[Match]:
    """Where the corners of these codes were printed on a page of this size, and where they were seen."""
    return [
        (complex(*code_origin(one.corner, size.real, size.imag)) + SIDE * complex(*corner), point)
        for one in seen
        for corner, point in zip(CORNERS, one.points)
    ]


def codes_in(picture: Image.Image) -> list[SeenCode]:
    return [one for one in _decoded(picture) if _is_on_the_front(picture, one)]


def _decoded(picture: Image.Image) -> Iterator[SeenCode]:
    for symbol in zxingcpp.read_barcodes(picture, _QR, try_rotate=False, try_downscale=False, try_invert=False):
        place = symbol.position
        points = [complex(p.x, p.y) for p in (place.top_left, place.top_right, place.bottom_right, place.bottom_left)]
        # A code that shows through from the back of the sheet is mirrored.
        is_mirrored = ((points[3] - points[0]) * (points[1] - points[0]).conjugate()).imag <= 0
        if (named := parse_code(symbol.text)) and not is_mirrored:
            yield SeenCode(*named, tuple(points))


def _is_on_the_front(picture: Image.Image, seen: SeenCode) -> bool:
    """A code that shows through from the sheet below is pale."""
    middle, reach = sum(seen.points) / 4, abs(seen.points[2] - seen.points[0]) / 4
    box = middle.real - reach, middle.imag - reach, middle.real + reach + 1, middle.imag + reach + 1
    dark, light = picture.crop(box).getextrema()
    return dark < light * (1 - _LEAST_CONTRAST)  # type: ignore[operator]


def codes_in_corners(picture: Image.Image) -> list[SeenCode]:
    """The first codes that a closer look finds in the picture's own corners."""
    per_mm = min(picture.size) / _PAPER_WIDTH
    view, far = Perspective(per_mm, 0, 0, 0, per_mm, 0), complex(*picture.size) / per_mm - _CORNER * (1 + 1j)
    for across, down in CORNERS:
        origin = complex(across * far.real, down * far.imag)
        if found := _look_closely(picture, view, origin, _CORNER, (-5, -2.5, 0, 2.5, 5), (0.89, 0.94, 0.99)):
            return found
    return []


def with_other_corners(picture: Image.Image, seen: Sequence[SeenCode], size: complex) -> list[SeenCode]:
    """The codes of one page, and whatever a closer look finds where its others should be."""
    found, first = list(seen), seen[0]
    for corner in ((first.corner + step) % 4 for step in (1, 3, 2)):
        own = [one for one in found if one.code == first.code]
        if all(one.corner != corner for one in own):
            view, reach = fitted(matches_of(own, size)), 6 if len(own) > 2 else 14
            origin = complex(*code_origin(corner, size.real, size.imag)) - reach * (1 + 1j)
            found += _look_closely(picture, view, origin, SIDE + 2 * reach, [0], [1], first._replace(corner=corner))
    return found


def _look_closely(
    picture: Image.Image,
    view: Perspective,
    origin: complex,
    side: float,
    degrees: Sequence[float],
    scales: Sequence[float],
    expected: SeenCode | None = None,
) -> list[SeenCode]:
    close = ImageOps.autocontrast(view.cut(picture, origin, side * (1 + 1j), _CLOSE_PER_MM), 1)
    found = list(_decoded(close)) or _sampled(close, degrees, scales, expected)
    placed = (one._replace(points=tuple(view(origin + p / _CLOSE_PER_MM) for p in one.points)) for one in found)
    return [one for one in placed if _is_on_the_front(picture, one)]


def _sampled(
    close: Image.Image, degrees: Sequence[float], scales: Sequence[float], expected: SeenCode | None
) -> list[SeenCode]:
    upright = []
    for grid in likely_grids(close, degrees, scales):
        for one in (one for clean in grid.cleaned() for one in _decoded(clean)):
            return [one._replace(points=tuple(grid.corners))]
        upright += [grid] * (grid.agreement > 0.85 and grid.step.real > 0.9 * MODULE_PIXELS)
    return [expected._replace(points=tuple(upright[0].corners), is_read=False)] if expected and upright else []
