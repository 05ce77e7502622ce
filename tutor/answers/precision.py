"""How near a decimal must be. The marker and the exports' ranges both go by this."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Real

LEAST_PLACES = 2
SIGNIFICANT_DIGITS = 12


class Precision(NamedTuple):
    asked: int
    """The places that the sheet asks for."""
    least: int = LEAST_PLACES
    """The fewest places that count as right, unless the sheet asks for fewer still."""
    may_cut: bool = False
    """Whether a decimal may be cut off as well as rounded."""

    @property
    def fewest(self) -> int:
        return min(self.least, self.asked)

    def counted(self, value: Fraction, typed: int) -> int:
        """The places to which a decimal is judged, when it has `typed` of them."""
        return significant_places(value, max(typed, self.fewest))

    def leeway(self, expected: Fraction) -> Fraction:
        """How far out a decimal with more places than were asked may be."""
        return min(half_unit(self.asked), abs(expected) / 100)

    def prints_as_zero(self, expected: Real) -> bool:
        return not rounded(expected, self.asked)


def significant_places(value: Fraction, typed: int) -> int:
    """The typed places, less any past the 12th significant digit, where a pasted float holds only noise."""
    digits = abs(value.numerator) * 10**typed // value.denominator
    surplus = Decimal(digits).adjusted() + 1 - SIGNIFICANT_DIGITS
    return max(0, typed - max(0, surplus))


def half_unit(places: int) -> Fraction:
    return Fraction(1, 2 * 10**places)
