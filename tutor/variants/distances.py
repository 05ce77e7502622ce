"""Changing a matrix of distances, by the same methods as `PointChanges` has."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from operator import add
from random import Random

from tutor.errors import InputError
from tutor.maths.exact.integers import Rows, as_integers
from tutor.variants.points import CoordinateRange, Problems

_TRIES = 8
_SLIGHT = 5
"""A broken triangle is slight, and is mended, if it is out by at most the greatest distance divided by this."""


def _is_metric(rows: Sequence[Sequence[int]], points: Sequence[int]) -> bool:
    """Whether the triangle inequality holds in every triangle with a corner among `points`."""
    return all(
        rows[one][other] <= min(map(add, rows[one], theirs))
        and all(between <= rows[one][other] + distance for between, distance in zip(theirs, rows[one]))
        for one in points
        for other, theirs in enumerate(rows)
    )


class MatrixChanges:
    """Random changes to a matrix, if there is one. A 0 stays 0, and the triangle inequality is kept if it held."""

    ways: tuple[str, ...] = ("one", "a few", "all alike")
    """Which of a point's distances change."""

    def __init__(self, problems: Problems, reach: Fraction, extra_steps: int) -> None:
        self.rows, self.scale = as_integers(problems[0].distances)
        self._source, self.size = problems[0].source, len(problems[0].labels) or 6
        self._demanded = next(filter(None, (problem.vary.range for problem in problems)), None)
        self._entries = [x for row in self.rows for x in row if x]
        own = CoordinateRange.of(self._entries or [1], self.scale, self._demanded)
        own = own._replace(low=max(own.low, own.step))
        extra = 0 if self._demanded else max(extra_steps, 4 - own.steps)
        self._range, self._reach = own._replace(high=own.high + extra * own.step), reach
        self.widening = 100 * self._range.high**2 // own.high**2 if own.high else 100
        self._pairs = [(i, j) for i, j in combinations(range(len(self.rows)), 2) if self.rows[i][j]]
        self.ways = self.ways if self._pairs else ()
        self._was_metric = _is_metric(self.rows, range(len(self.rows)))

    def written(self, problems: Problems, rows: Rows) -> Problems:
        exact = {x: Fraction(x, self.scale) for x in set().union(*rows)}
        matrix = tuple(tuple(map(exact.__getitem__, row)) for row in rows)
        return tuple(replace(problem, distances=matrix) for problem in problems)

    def changed(self, rows: Rows, way: str, random: Random) -> Rows:
        for _ in range(_TRIES):
            point = random.choice(random.choice(self._pairs))
            pairs = [pair for pair in self._pairs if point in pair]
            reach = max(1, self._range.steps // random.choice((4, 8, 16)))
            shared = random.randint(-reach, reach) * (way == "all alike")
            changed = list(map(list, rows))
            for i, j in pairs if shared else random.sample(pairs, min(len(pairs), 1 if way == "one" else 3)):
                low, high, step = self._range.around(self.rows[i][j], self._reach)
                distance = rows[i][j] + step * (shared or random.randint(-reach, reach))
                changed[i][j] = changed[j][i] = min(high, max(low, distance))
            if tuple(changed[point]) != rows[point] and (not self._was_metric or _is_metric(changed, [point])):
                return tuple(map(tuple, changed))
        return rows

    def stretched(self, rows: Rows, random: Random) -> Rows:
        """The rows with a step added to every distance, if that fits. It keeps their order, and every triangle."""
        step = self._range.step
        fits = max(map(max, rows), default=0) + step <= self._range.high
        return tuple(tuple(x and x + step for x in row) for row in rows) if fits else rows

    def shifted(self, rows: Rows, random: Random, *, may_turn: bool) -> Rows:
        return rows

    def fitted(self) -> Rows:
        """The rows, scaled into any demanded range. Rounding up, and raising the least, both keep every triangle."""
        low, high, step = self._range
        rows = self._mended()
        if not self._demanded or not self._entries:
            return rows
        if high <= low:
            raise InputError("vary.range: it has no room for different distances. Widen it.", self._source)
        most = max(map(max, rows)) * step
        return tuple(tuple(x and max(low, -(-x * high // most) * step) for x in row) for row in rows)

    def _mended(self) -> Rows:
        """The rows, with enough added to every distance to mend a triangle inequality that is only just broken."""
        rows, step = self.rows, self._range.step
        excess = max((rows[i][j] - min(map(add, rows[i], rows[j])) for i, j in self._pairs), default=0)
        if not 0 < excess * _SLIGHT <= max(self._entries, default=0):
            return rows
        return tuple(tuple(x and x - (-excess // step) * step for x in row) for row in rows)
