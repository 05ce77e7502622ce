"""A pair of axes, or a number line, that holds some points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tutor.documents.figures.axis import Axis, extent, round_step, tick_label, widened
from tutor.documents.figures.labels import LINE_HEIGHT, wrapped
from tutor.documents.language import cached_by_language
from tutor.documents.tree.drawing import Label, Lines, Shape, Spot, Style, text_width
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import ONE, ZERO, Point, Real

MOST_PLOTTED = 1500
TOP = 12
GRID = Style("#cdd5dd", width=0.6)
_SIDE = 250
_SIDE_FOR_MANY = 360
_FEW_POINTS = 15
# A phone shows a line of this length at full size, so that its labels can be read.
_LINE_LENGTH = 320


@dataclass(frozen=True)
class Frame:
    """A pair of axes; with no `y`, a number line."""

    x: Axis
    y: Axis | None
    x_title: str
    y_title: str = ""
    features: tuple[int, ...] = ()
    is_y_numbered: bool = True

    @property
    def baseline(self) -> float:
        return self.y.start if self.y else 62

    def at(self, point: Point) -> Spot:
        point = placeable(point)
        x = self.x.at(point[self.features[0]])
        return x, self.y.at(point[self.features[1]]) if self.y else self.baseline - 12

    @cached_property
    def axes(self) -> tuple[Shape, ...]:
        """The grid, the axes, their numbers and their titles."""
        return (*(self._grid_and_y_axis(self.y) if self.y else self._number_line()), *self._x_labels())

    def _number_line(self) -> Iterator[Shape]:
        x, base = self.x, self.baseline
        yield Lines((((x.start, base), (x.end, base)), *(((at, base - 3), (at, base + 3)) for at, _ in x.ticks)))

    def _grid_and_y_axis(self, y: Axis) -> Iterator[Shape]:
        x = self.x
        upright = (((at, y.end), (at, y.start)) for at, _ in x.ticks)
        yield Lines((*upright, *(((x.start, at), (x.end, at)) for at, _ in y.ticks)), GRID)
        yield Lines((((x.start, y.end), (x.start, y.start), (x.end, y.start)),))
        numbers = [(at, text) for at, text in y.ticks if text and self.is_y_numbered]
        yield from (Label((x.start - 5, at + 4), text, "end") for at, text in numbers)
        # With no numbers, leave room for the student's own.
        edge = x.start - 14 - max((text_width(text) for _, text in numbers), default=26)
        for row, line in enumerate(reversed(wrapped(self.y_title, max(y.start - y.end, 160)))):
            yield Label((edge - row * LINE_HEIGHT, (y.start + y.end) / 2), line, is_turned=True)

    def _x_labels(self) -> Iterator[Shape]:
        x, base = self.x, self.baseline
        yield from (Label((at, base + 17), text) for at, text in x.ticks if text)
        for row, line in enumerate(wrapped(self.x_title, max(x.end - x.start, 200))):
            yield Label(((x.start + x.end) / 2, base + 34 + row * LINE_HEIGHT), line)


def plotted(count: int) -> range:
    """The indices of the points that are drawn, out of `count`: all of them, or an even sample."""
    return range(0, count, -(-count // MOST_PLOTTED))


def placeable(point: Sequence[Real]) -> Point:
    """A point with any root in it rounded, far more finely than a page can show."""
    return tuple(x if isinstance(x, Fraction | int) else rounded(x, 9) for x in point)


def frame_for(
    points: Sequence[Point],
    titles: Sequence[str],
    also: Sequence[Point] = (),
    features: Sequence[int] = (0, 1),
    to_scale: bool = False,
) -> Frame:
    """Axes that hold the points and `also`, with a title from `titles` for each feature.

    Features of like range share one scale, so that distances look true. `to_scale` demands that of any ranges.
    """
    shown = tuple(features[: len(titles)])
    data = [points[index] for index in plotted(len(points))]
    data, also = list(map(placeable, data)), list(map(placeable, also))
    finest = ONE if all(point[feature].denominator == 1 for point in data for feature in shown) else ZERO
    extents = [extent(point[feature] for point in (*data, *also)) for feature in shown]
    return _frame(tuple(extents), finest, tuple(titles), shown, to_scale, len(points) <= _FEW_POINTS)


# The sheets of a class have few different frames.
@cached_by_language(256)
def _frame(
    extents: tuple[tuple[Fraction, Fraction], ...],
    finest: Fraction,
    titles: tuple[str, ...],
    shown: tuple[int, ...],
    to_scale: bool,
    is_few: bool,
) -> Frame:
    spans = [high - low for low, high in extents]
    if len(shown) == 1:
        step = max(round_step(spans[0], 20), finest)
        x = Axis(*widened(*extents[0], step), step, 20, 20 + _LINE_LENGTH)
        return Frame(x, None, titles[shown[0]], features=shown)
    is_square = to_scale or max(spans) <= 3 * min(spans)
    steps = [max(round_step(max(spans) if is_square else span, 14), finest) for span in spans]
    (x_low, x_high), (y_low, y_high) = (widened(*ends, step) for ends, step in zip(extents, steps))
    side = _SIDE if is_few else _SIDE_FOR_MANY
    longest = max(x_high - x_low, y_high - y_low)
    width, height = (side * float(size / longest) if is_square else side for size in (x_high - x_low, y_high - y_low))
    left = round(26 + max(text_width(tick_label(value)) for value in (y_low, y_low + steps[1], y_high)))
    x = Axis(x_low, x_high, steps[0], left, round(left + width, 1))
    y = Axis(y_low, y_high, steps[1], round(TOP + height, 1), TOP)
    return Frame(x, y, titles[shown[0]], titles[shown[1]], shown)
