"""Exact comparison that never takes long."""

from fractions import Fraction
from math import prod

from tutor.answers.answer import Unreadable
from tutor.documents.language import N_
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Real, RootRatio, RootSum

APPROXIMATE_PLACES = 50
_EXPANDED_TERMS = 64


class Undecided(Unreadable):
    def __init__(self) -> None:
        super().__init__(N_("This is too involved to check exactly. Simplify it, or type its value as a decimal."))


def roots_in(value: Real) -> tuple[tuple[int, Fraction], ...]:
    """Every (radicand, coefficient) that the value is made of."""
    if isinstance(value, RootRatio):
        return tuple(term for ratio in value.ratios for side in ratio for term in roots_in(side))
    if isinstance(value, RootSum):
        return value.terms
    assert isinstance(value, Fraction)
    return ((1, value),)


def check_expandable(value: Real) -> None:
    """Raise Undecided if putting the value's quotients over one denominator would give too many terms."""
    if isinstance(value, RootRatio) and len(value.ratios) > 1:
        widest_top = max(len(roots_in(top)) for top, _ in value.ratios)
        if widest_top * prod(len(roots_in(bottom)) for _, bottom in value.ratios) > _EXPANDED_TERMS:
            raise Undecided


def compare(left: Real, right: Real) -> int:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return (left > right) - (left < right)
    if order := _apart(left, right, 64):
        return order
    difference = left - right
    if isinstance(difference, Fraction):
        return (difference > 0) - (difference < 0)
    if order := _apart(difference, Fraction(0), 256):
        return order
    check_expandable(difference)
    if isinstance(difference, RootRatio):
        return compare(difference.as_one_ratio()[0], Fraction(0))
    return difference.sign()


def approximation(value: Real) -> Fraction:
    """The value itself if it is a fraction, and otherwise a decimal very near it."""
    if isinstance(value, Fraction):
        return value
    bits = 4 * APPROXIMATE_PLACES
    low, high = value.bounds(bits)
    while (high - low) * 10 ** (APPROXIMATE_PLACES + 1) > 1:
        bits *= 2
        low, high = value.bounds(bits)
    return rounded(low, APPROXIMATE_PLACES)


def _apart(left: Real, right: Real, bits: int) -> int:
    """The sign of `left - right` if bounds at this precision show it, and otherwise 0."""
    (low, high), (other_low, other_high) = (
        (value, value) if isinstance(value, Fraction) else value.bounds(bits) for value in (left, right)
    )
    return (low > other_high) - (high < other_low)
