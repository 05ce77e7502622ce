"""Whether an answer is what some working gives on the student's own values."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.answers.answer import Answer
from tutor.answers.numbers.comparing import approximation
from tutor.answers.precision import Precision
from tutor.exercise.steps.step import Rival, Step, Working
from tutor.marking.explaining.method import ROUNDING
from tutor.marking.rounding.carried import Carried, Workings
from tutor.marking.rounding.terms import Rounder, as_fractions, as_tree, numbers_in, rational, with_terms_rounded
from tutor.maths.exact.decimals import exact_places
from tutor.maths.exact.real import sqrt
from tutor.maths.exact.working import Domain, Expr

_SMALL_DENOMINATOR = 30
_CLOSE = Fraction(1, 10)

# A wrong value beside a root can leave a root under a root, which no exact number here can hold.
_FORGIVING = Domain(lambda value: value, lambda value: sqrt(approximation(value)))


def value_of(working: Working) -> Any:
    return working.evaluate(_FORGIVING) if isinstance(working, Expr) else working.evaluate()


def values_of(workings: Iterable[Working]) -> dict[int, Any]:
    """The value of each working, by its position, leaving out any that divides by a student's zero."""
    values = {}
    for place, working in enumerate(workings):
        with suppress(ArithmeticError):
            values[place] = value_of(working)
    return values


def estimate(working: Working) -> Any:
    """A working's value to far more places than any answer has, which is quicker to find than its exact value."""
    return with_terms_rounded(as_tree(working), None, Rounder())


def is_near(value: Any, typed: Any, slack: Fraction = _CLOSE) -> bool:
    """Whether each typed number is within `slack` of the value's, plus a tenth of `slack` times the value's size."""
    pairs, most = zip(map(rational, numbers_in(value)), map(rational, numbers_in(typed))), rational(slack)
    return all(abs(one - other) <= most * (1 + abs(one) / 10) for one, other in pairs)


def resembles(value: Any, typed: Any) -> bool:
    """Whether `typed` has no whole number over a tenth out, such as 0 or 1 for 2/3, which anyone could guess."""
    pairs = zip(map(rational, numbers_in(value)), map(rational, numbers_in(typed)))
    return all(other.denominator > 1 or 10 * abs(one - other) <= abs(one) for one, other in pairs)


def _most_drift(precision: Precision) -> Fraction:
    """The slack beyond which no rounding on the way moves a result."""
    return Fraction(1, 5) if precision.fewest > 1 else Fraction(2)


def gap(value: Any, typed: Any) -> Any:
    return sum(abs(rational(one) - rational(other)) for one, other in zip(numbers_in(value), numbers_in(typed)))


def unrounded(value: Any) -> Any:
    """The simple fraction that a wrong decimal such as 2.333 stands for, since that may be what was carried."""
    if isinstance(value, tuple):
        return tuple(map(unrounded, value))
    if not isinstance(value, Fraction) or (places := exact_places(value) or 0) < 2:
        return value
    simple = value.limit_denominator(_SMALL_DENOMINATOR)
    return simple if abs(simple - value) * 10**places <= Fraction(1, 2) else value


class Response(NamedTuple):
    """An answer, beside its step as the student's earlier answers leave it."""

    step: Step
    answer: Answer
    typed: Any
    """The answer's value."""

    def fits(self, values: Sequence[Any], precision: Precision) -> bool:
        return self.answer.judge(values, precision) == "correct"

    def is_given_by(self, working: Working, precision: Precision) -> bool:
        return self.fits(list(values_of([working]).values()), precision)


class Trial:
    """One response tried against some workings: first as the student's values stand, then rounded in every way."""

    def __init__(self, response: Response, workings: Workings, carried: Carried, precision: Precision) -> None:
        self._response = response
        self._workings = workings if response.step.is_measured else carried.compared_evenly(workings)
        self._carried = carried
        self.precision = precision
        self.values = list(values_of(carried.as_written(self._workings)).values())

    def fits_as_written(self) -> bool:
        return self._response.fits(self.values, self.precision)

    def comes_close(self) -> bool:
        step, _, typed = self._response
        return step.is_measured and any(is_near(value, typed, _most_drift(self.precision) / 4) for value in self.values)

    def fits_once_rounded(self) -> bool:
        step, answer, typed = self._response
        if not step.is_measured:
            # A choice is made by looking at what was written down, if it all was.
            if self._carried.is_written_down(step.inputs):
                return False
            values = list(values_of(self._carried.on_rounded_values(self._workings)).values())
            return self._response.fits(values, self.precision)
        if not any(is_near(value, typed, _most_drift(self.precision)) for value in self.values):
            return False
        # Some roundabout way, rounded often enough, lands on almost any one-place number: 5.30 for 16/3.
        is_coarse = answer.places is not None and answer.places < self.precision.fewest
        workings: Workings = (lambda values: list(self._workings(values))[:1]) if is_coarse else self._workings
        results = self._carried.reached(workings)
        values = [*self.values, *map(as_fractions, results)]
        if answer.places is None:
            # Those results hold no roots, and an answer with no decimal in it must be exact.
            values += values_of(self._carried.on_rounded_values(workings)).values()
        return self._response.fits(values, self.precision)


def explanations(response: Response, carried: Carried, precision: Precision, sound: Sequence[Any]) -> list[Rival]:
    """Every named mistake that gives a wrong answer, the commonest first. `sound` are its right values."""
    step, answer, typed = response
    found: dict[str, Rival] = {}
    for rival in _fitting(response, carried, precision):
        if rival.mistake not in found or rival.common > found[rival.mistake].common:
            found[rival.mistake] = rival
    near = [value for value in sound if step.is_measured and is_near(value, typed, Fraction(1))]
    if any(answer.misrounded(value, precision) for value in near):
        # A common mistake that gives this very number is likelier than one that comes near it.
        is_exact = any(rival.common and typed in values_of([rival.working]).values() for rival in found.values())
        found[ROUNDING] = Rival(ROUNDING, step.working, common=not is_exact)
    return sorted(found.values(), key=lambda rival: not rival.common)


def _fitting(response: Response, carried: Carried, precision: Precision) -> Iterator[Rival]:
    step, _, typed = response
    close = set()

    def may_fit(rival: Rival) -> bool:
        with suppress(ArithmeticError):
            return not step.is_measured or is_near(estimate(rival.working), typed, _most_drift(precision) / 4)
        return False

    for rival in filter(may_fit, carried.as_written(step.rivals)):
        if response.is_given_by(rival.working, precision):
            yield rival
        elif rival.common and step.is_measured:
            close.add(rival.mistake)
    for rival in carried.on_rounded_values(step.rivals) if close else ():
        if rival.mistake in close and response.is_given_by(rival.working, precision):
            yield rival
