"""The axes of the lesson's plot. Past two features the reader chooses, so each has an axis across and one up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from tutor.documents.figures.axis import Axis
from tutor.documents.figures.frame import TOP, Frame, frame_for
from tutor.documents.tree.drawing import Shape
from tutor.maths.exact.real import ONE, ZERO, Point

_LEFT, _SIDE = 50, 260
_ABOVE_A_LINE = 125


class Axes(NamedTuple):
    scales: list[Axis]
    """An axis for each feature that can be drawn."""
    box: tuple[float, float, float, float]
    """The plot's left, right, bottom and top edges."""
    fixed: tuple[Shape, ...] = ()
    across: Sequence[tuple[Shape, ...]] = ()
    up: Sequence[tuple[Shape, ...]] = ()


class _TicklessAxis(Axis):
    @cached_property
    def ticks(self) -> list[tuple[float, str]]:
        return []


def fixed_axes(frame: Frame) -> Axes:
    top = frame.y.end if frame.y else frame.baseline - _ABOVE_A_LINE
    return Axes(
        [frame.x, frame.y] if frame.y else [frame.x], (frame.x.start, frame.x.end, frame.baseline, top), frame.axes
    )


def chosen_axes(points: Sequence[Point], titles: Sequence[str], also: Sequence[Point]) -> Axes:
    x, y = _TicklessAxis(ZERO, ONE, ONE, _LEFT, _LEFT + _SIDE), _TicklessAxis(ZERO, ONE, ONE, TOP + _SIDE, TOP)
    scales = [frame_for(points, titles, also, [feature]).x for feature in range(len(titles))]
    across = [Frame(replace(axis, start=x.start, end=x.end), y, title).axes for axis, title in zip(scales, titles)]
    up = [Frame(x, replace(axis, start=y.start, end=y.end), "", title).axes for axis, title in zip(scales, titles)]
    return Axes(scales, (x.start, x.end, y.start, y.end), (), across, up)
