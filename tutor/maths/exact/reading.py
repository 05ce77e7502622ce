"""Reading a coordinate or a weight exactly as it was written."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

from tutor import limits
from tutor.errors import InputError, quoted

_DECIMAL = r"(?:\d++\.?\d*+|\.\d+)(?:e(?:[-+]?\d{1,12}))?"
_NUMBER = re.compile(rf"([-+]?)\s*({_DECIMAL})(?:\s*/\s*([-+]?{_DECIMAL}))?", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans("−–‐‑⁄∕", "----//", "\u200b\u200e\u200f\ufeff")
_TOO_LARGE = 10**limits.DIGITS


def read_number(text: str) -> Fraction:
    """The exact value of a typed integer, decimal (`0.1` is 1/10, `2e3` is 2000) or fraction."""
    match = _NUMBER.fullmatch(text.translate(_TYPOGRAPHY).strip())
    if not match:
        raise InputError(f"{quoted(text)} is not a number. Write numbers like 3, -1.5 or 5/3.")
    sign, top, bottom = match.groups()
    value = _read_decimal(top)
    if bottom:
        divisor = _read_decimal(bottom)
        if not divisor:
            raise InputError(f"{quoted(text)} divides by zero.")
        value /= divisor
    return -value if sign == "-" else value


def _read_decimal(text: str) -> Fraction:
    number = Decimal(text)
    if len(text) > 2 * limits.DIGITS + 8 or abs(number.adjusted()) > limits.DIGITS:
        raise _too_many_digits(text)
    value = Fraction(number)
    if abs(value) >= _TOO_LARGE or value.denominator > _TOO_LARGE:
        raise _too_many_digits(text)
    return value


def _too_many_digits(text: str) -> InputError:
    return InputError(f"{quoted(text)} has more than {limits.DIGITS} digits before or after the decimal point.")


def as_fraction(value: object) -> Fraction:
    """A number given from Python. A float counts as the decimal it prints as."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    return read_number(str(value))
