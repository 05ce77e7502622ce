"""Lloyd's loop. It owns ties, empty clusters and stopping; an `Arithmetic` does the sums."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from tutor.maths.engine.rules import CARRY, EMPTY, TIES, ModeName, Rules, refound
from tutor.maths.exact.real import Point, Real

Labels = tuple[int, ...]
Centroids = tuple[Point, ...]
Placed = Sequence[int | None]
"""Each point's cluster, or None while it has none."""

UNPLACED = 255
"""The label of a point that has no cluster, where labels are kept one to a byte."""

Held = TypeVar("Held", bound=Hashable)
"""A centroid in an arithmetic's own form. Two are equal exactly when their points are."""


class Iteration(ABC):
    """How one iteration ended. An arithmetic may put off working out each part until it is asked for."""

    @property
    @abstractmethod
    def labels(self) -> Labels: ...

    @property
    @abstractmethod
    def centroids(self) -> Centroids: ...

    @property
    @abstractmethod
    def wcss(self) -> Fraction: ...

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Iteration):
            return NotImplemented
        return self.centroids == other.centroids and self.labels == other.labels and self.wcss == other.wcss

    def __hash__(self) -> int:
        return hash(self.centroids)

    def __repr__(self) -> str:
        return f"Iteration(labels={self.labels}, centroids={self.centroids}, wcss={self.wcss!r})"


@dataclass(frozen=True)
class Run:
    start: Centroids
    iterations: tuple[Iteration, ...]
    converged: bool
    cycle: tuple[int, int] | None
    """(i, j), counted from 1, where iteration j first ended exactly as an earlier iteration i did."""

    @property
    def labels(self) -> Labels:
        return self.iterations[-1].labels

    @property
    def centroids(self) -> Centroids:
        return self.iterations[-1].centroids

    @property
    def wcss(self) -> Fraction:
        return self.iterations[-1].wcss


class Arithmetic(Protocol[Held]):
    """The points of one run, and the cluster that each is in now."""

    @property
    def labels(self) -> bytearray: ...

    def hold(self, point: Point) -> Held: ...

    def point(self, centroid: Held) -> Point: ...

    def nearest(self, index: int, centroids: Sequence[Held]) -> list[int]:
        """The clusters at the least distance from a point, in order."""

    def assign_clear(self, centroids: Sequence[Held]) -> Iterable[tuple[int, list[int]]]:
        """Move each point that has one nearest centroid to it. Return the others, each with its `nearest`."""

    def restless(self, centroids: Sequence[Held]) -> Iterable[int]:
        """The points in order, less any that are sure to stay. The caller changes `centroids` as it goes."""

    def gaps(self, centroids: Sequence[Held]) -> Sequence[Real | int]:
        """Numbers in the same order of size as the points' distances from their own centroids."""

    def move(self, index: int, cluster: int) -> None: ...

    def relabel(self, labels: Sequence[int]) -> None: ...

    def centre(self, cluster: int) -> Held | None:
        """Where the update rule puts a cluster's centroid, or None if the cluster is empty."""

    def record(self, centroids: tuple[Held, ...]) -> Iteration: ...


def _join(arithmetic: Arithmetic[Held], rules: Rules, index: int, nearest: list[int]) -> int:
    present = arithmetic.labels[index]
    cluster = TIES[rules.ties](nearest, None if present == UNPLACED else present)
    if cluster != present:
        arithmetic.move(index, cluster)
    return cluster


def _centre(arithmetic: Arithmetic[Held], rules: Rules, cluster: int) -> Held | None:
    centre = arithmetic.centre(cluster)
    if centre is None or rules.carry == "exact":
        return centre
    return arithmetic.hold(CARRY[rules.carry](arithmetic.point(centre), rules.places))


def _batch(arithmetic: Arithmetic[Held], rules: Rules, centroids: tuple[Held, ...]) -> tuple[Held, ...]:
    for index, tied in arithmetic.assign_clear(centroids):
        _join(arithmetic, rules, index, tied)
    return centroids


def _sequential(arithmetic: Arithmetic[Held], rules: Rules, centroids: tuple[Held, ...]) -> tuple[Held, ...]:
    """Visit the points in order, updating centroids at once. While some have no cluster, only those are visited."""
    labels, moving = arithmetic.labels, list(centroids)
    unplaced = [index for index, label in enumerate(labels) if label == UNPLACED] if UNPLACED in labels else None
    for index in unplaced or arithmetic.restless(moving):
        left = labels[index]
        joined = _join(arithmetic, rules, index, arithmetic.nearest(index, moving))
        if joined != left:
            for cluster in [joined] if left == UNPLACED else [joined, left]:
                moving[cluster] = _centre(arithmetic, rules, cluster) or moving[cluster]
    return tuple(moving)


MODES: dict[ModeName, Callable[[Arithmetic[Any], Rules, tuple[Any, ...]], tuple[Any, ...]]] = {
    "batch": _batch,
    "sequential": _sequential,
}


def _iterate(arithmetic: Arithmetic[Held], rules: Rules, centroids: tuple[Held, ...]) -> tuple[Held, ...]:
    """Assign, refound any empty cluster if that is the rule, and update."""
    empty, k = EMPTY[rules.empty], len(centroids)
    centroids = MODES[rules.mode](arithmetic, rules, centroids)
    if empty.refounds and not all(cluster in arithmetic.labels for cluster in range(k)):
        arithmetic.relabel(refound(arithmetic.labels, arithmetic.gaps(centroids), k))
    updated = [
        _centre(arithmetic, rules, cluster) or arithmetic.hold(empty.centroid(arithmetic.point(old)))
        for cluster, old in enumerate(centroids)
    ]
    return tuple(updated)


def lloyd(arithmetic: Arithmetic[Held], start: Centroids, rules: Rules) -> Run:
    """Assign and update until no point changes cluster, the iterations run out, or the run repeats itself."""
    centroids = tuple(map(arithmetic.hold, start))
    iterations: list[Iteration] = []
    ended_at: dict[tuple[Held, ...], list[int]] = {}
    converged, cycle = False, None
    while not converged and len(iterations) != rules.iterations and not (cycle and rules.iterations is None):
        before = bytes(arithmetic.labels)
        centroids = _iterate(arithmetic, rules, centroids)
        iterations.append(latest := arithmetic.record(centroids))
        converged = arithmetic.labels == before
        if not converged and not cycle:
            earlier = ended_at.setdefault(centroids, [])
            for i in earlier:
                if iterations[i - 1].labels == latest.labels:
                    cycle = i, len(iterations)
            earlier.append(len(iterations))
    return Run(start, tuple(iterations), converged, cycle)
