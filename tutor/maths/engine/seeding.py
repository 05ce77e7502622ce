"""Choosing the starting points. The derivation works the same two choosing rules step by step."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import floor
from operator import mul
from random import Random
from typing import Literal

from tutor.maths.engine.fast.metrics import METRICS
from tutor.maths.engine.fast.table import whole_numbers
from tutor.maths.engine.formulas import Weights
from tutor.maths.engine.rules import DistanceName
from tutor.maths.exact.real import Point, Real

SeedRule = Literal["first", "farthest-first", "k-means++", "random"]


def farthest(distances: Sequence[Real | int]) -> int:
    return max(range(len(distances)), key=distances.__getitem__)


def drawn(shares: Sequence[Real | int], draw: Real | int) -> int:
    """The first point at which the running total of the shares passes the draw."""
    passed = (index for index, reached in enumerate(accumulate(shares)) if reached > draw)
    return next(passed, len(shares) - 1)


def draw_for(pick: int, seed: int, n_points: int) -> Fraction:
    """The random number of a k-means++ pick, short enough to print on a sheet."""
    steps = 10 ** (len(str(n_points)) + 1)
    return Fraction(Random(f"{seed}/{pick}").randrange(1, steps), steps)


def choose_points(
    points: Sequence[Point],
    weights: Weights,
    k: int,
    picks: Sequence[int],
    rule: SeedRule | None,
    distance: DistanceName,
    seed: int,
) -> tuple[int, ...]:
    """`picks`, completed to k different points."""
    if rule in ("farthest-first", "k-means++"):
        first = 0 if rule == "farthest-first" else Random(seed).randrange(len(points))
        return _spread(points, weights, k, list(picks or [first]), rule, distance, seed)
    order = Random(seed).sample(range(len(points)), len(points)) if rule == "random" else range(len(points))
    chosen, taken = list(picks), {points[index] for index in picks}
    for index in order:
        if len(chosen) == k:
            break
        if points[index] not in taken:
            chosen.append(index)
            taken.add(points[index])
    return tuple(chosen)


def _spread(
    points: Sequence[Point], weights: Weights, k: int, chosen: list[int], rule: str, distance: DistanceName, seed: int
) -> tuple[int, ...]:
    """Scaling the points or the weights changes no choice, so both are made whole."""
    cells, features = whole_numbers([x for point in points for x in point], "point")[0], len(points[0])
    columns = [cells[feature::features] for feature in range(features)]
    whole_weights = None if weights is None else whole_numbers(weights, "weight")[0]
    nearest: list[int] = []
    for pick in range(1, k):
        gaps = [0] * len(points)
        for column in columns:
            gaps = METRICS[distance].add_gaps(gaps, column, column[chosen[pick - 1]])
        nearest = [old if old < new else new for old, new in zip(nearest, gaps)] if nearest else gaps
        if pick < len(chosen):
            continue
        if rule == "farthest-first":
            chosen.append(farthest(nearest))
            continue
        squares = list(map(mul, nearest, nearest)) if METRICS[distance].power == 1 else nearest
        shares = squares if whole_weights is None else list(map(mul, whole_weights, squares))
        chosen.append(drawn(shares, floor(draw_for(pick, seed, len(points)) * sum(shares))))
    return tuple(chosen)
