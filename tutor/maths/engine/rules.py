"""The conventions on which textbooks differ, each a small rule that the loop and the derivation both call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tutor.maths.engine import formulas
from tutor.maths.engine.distances import USUAL_DISTANCE, distance_named
from tutor.maths.engine.formulas import Measure, Weights
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import ZERO, Point, Real
from tutor.maths.exact.working import Expr

UpdateName = Literal["mean", "median", "medoid"]
ModeName = Literal["batch", "sequential"]
TiesName = Literal["first", "last", "stay"]
EmptyName = Literal["keep", "farthest", "zero"]
CarryName = Literal["exact", "rounded"]


@dataclass(frozen=True)
class Rules:
    distance: str = USUAL_DISTANCE
    update: UpdateName = "mean"
    mode: ModeName = "batch"
    ties: TiesName = "first"
    empty: EmptyName = "keep"
    iterations: int | None = None
    places: int = 3
    carry: CarryName = "exact"

    @property
    def measure(self) -> Measure:
        return distance_named(self.distance).measure

    @property
    def ranks_as_wcss(self) -> bool:
        """Whether the nearest centroid is also the one that adds least to the WCSS."""
        return distance_named(self.distance).gap is formulas.squared_distance


Update = Callable[[Sequence[Point], Weights, Measure], Expr]

UPDATES: dict[UpdateName, Update] = {"mean": formulas.mean, "median": formulas.median, "medoid": formulas.medoid}

TieRule = Callable[[Sequence[int], int | None], int]
"""A function from the equally near clusters, in order, and a point's present cluster, to the one that it joins."""

TIES: dict[TiesName, TieRule] = {
    "first": lambda tied, present: tied[0],
    "last": lambda tied, present: tied[-1],
    "stay": lambda tied, present: present if present is not None and present in tied else tied[0],
}


def refound(labels: Sequence[int], gaps: Sequence[Real | int], k: int) -> list[int]:
    """Move into each empty cluster the point farthest from its centroid, the earliest on a tie.

    A point alone in its cluster stays, or one empty cluster would only be traded for another.
    """
    moved = list(labels)
    sizes = [moved.count(cluster) for cluster in range(k)]
    farthest_first = iter(sorted(range(len(moved)), key=gaps.__getitem__, reverse=True))
    for cluster in [cluster for cluster in range(k) if not sizes[cluster]]:
        index = next((index for index in farthest_first if sizes[moved[index]] > 1), None)
        if index is not None:
            sizes[moved[index]] -= 1
            moved[index] = cluster
    return moved


class EmptyRule(NamedTuple):
    refounds: bool
    centroid: Callable[[Point], Point]
    """Where the centroid of a cluster that is still empty goes, from where it was."""


EMPTY: dict[EmptyName, EmptyRule] = {
    "keep": EmptyRule(False, lambda old: old),
    "farthest": EmptyRule(True, lambda old: old),
    "zero": EmptyRule(False, lambda old: (ZERO,) * len(old)),
}

CARRY: dict[CarryName, Callable[[Point, int], Point]] = {
    "exact": lambda centroid, places: centroid,
    "rounded": lambda centroid, places: tuple(rounded(x, places) for x in centroid),
}
