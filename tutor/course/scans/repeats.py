"""Whether two straightened pictures of a printed page have the same writing. In doubt, they have not."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from tutor.course.scans.ink import (
    FAINT,
    PER_MM,
    Box,
    above,
    ink_of,
    paper_of,
    smoothed,
    spread,
    without_rules,
    writing_in,
)
from tutor.course.sets.copies import PrintLayout, Region

_CELL = 2
_PRINT_HEIGHT, _PRINT_WIDTH = 2.5, 12


class PageInk(NamedTuple):
    sure: Image.Image
    near: Image.Image
    """Wherever there is a trace of ink, or it is as close as two scans of one stroke may lie."""


def page_ink(path: Path, frames: Sequence[Region]) -> PageInk | None:
    """The ink of a stored picture, if it is there. Thin printed lines are left out, since some scanners lose them."""
    try:
        with Image.open(path) as stored:
            picture = smoothed(stored.convert("L"))
    except OSError:
        return None
    paper = paper_of(picture)
    sure, trace = without_rules(ink_of(picture, 1.2 * FAINT, paper)), ink_of(picture, 0.8 * FAINT, paper)
    for frame in frames:
        left, top, right, bottom = (edge * PER_MM for edge in frame[1:])
        ImageDraw.Draw(sure).rectangle((left - 4, top - 4, right + 4, bottom + 4), outline=0, width=8)
    masks = above(sure.reduce(_CELL), 64), spread(above(trace.reduce(_CELL), 0), 2)
    return PageInk(*(mask.convert("1", dither=Image.Dither.NONE) for mask in masks))


def is_same_writing(one: PageInk, other: PageInk, frames: Sequence[Region]) -> bool:
    def is_writing(box: Box) -> bool:
        """Away from the frames, a stroke the size of small print may be print that one scan has lost."""
        left, top, right, bottom = (edge * _CELL / PER_MM for edge in box)
        is_framed = any(left < at.right and at.left < right and top < at.bottom and at.top < bottom for at in frames)
        return is_framed or bottom - top > _PRINT_HEIGHT or right - left > _PRINT_WIDTH

    extra = (ImageChops.subtract(a.sure, b.near).convert("L") for a, b in ((one, other), (other, one)))
    return not any(is_writing(box) for ink in extra for box in writing_in(ink))


def frames_on(layout: PrintLayout, number: int) -> tuple[Region, ...]:
    groups = *layout.writing.values(), *(boxes.values() for boxes in layout.ticks.values())
    return tuple(frame for group in groups for frame in group if frame.page == number)
