"""Points as whole numbers, which are far quicker to work with than fractions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

Row = tuple[int, ...]
Rows = tuple[Row, ...]


def common_denominator(rows: Iterable[Iterable[Fraction]], most: int | None = None) -> int:
    """The numbers' least common denominator. Raises OverflowError as soon as it passes `most`."""
    common = 1
    for denominator in {x.denominator for row in rows for x in row}:
        common = lcm(common, denominator)
        if most and common > most:
            raise OverflowError
    return common


def as_integers(rows: Sequence[Sequence[Fraction]], most: int | None = None) -> tuple[Rows, int]:
    """The rows times their `common_denominator`, and that denominator."""
    scale = common_denominator(rows, most)
    return tuple([tuple([x.numerator * (scale // x.denominator) for x in row]) for row in rows]), scale


def gap(one: Row, other: Row) -> int:
    """The squared Euclidean distance between two rows."""
    return sum([(x - y) * (x - y) for x, y in zip(one, other)])
