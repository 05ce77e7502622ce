"""Whether two straightened pictures of a printed page have the same writing. In doubt, they have not."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops

from tutor.course.scans.ink import FAINT, PER_MM, above, has_strokes, ink_of, paper_of, spread, without_edges

_CELL = 2


class PageInk(NamedTuple):
    sure: Image.Image
    near: Image.Image
    """Wherever there is a trace of ink, or it is as close as two scans of one stroke may lie."""


def page_ink(path: Path) -> PageInk | None:
    try:
        with Image.open(path) as stored:
            picture = stored.convert("L")
    except OSError:
        return None
    paper = paper_of(picture)
    sure, trace = (ink_of(picture, darkness, paper).reduce(_CELL) for darkness in (1.3 * FAINT, 0.8 * FAINT))
    masks = without_edges(above(sure, 64)), spread(above(trace, 0), 2)
    return PageInk(*(mask.convert("1", dither=Image.Dither.NONE) for mask in masks))


def is_same_writing(one: PageInk, other: PageInk) -> bool:
    extra = (ImageChops.subtract(a.sure, b.near).convert("L") for a, b in ((one, other), (other, one)))
    return not any(has_strokes(ink, 1, PER_MM / _CELL) for ink in extra)
