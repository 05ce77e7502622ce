"""Values that resemble one another: too closely to tell apart, or in their form alone."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import count
from math import floor, gcd
from typing import Any

from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Irrational, Real, RootSum, sqrt
from tutor.maths.exact.text import lone_radicand, simplified_terms

WRONG = 3
"""How many wrong options stand beside the right one."""


def least_gap(places: int) -> Fraction:
    """The gap that two numbers must exceed for rounding not to confuse them."""
    return Fraction(2, 10 ** min(places, 2))


def looks_alike(one: Any, other: Any, places: int) -> bool:
    """Whether a student who rounds could take one value for the other."""
    if isinstance(one, tuple):
        return all(looks_alike(x, y, places) for x, y in zip(one, other))
    if isinstance(one, Fraction | Irrational):
        return abs(rounded(one, 6) - rounded(other, 6)) <= least_gap(places)
    return bool(one == other)


def form_of(number: Real) -> Hashable:
    """What is seen of a number at a glance: its denominator, or that it is a root, or that it is neither."""
    if isinstance(number, Fraction):
        return number.denominator
    radicand = lone_radicand(abs(number))
    return ("root", form_of(radicand)) if radicand else "roots"


def of_like_form(number: Real, start: Fraction, direction: int, is_coordinate: bool) -> Iterator[Real]:
    """Numbers of the same form, without end, going up or down from about `start`.

    The coordinates of one feature, where they are z-scores, are all multiples of one root.
    """
    if isinstance(number, Fraction):
        yield from _like_fractions(number, start, direction)
    elif is_coordinate and isinstance(number, RootSum) and len(number.terms) == 1:
        ((square, times),) = simplified_terms(number)
        root = sqrt(square)
        yield from (each * root for each in _like_fractions(times, start / rounded(root, 9), direction) if each)
    elif radicand := lone_radicand(abs(number)):
        for other in _like_fractions(radicand, start * abs(start), direction):
            if isinstance(root := sqrt(abs(other)), Irrational):
                yield root if other > 0 else -root
    else:
        size = rounded(abs(number), 12) or Fraction(1)
        yield from (abs(number) * (rounded(start / size, 3) + Fraction(at, 50)) for at in count(0, direction))


def _like_fractions(number: Fraction, start: Fraction, direction: int) -> Iterator[Fraction]:
    """Fractions with the number's denominator, without end, from about `start`. Round tens stay round."""
    bottom, unit = number.denominator, 1
    while bottom == 1 and number % (10 * unit) == 0 and abs(number) >= 50 * unit:
        unit *= 10
    tops = count(floor(start * bottom / unit + Fraction(1, 2)) * unit, direction * unit)
    return (Fraction(top, bottom) for top in tops if gcd(top, bottom) == 1)
