"""Where the readings of a lesson's chart lie."""

from math import ceil
from typing import NamedTuple

from tutor.documents.figures.axis import Axis, round_step, widened
from tutor.documents.figures.frame import Frame
from tutor.documents.tree.drawing import Drawing, Spot
from tutor.exercise.task_interface.slide import Chart
from tutor.maths.exact.real import ONE, ZERO


class PlottedChart(NamedTuple):
    axes: Drawing
    spots: list[Spot]


def plotted_chart(chart: Chart) -> PlottedChart:
    width, height = (320, 120) if chart.is_subject else (170, 100)
    readings = chart.readings
    top = max(reading.value for reading in readings) or ONE
    step, stride = round_step(top, 5), max(ONE, round_step(readings[-1].at - readings[0].at + 1, width // 12))
    first, last = (ceil(readings[0].at / stride) - 1) * stride, ceil(readings[-1].at / stride) * stride
    x, y = Axis(first, last, stride, 0, width), Axis(ZERO, widened(ZERO, top, step)[1], step, height, 0)
    frame = Frame(x, y, chart.across, chart.symbol, (0, 1))
    return PlottedChart(Drawing.around(frame.axes, ""), [frame.at((each.at, each.value)) for each in readings])
