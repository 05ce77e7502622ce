"""A picture as shapes, in no format. Lengths are CSS pixels, y runs down, and floats are only places on the page."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, dist, floor
from typing import Literal, NamedTuple

from tutor.documents.tree.colours import INK, PAPER

Spot = tuple[float, float]

TEXT_SIZE = 13
_COLOURS = ("#0b62a4", "#c24e00", "#007a5a", "#9c3f86", "#6b5b00", "#3a3a3a")


class Style(NamedTuple):
    stroke: str | None = INK
    fill: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()


PEN = Style()


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def of(spots: Iterable[Spot], margin: float = 0) -> "Bounds":
        xs, ys = zip(*spots)
        return Bounds(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    @staticmethod
    def about(centre: Spot, half_width: float, half_height: float) -> "Bounds":
        x, y = centre
        return Bounds(x - half_width, y - half_height, x + half_width, y + half_height)

    @staticmethod
    def joining(parts: Iterable["Bounds"]) -> "Bounds":
        lefts, tops, rights, bottoms = zip(*parts)
        return Bounds(min(lefts), min(tops), max(rights), max(bottoms))

    def meets(self, other: "Bounds") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


@dataclass(frozen=True)
class Lines:
    """Paths of straight lines, all in one style. With a fill, each is a closed polygon."""

    paths: tuple[tuple[Spot, ...], ...]
    style: Style = PEN

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.of(spot for path in self.paths for spot in path)


@dataclass(frozen=True)
class Marker:
    """The outline of a small mark about its own centre: a circle if it has a radius, and otherwise the paths."""

    paths: tuple[tuple[Spot, ...], ...] = ()
    radius: float = 0


@dataclass(frozen=True)
class Markers:
    spots: tuple[Spot, ...]
    marker: Marker
    style: Style = PEN

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.of(self.spots, max(self.marker.radius, 6))


@dataclass(frozen=True)
class Ellipse:
    centre: Spot
    radii: Spot
    style: Style = PEN

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.about(self.centre, *self.radii)


@dataclass(frozen=True)
class Rectangle:
    bounds: Bounds
    style: Style = PEN
    rounding: float = 5


@dataclass(frozen=True)
class Label:
    """One line of text. `at` is on its baseline. A turned label reads upwards, and is centred."""

    at: Spot
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    is_bold: bool = False
    is_turned: bool = False

    def left_end(self, width: float) -> float:
        """Where the label starts, if its text is that wide and it is not turned."""
        return self.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]

    @cached_property
    def bounds(self) -> Bounds:
        (x, y), width = self.at, text_width(self.text, self.is_bold)
        rise, drop = 0.75 * TEXT_SIZE, 0.25 * TEXT_SIZE
        if self.is_turned:
            return Bounds(x - rise, y - width / 2, x + drop, y + width / 2)
        left = self.left_end(width)
        return Bounds(left, y - rise, left + width, y + drop)


Plain = Lines | Markers | Ellipse | Rectangle | Label


@dataclass(frozen=True)
class StageShapes:
    """The shapes that stand for one stage of the algorithm, which the lesson lights up."""

    name: str
    shapes: tuple[Plain, ...]

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds.joining(shape.bounds for shape in self.shapes)


Shape = Plain | StageShapes


@dataclass(frozen=True)
class Drawing:
    shapes: tuple[Shape, ...]
    """What is drawn, in order: later shapes lie over earlier ones."""
    left: int
    top: int
    width: int
    height: int
    description: str
    """Words for a reader who cannot see the drawing."""

    @staticmethod
    def around(shapes: Iterable[Shape], description: str) -> "Drawing":
        """A drawing just large enough that nothing is clipped."""
        held = tuple(shapes)
        bounds = Bounds.joining(shape.bounds for shape in held)
        left, top = floor(bounds.left) - 4, floor(bounds.top) - 4
        return Drawing(held, left, top, ceil(bounds.right) + 4 - left, ceil(bounds.bottom) + 4 - top, description)

    def plain_shapes(self) -> Iterator[Plain]:
        for shape in self.shapes:
            yield from shape.shapes if isinstance(shape, StageShapes) else (shape,)


CROSS = Marker((((-5.5, -5.5), (5.5, 5.5)), ((5.5, -5.5), (-5.5, 5.5))))
_MARKERS = (
    Marker(radius=4),
    Marker((((-3.7, -3.7), (3.7, -3.7), (3.7, 3.7), (-3.7, 3.7)),)),
    Marker((((0, -5), (4.8, 3.4), (-4.8, 3.4)),)),
    Marker((((0, -5.2), (5.2, 0), (0, 5.2), (-5.2, 0)),)),
    Marker((((0, 5), (4.8, -3.4), (-4.8, -3.4)),)),
)


def cluster_colour(cluster: int | None) -> str:
    return INK if cluster is None else _COLOURS[cluster % len(_COLOURS)]


def cluster_markers(spots: Iterable[Spot], cluster: int | None) -> Markers:
    """A cluster's markers, which differ from others' by shape, filling and colour, so as to survive greyscale."""
    colour, number = cluster_colour(cluster), cluster or 0
    return Markers(tuple(spots), _MARKERS[number % len(_MARKERS)], Style(colour, PAPER if number % 2 else colour, 1.2))


def arrow(path: Sequence[Spot], style: Style) -> tuple[Lines, Lines]:
    """A path with a head at its end."""
    (from_x, from_y), (x, y) = path[-2:]
    length = dist(path[-2], path[-1])
    along, down = 7 * (x - from_x) / length, 7 * (y - from_y) / length
    neck = (x - along, y - down)
    head = ((x, y), (neck[0] - down / 2, neck[1] + along / 2), (neck[0] + down / 2, neck[1] - along / 2))
    return Lines(((*path[:-1], neck),), style), Lines((head,), Style(None, style.stroke))


@lru_cache(maxsize=4096)
def text_width(text: str, is_bold: bool = False) -> float:
    """A generous estimate of a label's width, since the typeface is the reader's."""
    return sum(map(_ems, text)) * TEXT_SIZE * (1.1 if is_bold else 1)


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in "MW…" or unicodedata.east_asian_width(character) in "WF":
        return 1.05
    if character in " fijlrtI.,:;'!|()[]-₀₁₂₃₄₅₆₇₈₉":
        return 0.35
    if character.isupper() or character in "mw@%&":
        return 0.76
    return 0.52 if character < "ɐ" else 0.64
