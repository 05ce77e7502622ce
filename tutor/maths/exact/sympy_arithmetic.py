"""Evaluating and comparing in sympy, with none of the fast arithmetic. Importing this module imports sympy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import Any

import sympy

from tutor.maths.exact.real import Irrational, Operand
from tutor.maths.exact.symbolic import to_fraction, to_sympy
from tutor.maths.exact.working import EVALUATOR, Domain, Expr

_ROUGH_BITS, _FINE_BITS = 64, 2048


class SympyNumber(Irrational):
    """A sympy expression that a step's rule can use as it uses any other real number."""

    __slots__ = ("_rough", "expr")

    def __init__(self, expr: Any) -> None:
        self.expr = expr
        self._rough: tuple[Fraction, Fraction] | None = None

    def __repr__(self) -> str:
        return str(self.expr)

    def __add__(self, other: Operand) -> "SympyNumber":
        return SympyNumber(self.expr + _expr(other))

    def __mul__(self, other: Operand) -> "SympyNumber":
        one, two = self.expr, _expr(other)
        # Multiplied out, a sum of roots has one form, so equal ones cancel.
        is_expanded = (one.is_Add or two.is_Add) and not (one.is_Rational or two.is_Rational)
        return SympyNumber(sympy.expand_mul(one * two) if is_expanded else one * two)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Operand) -> "SympyNumber":
        return SympyNumber(self.expr / _expr(other))

    def __rtruediv__(self, other: Operand) -> "SympyNumber":
        return SympyNumber(_expr(other) / self.expr)

    def bounds(self, bits: int) -> tuple[Fraction, Fraction]:
        if bits == _ROUGH_BITS and self._rough:
            return self._rough
        lows, highs = zip(*(_bounds_of_term(term, bits) for term in sympy.Add.make_args(self.expr)))
        found = sum(lows, Fraction()), sum(highs, Fraction())
        self._rough = found if bits == _ROUGH_BITS else self._rough
        return found

    def sign(self) -> int:
        """The sign, or 0 if the value is too small to find: equal quotients of sums of roots may not cancel."""
        if self.expr.is_Rational:
            return int(sympy.sign(self.expr))
        for bits in (_ROUGH_BITS, _FINE_BITS):
            low, high = self.bounds(bits)
            if low > 0 or high < 0:
                return 1 if low > 0 else -1
        return 0

    def _compare(self, other: Operand) -> int:
        theirs = _number(other)
        if self.expr == theirs.expr:
            return 0
        (low, high), (their_low, their_high) = self.bounds(_ROUGH_BITS), theirs.bounds(_ROUGH_BITS)
        if low > their_high or high < their_low:
            return 1 if low > their_high else -1
        return SympyNumber(self.expr - theirs.expr).sign()


@lru_cache(maxsize=16_384)
def _bounds_of_term(term: Any, bits: int) -> tuple[Fraction, Fraction]:
    near = to_fraction(term if term.is_Rational else sympy.Rational(term.evalf(bits // 3 + 3)))
    slack = 0 if term.is_Rational else abs(near) / 2**bits
    return near - slack, near + slack


def _expr(value: Any) -> Any:
    if isinstance(value, SympyNumber):
        return value.expr
    return sympy.Integer(value) if isinstance(value, int) else to_sympy(value)


def _number(value: Any) -> SympyNumber:
    return value if isinstance(value, SympyNumber) else SympyNumber(_expr(value))


def _total(values: Sequence[SympyNumber]) -> SympyNumber:
    return SympyNumber(sympy.Add(*(value.expr for value in values)))


def rounded_in_sympy(value: Any, places: int) -> Fraction:
    """The value rounded by sympy, with halves going away from zero."""
    number, scale, half = _number(value), 10**places, Fraction(1, 2)
    sign = number.sign()
    low, high = (floor(sign * bound * scale + half) for bound in number.bounds(_ROUGH_BITS))
    return Fraction(sign * (low if low == high else floor(number * (sign * scale) + half)), scale)


_SYMPY = Domain(_number, lambda value: SympyNumber(sympy.sqrt(value.expr)), _total, rounded_in_sympy)


def evaluated(expr: Expr) -> Any:
    """A tree's value by sympy: a `Fraction` where that is rational, and otherwise a `SympyNumber`."""
    return _plain(expr.evaluate(_SYMPY))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return to_fraction(value.expr) if isinstance(value, SympyNumber) and value.expr.is_Rational else value


@contextmanager
def sympy_in_force() -> Iterator[None]:
    """A context in which sympy evaluates every tree that has no value yet."""
    token = EVALUATOR.set(evaluated)
    try:
        yield
    finally:
        EVALUATOR.reset(token)
