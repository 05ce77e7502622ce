"""How a number was read, in plain Unicode."""

import re

from tutor.answers.numbers.claims import Claim
from tutor.answers.numbers.comparing import approximation
from tutor.maths.exact.decimals import decimal_text, exact_places
from tutor.maths.exact.real import Real, RootSum
from tutor.maths.exact.text import exact_text, lone_radicand, simplified_terms

_LONGEST = 60
_PLACES = 6


def shown_claim(claim: Claim) -> str:
    is_decimal = claim.places and claim.before_dots in (None, claim.value)
    text = (_from_decimals(claim) if is_decimal else None) or _exact(claim.value)
    if claim.approximate or (len(text) > _LONGEST and not claim.plain):
        text = "≈" + decimal_text(approximation(claim.value), _PLACES)
    return text.replace("-", "−")


def _from_decimals(claim: Claim) -> str | None:
    radicand = lone_radicand(claim.value)
    number = claim.value if radicand is None else radicand
    needed = exact_places(number)
    if needed is None:
        return None
    if radicand is not None:
        return "√" + decimal_text(radicand, needed)
    return decimal_text(number, max(needed, claim.places or 0) if claim.plain else needed)


def _exact(value: Real) -> str:
    if isinstance(value, RootSum) and len(value.terms) == 1:
        [(radicand, coefficient)] = simplified_terms(value)
        top, slash, bottom = str(coefficient).partition("/")
        return f"{top[:-1] if top in ('1', '-1') else top}√{radicand}{slash}{bottom}"
    return re.sub(r"\*?sqrt\((\d+)\)", r"√\1", exact_text(value)).replace("sqrt", "√")
