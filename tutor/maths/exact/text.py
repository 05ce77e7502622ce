"""Exact numbers as ASCII for JSON and answer files: `70`, `5/2`, `sqrt(98)`."""

from fractions import Fraction
from math import isqrt

from tutor.maths.exact.real import Real, RootRatio, RootSum

_SMALL_PRIMES = [n for n in range(2, 200) if all(n % d for d in range(2, isqrt(n) + 1))]


def simplified_terms(value: RootSum) -> list[tuple[int, Fraction]]:
    """The sum's (radicand, coefficient) terms, with the squares of small primes taken out: √98 gives (2, 7)."""
    terms = []
    for radicand, coefficient in value.terms:
        outside = 1
        for prime in _SMALL_PRIMES:
            if prime * prime > radicand:
                break
            while radicand % (prime * prime) == 0:
                radicand, outside = radicand // (prime * prime), outside * prime
        terms.append((radicand, coefficient * outside))
    return sorted(terms)


def lone_radicand(value: Real) -> Fraction | None:
    """The rational q for which the value is √q; None if the value is rational, or is no such root."""
    if isinstance(value, RootSum) and len(value.terms) == 1 and value.terms[0][1] > 0:
        radicand, coefficient = value.terms[0]
        return radicand * coefficient**2
    return None


def exact_text(value: Real) -> str:
    if isinstance(value, RootRatio):
        return _added([_ratio_text(top, bottom) for top, bottom in value.ratios])
    if not isinstance(value, RootSum):
        return str(value)
    radicand = lone_radicand(value)
    return f"sqrt({radicand})" if radicand else _sum_text(value)


def _ratio_text(top: Real, bottom: Real) -> str:
    return exact_text(top) if bottom == 1 else f"({exact_text(top)})/({exact_text(bottom)})"


def _sum_text(value: RootSum) -> str:
    return _added([_term_text(radicand, coefficient) for radicand, coefficient in simplified_terms(value)])


def _term_text(radicand: int, coefficient: Fraction) -> str:
    if radicand == 1:
        return str(coefficient)
    times = {1: "", -1: "-"}.get(coefficient.numerator, f"{coefficient.numerator}*")
    return f"{times}sqrt({radicand})" + (f"/{coefficient.denominator}" if coefficient.denominator > 1 else "")


def _added(terms: list[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ")
