"""Where everything lies on the lesson's plot and chart. The script in the page only moves marks to these places."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from math import ceil
from typing import Any, Generic, TypeVar

from tutor import limits
from tutor.document.notation import joined
from tutor.engine.loop import Centroids, Placed
from tutor.exact.real import ONE, ZERO, Point
from tutor.pages.maths import Maths
from tutor.problem.model import Problem
from tutor.render import plots
from tutor.render.axes import Axis, round_step, tick_label, widened
from tutor.render.lesson_regions import CELLS, Corner, regions
from tutor.render.lesson_slides import Ray, Reading, Scene, Tour

MOST_REGIONS = 20
_LINE_LENGTH, _SIDE, _TOP = 300, 250, 12
_LINE_HEIGHT = 135
_WIDEST_MARGIN = 120
_LONGEST_NAME = 10

Key = TypeVar("Key", bound=Hashable)


class _Shelf(Generic[Key]):
    """Many slides show the same clusters or centroids, so the page holds each once and slides give its position."""

    def __init__(self, describe: Callable[[Key], Any]) -> None:
        self._describe = describe
        self._positions: dict[Key, int] = {}

    def position(self, key: Key) -> int:
        return self._positions.setdefault(key, len(self._positions))

    def contents(self) -> list[Any]:
        return [self._describe(key) for key in self._positions]


def _margin(axes: Sequence[Axis]) -> int:
    labels = [tick_label(at) for axis in axes for at in (axis.low, axis.low + axis.step, axis.high)]
    return min(_WIDEST_MARGIN, 25 + 7 * max(map(len, labels)))


class Board:
    def __init__(self, problem: Problem, maths: Maths, tour: Tour) -> None:
        self._problem, self._plain, self._names, self._tour = problem, maths.plain, maths.names, tour
        self.plotted = plots.plotted_points(problem)
        self.is_labelled = len(problem.points) <= limits.WORKED_POINTS
        stands = {id(slide.scene.centroids): slide.scene.centroids for slide in tour.slides}
        centroids = [centroid for stand in stands.values() for centroid in stand]
        self.frame = plots.frame_for(problem, centroids)
        self.across, self.up = self._axes(centroids)
        self.scales = [self.across[0], *self.up[1:]]
        """One axis for each feature."""
        self.baseline = self.up[0].start if self.up else _LINE_HEIGHT

    def _axes(self, centroids: list[Point]) -> tuple[list[Axis], list[Axis]]:
        """Each feature's axis when it runs across the page, and when it runs up."""
        frame, count = self.frame, len(self._problem.features)
        if frame.y is None:
            return [replace(frame.x, start=14, end=14 + _LINE_LENGTH)], []
        if count == 2:
            x, y = frame.x, frame.y
            shrink = _SIDE / max(x.end - x.start, y.start - y.end)
            left = _margin([y])
            up = replace(y, start=round(_TOP + shrink * (y.start - y.end), 1), end=_TOP)
            return [replace(x, start=left, end=round(left + shrink * (x.end - x.start), 1))], [up, up]
        axes = [plots.frame_for(self._problem, centroids, [feature]).x for feature in range(count)]
        left = _margin(axes)
        across = [replace(axis, start=left, end=left + _SIDE) for axis in axes]
        return across, [replace(axis, start=_TOP + _SIDE, end=_TOP) for axis in axes]

    @property
    def is_to_scale(self) -> bool:
        units = [abs(axis.end - axis.start) / float(axis.high - axis.low) for axis in self.scales]
        return max(units) < 1.01 * min(units)

    def draws_regions(self, k: int) -> bool:
        """With features left out, any boundary on the page would have points on its wrong side."""
        return len(self.scales) <= 2 and 1 < k <= MOST_REGIONS and self._problem.rules.distance in CELLS

    def script_data(self) -> dict[str, Any]:
        labellings, stands, maps = _Shelf(self._labelling), _Shelf(self._stand), _Shelf(self._map)

        def scene_data(scene: Scene) -> dict[str, Any]:
            is_mapped = scene.has_regions and self.draws_regions(len(scene.centroids))
            return {
                "labels": labellings.position(self._sampled(scene.labels)),
                "centroids": stands.position(scene.centroids),
                "map": maps.position(scene.centroids) if is_mapped else None,
                "spokes": scene.has_spokes and self.is_labelled,
                "rays": [self._ray(ray) for ray in scene.rays],
                "ringed": list(scene.ringed),
                "cluster": scene.cluster,
                "reading": scene.reading,
            }

        problem, across, up = self._problem, self.across[0], self.up[:1]
        return {
            "scenes": [scene_data(slide.scene) for slide in self._tour.slides],
            "labellings": labellings.contents(),
            "stands": stands.contents(),
            "maps": maps.contents(),
            "points": [self._shares(problem.points[index]) for index in self.plotted],
            "names": [self._name(index) for index in self.plotted if self.is_labelled],
            "centroidNames": [self._names.centroid(cluster) for cluster in range(problem.k)],
            "box": [across.start, across.end, self.baseline, up[0].end if up else _TOP],
            "distance": problem.rules.distance,
            "hasTrails": problem.task == "kmeans",
        }

    def _sampled(self, labels: Placed) -> tuple[int | None, ...]:
        return tuple(labels[:: self.plotted.step]) or (None,) * len(self.plotted)

    def _shares(self, point: Point) -> list[float]:
        """How far along each feature's axis the point lies, from 0 to 1."""
        return [round(float((x - axis.low) / (axis.high - axis.low)), 4) for x, axis in zip(point, self.scales)]

    def _name(self, index: int) -> str:
        name, weights = self._names.point(index), self._problem.weights
        name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        return f"{name} ×{self._plain.number(weights[index])}" if weights else name

    def _ray(self, ray: Ray) -> list[Any]:
        length = "" if ray.length is None else joined(self._plain.value(ray.length)[-1:]).replace("≈ ", "≈")
        return [ray.point, ray.cluster, ray.other, length, ray.is_marked]

    def _labelling(self, labels: tuple[int | None, ...]) -> dict[str, Any]:
        def words(cluster: int) -> str:
            members = self._problem.members(labels, cluster)
            listed = self._names.points(members) if self.is_labelled else f"{len(members):,} of the points drawn"
            return f"Cluster {cluster + 1} has {listed}."

        filled = sorted({label for label in labels if label is not None})
        return {"clusters": labels, "words": " ".join(map(words, filled))}

    def _stand(self, centroids: Centroids) -> dict[str, Any]:
        places = [" ".join(self._plain.value(centroid)[-1]) for centroid in centroids if len(centroid) <= 3]
        words = " ".join(f"{self._names.centroid(cluster)} {place}." for cluster, place in enumerate(places))
        return {"places": [self._shares(centroid) for centroid in centroids], "words": words}

    def _map(self, centroids: Centroids) -> dict[str, Any]:
        across = self.across[0]
        up = self.up[0] if self.up else Axis(ZERO, ONE, ONE, self.baseline, _TOP)
        found = regions(centroids, self._problem.rules.distance, (across.low, across.high), (up.low, up.high))

        def path(corners: Sequence[Corner]) -> str:
            return "M" + " ".join(f"{across.at(x):g} {up.at(y):g}" for x, y in corners)

        areas = [[cluster, "z".join(map(path, polygons)) + "z"] for cluster, polygons in found.areas.items()]
        return {"areas": areas, "borders": "".join(map(path, found.borders))}


def chart(readings: Sequence[Reading], x_title: str, right: int, height: int) -> plots.Curve:
    """WCSS against K, or against the iteration."""
    top = max(reading.wcss for reading in readings) or ONE
    step = round_step(top, 5)
    y = Axis(ZERO, widened(ZERO, top, step)[1], step, _TOP + height, _TOP)
    stride = max(ONE, round_step(readings[-1].at - readings[0].at + 1, right // 12))
    first, last = (ceil(readings[0].at / stride) - 1) * stride, ceil(readings[-1].at / stride) * stride
    x = Axis(first, last, stride, _margin([y]), right)
    spots = tuple((x.at(reading.at), y.at(reading.wcss)) for reading in readings)
    return plots.Curve(plots.Frame(x, y, x_title, "WCSS"), spots, None)
