"""The sympy arithmetic: it evaluates the very working that the pages print."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.maths.engine import formulas
from tutor.maths.engine.formulas import Weights
from tutor.maths.engine.loop import Centroids, Iteration, Labels
from tutor.maths.engine.rules import DISTANCES, UPDATES, Rules
from tutor.maths.exact.real import Point
from tutor.maths.exact.sympy_arithmetic import evaluated, sympy_in_force


class SympyIteration(Iteration):
    def __init__(self, points: Sequence[Point], weights: Weights, labels: Labels, centroids: Centroids) -> None:
        self._labels, self._centroids = labels, centroids
        terms = [formulas.squared_distance(point, centroids[label]) for point, label in zip(points, labels)]
        self._wcss: Fraction = evaluated(formulas.weighted_total(terms, weights))

    @property
    def labels(self) -> Labels:
        return self._labels

    @property
    def centroids(self) -> Centroids:
        return self._centroids

    @property
    def wcss(self) -> Fraction:
        return self._wcss


class SympyArithmetic:
    def __init__(self, points: Sequence[Point], weights: Weights, labels: bytearray, rules: Rules) -> None:
        self.labels = labels
        self._points = points
        self._weights = weights
        self._distance = DISTANCES[rules.distance]
        self._update = UPDATES[rules.update]

    def hold(self, point: Point) -> Point:
        return point

    def point(self, centroid: Point) -> Point:
        return centroid

    def _gap(self, index: int, centroid: Point) -> Fraction:
        gap: Fraction = evaluated(self._distance.gap(self._points[index], centroid))
        return gap

    def nearest(self, index: int, centroids: Sequence[Point]) -> list[int]:
        gaps = [self._gap(index, centroid) for centroid in centroids]
        least = min(gaps)
        return [cluster for cluster, gap in enumerate(gaps) if gap == least]

    def assign_clear(self, centroids: Sequence[Point]) -> Iterator[tuple[int, list[int]]]:
        for index in range(len(self._points)):
            nearest = self.nearest(index, centroids)
            if len(nearest) == 1:
                self.move(index, nearest[0])
            else:
                yield index, nearest

    def restless(self, centroids: Sequence[Point]) -> range:
        return range(len(self._points))

    def gaps(self, centroids: Sequence[Point]) -> list[Fraction]:
        return [self._gap(index, centroids[label]) for index, label in enumerate(self.labels)]

    def move(self, index: int, cluster: int) -> None:
        self.labels[index] = cluster

    def relabel(self, labels: Sequence[int]) -> None:
        self.labels[:] = labels

    def centre(self, cluster: int) -> Point | None:
        members = [index for index, label in enumerate(self.labels) if label == cluster]
        if not members:
            return None
        weights = self._weights and [self._weights[index] for index in members]
        with sympy_in_force():
            working = self._update([self._points[index] for index in members], weights, self._distance.measure)
            centre: Point = working.evaluate()
        return centre

    def record(self, centroids: Centroids) -> Iteration:
        return SympyIteration(self._points, self._weights, tuple(self.labels), centroids)
