"""What a task gives for its lesson: a row of slides, each a piece of wording and the scene beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.documents.figures.frame import Frame
from tutor.documents.language import N_
from tutor.documents.tree.drawing import Drawing, Marker, Shape, Style
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Step
from tutor.maths.engine.loop import Centroids, Placed
from tutor.maths.exact.real import Real

INPUT = Stage("input", N_("Input"))
MEASURING = Stage("distance", N_("Distance"))
ASSIGNING = Stage("assignment", N_("Assignment"))
OUTCOME = Stage("result", N_("Result"))


class Ray(NamedTuple):
    """A distance being measured, from a point to a cluster's centroid or to another point."""

    point: int
    cluster: int | None = None
    other: int | None = None
    length: Real | None = None
    is_marked: bool = False


class Badge(NamedTuple):
    """A further mark on some points, with its words in the legend: a core point, say."""

    words: str
    points: tuple[int, ...]
    marker: Marker
    style: Style


@dataclass(frozen=True)
class Scene:
    """What the plot of the problem's points shows."""

    labels: Placed = ()
    centroids: Centroids = ()
    has_regions: bool = False
    """Whether the plot is shaded by the nearest centroid."""
    has_spokes: bool = False
    """Whether each point is joined to its own centroid."""
    has_trails: bool = False
    """Whether each centroid shows where it was on earlier slides."""
    rays: tuple[Ray, ...] = ()
    ringed: Sequence[int] = ()
    cluster: int | None = None
    """The one cluster to stand out."""
    badges: tuple[Badge, ...] = ()
    shapes: tuple[Shape, ...] = ()
    """Further shapes, drawn under the points on the lesson's `frame`."""


class Slide(NamedTuple):
    stage: Stage
    """The stage whose button leads to the slide. Parts of the lesson's diagrams light up by the stage's name."""
    macro: str
    """The macro that gives a `##` heading, then the working. Its last paragraph or line is kept in view, unless it
    has a `group("conclusion")`. A figure in it is for print only."""
    arguments: tuple[Any, ...] = ()
    scene: Scene | None = None
    """What the plot shows. With None, or where the problem has no coordinates, there is no plot."""
    drawing: Drawing | None = None
    """A still figure beside the plot, or in its place."""
    round: str = ""
    """The translated title of the slide's round, such as "Iteration 2". The reader can go straight to each round."""
    reading: int | None = None
    """Which of the chart's readings is the latest."""
    is_lit: bool = True


class Reading(NamedTuple):
    at: Fraction
    value: Fraction
    when: str
    """When the reading was taken, in translated words such as "after iteration 2"."""
    remark: str = ""
    """Words that are written beside the reading on the slides of the last stage."""


class Chart(NamedTuple):
    """A score that is plotted as the lesson goes on."""

    symbol: str
    across: str
    readings: Sequence[Reading]
    is_subject: bool = False
    """Whether the lesson is about the curve, which is then large, whole from the start, and worked by a slider."""


class Lesson(NamedTuple):
    slides: Sequence[Slide]
    frame: Frame | None = None
    """The plot's axes, where scenes have `shapes`. Without it the reader may choose which features are drawn."""
    chart: Chart | None = None
    overview: Drawing | None = None
    """A wide diagram, under the plot."""
    flow_chart: Drawing | None = None
    """A tall diagram, at the side."""


def rays_to_centroids(distances: Sequence[Step]) -> tuple[Ray, ...]:
    """A ray for each of one point's distances to the centroids, with the shortest marked."""
    least = min(step.value for step in distances)
    return tuple(Ray(step.point or 0, step.cluster, None, step.value, step.value == least) for step in distances)
