"""Scaling features, exactly. A z-score has a root in it, but the square of what it is divided by is rational."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Literal

ScaleName = Literal["min-max", "z-score", "z-score-sample"]


def squared_divisor(values: Sequence[Fraction], scale: ScaleName) -> Fraction:
    """The square of one feature's range or standard deviation: 0 if it is constant."""
    common = lcm(*{value.denominator for value in values})
    whole = [value.numerator * (common // value.denominator) for value in values]
    if scale == "min-max":
        return Fraction(max(whole) - min(whole), common) ** 2
    count = len(whole)
    squares = Fraction(count * sum(x * x for x in whole) - sum(whole) ** 2, count * common**2)
    return squares and squares / (count - 1 if scale == "z-score-sample" else count)
