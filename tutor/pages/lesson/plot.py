"""Where everything lies on the lesson's plot. The script in the page only moves marks to these places."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar

from tutor import limits
from tutor.documents.figures.axis import Axis
from tutor.documents.figures.frame import frame_for, placeable, plotted
from tutor.documents.figures.labels import Tag, place_labels
from tutor.documents.language import gettext as _
from tutor.documents.language import ngettext
from tutor.documents.printers.svg import elements
from tutor.documents.tree.drawing import (
    Bounds,
    Drawing,
    Marker,
    Markers,
    Rectangle,
    Shape,
    Style,
    cluster_colour,
    cluster_markers,
)
from tutor.documents.tree.maths import linear
from tutor.exercise.task_interface.slide import Lesson, Ray, Scene
from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.loop import Centroids, Placed
from tutor.maths.engine.regions import Corner, regions
from tutor.maths.exact.real import ONE, ZERO, Point, Real
from tutor.pages.lesson.axes import chosen_axes, fixed_axes
from tutor.pages.maths import ProblemMaths
from tutor.problem.model import Problem

MOST_REGIONS = 20
_CENTRE = ((0, 0),)

Key = TypeVar("Key", bound=Hashable)


class _Pool(Generic[Key]):
    """Numbers the distinct clusterings or centroids, so that the page holds each once however many slides show it."""

    def __init__(self, describe: Callable[[Key], Any]) -> None:
        self._describe = describe
        self._positions: dict[Key, int] = {}

    def position(self, key: Key) -> int:
        return self._positions.setdefault(key, len(self._positions))

    def contents(self) -> list[Any]:
        return [self._describe(key) for key in self._positions]


def draws_regions(problem: Problem, k: int) -> bool:
    """Whether regions are shaded for `k` centroids. Never past two features: points would fall on the wrong side."""
    return len(problem.features) <= 2 and 1 < k <= MOST_REGIONS and bool(distance_named(problem.rules.distance).cells)


class LessonPlot:
    def __init__(self, problem: Problem, maths: ProblemMaths, lesson: Lesson) -> None:
        self._problem, self._maths, self._names, self._slides = problem, maths, maths.names, lesson.slides
        self.plotted = plotted(len(problem.points))
        self.is_labelled = len(problem.points) <= limits.WORKED_POINTS
        scenes = [slide.scene for slide in lesson.slides if slide.scene]
        centroids = list(chain(*{id(scene.centroids): scene.centroids for scene in scenes}.values()))
        titles = maths.names.plot_titles
        if lesson.frame or len(titles) <= 2:
            self.axes = fixed_axes(lesson.frame or frame_for(problem.points, titles, centroids))
        else:
            self.axes = chosen_axes(problem.points, titles, centroids)
        left, right, bottom, top = self.axes.box
        self._room = Bounds(left + 1, top - 10, right + 14, bottom - 1)
        shapes = chain(self.axes.fixed, *self.axes.across, *self.axes.up, [Rectangle(self._room)])
        self.extent = Drawing.around((shape for shape in shapes if getattr(shape, "paths", True)), "")
        self.most_centroids = max(len(scene.centroids) for scene in scenes)
        labels = {label for each in {id(s.labels): s.labels for s in scenes}.values() for label in self._sampled(each)}
        count = max(self.most_centroids, *((label or 0) + 1 for label in labels))
        dot = Markers(_CENTRE, Marker(radius=2.3), Style(fill=cluster_colour(None)))
        self.markers = [dot, *(cluster_markers(_CENTRE, cluster) for cluster in range(count))]
        """The marker of a point in no cluster, then that of each cluster."""
        self.badges = {b.words: Markers(_CENTRE, b.marker, b.style) for scene in scenes for b in scene.badges}
        self._labels, self.key = self._point_labels()

    @property
    def is_to_scale(self) -> bool:
        units = [abs(axis.end - axis.start) / float(axis.high - axis.low) for axis in self.axes.scales]
        return max(units) < 1.01 * min(units)

    def _point_labels(self) -> tuple[list[str], list[str]]:
        """The points' labels and their key. As on a still plot, a name with no room becomes a number in the key."""
        problem, (left, right, bottom, top), tags = self._problem, self.axes.box, []
        for index, point in enumerate(problem.points if self.is_labelled else ()):
            across, up, *_rest = *self._shares(point), 0.1
            weight = f" ×{linear(self._maths.notation.number(problem.weights[index]))}" if problem.weights else ""
            at = (left + across * (right - left), bottom + up * (top - bottom))
            tags.append(Tag(at, self._names.point(index) + weight))
        placed = place_labels(tags, self._room)
        return [label.text for label in placed.labels], placed.key

    def script_data(self) -> dict[str, Any]:
        labellings, stands, maps = _Pool(self._labelling), _Pool(self._centroid_data), _Pool(self._region_data)
        shapes = _Pool[tuple[Shape, ...]](elements)

        def scene_data(scene: Scene) -> dict[str, Any]:
            is_mapped = scene.has_regions and draws_regions(self._problem, len(scene.centroids))
            return {
                "labels": labellings.position(self._sampled(scene.labels)),
                "centroids": stands.position(scene.centroids),
                "map": maps.position(scene.centroids) if is_mapped else None,
                "shapes": shapes.position(scene.shapes),
                "spokes": scene.has_spokes and self.is_labelled,
                "trails": scene.has_trails,
                "rays": [self._ray(ray) for ray in scene.rays],
                "ringed": self._drawn(scene.ringed),
                "badges": [[list(self.badges).index(each.words), self._drawn(each.points)] for each in scene.badges],
                "cluster": scene.cluster,
            }

        return {
            "scenes": [slide.scene and scene_data(slide.scene) for slide in self._slides],
            "labellings": labellings.contents(),
            "stands": stands.contents(),
            "maps": maps.contents(),
            "shapes": shapes.contents(),
            "points": [self._shares(self._problem.points[index]) for index in self.plotted],
            "names": self._labels,
            "centroidNames": [self._names.centroid(cluster) for cluster in range(self.most_centroids)],
            "box": self.axes.box,
            "route": distance_named(self._problem.rules.distance).route,
        }

    def _sampled(self, labels: Placed) -> tuple[int | None, ...]:
        return tuple(labels[:: self.plotted.step]) or (None,) * len(self.plotted)

    def _drawn(self, points: Sequence[int]) -> list[int]:
        return [self.plotted.index(point) for point in points if point in self.plotted]

    def _shares(self, point: Point) -> list[float]:
        """How far along each feature's axis the point lies, from 0 to 1."""
        return [
            round(float((x - axis.low) / (axis.high - axis.low)), 4)
            for x, axis in zip(placeable(point), self.axes.scales)
        ]

    def _rounded(self, value: Real | Point) -> tuple[str, str]:
        sign, form = self._maths.notation.value(value, 0)[-1]
        return sign, linear(form)

    def _ray(self, ray: Ray) -> list[Any]:
        length = "" if ray.length is None else "".join(self._rounded(ray.length)).removeprefix("=")
        return [ray.point, ray.cluster, ray.other, length, ray.is_marked]

    def _labelling(self, labels: tuple[int | None, ...]) -> dict[str, Any]:
        def words(cluster: int) -> str:
            members = self._problem.members(labels, cluster)
            if self.is_labelled:
                return _("Cluster {number} has {points}.").format(
                    number=cluster + 1, points=self._names.points(members)
                )
            message = ngettext(
                "Cluster {number} has {n} of the points drawn.",
                "Cluster {number} has {n} of the points drawn.",
                len(members),
            )
            return message.format(number=cluster + 1, n=len(members))

        filled = sorted({label for label in labels if label is not None})
        return {"clusters": labels, "words": " ".join(map(words, filled)) or _("No point has a cluster yet.")}

    def _centroid_data(self, centroids: Centroids) -> dict[str, Any]:
        places = [" ".join(self._rounded(centroid)) for centroid in centroids if len(centroid) <= 3]
        words = " ".join(f"{self._names.centroid(cluster)} {place}." for cluster, place in enumerate(places))
        return {"places": [self._shares(centroid) for centroid in centroids], "words": words}

    def _region_data(self, centroids: Centroids) -> dict[str, Any]:
        across, up, *_rest = *self.axes.scales, Axis(ZERO, ONE, ONE, *self.axes.box[2:])
        cells = distance_named(self._problem.rules.distance).cells
        assert cells
        found = regions(list(map(placeable, centroids)), cells, (across.low, across.high), (up.low, up.high))

        def path(corners: Sequence[Corner]) -> str:
            return "M" + " ".join(f"{float(across.at(x)):g} {float(up.at(y)):g}" for x, y in corners)

        areas = [[cluster, "z".join(map(path, polygons)) + "z"] for cluster, polygons in found.areas.items()]
        return {"areas": areas, "borders": "".join(map(path, found.borders))}
