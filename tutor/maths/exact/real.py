"""Exact real numbers: fractions, sums of square roots, and sums of their quotients.

Arithmetic returns a plain `Fraction` whenever the result is visibly rational. Comparison is always exact: roots of
integers whose product is not a square are linearly independent, so a sum is zero only if every coefficient is.
No radicand is ever factorised, so huge coordinates cost nothing extra.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import floor, isqrt
from operator import add
from typing import TypeAlias

Point: TypeAlias = tuple[Fraction, ...]

ZERO = Fraction(0)
ONE = Fraction(1)


def sqrt(value: Operand) -> Real:
    """The square root of a rational that is not negative."""
    if isinstance(value, Irrational):
        raise ArithmeticError("the root of an irrational number is not a sum of square roots")
    radicand = value.numerator * value.denominator
    root = isqrt(radicand)
    if root * root == radicand:
        return Fraction(root, value.denominator)
    return RootSum(((radicand, Fraction(1, value.denominator)),))


def add_up(values: Sequence[Real]) -> Real:
    """The sum of the values. Like roots are collected once, and not after every term as `sum` would."""
    if len(values) > 2 and RootSum in (types := set(map(type, values))) and RootRatio not in types:
        return _sum_of_roots(term for value in values for term in _terms(value))
    return reduce(add, values)


class Irrational:
    # Not an `ABC`, which would slow down the many tests of whether a number is one.
    __slots__ = ()

    @abstractmethod
    def bounds(self, bits: int) -> tuple[Fraction, Fraction]:
        """An interval holding the value, which narrows to nothing as `bits` grows."""

    @abstractmethod
    def sign(self) -> int: ...

    def __add__(self, other: Operand) -> Real:
        if isinstance(self, RootRatio) or isinstance(other, RootRatio):
            return _sum_of_ratios([*_ratios(self), *_ratios(other)])
        return _sum_of_roots(_terms(other), _terms(self))

    def __mul__(self, other: Operand) -> Real:
        if isinstance(self, RootRatio) or isinstance(other, RootRatio):
            return _sum_of_ratios((a * c, b * d) for a, b in _ratios(self) for c, d in _ratios(other))
        if not isinstance(other, Irrational):
            return RootSum(tuple((r, c * other) for r, c in _terms(self))) if other else ZERO
        return _sum_of_roots((r * s, c * d) for r, c in _terms(self) for s, d in _terms(other))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Real:
        return self * -1

    def __sub__(self, other: Operand) -> Real:
        return self + -other

    def __rsub__(self, other: Operand) -> Real:
        return -self + other

    def __truediv__(self, other: Operand) -> Real:
        return self * _reciprocal(other)

    def __rtruediv__(self, other: Operand) -> Real:
        return _reciprocal(self) * other

    def __abs__(self) -> Real:
        return -self if self.sign() < 0 else self

    def __floor__(self) -> int:
        bits = 64
        while True:
            low, high = (floor(bound) for bound in self.bounds(bits))
            if low == high:
                return low
            if high - low == 1:
                return high if self >= high else low
            bits *= 2

    def _compare(self, other: Operand) -> int:
        difference = self - other
        return difference.sign() if isinstance(difference, Irrational) else (difference > 0) - (difference < 0)

    def __eq__(self, other: object) -> bool:
        return self._compare(other) == 0 if isinstance(other, int | Fraction | Irrational) else NotImplemented

    def __lt__(self, other: Operand) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Operand) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Operand) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Operand) -> bool:
        return self._compare(other) >= 0

    def __hash__(self) -> int:
        return hash(floor(self * 2**32))


Real: TypeAlias = Fraction | Irrational
Operand: TypeAlias = int | Real
Terms: TypeAlias = tuple[tuple[int, Fraction], ...]


class RootSum(Irrational):
    """Σ coefficient·√radicand. No coefficient is zero, no two roots are alike, and radicand 1 is the rational part."""

    __slots__ = ("terms",)

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def __repr__(self) -> str:
        return " + ".join(f"{coefficient}·√{radicand}" for radicand, coefficient in self.terms)

    def _scaled_bounds(self, bits: int) -> tuple[int, int]:
        low = high = 0
        for radicand, coefficient in self.terms:
            size = isqrt(coefficient.numerator**2 * radicand << 2 * bits) // coefficient.denominator
            low += size if coefficient.numerator > 0 else -size - 1
            high += size + 1 if coefficient.numerator > 0 else -size
        return low, high

    def bounds(self, bits: int) -> tuple[Fraction, Fraction]:
        low, high = self._scaled_bounds(bits)
        return Fraction(low, 1 << bits), Fraction(high, 1 << bits)

    def __floor__(self) -> int:
        low, high = (bound >> 64 for bound in self._scaled_bounds(64))
        return low if low == high else super().__floor__()

    def _compare(self, other: Operand) -> int:
        """The sign of self − other. Single roots go by their squares and most sums by bounds, to spare subtracting."""
        if (ours := _signed_square(self)) and (theirs := _signed_square(other)):
            difference = ours[0] * theirs[1] - theirs[0] * ours[1]
            return (difference > 0) - (difference < 0)
        if isinstance(other, RootSum):
            (low, high), (other_low, other_high) = self._scaled_bounds(32), other._scaled_bounds(32)
            if low > other_high or high < other_low:
                return 1 if low > other_high else -1
        return 0 if other is self else super()._compare(other)

    def sign(self) -> int:
        bits = 32
        while True:
            low, high = self._scaled_bounds(bits)
            if low >= 0 or high <= 0:
                return 1 if low >= 0 else -1
            bits *= 4


class RootRatio(Irrational):
    """Σ top/bottom over sums of roots, each bottom positive.

    Silhouettes are such sums. Clearing the roots from a bottom doubles its terms for each root, so they stay.
    """

    __slots__ = ("ratios",)

    def __init__(self, ratios: tuple[tuple[Real, Real], ...]) -> None:
        self.ratios = ratios

    def __repr__(self) -> str:
        return " + ".join(f"({top!r})/({bottom!r})" for top, bottom in self.ratios)

    def bounds(self, bits: int) -> tuple[Fraction, Fraction]:
        low = high = ZERO
        for top, bottom in self.ratios:
            bottoms = _bounds(bottom, bits)
            if bottoms[0] <= 0:
                return self.bounds(bits * 2)
            corners = [above / below for above in _bounds(top, bits) for below in bottoms]
            low, high = low + min(corners), high + max(corners)
        return low, high

    def as_one_ratio(self) -> tuple[Real, Real]:
        top, bottom = self.ratios[0]
        for next_top, next_bottom in self.ratios[1:]:
            top, bottom = top * next_bottom + next_top * bottom, bottom * next_bottom
        return top, bottom

    def sign(self) -> int:
        for bits in (64, 512, 4096):
            low, high = self.bounds(bits)
            if low > 0 or high < 0:
                return 1 if low > 0 else -1
        top, _ = self.as_one_ratio()
        return (top > 0) - (top < 0)


def _signed_square(value: Operand) -> tuple[int, int] | None:
    """The numerator and denominator of value·|value|, for a rational or a single root."""
    if not isinstance(value, Irrational):
        radicand, (top, bottom) = 1, value.as_integer_ratio()
    elif isinstance(value, RootSum) and len(value.terms) == 1:
        radicand, (top, bottom) = value.terms[0][0], value.terms[0][1].as_integer_ratio()
    else:
        return None
    return top * abs(top) * radicand, bottom * bottom


def _bounds(value: Real, bits: int) -> tuple[Fraction, Fraction]:
    return value.bounds(bits) if isinstance(value, Irrational) else (value, value)


def _terms(value: Operand) -> Terms:
    if isinstance(value, RootSum):
        return value.terms
    assert not isinstance(value, Irrational)
    return ((1, Fraction(value)),) if value else ()


def _ratios(value: Operand) -> tuple[tuple[Real, Real], ...]:
    if isinstance(value, RootRatio):
        return value.ratios
    return ((Fraction(value) if isinstance(value, int) else value, ONE),)


def _sum_of_roots(terms: Iterable[tuple[int, Fraction]], unlike: Terms = ()) -> Real:
    collected = {1: ZERO} | dict(unlike)
    for radicand, coefficient in terms:
        if radicand in collected:
            collected[radicand] += coefficient
            continue
        for known in collected:
            root = isqrt(radicand * known)
            if root * root == radicand * known:
                collected[known] += coefficient * Fraction(root, known)
                break
        else:
            collected[radicand] = coefficient
    kept = tuple((radicand, coefficient) for radicand, coefficient in collected.items() if coefficient)
    return RootSum(kept) if any(radicand != 1 for radicand, _ in kept) else collected[1]


def _reciprocal(value: Operand) -> Real:
    if isinstance(value, RootRatio):
        top, bottom = value.as_one_ratio()
        return bottom / top
    if not isinstance(value, RootSum):
        assert not isinstance(value, Irrational)
        return ONE / value
    if len(value.terms) == 1:
        radicand, coefficient = value.terms[0]
        return RootSum(((radicand, 1 / (coefficient * radicand)),))
    return RootRatio(((Fraction(value.sign()), abs(value)),))


def _rational_quotient(top: Real, bottom: Real) -> Fraction | None:
    """top/bottom where the one is a rational multiple of the other."""
    tops, bottoms = _terms(top), _terms(bottom)
    if len(tops) != len(bottoms):
        return None
    radicand, coefficient = tops[0]
    for other, other_coefficient in bottoms:
        root = isqrt(radicand * other)
        if root * root == radicand * other:
            quotient = coefficient * root / (other_coefficient * other)
            return quotient if not _terms(top - bottom * quotient) else None
    return None


def _sum_of_ratios(ratios: Iterable[tuple[Real, Real]]) -> Real:
    whole: Real = ZERO
    collected: list[tuple[Real, Real]] = []
    for top, bottom in ratios:
        if len(_terms(bottom)) == 1:
            whole += top / bottom
            continue
        for index, (known_top, known_bottom) in enumerate(collected):
            if scale := _rational_quotient(known_bottom, bottom):
                collected[index] = (known_top + top * scale, known_bottom)
                break
        else:
            collected.append((top, bottom))
    kept: list[tuple[Real, Real]] = []
    for top, bottom in collected:
        quotient = _rational_quotient(top, bottom) if _terms(top) else ZERO
        if quotient is None:
            kept.append((top, bottom))
        else:
            whole += quotient
    if not kept:
        return whole
    return RootRatio((*kept, (whole, ONE)) if _terms(whole) else tuple(kept))
