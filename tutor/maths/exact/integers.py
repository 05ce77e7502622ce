"""Points as whole numbers, which are far quicker to work with than fractions."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

Row = tuple[int, ...]
Rows = tuple[Row, ...]


def as_integers(rows: Sequence[Sequence[Fraction]]) -> tuple[Rows, int]:
    """The rows times their least common denominator, and that denominator."""
    scale = lcm(*(x.denominator for row in rows for x in row))
    return tuple(tuple(x.numerator * (scale // x.denominator) for x in row) for row in rows), scale


def gap(one: Row, other: Row) -> int:
    """The squared Euclidean distance between two rows."""
    return sum([(x - y) * (x - y) for x, y in zip(one, other)])
