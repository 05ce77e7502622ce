"""The values that a student may be working from, and the results that these give.

Nobody can tell from `5/3` whether the next line used 5/3, 1.667 or 1.67, so each way of carrying values is tried.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from tutor.engine.formulas import as_coordinates
from tutor.exact.working import Expr, Num
from tutor.marking.reader import Precision
from tutor.marking.reader.shapes import is_measured
from tutor.marking.rounding.terms import Rounder, every_result, rational, with_terms_rounded
from tutor.steps.step import Step, Values, Working

_USUAL_PLACES = 4
_FINEST_PLACES = 5

Workings = Callable[[Values], Iterable[Working]]
Worked = TypeVar("Worked")


def sound_workings(step: Step) -> Workings:
    return lambda values: (step.rule(values), *step.alternatives(values))


class Lookup(Mapping[str, Any]):
    """The steps' values, noting which of them are read."""

    def __init__(self, steps: Mapping[str, Step]) -> None:
        self._steps = steps
        self.read: dict[str, None] = {}

    def __getitem__(self, id: str) -> Any:
        value = self._steps[id].value
        self.read[id] = None
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)


class Carried:
    """`steps` are the key's, or a student's own so far; `written` is what that student wrote down for them."""

    def __init__(self, steps: Mapping[str, Step], precision: Precision, written: Values | None = None) -> None:
        self._steps = steps
        self._terms = sorted({*range(max(precision.least, 1), _USUAL_PLACES + 1), precision.asked})
        self._written = {} if written is None else written
        self._as_written = [_AsWritten(steps, written)] if written is not None else []
        manners = [_Manner(places, False, None) for places in self._terms]
        manners += [_Manner(places, True, None) for places in sorted({*self._terms, _FINEST_PLACES})]
        manners += [_Manner(places, True, terms) for places in self._terms for terms in self._terms if terms <= places]
        self._rounded = [_Rounding(steps, manner) for manner in manners]
        self._distinct: dict[tuple[str, ...], list[Values]] = {}

    def results(self, step: Step) -> set[Any]:
        """Every sound result of a step whose answer is a number or a point."""
        return set().union(*self.reached(sound_workings(step)))

    def is_written_down(self, ids: Iterable[str]) -> bool:
        """Whether there are numbers among these steps, and the student wrote down all that had to be worked out."""
        measured = [id for id in ids if is_measured(self._steps[id])]
        return bool(measured) and all(id in self._written for id in measured)

    def as_written(self, workings: Callable[[Values], Iterable[Worked]]) -> Iterator[Worked]:
        """The workings on exact values, and on those written down if they differ."""
        exact = Lookup(self._steps)
        with suppress(ArithmeticError):
            yield from list(workings(exact))
        for values in self._differing(self._as_written, tuple(exact.read)):
            with suppress(ArithmeticError):
                yield from list(workings(values))

    def on_rounded_values(self, workings: Callable[[Values], Iterable[Worked]]) -> Iterator[Worked]:
        ids = self.read_by(workings)
        if ids not in self._distinct:
            self._distinct[ids] = self._differing(self._with_even_halves(), ids)
        for values in self._distinct[ids]:
            with suppress(ArithmeticError):
                yield from list(workings(values))

    def reached(self, workings: Workings) -> Iterator[set[Any]]:
        """For each working on each way of carrying values, what it gives as its terms are rounded or not."""
        # A number that is no step's value, such as a datum in thirds, may be rounded as well.
        carried = {
            id(number) for earlier in self.read_by(workings) for number in numbers_in(self._steps[earlier].value)
        }
        for working in self.as_written(workings):
            yield every_result(as_tree(working), self._terms, carried)
        for working in self.on_rounded_values(workings):
            yield every_result(as_tree(working), self._terms)

    def read_by(self, workings: Callable[[Values], Iterable[object]]) -> tuple[str, ...]:
        exact = Lookup(self._steps)
        with suppress(ArithmeticError):
            list(workings(exact))
        return tuple(exact.read)

    def _with_even_halves(self) -> Iterator["_Values"]:
        for values in self._rounded:
            yield values
            if values.rounder.met_a_half:
                yield values.to_even()

    def _differing(self, ways: Iterable["_Values"], ids: tuple[str, ...]) -> list[Values]:
        """Those in which these values differ from the exact ones and from each other."""
        seen = [[self._steps[id].value for id in ids]]
        found: list[Values] = []
        for values in ways:
            if (read := [values[id] for id in ids]) not in seen:
                seen.append(read)
                found.append(values)
        return found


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
    """A number or a point in gmpy2's fractions, in Python's."""
    if isinstance(result, tuple):
        return tuple(map(as_fractions, result))
    return Fraction(int(result.numerator), int(result.denominator))


class _Values(dict[str, Any]):
    """One way of carrying values, worked out as they are asked for. A choice that is asked stays as it was made."""

    def __init__(self, steps: Mapping[str, Step]) -> None:
        self._steps = steps

    def __contains__(self, id: object) -> bool:
        return id in self._steps

    def __missing__(self, id: str) -> Any:
        # A run of sequential updates is too long a chain to recurse down.
        waiting, known = [id], self.keys()
        while waiting:
            step = self._steps[waiting[-1]]
            if self._reworks(step) and (lacking := [earlier for earlier in step.inputs if earlier not in known]):
                waiting += lacking
            elif waiting.pop() not in known:
                value = step.value
                with suppress(ArithmeticError):
                    value = self._value(step)
                self[step.id] = step.value if type(value) is type(step.value) and value == step.value else value
        return self[id]

    def _reworks(self, step: Step) -> bool:
        return is_measured(step) or not step.marks

    def _working(self, step: Step) -> Working:
        is_moved = self._reworks(step) and any(self[id] is not self._steps[id].value for id in step.inputs)
        return step.rule(self) if is_moved else step.working

    def _value(self, step: Step) -> Any:
        working = self._working(step)
        return step.value if working is step.working else working.evaluate()


class _AsWritten(_Values):
    def __init__(self, steps: Mapping[str, Step], written: Values) -> None:
        super().__init__(steps)
        self._written = written

    def _reworks(self, step: Step) -> bool:
        return step.id not in self._written and super()._reworks(step)

    def _value(self, step: Step) -> Any:
        return self._written[step.id] if step.id in self._written else super()._value(step)


class _Manner(NamedTuple):
    places: int
    """Those of each result."""
    reworks: bool
    """Whether a result is reached from the rounded ones before it, and not from exact values kept aside."""
    terms: int | None
    """The places of the terms on the way to it."""


class _Rounding(_Values):
    def __init__(self, steps: Mapping[str, Step], manner: _Manner, to_even: bool = False) -> None:
        super().__init__(steps)
        self._manner = manner
        self._twin: _Rounding | None = None
        self.rounder = Rounder(to_even)

    def to_even(self) -> "_Rounding":
        if self._twin is None:
            self._twin = _Rounding(self._steps, self._manner, to_even=True)
        return self._twin

    def _reworks(self, step: Step) -> bool:
        return self._manner.reworks if is_measured(step) else not step.marks

    def _value(self, step: Step) -> Any:
        if not is_measured(step):
            return super()._value(step)
        places, reworks, terms = self._manner
        if not reworks:
            value = tuple(map(rational, step.value)) if isinstance(step.value, tuple) else rational(step.value)
        else:
            value = with_terms_rounded(as_tree(self._working(step)), terms, self.rounder)
        if isinstance(value, tuple):
            return tuple(as_fractions(self.rounder(x, places)) for x in value)
        return as_fractions(self.rounder(value, places))
