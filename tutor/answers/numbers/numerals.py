"""The value of one numeral, and the places that were typed in it."""

import re
from fractions import Fraction

from tutor import limits
from tutor.answers.answer import Unreadable
from tutor.answers.numbers.claims import Claim
from tutor.answers.precision import significant_places
from tutor.documents.language import N_

LARGE_EXPONENT = N_("An exponent may be at most {most}. Type the value without it.")
_PARTS = re.compile(r"(\d*)\.?(\d*)(?:¯(\d+))?(…)?(?:e([-+]?\d+))?(%)?")


def read_numeral(text: str) -> Claim:
    if text.isdigit():
        return Claim(Fraction(int(text)), 0, plain=True)
    if "_" in text:
        whole, top, bottom = map(int, re.split("[_/]", text))
        if top >= bottom:
            raise Unreadable("The fraction in a mixed number must be less than 1. Type it with a +, as in 1 + 2/3.")
        return Claim(whole + Fraction(top, bottom))
    parts = _PARTS.fullmatch(text)
    assert parts
    units, decimals, period, dots, exponent, percent = parts.groups("")
    if abs(int(exponent or 0)) > limits.ANSWER_EXPONENT:
        raise Unreadable(LARGE_EXPONENT, most=limits.ANSWER_EXPONENT)
    places = len(decimals) - int(exponent or 0) + (2 if percent else 0)
    unit = Fraction(1, 10**places) if places >= 0 else Fraction(10**-places)
    value = digits = int(units + decimals or 0) * unit
    if repeated := period or (dots and _repeated_ending(decimals)):
        value += Fraction(int(repeated), 10 ** len(repeated) - 1) * unit
    if period:
        return Claim(value)
    typed = significant_places(digits, max(places, 0)) if digits or decimals else 0
    return Claim(value, typed, plain=True, before_dots=digits if dots else None)


def _repeated_ending(decimals: str) -> str:
    """The shortest block that the digits end with twice over, or nothing."""
    blocks = (decimals[-length:] for length in range(1, len(decimals) // 2 + 1))
    return next((block for block in blocks if decimals.endswith(block * 2)), "")
