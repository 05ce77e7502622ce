"""Whether the ink inside a box is a plain tick or cross: dark, slender, and no more than two slanting strokes."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

from PIL import Image, ImageFilter

from tutor.course.scans.ink import above, amount_of, places_of

# These are in pixels, of which six make a millimetre.
_LEAST_INK, _LEAST_SIDE = 30, 8
_WIDTH, _PALE_EDGE = 6, 1
"""How wide a stroke may be, and how much wider on each side where it fades into the paper."""
_SLANTS = range(20, 161, 10)
_LEAST_ANGLE = 30
_Point = tuple[int, int]


class _Stroke(NamedTuple):
    slant: int
    start: int
    """Where it begins, measured across its direction."""

    def leaves(self, points: list[_Point], edge: int = 0) -> list[_Point]:
        low, high = self.start - edge, self.start + _WIDTH + edge
        return [point for point, place in zip(points, _across(points, self.slant)) if not low <= place < high]


def is_tick(ink: Image.Image, firm: Image.Image) -> bool:
    """`firm` is the part of the ink that is clearly dark."""
    amount, (left, top, right, bottom) = amount_of(ink), ink.getbbox() or (0, 0, 0, 0)
    if not _LEAST_INK <= amount <= 0.72 * ink.width * ink.height or min(right - left, bottom - top) < _LEAST_SIDE:
        return False
    is_blot = above(firm.filter(ImageFilter.BoxBlur(4)), 250).getbbox()
    if is_blot or amount_of(firm) < 0.33 * amount:
        return False
    every, dark = ([divmod(place, ink.width) for place in places_of(one)] for one in (ink, firm))
    first = _fullest(dark, _SLANTS)
    second = _fullest(first.leaves(every, _PALE_EDGE), (s for s in _SLANTS if abs(s - first.slant) >= _LEAST_ANGLE))
    stray = second.leaves(first.leaves(every, _PALE_EDGE), _PALE_EDGE)
    return len(stray) <= 3 and len(second.leaves(first.leaves(dark))) <= 0.08 * len(dark)


def _across(points: list[_Point], slant: int) -> list[int]:
    c, s = cos(radians(slant)), sin(radians(slant))
    return [round(x * s + y * c) for y, x in points]


def _fullest(points: list[_Point], slants: Iterable[int]) -> _Stroke:
    """The straight stroke that covers most of the points, and of equals the one that has them nearest its middle."""
    scores = {}
    for slant in slants:
        places = _across(points, slant) or [0]
        first = min(places) - _WIDTH
        counts = [0] * (max(places) + _WIDTH - first)
        for place in places:
            counts[place - first] += 1
        for start in range(len(counts) - _WIDTH):
            covered = counts[start : start + _WIDTH]
            scores[_Stroke(slant, first + start)] = sum(covered) - 0.2 * (covered[0] + covered[-1])
    return max(scores, key=scores.__getitem__)
