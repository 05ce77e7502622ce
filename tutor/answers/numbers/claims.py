"""One number as a student gave it, and whether it is right."""

from fractions import Fraction
from typing import NamedTuple

from tutor.answers.numbers.comparing import Undecided, approximation, compare
from tutor.answers.precision import LEAST_PLACES, Precision, half_unit, significant_places
from tutor.maths.exact.decimals import exact_places, rounded
from tutor.maths.exact.real import Real


class Claim(NamedTuple):
    value: Real
    places: int | None = None
    """The places typed; in working, the fewest in any of its decimals. None if there is nothing rounded in it."""
    plain: bool = False
    """Whether it is a decimal or an integer, with no working."""
    before_dots: Fraction | None = None
    """The digits of a plain decimal that ends in an ellipsis."""
    approximate: bool = False
    """Whether `value` is only very near the true value, which lies outside our number types, as a cube root does."""


def is_right(claim: Claim, expected: Real, precision: Precision) -> bool:
    """Whether the claim is right. Raises Undecided for working too near to tell apart and too hard to prove equal."""
    if claim.places is None:
        if claim.approximate:
            if _is_within(expected, claim.value, half_unit(30)):
                raise Undecided
            return False
        return compare(claim.value, expected) == 0
    size = approximation(claim.value)
    if claim.plain and not size:
        is_bare = not claim.places and precision.asked
        if compare(expected, size) if is_bare else not precision.prints_as_zero(expected):
            return False
    if claim.before_dots is not None:
        return size == expected or _continues(claim, claim.before_dots, expected, precision)
    counted = precision.counted(size, claim.places)
    half = half_unit(counted)
    if _is_within(expected, size if claim.plain else claim.value, half):
        return True
    if not claim.plain and _is_within(expected, rounded(size, counted), half):
        return True
    if precision.may_cut and _is_cut(size, expected, counted):
        return True
    return claim.places > precision.asked and _has_spare_digits(size, expected, precision)


def _is_cut(size: Fraction, expected: Real, places: int) -> bool:
    scale: int = 10**places
    return int(approximation(expected) * scale) == size * scale


def _has_spare_digits(size: Fraction, expected: Real, precision: Precision) -> bool:
    return _is_within(expected, size, half_unit(precision.asked)) and _is_within(
        expected, size, precision.leeway(approximation(expected))
    )


def is_misrounded(claim: Claim, expected: Real) -> bool:
    """Whether a claim that is not right has too few places, is cut off, or is out by one in its last digit."""
    if claim.places is None:
        return False
    size = approximation(claim.value)
    typed = significant_places(size, claim.places)
    needed = exact_places(expected)
    if needed is not None and needed <= typed:
        return False
    if not typed and abs(size) > abs(expected):
        return _is_within(expected, size, half_unit(typed))
    return _is_within(expected, size, half_unit(typed) * (3 if typed >= LEAST_PLACES else 2))


def _continues(claim: Claim, digits: Fraction, expected: Real, precision: Precision) -> bool:
    """Whether the digits before an ellipsis are the expected value, cut off or rounded."""
    assert claim.places is not None
    if digits != claim.value and exact_places(expected) is not None:
        return False
    half = half_unit(precision.counted(digits, claim.places))
    beyond = digits + (half if digits >= 0 else -half)
    return _is_within(expected, digits, half) or _is_within(expected, beyond, half)


def _is_within(expected: Real, centre: Real, distance: Fraction) -> bool:
    return compare(expected, centre - distance) >= 0 >= compare(expected, centre + distance)
