"""A lesson is a row of slides. Each pairs a piece of working with the scene that the plot shows beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.engine.loop import Centroids, Placed
from tutor.exact.real import Real
from tutor.render.story import Visit
from tutor.steps.step import Step


class Ray(NamedTuple):
    """A distance being measured, from a point to a centroid or to another point."""

    point: int
    cluster: int | None
    other: int | None
    length: Real | None
    is_marked: bool


@dataclass(frozen=True)
class Scene:
    labels: Placed = ()
    centroids: Centroids = ()
    has_regions: bool = False
    has_spokes: bool = False
    """Whether each point is joined to its own centroid."""
    rays: tuple[Ray, ...] = ()
    ringed: Sequence[int] = ()
    cluster: int | None = None
    """The one cluster to stand out."""
    reading: int | None = None
    """The position of the latest WCSS among the tour's readings."""


class Slide(NamedTuple):
    stage: str
    topic: str
    """The macro that writes it."""
    scene: Scene
    subject: Any = None
    number: int = 0
    """The iteration, or the K of an elbow curve."""


class Reading(NamedTuple):
    """A point of the WCSS chart: at a K, after an iteration, or part of the way through one."""

    at: Fraction
    wcss: Fraction


class Tour(NamedTuple):
    slides: list[Slide]
    readings: Sequence[Reading] = ()


def ray(step: Step, is_marked: bool) -> Ray:
    return Ray(step.point or 0, step.cluster, step.other, step.value, is_marked)


def rays_of(visit: Visit) -> tuple[Ray, ...]:
    least = min(step.value for step in visit.distances)
    return tuple(ray(step, step.value == least) for step in visit.distances)
