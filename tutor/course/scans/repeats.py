"""Whether two straightened pictures of a printed page have the same writing. In doubt, they have not."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from tutor.course.scans.ink import FAINT, PER_MM, above, has_writing, ink_of, paper_of, smoothed, spread, without_rules
from tutor.course.sets.copies import Region

_CELL = 2


class PageInk(NamedTuple):
    sure: Image.Image
    near: Image.Image
    """Wherever there is a trace of ink, or it is as close as two scans of one stroke may lie."""


def page_ink(path: Path, frames: Iterable[Region]) -> PageInk | None:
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


def is_same_writing(one: PageInk, other: PageInk) -> bool:
    extra = (ImageChops.subtract(a.sure, b.near).convert("L") for a, b in ((one, other), (other, one)))
    return not any(map(has_writing, extra))
