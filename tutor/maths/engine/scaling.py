"""Scaling features, exactly. A z-score has a root in it, but the square of what it is divided by is rational."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal

from tutor.maths.exact.integers import as_integers
from tutor.maths.exact.real import ZERO, Point, Real, sqrt

ScaleName = Literal["min-max", "z-score", "z-score-sample"]


def squared_divisor(values: Sequence[Fraction], scale: ScaleName) -> Fraction:
    """The square of one feature's range or standard deviation: 0 if it is constant."""
    (whole,), common = as_integers([values])
    if scale == "min-max":
        return Fraction(max(whole) - min(whole), common) ** 2
    count = len(whole)
    squares = Fraction(count * sum(x * x for x in whole) - sum(whole) ** 2, count * common**2)
    return squares and squares / (count - 1 if scale == "z-score-sample" else count)


@dataclass(frozen=True)
class Scaling:
    origins: Point
    squared_divisors: Point

    @classmethod
    def of(cls, points: Sequence[Point], scale: ScaleName) -> "Scaling":
        columns = list(zip(*points))
        origins = (min(column) if scale == "min-max" else sum(column, ZERO) / len(column) for column in columns)
        return cls(tuple(origins), tuple(squared_divisor(column, scale) for column in columns))

    @cached_property
    def _divisors(self) -> list[Real]:
        return list(map(sqrt, self.squared_divisors))

    def scaled(self, point: Point) -> Any:
        return tuple((x - origin) / divisor for x, origin, divisor in zip(point, self.origins, self._divisors))

    def original(self, scaled: Sequence[Real]) -> Any:
        return tuple(origin + x * divisor for x, origin, divisor in zip(scaled, self.origins, self._divisors))

    @cached_property
    def _spreads(self) -> list[list[Fraction]]:
        """For each feature, fractions whose squares add up to 1 over its squared divisor. Four are always enough."""
        from sympy.solvers.diophantine.diophantine import sum_of_four_squares

        return [
            [
                Fraction(int(root), square.numerator)
                for root in sum_of_four_squares(square.numerator * square.denominator)
                if root
            ]
            for square in self.squared_divisors
        ]

    def rational(self, point: Point) -> Point:
        """A stand-in for the scaled point, with more features and no roots. All Euclidean distances are the same."""
        return tuple(
            (x - origin) * share for x, origin, shares in zip(point, self.origins, self._spreads) for share in shares
        )

    def from_rational(self, stand_in: Point) -> Any:
        starts = accumulate(map(len, self._spreads), initial=0)
        return tuple(
            stand_in[at] / shares[0] / divisor for at, shares, divisor in zip(starts, self._spreads, self._divisors)
        )
