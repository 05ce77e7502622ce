"""What one line of working comes to when its terms are rounded on the way.

A root is taken to far more places than any answer has, and upwards, so that its square keeps a tie.
"""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from gmpy2 import isqrt, mpq

from tutor.exercise.steps.step import Working
from tutor.maths.engine.formulas import as_coordinates
from tutor.maths.exact.datum import Datum
from tutor.maths.exact.real import Irrational, Real
from tutor.maths.exact.working import Coordinates, Domain, Expr, Num, Rounded

_BITS = 128

RoundingWay = tuple[int, int | None]
"""A rounding of terms: to how many places, and at which depth of the working, where None is every depth."""


def rational(value: Real) -> Any:
    """The value as one of gmpy2's fractions; for an irrational number, one just above it."""
    near = value.bounds(_BITS)[1] if isinstance(value, Irrational) else value
    return mpq(near.numerator, near.denominator)


def _root(value: Any) -> Any:
    square = value.numerator * value.denominator << 2 * _BITS
    root = isqrt(square)
    return mpq(root + (root * root < square), value.denominator << _BITS)


_QUICK = Domain(rational, _root)


class Rounder:
    """Rounds a number to some places. Halves go away from zero, as on paper, or to even, as in R and Python."""

    def __init__(self, to_even: bool = False) -> None:
        self._to_even = to_even
        self.met_a_half = False
        """Whether the other way with halves would have given something else."""

    def __call__(self, value: Any, places: int) -> Any:
        scale, top, bottom = 10**places, value.numerator, value.denominator
        if scale % bottom == 0:
            return value
        units, rest = divmod(2 * abs(top) * scale + bottom, 2 * bottom)
        if not rest and units % 2:
            self.met_a_half = True
            units -= self._to_even
        return mpq(-units if top < 0 else units, scale)


def _as_the_sheet_says(point: tuple[Any, ...], places: int) -> tuple[Any, ...]:
    return tuple(Rounder()(x, places) for x in point)


def with_terms_rounded(node: Expr, places: int | None, rounder: Rounder) -> Any:
    """The value reached by rounding every result on the way to it, or none of them."""
    if isinstance(node, Num):
        return rational(node.number)
    values = [with_terms_rounded(part, places, rounder) for part in node.parts]
    if isinstance(node, Rounded):
        return _as_the_sheet_says(values[0], node.places)
    if places is not None and not isinstance(node, Coordinates):
        values = [x if isinstance(part, Num) else rounder(x, places) for part, x in zip(node.parts, values)]
    return node.combine(values, _QUICK)


def every_result(working: Expr, tried: Sequence[int], settled: Container[Real] | None = None) -> set[Any]:
    """The results of a working with the terms of any one depth rounded, or of all, or of none.

    Its numbers are tried rounded too, unless `settled` is None or holds each that is long enough to matter.
    """
    results: set[Any] = set()
    rounds_numbers = [] if settled is None else [to for to in tried if _has_longer_number(working, 10**to, settled)]
    for rounder in (Rounder(), Rounder(to_even=True)):
        for numbers_to in (None, *rounds_numbers):
            with suppress(ArithmeticError):
                exact, ways = _results(working, 0, tried if numbers_to is None else [numbers_to], rounder, numbers_to)
                results |= {exact, *ways.values()}
        if not rounder.met_a_half:
            break
    return results


def _has_longer_number(node: Expr, scale: int, settled: Container[Real]) -> bool:
    if isinstance(node, Num):
        is_longer = not isinstance(node.number, Fraction) or scale % node.number.denominator > 0
        return is_longer and (isinstance(node.number, Datum) or node.number not in settled)
    return any(_has_longer_number(part, scale, settled) for part in node.parts)


def _results(
    node: Expr, level: int, tried: Sequence[int], rounder: Rounder, numbers_to: int | None
) -> tuple[Any, dict[RoundingWay, Any]]:
    """The node's value, and what it is under each way of rounding that reaches it."""
    if isinstance(node, Num):
        return rational(node.number) if numbers_to is None else rounder(rational(node.number), numbers_to), {}
    if isinstance(node, Rounded):
        point, points = _results(node.parts[0], level, tried, rounder, numbers_to)
        carried = {way: _as_the_sheet_says(each, node.places) for way, each in points.items()}
        return _as_the_sheet_says(point, node.places), carried
    deeper = level + (not isinstance(node, Coordinates))
    parts = [_results(part, deeper, tried, rounder, numbers_to) for part in node.parts]
    exact, ways = node.combine([value for value, _ in parts], _QUICK), {}
    for way in {way for _, below in parts for way in below}:
        try:
            ways[way] = node.combine([below.get(way, value) for value, below in parts], _QUICK)
        except ZeroDivisionError:
            continue
    for places in tried if level and (ways or exact.denominator > 1) else ():
        if (near := rounder(exact, places)) != exact:
            ways[places, level] = near
        if (places, None) in ways:
            near = rounder(ways[places, None], places)
        if (places, None) in ways or near != exact:
            ways[places, None] = near
    return exact, ways


def numbers_in(value: Any) -> Iterator[Any]:
    if isinstance(value, tuple):
        for part in value:
            yield from numbers_in(part)
    else:
        yield value


def as_tree(working: Working) -> Expr:
    if isinstance(working, Expr):
        return working
    return as_coordinates(working.value) if isinstance(working.value, tuple) else Num(working.value)


def as_fractions(result: Any) -> Any:
    """A number or a point, converted from gmpy2's fractions to Python's."""
    if isinstance(result, tuple):
        return tuple(map(as_fractions, result))
    return Fraction(int(result.numerator), int(result.denominator))
