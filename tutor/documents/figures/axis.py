"""Axes with round ticks, and the positions of values on them. Floats here are only places on the page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from tutor.documents.tree.drawing import text_width
from tutor.documents.tree.notation import written
from tutor.maths.exact.decimals import exact_places

_LEAST_SPACING = 20


@dataclass(frozen=True)
class Axis:
    low: Fraction
    high: Fraction
    step: Fraction
    start: float
    end: float
    """Where `low` and `high` fall on the page."""

    def at(self, value: Fraction) -> float:
        return round(self.start + self._share(*value.as_integer_ratio()) * (self.end - self.start), 1)

    @cached_property
    def _share(self) -> Callable[[int, int], float]:
        """A function from a ratio to how far along the axis it lies, in whole numbers, which floats might confuse."""
        (low, per_low), (span, per_span) = self.low.as_integer_ratio(), (self.high - self.low).as_integer_ratio()
        return lambda top, bottom: (top * per_low - low * bottom) * per_span / (bottom * per_low * span)

    @cached_property
    def ticks(self) -> list[tuple[float, str]]:
        """Each grid line with its label, which is empty where labels would collide."""
        values = [self.low + number * self.step for number in range(int((self.high - self.low) / self.step) + 1)]
        labels = [tick_label(value) for value in values]
        spacing = abs(self.end - self.start) / (len(values) - 1)
        needed = max(_LEAST_SPACING, 0 if self.end < self.start else max(map(text_width, labels)) + 6)
        every, first = ceil(needed / spacing), int(self.low / self.step)
        return [
            (self.at(value), "" if number % every else text)
            for number, (value, text) in enumerate(zip(values, labels), first)
        ]


def tick_label(value: Fraction) -> str:
    return written(value, exact_places(value) or 0)


def round_step(span: Fraction, most: int) -> Fraction:
    """The least of 1, 2 and 5 times a power of ten that covers the span in `most` steps."""
    power = Fraction(10) ** (len(str(span.numerator)) - len(str(span.denominator)) - 3)
    while span > 5 * power * most:
        power *= 10
    return next(power * times for times in (1, 2, 5) if span <= power * times * most)


def extent(values: Iterable[Fraction]) -> tuple[Fraction, Fraction]:
    listed = list(values)
    low, high = min(listed), max(listed)
    return (low, high) if low < high else (low - 1, high + 1)


def widened(low: Fraction, high: Fraction, step: Fraction) -> tuple[Fraction, Fraction]:
    """The ticks just outside a range, leaving room for a marker at either end."""
    below = floor(low / step - Fraction(1, 3))
    return (max(below, 0) if low > 0 else below) * step, ceil(high / step + Fraction(1, 3)) * step
