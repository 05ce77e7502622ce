"""Finding the corner codes in a picture."""

from collections.abc import Iterator
from typing import NamedTuple

import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from tutor.course.scans.geometry import Match, Perspective, fitted
from tutor.course.scans.page_codes import CORNERS, SIDE, PageCode, code_origin, parse_code

_LEAST_CONTRAST = 0.3
_CLOSE_PER_MM = 10
_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


class SeenCode(NamedTuple):
    code: PageCode
    corner: int
    points: tuple[complex, ...]
    """Its own corners in the picture, in the order of `CORNERS`."""

    def matches(self, size: complex) -> list[Match]:
        origin = complex(*code_origin(self.corner, size.real, size.imag))
        return [(origin + SIDE * complex(*corner), point) for corner, point in zip(CORNERS, self.points)]


def codes_in(picture: Image.Image) -> list[SeenCode]:
    found = []
    for symbol in zxingcpp.read_barcodes(picture, _QR, try_rotate=False, try_downscale=False, try_invert=False):
        place = symbol.position
        points = [complex(p.x, p.y) for p in (place.top_left, place.top_right, place.bottom_right, place.bottom_left)]
        if (named := parse_code(symbol.text)) and _is_on_the_front(picture, points):
            found.append(SeenCode(*named, tuple(points)))
    return found


def _is_on_the_front(picture: Image.Image, points: list[complex]) -> bool:
    """A code that shows through from the back is mirrored, and one from the sheet below is pale."""
    across, down = [point.real for point in points], [point.imag for point in points]
    box = int(min(across)), int(min(down)), int(max(across)) + 1, int(max(down)) + 1
    dark, light = picture.crop(box).getextrema()
    is_mirrored = ((points[3] - points[0]) * (points[1] - points[0]).conjugate()).imag <= 0
    return not is_mirrored and dark < light * (1 - _LEAST_CONTRAST)  # type: ignore[operator]


def codes_in_corners(picture: Image.Image) -> list[SeenCode]:
    """The codes that a closer look at the picture's own corners finds, where a first look found none."""
    side = min(picture.size) // 5
    for across, down in CORNERS:
        origin = complex(across * (picture.width - side), down * (picture.height - side))
        view = Perspective(side / 42, 0, origin.real, 0, side / 42, origin.imag)
        if found := _look_closely(picture, view, 0, 42):
            return found
    return []


def with_other_corners(picture: Image.Image, seen: list[SeenCode], size: complex) -> list[SeenCode]:
    """The codes of one page, and any that a closer look finds where its others should be."""
    seen = list(seen)
    for corner in sorted(set(range(4)) - {one.corner for one in seen}, key=lambda c: (c - seen[0].corner) % 2 == 0):
        own = [one for one in seen if one.code == seen[0].code]
        view, reach = fitted([match for one in own for match in one.matches(size)]), 6 if len(own) > 2 else 16
        origin = complex(*code_origin(corner, size.real, size.imag)) - complex(reach, reach)
        seen += _look_closely(picture, view, origin, SIDE + 2 * reach)
    return seen


def _look_closely(picture: Image.Image, view: Perspective, origin: complex, side: float) -> list[SeenCode]:
    close = view.cut(picture, origin, complex(side, side), _CLOSE_PER_MM)
    found = next(filter(None, map(codes_in, _treatments(close))), [])
    found = [one for one in found if _is_on_the_front(close, list(one.points))]
    return [one._replace(points=tuple(view(origin + p / _CLOSE_PER_MM) for p in one.points)) for one in found]


def _treatments(close: Image.Image) -> Iterator[Image.Image]:
    """The picture as it is, then sharpened, smoothed, and with its strokes made thinner and thicker."""
    yield close
    stretched = ImageOps.autocontrast(close, 1)
    yield stretched.filter(ImageFilter.UnsharpMask(4, 200, 0))
    smooth = stretched.filter(ImageFilter.BoxBlur(1))
    for level in (128, 80, 176):
        yield smooth.point([0] * level + [255] * (256 - level))
