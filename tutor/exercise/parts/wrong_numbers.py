"""Wrong options for a number or a point: of its form, near it, and on either side of it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import floor
from random import Random
from typing import Any

from tutor.exercise.parts.alike import WRONG, form_of, least_gap, looks_alike, of_like_form
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import ONE, ZERO, Real
from tutor.maths.exact.working import Quotient

_PLAUSIBLE = Fraction(5, 2)
"""The greatest factor between a wrong number and the right one."""
_SIMPLE = 12
"""The greatest denominator of a fraction that is taken in at a glance."""
_TRIES = 40

Interval = tuple[Fraction, Fraction]


def wrong_numbers(
    worked: Derivation, step: Step, named: list[Any], is_wrong: Callable[[Any], bool], random: Random
) -> list[Any]:
    """The wrong options. In each coordinate the right value is as likely to be least, greatest or any between."""
    key, as_answer, places = step.shape.numbers(step.value), step.shape.of_numbers, worked.problem.rules.places
    bounds, divisor = _bounds(worked, step), _divisor(step)

    def fits(numbers: Sequence[Real], among: Sequence[Sequence[Real]]) -> bool:
        return is_wrong(as_answer(numbers)) and not any(looks_alike(tuple(numbers), each, places) for each in among)

    wrong: list[tuple[Real, ...]] = []
    for attempt in range(_TRIES):
        if attempt == _TRIES // 2:
            bounds = [(low - (5 if low < 0 else 0), high + 10) for low, high in bounds]
        columns = [_around(x, each, places, len(key) > 1, divisor, random) for x, each in zip(key, bounds)]
        wrong = wrong if attempt >= _TRIES // 2 else []
        for numbers in zip(*columns):
            wrong += [numbers] * fits(numbers, wrong)
        if len(wrong) >= WRONG:
            break
    # One option that stands out can be ruled out, so there is at most one, and only half the time.
    wrong, stands_out, replaced = wrong[:WRONG], bool(random.randrange(2)), set()
    reach = [max((abs(_near(each[at] - x)) for each in wrong), default=ZERO) for at, x in enumerate(key)]
    for numbers in map(step.shape.numbers, named):
        is_odd = any(form_of(x) != form_of(y) or abs(_near(x - y)) > most for x, y, most in zip(numbers, key, reach))
        if (is_odd and stands_out) or not _is_plausible(numbers, key, bounds):
            continue
        for at, other in enumerate(wrong):
            is_same_side = all((x > y) == (z > y) for x, y, z in zip(numbers, key, other))
            if at not in replaced and is_same_side and fits(numbers, [*wrong[:at], *wrong[at + 1 :]]):
                wrong[at], stands_out = numbers, stands_out or is_odd
                replaced.add(at)
                break
    return list(map(as_answer, wrong))


def _near(value: Real) -> Fraction:
    return value if isinstance(value, Fraction) else rounded(value, 9)


def _divisor(step: Step) -> int:
    """The divisor where the value is one count over another, as a student may know it without working; else 0."""
    counts = [part.evaluate() for part in step.working.parts] if isinstance(step.working, Quotient) else []
    return int(counts[1]) if counts and all(isinstance(x, Fraction) and x.denominator == 1 for x in counts) else 0


def _bounds(worked: Derivation, step: Step) -> list[Interval]:
    """Each coordinate's bounds. A point lies among the data; a number keeps its sign, and within 1 if its kind do."""
    if not step.is_number:
        columns = (list(map(_near, column)) for column in zip(step.value, *worked.problem.points))
        return [(min(column), max(column)) for column in columns]
    value = _near(step.value)
    alike = [_near(other.value) for other in worked.steps.values() if other.kind is step.kind]
    if max(map(abs, alike)) <= 1:
        return [(-ONE if min(alike) < 0 else ZERO, ONE)]
    size = max(abs(value) * _PLAUSIBLE, abs(value) + WRONG) if value else max(alike) + WRONG
    return [(-size if value < 0 else min(*alike, ONE, value / _PLAUSIBLE), size)]


def _is_plausible(numbers: Sequence[Real], key: Sequence[Real], bounds: Sequence[Interval]) -> bool:
    """Whether a wrong value is neither far out nor has the right one in it, as a coordinate, a square or a root."""
    if not all(low <= _near(x) <= high for x, (low, high) in zip(numbers, bounds)) or any(x in key for x in numbers):
        return False
    (one, *more), other = map(_near, numbers), _near(key[0])
    if more:
        return True
    is_squared = looks_alike(one * one, other, 2) or looks_alike(one, other * other, 2)
    return not is_squared and one * other > 0 and max(one / other, other / one) <= _PLAUSIBLE


def _around(
    value: Real, bounds: Interval, places: int, is_coordinate: bool, divisor: int, random: Random
) -> list[Real]:
    """Three numbers like the value, of which any count is as likely to lie below it, where there is room."""
    (low, high), middle = bounds, _near(value)
    stride = min((high - low) / 10, *(room / 4 for room in (middle - low, high - middle) if room), high - low)

    def walk(direction: int) -> Iterator[Real]:
        last = value
        while True:
            start = _near(last) + direction * max(stride * Fraction(random.randint(3, 12), 10), least_gap(places))
            beyond = (
                x
                for x in of_like_form(value, start, direction, is_coordinate)
                if (_near(x) - _near(last)) * direction > 0
            )
            last = next(x for x in beyond if not looks_alike(x, last, places))
            if not low <= _near(last) <= high:
                return
            yield last

    below = random.randint(0, WRONG)
    sides = [list(islice(walk(direction), WRONG)) for direction in (-1, 1)]
    is_cramped = len(sides[0]) < below or len(sides[1]) < WRONG - below
    if is_cramped and is_coordinate:
        other = random.choice([side[0] for side in sides if side] or [value])
        return random.sample([value, other, other], WRONG)
    if is_cramped and value == middle and middle.denominator <= _SIMPLE and (high <= 1 or middle.denominator > 1):
        sides = [_simple_fractions(middle, bounds, direction, divisor) for direction in (-1, 1)]
    below = min(max(below, WRONG - len(sides[1])), len(sides[0]))
    chosen = [*sides[0][:below], *sides[1][: WRONG - below]]
    return random.sample(chosen, len(chosen))


def _simple_fractions(value: Fraction, bounds: Interval, direction: int, divisor: int) -> list[Real]:
    """The nearest fractions on one side that are about as simple, for when too few have the same denominator."""
    bottoms = [divisor] if divisor > WRONG else range(2, value.denominator + 3)
    near = {Fraction(floor(value * bottom) + more, bottom) for bottom in bottoms for more in range(-3, 5)}
    side = (x for x in near if (x - value) * direction > Fraction(1, 40) and bounds[0] < x <= bounds[1])
    return [*sorted(side, key=lambda x: abs(x - value))[:WRONG]]
