"""Changing a problem's points. Whether a change is kept is decided elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from math import ceil, floor, gcd, prod
from operator import add, neg
from random import Random
from typing import NamedTuple

from tutor.errors import InputError
from tutor.maths.exact.integers import Row, Rows, as_integers, gap
from tutor.maths.exact.real import Point
from tutor.problem.model import Problem

Problems = tuple[Problem, ...]
"""One problem, or the questions of a paper that share their numbers."""

_TRIES = 8
_WIDEST_LINE, _WIDEST_PLANE = 30, 16
"""The steps past which a range is not widened, with one feature and with more."""


class CoordinateRange(NamedTuple):
    low: int
    high: int
    step: int

    @classmethod
    def of(cls, numbers: Sequence[int], scale: int, demanded: tuple[Fraction, Fraction] | None) -> "CoordinateRange":
        """The range of the numbers, or the demanded one, in steps of their decimals or round tens or hundreds."""
        step, shared = gcd(scale, *numbers), gcd(*numbers)
        while step >= scale and shared % (10 * step) == 0 and max(numbers) - min(numbers) >= 50 * step:
            step *= 10
        if not demanded:
            return cls(min(numbers), max(numbers), step)
        low, high = (end * scale for end in demanded)
        step = gcd(step, scale) if high - low < 5 * step else step
        return cls(ceil(low / step) * step, floor(high / step) * step, step)

    @property
    def steps(self) -> int:
        return (self.high - self.low) // self.step

    def widened(self, steps: int) -> "CoordinateRange":
        """The range made at least `steps` long, with no sign that the data lacks. A constant feature stays so."""
        extra = max(0, steps - self.steps) * self.step if self.steps else 0
        below = 0 if self.low >= 0 else extra if self.high <= 0 else extra // self.step // 2 * self.step
        return CoordinateRange(self.low - below, self.high + extra - below, self.step)

    def around(self, x: int, share: Fraction) -> "CoordinateRange":
        """The part within a share of its length from `x`, which stays in it even if it lay outside."""
        reach = max(2, ceil(self.steps * share)) * self.step
        return CoordinateRange(max(min(x, self.low), x - reach), min(max(x, self.high), x + reach), self.step)

    def fitted(self, x: int, among: Sequence[int]) -> int:
        """Where `x` falls once all of `among` are stretched or shrunk to fill the range."""
        low, high = min(among), max(among)
        return self.low + self.step * round(
            self.steps * (Fraction(x - low, high - low) if high > low else Fraction(1, 2))
        )


def places(problems: Problems) -> list[Point]:
    """The points, then each question's given centroids and points to classify."""
    others = (place for one in problems for place in (*one.start.centroids, *dict(one.classify).values()))
    return [*problems[0].points, *others]


class PointChanges:
    """The places of `problems` as `rows` of integers, and how far each may go. Those that coincide move together."""

    ways: tuple[str, ...] = ("alone", "against a neighbour", "with its neighbours", "with any other")
    """How a place may move. Against a neighbour keeps their mean, and a tie needs two to move at once."""

    def __init__(self, problems: Problems, reach: Fraction, extra_steps: int, *, frees_centroids: bool) -> None:
        """With `frees_centroids`, a given centroid that lies on a point may leave it."""
        self.rows, self.scale = as_integers(places(problems))
        self._count, self._source = len(problems[0].points), problems[0].source
        self._demanded = next(filter(None, (problem.vary.range for problem in problems)), None)
        own = [CoordinateRange.of(column, self.scale, self._demanded) for column in zip(*self.rows[: self._count])]
        widest = 0 if self._demanded else _WIDEST_LINE if len(own) == 1 else _WIDEST_PLANE
        self._ranges = [one.widened(min(widest, one.steps + extra_steps)) for one in own]
        self.widening = max(
            100 * (wide.steps or 1) ** 2 // (one.steps or 1) ** 2 for wide, one in zip(self._ranges, own)
        )
        self._limits = [[one.around(x, reach) for x, one in zip(row, self._ranges)] for row in self.rows]
        together: dict[tuple[Row, bool], list[int]] = {}
        for index, row in enumerate(self.rows):
            together.setdefault((row, frees_centroids and index >= self._count), []).append(index)
        self._together = {indices[0]: indices for indices in together.values()}
        self._movers = list(self._together)
        self._exact: dict[Row, Point] = {}
        self.size = len(self._movers)

    def written(self, problems: Problems, rows: Rows) -> Problems:
        for row in set(rows).difference(self._exact):
            self._exact[row] = tuple(Fraction(x, self.scale) for x in row)
        exact = map(self._exact.__getitem__, rows)
        points = tuple(islice(exact, self._count))
        return tuple(
            replace(
                problem,
                points=points,
                start=replace(problem.start, centroids=tuple(islice(exact, len(problem.start.centroids)))),
                classify=tuple((label, next(exact)) for label, _ in problem.classify),
            )
            for problem in problems
        )

    def changed(self, rows: Rows, way: str, random: Random) -> Rows:
        for _ in range(_TRIES):
            mover = random.choice(self._movers)
            offset = self._offset(rows[mover], self._limits[mover], random)
            offsets = {mover: offset}
            near = [mover] if way == "alone" else sorted(self._movers, key=lambda other: gap(rows[other], rows[mover]))
            if way == "with its neighbours":
                offsets = dict.fromkeys(near[: random.randint(2, max(2, 2 * self.size // 3))], offset)
            elif way == "against a neighbour":
                offsets[random.choice(near[1 : 2 + random.randrange(2 + self.size // 6)] or near)] = tuple(
                    map(neg, offset)
                )
            elif way == "with any other":
                factor = random.choice((-1, 1, 2))
                offsets[random.choice(near)] = tuple(factor * x for x in offset)
            moves = {index: tuple(map(add, rows[index], offset)) for index, offset in offsets.items()}
            if (moved := self._moved(rows, moves)) != rows:
                return moved
        return rows

    def stretched(self, rows: Rows, random: Random) -> Rows:
        """The shape made larger or smaller as nearly as the grid allows, if that fits."""
        growth, columns = Fraction(random.randint(-3, 6), 6), []
        for column, one in zip(zip(*rows), self._ranges):
            pivot = min(column) if min(column) - one.low <= one.high - max(column) else max(column)
            columns.append([x + one.step * round((x - pivot) * growth / one.step) for x in column])
        return self._moved(rows, dict(enumerate(zip(*columns))))

    def shifted(self, rows: Rows, random: Random, *, may_turn: bool) -> Rows:
        """The same shape elsewhere in the range. It turns in every feature or none, so trends keep their sign."""
        is_turned, columns = may_turn and random.randrange(2), []
        for column, one in zip(zip(*rows), self._ranges):
            low, high = min(column), max(column)
            down, up = max(0, low - one.low) // one.step, max(0, one.high - high) // one.step
            shift = random.randint(-down, up) * one.step
            is_on_grid = (low + high) % one.step == 0
            if is_turned and not (is_on_grid and one.low <= low and high <= one.high):
                return self.shifted(rows, random, may_turn=False)
            columns.append([(low + high - x if is_turned else x) + shift for x in column])
        return tuple(zip(*columns))

    def rescaled(self, rows: Rows, random: Random) -> Rows:
        """The rows with each feature stretched and moved, which scaling undoes, so that variants scale differently."""
        columns = []
        for column, one in zip(zip(*rows), self._ranges):
            low, unit = min(column[: self._count]), gcd(*(x - column[0] for x in column)) or one.step
            span = (max(column[: self._count]) - low) // unit
            strides = [stride for stride in range(one.step, 2 * unit + 1, one.step) if 2 * stride >= unit] or [unit]
            moves = [(random.choice(strides), random.randint(0, max(4, one.steps)) * one.step) for _ in range(_TRIES)]
            if self._demanded:
                moves = [(stride, shift) for stride, shift in moves if shift + span * stride <= one.high - one.low]
            stride, start = (moves[0][0], one.low + moves[0][1]) if moves else (unit, low)
            moved = [start + (x - low) // unit * stride for x in column]
            columns.append(column if min(moved) < 0 <= min(column) or max(moved) > 0 >= max(column) else moved)
        return tuple(zip(*columns))

    def fitted(self) -> Rows:
        """The rows, stretched or shrunk into a demanded range unless they fill half of it already."""
        columns = list(zip(zip(*self.rows), self._ranges))
        if not self._demanded or all(
            one.low <= min(xs) and max(xs) <= one.high and 2 * (max(xs) - min(xs)) >= one.high - one.low
            for xs, one in columns
        ):
            return self.rows
        if prod(max(0, one.steps + 1) for one in self._ranges) < self.size:
            raise InputError(f"vary.range: it has no room for {self.size} different points. Widen it.", self._source)
        return self._kept_apart(zip(*([one.fitted(x, xs) for x in xs] for xs, one in columns)))

    def tightened(self, rows: Rows, labels: Sequence[int]) -> Rows:
        """The rows with each point drawn a third of the way to the mean of its cluster."""

        def drawn_in(row: Row, label: int) -> Row:
            fellows = [other for other, theirs in zip(rows, labels) if theirs == label]
            means = (Fraction(sum(column), len(fellows)) for column in zip(*fellows))
            return tuple(x + one.step * round((m - x) / 3 / one.step) for x, m, one in zip(row, means, self._ranges))

        return self._kept_apart([*map(drawn_in, rows, labels), *rows[self._count :]])

    def _offset(self, row: Row, limits: Sequence[CoordinateRange], random: Random) -> Row:
        fineness, offset = random.choice((3, 5, 8, 16, 0)), []
        for x, whole, (low, high, step) in zip(row, self._ranges, limits):
            reach = max(1 + (fineness == 3), whole.steps // fineness) if fineness else 1
            offset.append(random.randint(-min(reach, (x - low) // step), min(reach, (high - x) // step)) * step)
        return tuple(offset)

    def _moved(self, rows: Rows, moves: dict[int, Row]) -> Rows:
        """The rows after these moves; or unmoved, where a place would leave its limits or fall on another."""
        moved = list(rows)
        for mover, row in moves.items():
            if not all(low <= x <= high for x, (low, high, _) in zip(row, self._limits[mover])):
                return rows
            for index in self._together.get(mover, ()):
                moved[index] = row
        taken = [moved[mover] for mover in self._movers]
        return tuple(moved) if all(taken.count(row) == 1 for row in moves.values()) else rows

    def _kept_apart(self, wanted: Iterable[Row]) -> Rows:
        """The rows, with any place that falls on an earlier one moved to a free place nearby."""
        rows = list(wanted)
        taken: set[Row] = set()
        for mover, indices in self._together.items():
            reach, free = 0, None
            while free is None:
                around = [
                    range(max(low, x - reach * step), min(high, x + reach * step) + 1, step)
                    for x, (low, high, step) in zip(rows[mover], self._ranges)
                ]
                free, reach = next((near for near in product(*around) if near not in taken), None), reach + 1
            taken.add(free)
            for index in indices:
                rows[index] = free
        return tuple(rows)
