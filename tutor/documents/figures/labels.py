"""Words on a figure: broken into lines, and set beside markers so that none lies over another."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import cos, dist, pi, sin
from textwrap import wrap
from typing import NamedTuple

from tutor.documents.tree.colours import DARK_RULE
from tutor.documents.tree.drawing import TEXT_SIZE, Bounds, Label, Lines, Shape, Spot, Style, text_width

LINE_HEIGHT = 15
_LEADER = Style(DARK_RULE, width=0.6)
_MARKER_REACH = 5.5
_WIDEST = 135
_RING_GAP = 9
_DIRECTIONS = [(cos(turn * pi / 8), -sin(turn * pi / 8)) for turn in range(16)]
_FAR_RING = 5


class Tag(NamedTuple):
    """What is to be written beside a marker."""

    at: Spot
    text: str
    is_bold: bool = False


class PlacedLabel(NamedTuple):
    labels: list[Label]
    leaders: list[Shape]
    """Lines to the labels that had to stand off from their markers."""
    key: list[str]
    """What each bracketed number stands for."""


def wrapped(text: str, width: float) -> list[str]:
    for columns in range(len(text), 1, -1):
        lines = wrap(text, columns)
        if all(text_width(line) <= width for line in lines):
            return lines
    return [text] if text else []


def place_labels(tags: Sequence[Tag], room: Bounds) -> PlacedLabel:
    """A label for each tag, in the nearest free place in `room`, or above it if it is full.

    No name is ever cut. One that is too long for the plot, or for its neighbours, becomes a number and goes in the key.
    """
    for widest in (_WIDEST, _WIDEST / 3):
        key: list[str] = []
        short = []
        for tag in tags:
            if text_width(tag.text) > widest:
                key.append(f"[{len(key) + 1}] {tag.text}")
                tag = tag._replace(text=f"[{len(key)}]")
            short.append(tag)
        places = list(_places(short, room))
        if all(ring < _FAR_RING for ring, _ in places):
            break
    labels = [
        Label(((box.left + box.right) / 2, box.bottom - TEXT_SIZE / 4), tag.text, is_bold=tag.is_bold)
        for tag, (_, box) in zip(short, places)
    ]
    leaders = tuple((tag.at, _nearest(box, tag.at)) for tag, (ring, box) in zip(short, places) if ring)
    return PlacedLabel(labels, [Lines(leaders, _LEADER)] if leaders else [], key)


def _places(tags: Sequence[Tag], room: Bounds) -> Iterator[tuple[int, Bounds]]:
    spots = list(dict.fromkeys(tag.at for tag in tags))
    taken = [Bounds.about(spot, _MARKER_REACH, _MARKER_REACH) for spot in spots]
    for tag in tags:
        ring, box = next(
            (ring, box)
            for ring, box in _candidates(tag, _away(tag.at, spots))
            if _is_inside(box, room) or (ring >= _FAR_RING and box.bottom <= room.top)
            if not any(map(box.meets, taken))
            # With no line to its marker, a label must be plainly nearer to it than to any other.
            if ring or all(_gap(box, spot) > _gap(box, tag.at) + 2 for spot in spots if spot != tag.at)
        )
        taken.append(box)
        yield ring, box


def _candidates(tag: Tag, away: Spot) -> Iterator[tuple[int, Bounds]]:
    """Places for the label, ring by ring outwards."""
    (x, y), half_width, half_height = tag.at, text_width(tag.text, tag.is_bold) / 2 + 1, TEXT_SIZE / 2
    directions = sorted(_DIRECTIONS, key=lambda way: -way[0] * away[0] - way[1] * away[1])
    for ring in count():
        reach = _MARKER_REACH + 2.5 + ring * _RING_GAP
        for across, down in directions:
            side = max(abs(across), abs(down))
            centre = (x + across * (reach + half_width / side), y + down * (reach + half_height / side))
            yield ring, Bounds.about(centre, half_width, half_height)


def _away(spot: Spot, spots: Sequence[Spot]) -> Spot:
    """The direction away from a spot's neighbours; upwards if it has none, or lies in a row."""
    near = [(spot[0] - x, spot[1] - y) for x, y in spots if 0 < dist(spot, (x, y)) < 32]
    if not any(down for _, down in near):
        return 0, -1
    return sum(across for across, _ in near), sum(down for _, down in near) - 1


def _is_inside(box: Bounds, room: Bounds) -> bool:
    return room.left <= box.left and box.right <= room.right and room.top <= box.top and box.bottom <= room.bottom


def _nearest(box: Bounds, spot: Spot) -> Spot:
    return min(max(spot[0], box.left), box.right), min(max(spot[1], box.top), box.bottom)


def _gap(box: Bounds, spot: Spot) -> float:
    return dist(_nearest(box, spot), spot)


def key_below(entries: Sequence[str], above: Bounds) -> Iterator[Label]:
    """The labels of a key, in as many columns as fit under a figure."""
    width = max(above.right - above.left, 320 if len(entries) <= 10 else 560)
    lines = [line for entry in entries for line in wrapped(entry, width)]
    column = max(map(text_width, lines), default=0) + 12
    rows = -(-len(lines) // max(1, int(width // column)))
    for number, line in enumerate(lines):
        at = (above.left + number // rows * column, above.bottom + 18 + number % rows * LINE_HEIGHT)
        yield Label(at, line, "start")
