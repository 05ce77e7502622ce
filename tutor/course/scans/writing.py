"""What is ticked on a straightened page, and which of its parts have no writing."""

from collections.abc import Iterable

from PIL import Image

from tutor.course.scans.ink import PER_MM, Box, has_strokes, ink_of, smoothed, strokes_in, without_rules
from tutor.course.scans.record import DOUBTFUL
from tutor.course.scans.ticks import read_choice
from tutor.course.sets.copies import PrintLayout, Region

_INSET = 0.8
_LABEL, _LEAST_ROOM = (22, 4.3), 12
"""The corner of a room that holds the word "Working", and the least height of a room, in millimetres."""


def ticks_on(page: Image.Image | None, layout: PrintLayout, number: int, shows_pencil: bool) -> dict[str, str]:
    """Each choice on the page. All are doubtful if there is no picture that is straight enough."""
    ticks = {}
    for id, boxes in layout.ticks.items():
        if number in (pages := {box.page for box in boxes.values()}):
            is_plain = page and len(pages) == 1 and not _is_written_in(page, layout.beside_options.get(id, ()))
            letter = read_choice(page, boxes) if page and is_plain else DOUBTFUL
            ticks[id] = letter or ("" if shows_pencil else DOUBTFUL)
    return ticks


def unwritten_on(page: Image.Image, layout: PrintLayout, number: int, ticks: dict[str, str]) -> tuple[str, ...]:
    def is_unwritten(part: str) -> bool:
        frames = [frame for frame in layout.writing.get(part, ()) if frame.page == number]
        places = [place for place in layout.parts[part] if place.page == number]
        choices = [id for id in ticks if any(at.holds(box) for at in places for box in layout.ticks[id].values())]
        is_ticked = any(ticks[id] for id in choices)
        return bool(frames or choices) and not is_ticked and not any(_has_ink(page, frame) for frame in frames)

    return tuple(filter(is_unwritten, layout.parts))


def runs_on(page: Image.Image, layout: PrintLayout, number: int) -> bool:
    return _is_written_in(page, (place for place in layout.unprinted if place.page == number))


def _is_written_in(page: Image.Image, unprinted: Iterable[Region]) -> bool:
    return any(has_strokes(ink_of(smoothed(page.crop(_in_pixels(place, 0))))) for place in unprinted)


def _in_pixels(place: Region, inset: float) -> Box:
    edges = place.left + inset, place.top + inset, place.right - inset, place.bottom - inset
    left, top, right, bottom = (round(edge * PER_MM) for edge in edges)
    return left, top, right, bottom


def _has_ink(page: Image.Image, frame: Region) -> bool:
    left, top, right, bottom = _in_pixels(frame, _INSET)
    if left >= right or top >= bottom:
        return True
    ink = without_rules(ink_of(smoothed(page.crop((left, top, right, bottom)))))
    corner = 0, 0, round(_LABEL[0] * PER_MM), round(_LABEL[1] * PER_MM)
    if frame.bottom - frame.top > _LEAST_ROOM and (label := list(strokes_in(ink.crop(corner)))):
        lefts, tops, rights, bottoms = zip(*label)
        # The layout does not say which frames have the label, so it is known by its shape: one small word.
        if 7 < (max(rights) - min(lefts)) / PER_MM < 17 and (max(bottoms) - min(tops)) / PER_MM < 3.8:
            ink.paste(0, (min(lefts), min(tops), max(rights), max(bottoms)))
    return has_strokes(ink)
