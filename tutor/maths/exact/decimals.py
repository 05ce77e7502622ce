"""Rounding, with halves going away from zero as they do on paper."""

from fractions import Fraction
from math import floor

from tutor.maths.exact.real import Real


def _units(value: Real, places: int) -> int:
    """The value counted in units of its last place."""
    scale: int = 10**places
    if isinstance(value, Fraction):
        size = (2 * abs(value.numerator) * scale + value.denominator) // (2 * value.denominator)
        return -size if value.numerator < 0 else size
    size = (floor(abs(value) * (2 * scale)) + 1) // 2
    return -size if value.sign() < 0 else size


def rounded(value: Real, places: int) -> Fraction:
    return Fraction(_units(value, places), 10**places)


def decimal_text(value: Real, places: int) -> str:
    """The value with exactly `places` decimals, in ASCII: `-1.667`."""
    units = _units(value, places)
    digits = str(abs(units)).rjust(places + 1, "0")
    return ("-" if units < 0 else "") + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def exact_places(value: Real) -> int | None:
    """How many decimals write the value exactly, or None if no number of them does."""
    if not isinstance(value, Fraction):
        return None
    rest, twos, fives = value.denominator, 0, 0
    while rest % 2 == 0:
        rest, twos = rest // 2, twos + 1
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None
