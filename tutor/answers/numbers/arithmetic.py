"""Exact arithmetic on what a student typed, refused before it can grow large or slow."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from tutor import limits
from tutor.answers.answer import Unreadable
from tutor.answers.numbers.comparing import (
    APPROXIMATE_PLACES,
    Undecided,
    approximation,
    check_expandable,
    compare,
    roots_in,
)
from tutor.answers.numbers.numerals import LARGE_EXPONENT
from tutor.maths.exact.real import ONE, ZERO, Real, RootRatio, RootSum, sqrt
from tutor.maths.exact.text import lone_radicand

EFFORT = 150_000
"""The most effort for one answer, in steps of about the time taken to ask whether two small roots are alike."""

_FRACTION_STEP = 12


class NoValue(Unreadable):
    """Text that is well formed but cannot be worked out, such as a division by zero."""


class Calculator:
    """Exact arithmetic for one answer, which raises Undecided once it has spent more than `EFFORT`."""

    def __init__(self) -> None:
        self._effort = 0

    def spend(self, effort: int) -> None:
        self._effort += effort
        if self._effort > EFFORT:
            raise Undecided

    def add(self, left: Real, right: Real) -> Real:
        if isinstance(left, Fraction) and isinstance(right, Fraction):
            return self.checked(left + right)
        (many, width), (others, other_width) = _size(left), _size(right)
        steps = many * others + 2 * (many + others) + _FRACTION_STEP * others
        if isinstance(left, RootRatio) or isinstance(right, RootRatio):
            steps = _to_collect(_quotients(left) + _quotients(right), many + others)
        self.spend(steps * max(width, other_width))
        return self.checked(left + right)

    def total(self, values: Sequence[Real]) -> Real:
        # Quotients are collected in one pass, which costs no more than adding the last of them would.
        ratios = tuple(ratio for value in values if isinstance(value, RootRatio) for ratio in value.ratios)
        rest = reduce(self.add, [value for value in values if not isinstance(value, RootRatio)] or [ZERO])
        return self.add(RootRatio(ratios), rest) if ratios else rest

    def multiply(self, left: Real, right: Real) -> Real:
        if not (isinstance(left, Fraction) and isinstance(right, Fraction)):
            (many, width), (others, other_width) = _size(left), _size(right)
            pairs = many * others
            searches = 0 if isinstance(left, Fraction) or isinstance(right, Fraction) else pairs // 2
            steps = pairs * (searches + _FRACTION_STEP)
            if isinstance(left, RootRatio) or isinstance(right, RootRatio):
                steps += _to_collect(_quotients(left) * _quotients(right), pairs)
            self.spend(steps * max(width, other_width))
        return self.checked(left * right)

    def divide(self, top: Real, bottom: Real) -> Real:
        if not self.order(bottom, ZERO):
            raise NoValue("This divides by zero. Check the denominator.")
        if isinstance(bottom, RootRatio):
            self._pay_to_expand(bottom)
        elif isinstance(bottom, RootSum) and len(bottom.terms) > 1 and not isinstance(top, RootRatio):
            many, width = _size(bottom)
            self.spend((many + _size(top)[0]) * (many + 4 * _FRACTION_STEP) * width)
            return self.checked(top / bottom)
        return self.multiply(top, self.checked(1 / bottom))

    def order(self, left: Real, right: Real) -> int:
        if isinstance(left, Fraction) and isinstance(right, Fraction):
            return compare(left, right)
        difference = self.add(left, self.negated(right)) if right is not ZERO else left
        many, width = _size(difference)
        self.spend(many * _FRACTION_STEP * width)
        if isinstance(difference, RootRatio):
            low, high = difference.bounds(64)
            if low <= 0 <= high:
                self._pay_to_expand(difference)
        return compare(difference, ZERO)

    def power(self, base: Real, exponent: int) -> Real:
        if abs(exponent) > limits.ANSWER_EXPONENT:
            raise Unreadable(LARGE_EXPONENT, most=limits.ANSWER_EXPONENT)
        if exponent < 0:
            return self.divide(ONE, self.power(base, -exponent))
        if not exponent and not self.order(base, ZERO):
            raise NoValue("0^0 has no value. Type the number that you mean.")
        if exponent < 2:
            return base if exponent else ONE
        half = self.power(base, exponent // 2)
        square = self.multiply(half, half)
        return self.multiply(square, base) if exponent % 2 else square

    def root(self, value: Real, degree: int) -> tuple[Real, bool]:
        """The root, and whether it had to be approximated."""
        if not 0 < degree <= limits.ANSWER_EXPONENT:
            raise Unreadable(LARGE_EXPONENT, most=limits.ANSWER_EXPONENT)
        if self.order(value, ZERO) < 0:
            if degree % 2 == 0:
                raise NoValue("This takes the root of a negative number. Check the signs and the brackets.")
            root, approximate = self.root(self.negated(value), degree)
            return -root, approximate
        if degree == 2 and isinstance(value, Fraction):
            self.spend(_FRACTION_STEP * _size(value)[1])
            return self.checked(sqrt(value)), False
        many, width = _size(value)
        self.spend(_FRACTION_STEP * width * (many + 10 * degree))
        exact = _exact_root(value, degree)
        if exact is not None:
            return self.checked(exact), False
        scale = 10**APPROXIMATE_PLACES
        return self.checked(Fraction(_whole_root(int(approximation(value) * scale**degree), degree), scale)), True

    def negated(self, value: Real) -> Real:
        return -value if isinstance(value, Fraction) else self.multiply(value, -ONE)

    def checked(self, value: Real) -> Real:
        terms = roots_in(value)
        self.spend(len(terms) + _FRACTION_STEP)
        if len(terms) > limits.ANSWER_ROOTS:
            raise Undecided
        if _bits(terms) > limits.ANSWER_BITS:
            raise Unreadable("The numbers in this are too long to check. Type a shorter form of the answer.")
        return value

    def _pay_to_expand(self, value: RootRatio) -> None:
        check_expandable(value)
        self.spend(EFFORT // 10 * _size(value)[1])


def _bits(terms: tuple[tuple[int, Fraction], ...]) -> int:
    combined = 0
    for radicand, coefficient in terms:
        combined |= radicand | abs(coefficient.numerator) | coefficient.denominator
    return combined.bit_length()


def _size(value: Real) -> tuple[int, int]:
    """How many terms the value has, and how many times slower than small numbers they are."""
    terms = roots_in(value)
    return len(terms), 1 + _bits(terms) // 32


def _quotients(value: Real) -> int:
    return len(value.ratios) if isinstance(value, RootRatio) else 1


def _to_collect(quotients: int, terms: int) -> int:
    """The steps in a sum of quotients, which tries each denominator against every other."""
    return (quotients + 4) * (2 * _FRACTION_STEP * quotients + 3 * terms) + terms * terms // (2 * quotients)


def _whole_root(number: int, degree: int) -> int:
    from gmpy2 import iroot

    return int(iroot(number, degree)[0])


def _exact_root(value: Real, degree: int) -> Real | None:
    """The root of a value that is not negative, where it is a sum of square roots and that is cheap to find."""
    square = value * value if isinstance(value, Fraction) else lone_radicand(value)
    if square is not None:
        root = Fraction(_whole_root(square.numerator, degree), _whole_root(square.denominator, degree))
        return sqrt(root) if root**degree == square else None
    terms = dict(roots_in(value))
    if degree != 2 or not isinstance(value, RootSum) or len(terms) != 2 or terms.get(1, ZERO) <= 0:
        return None
    # √(a ± b√c) = √((a + d)/2) ± √((a − d)/2), where d² = a² − b²c.
    whole = terms.pop(1)
    radicand, coefficient = terms.popitem()
    gap_squared = whole**2 - coefficient**2 * radicand
    if gap_squared < 0 or not isinstance(gap := sqrt(gap_squared), Fraction):
        return None
    return sqrt((whole + gap) / 2) + sqrt((whole - gap) / 2) * (1 if coefficient > 0 else -1)
