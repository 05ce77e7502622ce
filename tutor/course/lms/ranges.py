"""The marking policy as ranges of numbers, since an LMS sees a value and not how many places were typed.

Each rounding that the policy accepts is one value, and the longer decimals near a result are a range. So 5/3 is 1.67,
1.667, or anything from 1.66617 to 1.66716.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tutor.answers.precision import Precision, significant_places
from tutor.marking.rounding.terms import as_fractions, rational
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Real

_SPARE_PLACES = 2
_LEAST_END_PLACES = 5
"""The places of the decimal that a range ends on, unless those asked and the spare ones come to more."""


class AcceptedRange(NamedTuple):
    """A range of numbers in the ticks of a `NumberLine`, with both ends included."""

    middle: int
    margin: int

    @property
    def low(self) -> int:
        return self.middle - self.margin

    @property
    def high(self) -> int:
        return self.middle + self.margin

    def meets(self, other: "AcceptedRange") -> bool:
        return abs(self.middle - other.middle) <= self.margin + other.margin


class NumberLine:
    """The decimals near one answer, as whole ticks of one more place than any range ends on."""

    def __init__(self, key: Real, precision: Precision) -> None:
        shown, ends = rounded(key, precision.asked), max(precision.asked + _SPARE_PLACES, _LEAST_END_PLACES)
        self._key = rational(key)
        self._precision = precision
        self._places = precision.asked
        self._least = precision.counted(shown, 0)
        self._finest = significant_places(shown, ends)
        self.digits = ends + 1
        self._scale: int = 10**self.digits
        self._widest = self._half(min(self._places, self._finest))

    def _half(self, places: int) -> int:
        return int(self._scale // (2 * 10**places))

    def _roundings(self, value: Any, places: int) -> tuple[int, ...]:
        """The nearest decimal, or both where the value lies half way, the one away from zero first."""
        unit: int = 10 ** (self.digits - places)
        units, rest = divmod(2 * abs(value.numerator) * 10**places + value.denominator, 2 * value.denominator)
        nearest, inwards = (-int(units) * unit, unit) if value < 0 else (int(units) * unit, -unit)
        return (nearest,) if rest else (nearest, nearest + inwards)

    def accepted(self, results: Iterable[Any]) -> list[AcceptedRange]:
        """The ranges that earn the mark, given all the sound results. The first is just what the key prints."""
        spans = sorted({span for value in {self._key, *results} for span in self._spans(value)})
        joined = [spans[0]]
        for low, high in spans:
            if low <= joined[-1][1] + 10:
                joined[-1] = joined[-1][0], max(high, joined[-1][1])
            else:
                joined.append((low, high))
        shown = AcceptedRange(self._roundings(self._key, self._places)[0], 0)
        return [shown, *(AcceptedRange((low + high) // 2, (high - low) // 2) for low, high in joined)]

    def _spans(self, value: Any) -> Iterator[tuple[int, int]]:
        ticks = value * self._scale
        is_small = abs(ticks) < 100 * self._widest
        leeway = rational(self._precision.leeway(as_fractions(value))) * self._scale if is_small else self._widest
        low, high = -int((leeway - ticks) // 10) * 10, int((ticks + leeway) // 10) * 10
        if low <= high:
            yield low, high
        for places in range(self._least, (self._finest if is_small else min(self._places, self._finest)) + 1):
            for near in self._roundings(value, places):
                if near or not self._roundings(value, self._places)[0]:
                    yield near, near

    def around(self, value: Any) -> AcceptedRange:
        """One range that holds a value however it is rounded."""
        return AcceptedRange(self._roundings(value, self._places)[0], self._half(self._least))

    def misroundings(self) -> Iterator[AcceptedRange]:
        """The key cut short, or rounded to too few places. Some of these may be right all the same."""
        for places in (self._least, self._places):
            yield AcceptedRange(int(self._key * 10**places) * 10 ** (self.digits - places), 0)
        yield AcceptedRange(self._roundings(self._key, max(0, self._least - 1))[0], 0)

    def text(self, ticks: int, least_places: int = 0) -> str:
        whole, rest = divmod(abs(ticks), self._scale)
        decimals = f"{rest:0{self.digits}}".rstrip("0").ljust(least_places, "0")
        return f"{'-' * (ticks < 0)}{whole}{'.' * bool(decimals)}{decimals}"
