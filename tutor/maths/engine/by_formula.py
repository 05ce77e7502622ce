"""The arithmetic that suits any distance: it evaluates the very working that the pages print."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor import limits
from tutor.maths.engine import formulas
from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.fast.medoid import too_much_medoid_work
from tutor.maths.engine.formulas import Weights
from tutor.maths.engine.loop import Centroids, Iteration, Labels
from tutor.maths.engine.rules import UPDATES, Rules
from tutor.maths.exact.real import Point, Real

_STEPS_PER_COORDINATE = 25
"""About how many steps of a packed search for medoids take as long as one coordinate of a formula."""


class _Iteration(Iteration):
    def __init__(self, labels: Labels, centroids: Centroids, wcss: Fraction) -> None:
        self._labels, self._centroids, self._wcss = labels, centroids, wcss

    @property
    def labels(self) -> Labels:
        return self._labels

    @property
    def centroids(self) -> Centroids:
        return self._centroids

    @property
    def wcss(self) -> Fraction:
        return self._wcss


class FormulaArithmetic:
    """An `Arithmetic` that evaluates each formula: in the fast exact numbers, or in sympy under `sympy_in_force`."""

    def __init__(self, points: Sequence[Point], weights: Weights, labels: bytearray, rules: Rules) -> None:
        self.labels = labels
        self._points = points
        self._weights = weights
        self._distance = distance_named(rules.distance)
        self._update = rules.update
        self._medoid_work = 0

    def hold(self, point: Point) -> Point:
        return point

    def point(self, centroid: Point) -> Point:
        return centroid

    def _gap(self, index: int, centroid: Point) -> Real:
        gap: Real = self._distance.gap(self._points[index], centroid).evaluate()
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

    def gaps(self, centroids: Sequence[Point]) -> list[Real]:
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
        if self._update == "medoid" and not self._distance.packed:
            self._medoid_work += len(members) ** 2 * len(self._points[0]) * _STEPS_PER_COORDINATE
            if self._medoid_work > limits.MEDOID_WORK:
                raise too_much_medoid_work()
        working = UPDATES[self._update]([self._points[index] for index in members], weights, self._distance.measure)
        centre: Point = working.evaluate()
        return centre

    def record(self, centroids: Centroids) -> Iteration:
        terms = [formulas.squared_distance(point, centroids[label]) for point, label in zip(self._points, self.labels)]
        return _Iteration(tuple(self.labels), centroids, formulas.weighted_total(terms, self._weights).evaluate())
