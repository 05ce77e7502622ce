"""Choosing the starting points. The derivation works the same two choosing rules step by step."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import floor
from operator import mul
from random import Random
from typing import Any, Literal

from tutor.maths.engine.distances import Distance, distance_named
from tutor.maths.engine.formulas import Weights
from tutor.maths.exact.integers import as_integers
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
    distance: str,
    seed: int,
) -> tuple[int, ...]:
    """`picks`, completed to k different points."""
    if rule in ("farthest-first", "k-means++"):
        first = 0 if rule == "farthest-first" else Random(seed).randrange(len(points))
        return _picks_by_distance(points, weights, k, list(picks or [first]), rule, distance_named(distance), seed)
    order = Random(seed).sample(range(len(points)), len(points)) if rule == "random" else range(len(points))
    chosen, taken = list(picks), {points[index] for index in picks}
    for index in order:
        if len(chosen) == k:
            break
        if points[index] not in taken:
            chosen.append(index)
            taken.add(points[index])
    return tuple(chosen)


def _gaps_from(points: Sequence[Point], distance: Distance) -> Callable[[int], list[Any]]:
    """A function from one point's index to every point's gap from it, in a unit that is the same for all."""
    if not distance.packed:
        return lambda origin: [distance.gap(point, points[origin]).evaluate() for point in points]
    add_gaps, (columns, _) = distance.packed.metric.add_gaps, as_integers(list(zip(*points)))
    return lambda origin: reduce(
        lambda gaps, column: add_gaps(gaps, column, column[origin]), columns, [0] * len(points)
    )


def _picks_by_distance(
    points: Sequence[Point], weights: Weights, k: int, chosen: list[int], rule: str, distance: Distance, seed: int
) -> tuple[int, ...]:
    gaps_from = _gaps_from(points, distance)
    whole_weights = None if weights is None else as_integers([weights])[0][0]
    nearest: list[Any] = []
    for pick in range(1, k):
        gaps = gaps_from(chosen[pick - 1])
        nearest = [old if old < new else new for old, new in zip(nearest, gaps)] if nearest else gaps
        if pick < len(chosen):
            continue
        if rule == "farthest-first":
            chosen.append(farthest(nearest))
            continue
        squares = nearest if distance.gap_is_squared else list(map(mul, nearest, nearest))
        shares = squares if whole_weights is None else list(map(mul, whole_weights, squares))
        draw = draw_for(pick, seed, len(points)) * sum(shares)
        # Whole shares pass the draw when they pass its floor, which is quicker to compare with.
        chosen.append(drawn(shares, floor(draw) if distance.packed else draw))
    return tuple(chosen)
