"""The geometry of plots. `templates/plots.svg` draws it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tutor import limits
from tutor.exact.real import ONE, ZERO, Point
from tutor.problem.model import Problem
from tutor.render.axes import Axis, extent, round_step, tick_label, widened
from tutor.steps.names import Names

MOST_PLOTTED = 1500
_SIDE = 250
_SIDE_FOR_MANY = 360
_LINE_LENGTH = 470
_FEW_POINTS = 15
_TOP = 12

Spot = tuple[float, float]


class Dot(NamedTuple):
    x: float
    y: float
    cluster: int | None


class Caption(NamedTuple):
    x: float
    y: float
    text: str
    is_centroid: bool


@dataclass(frozen=True)
class Frame:
    """A pair of axes; with no `y`, a number line."""

    x: Axis
    y: Axis | None
    x_title: str
    y_title: str = ""
    features: tuple[int, ...] = ()

    @property
    def baseline(self) -> float:
        return self.y.start if self.y else 62

    @property
    def size(self) -> Spot:
        return round(self.x.end + 22), round(self.baseline + 38)

    def at(self, point: Point) -> Spot:
        x = self.x.at(point[self.features[0]])
        return x, self.y.at(point[self.features[1]]) if self.y else self.baseline - 14


@dataclass(frozen=True)
class Scatter:
    frame: Frame
    points: tuple[Dot, ...]
    centroids: tuple[Dot, ...]
    earlier: tuple[Dot, ...]
    """Where the centroids were before they moved."""
    captions: tuple[Caption, ...]
    is_sample: bool

    @property
    def is_labelled(self) -> bool:
        return len(self.points) <= limits.WORKED_POINTS

    @property
    def by_cluster(self) -> list[tuple[int | None, list[Dot]]]:
        clusters = dict.fromkeys(dot.cluster for dot in self.points)
        return [(cluster, [dot for dot in self.points if dot.cluster == cluster]) for cluster in clusters]


@dataclass(frozen=True)
class Curve:
    frame: Frame
    points: tuple[Spot, ...]
    elbow: Spot | None


def plotted_points(problem: Problem) -> range:
    return range(0, len(problem.points), -(-len(problem.points) // MOST_PLOTTED))


def _left_margin(low: Fraction, high: Fraction, step: Fraction) -> int:
    return 26 + 6 * max(len(tick_label(value)) for value in (low, low + step, high))


def frame_for(problem: Problem, also: Sequence[Point] = (), features: Sequence[int] = (0, 1)) -> Frame:
    """Axes that hold the points and `also`. Features of like range share one scale, so that distances look true."""
    names, shown = Names(problem), tuple(features[: len(problem.features)])
    data = [problem.points[index] for index in plotted_points(problem)]
    points = [*data, *also]
    finest = ONE if all(point[feature].denominator == 1 for point in data for feature in shown) else ZERO
    extents = [extent(point[feature] for point in points) for feature in shown]
    spans = [high - low for low, high in extents]
    if len(shown) == 1:
        step = max(round_step(spans[0], 20), finest)
        x = Axis(*widened(*extents[0], step), step, 20, 20 + _LINE_LENGTH)
        return Frame(x, None, names.feature(shown[0]), features=shown)
    is_square = max(spans) <= 3 * min(spans)
    steps = [max(round_step(max(spans) if is_square else span, 14), finest) for span in spans]
    (x_low, x_high), (y_low, y_high) = (widened(*ends, step) for ends, step in zip(extents, steps))
    side = _SIDE if len(problem.points) <= _FEW_POINTS else _SIDE_FOR_MANY
    longest = max(x_high - x_low, y_high - y_low)
    width, height = (side * float(size / longest) if is_square else side for size in (x_high - x_low, y_high - y_low))
    left = _left_margin(y_low, y_high, steps[1])
    x = Axis(x_low, x_high, steps[0], left, round(left + width, 1))
    y = Axis(y_low, y_high, steps[1], round(_TOP + height, 1), _TOP)
    return Frame(x, y, names.feature(shown[0]), names.feature(shown[1]), shown)


def scatter(
    problem: Problem,
    frame: Frame,
    labels: Sequence[int | None] = (),
    centroids: Sequence[Point] = (),
    earlier: Sequence[Point] = (),
) -> Scatter:
    names, plotted = Names(problem), plotted_points(problem)
    points = tuple(Dot(*frame.at(problem.points[i]), labels[i] if labels else None) for i in plotted)
    # On a number line the centroids stand in a row of their own.
    lift = 0 if frame.y else 24
    now, before = (
        tuple(Dot(x, y - lift, cluster) for cluster, (x, y) in enumerate(map(frame.at, places)))
        for places in (centroids, earlier)
    )
    wanted: dict[tuple[Spot, bool], list[str]] = {}
    if len(problem.points) <= limits.WORKED_POINTS:
        for index, dot in zip(plotted, points):
            wanted.setdefault(((dot.x, dot.y), False), []).append(names.point(index))
    for dot in now:
        wanted.setdefault(((dot.x, dot.y), True), []).append(names.centroid(dot.cluster))
    captions = tuple(_captions(wanted, frame))
    return Scatter(frame, points, now, before, captions, len(plotted) < len(problem.points))


def _captions(wanted: Mapping[tuple[Spot, bool], list[str]], frame: Frame) -> Iterator[Caption]:
    """Put each label on whichever side of its marker is least crowded."""
    boxes = [(x, y, 6.0, 6.0) for (x, y), _ in wanted]
    for ((x, y), is_centroid), texts in wanted.items():
        text = ", ".join(texts)
        text = text if len(text) <= 16 else text[:15] + "…"
        half = 3.2 * len(text)
        out = half + 8
        sides = (
            [(out, -6), (-out, -6), (0, -13), (out, 7), (-out, 7), (0, 13)]
            if frame.y
            else [(0, -12), (out, -8), (-out, -8)]
        )

        def crowding(side: Spot, x: float = x, y: float = y, half: float = half) -> float:
            at_x, at_y = x + side[0], y + side[1]
            outside = at_x - half < frame.x.start or at_x + half > frame.x.end + 12
            overlaps = (max(0, half + w - abs(at_x - bx)) * max(0, 6 + h - abs(at_y - by)) for bx, by, w, h in boxes)
            return 100 * outside + sum(overlaps)

        dx, dy = min(sides, key=crowding)
        boxes.append((x + dx, y + dy, half, 6))
        yield Caption(round(x + dx, 1), round(y + dy + 3.5, 1), text, is_centroid)


def curve(ks: Sequence[int], heights: Sequence[Fraction] = (), elbow: int | None = None) -> Curve:
    """WCSS against K. With no heights it is a blank grid whose scale gives nothing away."""
    top = max(heights, default=ZERO) or Fraction(10)
    step = round_step(top, 10)
    high = widened(ZERO, top, step)[1]
    left = _left_margin(ZERO, high, step) + (0 if heights else 14)
    x = Axis(Fraction(ks[0] - 1), Fraction(ks[-1] + 1), ONE, left, left + 400)
    y = Axis(ZERO, high, step, _TOP + 200, _TOP)
    spots = {k: (x.at(Fraction(k)), y.at(height)) for k, height in zip(ks, heights)}
    return Curve(Frame(x, y, "Number of clusters, K", "WCSS"), tuple(spots.values()), spots.get(elbow or 0))
