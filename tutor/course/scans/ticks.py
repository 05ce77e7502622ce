"""Reading the boxes of a choice from a straightened page. Whatever is not plainly one tick, or none, is doubtful."""

from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageStat

from tutor.course.scans.ink import (
    FAINT,
    PER_MM,
    Box,
    amount_of,
    has_strokes,
    ink_of,
    paper_of,
    patches_of,
    smoothed,
)
from tutor.course.scans.picture_files import TWO_TONES
from tutor.course.scans.record import DOUBTFUL
from tutor.course.scans.tick_shape import is_tick
from tutor.course.sets.copies import Region

_FIRM, _FIRM_IN_TWO_TONES = 0.58, 0.75
"""How dark a clear stroke is beside a box's own line, which a blurred scan makes pale too.

In black and white a thinner stroke is pencil of which some is lost, perhaps with a whole mark in another box.
"""
# These are in pixels, of which six make a millimetre.
_ASTRAY = 16
"""How far a box may be from where the codes put it."""
_FRAME, _CLEAR, _CLEAR_ON_THE_LEFT = 4, 13, 40
"""How far a box's own line may spread, and how far around the box nothing is printed."""
_SPECK, _MOST_OVERRUN = 22, 200


def read_choice(page: Image.Image, regions: Mapping[str, Region]) -> str:
    """The letter whose box alone holds a tick or a cross, nothing if every box is clean, or else `DOUBTFUL`."""
    printed = {letter: [round(edge * PER_MM) for edge in region[1:]] for letter, region in regions.items()}
    lefts, tops, rights, bottoms = zip(*printed.values())
    x, y, spare = min(lefts) - _CLEAR_ON_THE_LEFT - _ASTRAY, min(tops) - 2 * _ASTRAY, 2 * _ASTRAY
    picture = smoothed(page.crop((x, y, max(rights) + spare, max(bottoms) + spare)))
    paper = paper_of(picture)
    boxes = {letter: _found(picture, (a - x, b - y, c - x, d - y)) for letter, (a, b, c, d) in printed.items()}
    line = max(min(_levels(picture.crop((a - 1, b, a + 2, d)), (3, 1))) for a, b, _, d in boxes.values())
    share = _FIRM_IN_TWO_TONES if page.info.get(TWO_TONES) else _FIRM
    clear = max(1.5 * FAINT, share * (1 - line / max(1, ImageStat.Stat(paper).median[0])))
    ink, firm = ink_of(picture, FAINT, paper), ink_of(picture, clear, paper)
    shifts = [complex(*boxes[letter][:2]) - complex(*printed[letter][:2]) for letter in boxes]
    if max(abs(shift - shifts[0]) for shift in shifts) > 5 or not all(_is_framed(ink, box) for box in boxes.values()):
        return DOUBTFUL
    inside = {letter: ink.crop(_grown(box, -_FRAME)) for letter, box in boxes.items()}
    marked = [letter for letter, one in inside.items() if amount_of(one) > _SPECK or has_strokes(one)]
    if len(marked) > 1:
        return DOUBTFUL
    for letter in marked:
        if not is_tick(inside[letter], firm.crop(_grown(boxes[letter], -_FRAME))):
            return DOUBTFUL
        # A tick's tail may leave its box. More ink than that is a ring or a crossing out.
        before = _around(ink, list(boxes.values()))
        _rub_out(ink, boxes[letter])
        if amount_of(before) - amount_of(_around(ink, list(boxes.values()))) > _MOST_OVERRUN:
            return DOUBTFUL
    return DOUBTFUL if has_strokes(_around(ink, list(boxes.values()))) else "".join(marked)


def _grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _levels(strip: Image.Image, size: tuple[int, int]) -> bytes:
    """The mean brightness of each of a strip's columns or rows."""
    return strip.resize(size, Image.Resampling.BOX).tobytes()


def _found(picture: Image.Image, box: Box) -> Box:
    """The square near `box` whose opposite sides are darkest, against the paper just outside them."""
    left, top, side, reach = box[0], box[1], box[2] - box[0], _ASTRAY + _FRAME

    def shift(strip: Image.Image, size: tuple[int, int]) -> int:
        levels = _levels(strip, size)

        def sharpness(start: int) -> int:
            end = start + side - 1
            return min(levels[start - 3] - levels[start], levels[end + 3] - levels[end])

        return max(range(_FRAME, reach + _ASTRAY + 1), key=sharpness) - reach

    across, down, length = 0, 0, side + 2 * reach
    for _ in range(2):
        across = shift(picture.crop((left - reach, top + down, left + side + reach, top + down + side)), (length, 1))
        down = shift(picture.crop((left + across, top - reach, left + across + side, top + side + reach)), (1, length))
    return left + across, top + down, left + across + side, top + down + side


def _is_framed(ink: Image.Image, box: Box) -> bool:
    left, top, right, bottom = box
    upright = [ink.crop((x - 2, top, x + 2, bottom)).getprojection()[1] for x in (left, right)]
    level = [ink.crop((left, y - 2, right, y + 2)).getprojection()[0] for y in (top, bottom)]
    return all(sum(side) > 0.7 * len(side) for side in upright + level)


def _around(ink: Image.Image, boxes: list[Box]) -> Image.Image:
    """The ink near the boxes but outside them."""
    kept = Image.new("L", ink.size)
    for box in boxes:
        near = box[0] - _CLEAR_ON_THE_LEFT, *_grown(box, _CLEAR)[1:]
        kept.paste(ink.crop(near), near)
    for box in boxes:
        kept.paste(0, _grown(box, _FRAME - 1))
    return kept


def _rub_out(ink: Image.Image, box: Box) -> None:
    """Remove a box, with every stroke that leaves it."""
    near = _grown(box, 2 * _CLEAR)
    close = ink.crop(near)
    ImageDraw.Draw(close).rectangle((2 * _CLEAR, 2 * _CLEAR, box[2] - near[0], box[3] - near[1]), 0, 255, 2)
    joined = next(patch for patch in patches_of(close) if (2 * _CLEAR, 2 * _CLEAR) in patch)
    ImageDraw.Draw(ink).point([(near[0] + x, near[1] + y) for y, x in joined], 0)
