"""Points as whole numbers, which are far quicker to work with than fractions."""

from collections.abc import Sequence
from math import lcm

from tutor.maths.exact.real import Point

Row = tuple[int, ...]
Rows = tuple[Row, ...]


def as_integers(rows: Sequence[Point]) -> tuple[Rows, int]:
    """The rows times their least common denominator, and that denominator."""
    scale = lcm(*(x.denominator for row in rows for x in row))
    return tuple(tuple(x.numerator * (scale // x.denominator) for x in row) for row in rows), scale


def gap(one: Row, other: Row, power: int = 2) -> int:
    return sum([abs(x - y) ** power for x, y in zip(one, other)])
