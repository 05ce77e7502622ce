"""Crossing between our numbers and sympy's. Importing this module imports sympy."""

from fractions import Fraction
from functools import reduce
from operator import mul
from typing import Any

import sympy

from tutor.errors import InputError
from tutor.maths.exact.real import ONE, ZERO, Real, RootRatio, RootSum, sqrt
from tutor.maths.exact.text import simplified_terms


def to_sympy(value: Real) -> Any:
    if isinstance(value, RootRatio):
        return sympy.Add(*(to_sympy(top) / to_sympy(bottom) for top, bottom in value.ratios))
    if isinstance(value, RootSum):
        return sympy.Add(*(to_sympy(times) * sympy.sqrt(radicand) for radicand, times in simplified_terms(value)))
    assert isinstance(value, Fraction)
    return sympy.Rational(value.numerator, value.denominator)


def to_fraction(value: Any) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def from_sympy(value: Any) -> Real:
    """Our number for a sympy expression that is made of rationals, square roots and the four operations."""
    if value.is_Rational:
        return to_fraction(value)
    if value.is_Add:
        return sum(map(from_sympy, value.args), ZERO)
    if value.is_Mul:
        return reduce(mul, map(from_sympy, value.args), ONE)
    if value.is_Pow and value.exp.is_Rational and value.exp.q <= 2 and (value.exp.q == 1 or value.base.is_Rational):
        base = sqrt(to_fraction(value.base)) if value.exp.q == 2 else from_sympy(value.base)
        power: Real = reduce(mul, [base] * abs(value.exp.p), ONE)
        return power if value.exp.p > 0 else 1 / power
    raise InputError(f"{value} is not made of fractions and their square roots.")
