"""The values that a student may be working from, and the results that these give.

Nobody can tell from `5/3` whether the next line used 5/3, 1.667 or 1.67, so each way of carrying values is tried.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from tutor.answers.precision import Precision
from tutor.exercise.steps.step import Choice, Step, Values, Working
from tutor.marking.rounding.terms import as_tree, every_result, numbers_in
from tutor.marking.rounding.ways import AgainstThreshold, AsWritten, Manner, Rounding
from tutor.maths.exact.real import Irrational

_USUAL_PLACES = 4
_FINEST_PLACES = 5

Workings = Callable[[Values], Iterable[Working]]
Worked = TypeVar("Worked")
Carrier = TypeVar("Carrier", bound=Values)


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
    """The ways of carrying values from `steps` (the key's, or a student's so far) and what was `written` for them."""

    def __init__(self, steps: Mapping[str, Step], precision: Precision, written: Values | None = None) -> None:
        self._steps, self._fewest = steps, precision.fewest
        self._terms = sorted({*range(max(precision.least, 1), _USUAL_PLACES + 1), precision.asked})
        self._written = {} if written is None else written
        self._as_written = [AsWritten(steps, written)] if written is not None else []
        manners = [Manner(places, False, None) for places in self._terms]
        manners += [Manner(places, True, None) for places in sorted({*self._terms, _FINEST_PLACES})]
        manners += [Manner(places, True, terms) for places in self._terms for terms in self._terms if terms <= places]
        self._rounded = [Rounding(steps, manner) for manner in manners]
        self._distinct: dict[tuple[str, ...], list[Rounding]] = {}

    def results(self, step: Step) -> set[Any]:
        """Every sound result of a step whose answer is a number or a point."""
        return self.reached(sound_workings(step))

    def compared_evenly(self, workings: Workings) -> Workings:
        """The workings, changed so that a rounded value is set against a threshold that is rounded alike."""

        def evenly(values: Values) -> list[Working]:
            found = list(workings(values))
            bar = found[0].bar if found and isinstance(found[0], Choice) else None
            return found if bar is None else list(workings(AgainstThreshold(values, self._steps, bar, self._fewest)))

        return evenly

    def is_written_down(self, ids: Iterable[str]) -> bool:
        """Whether there are numbers among these steps, and the student wrote down all that had to be worked out."""
        measured = [id for id in ids if self._steps[id].is_measured]
        return bool(measured) and all(id in self._written for id in measured)

    def as_written(self, workings: Callable[[Values], Iterable[Worked]]) -> list[Worked]:
        """The workings on exact values, and on those written down if they differ."""
        return self._as_they_stand(workings)[0]

    def on_rounded_values(self, workings: Callable[[Values], Iterable[Worked]]) -> list[Worked]:
        return [worked for values in self._rounded_for(self.read_by(workings)) for worked in _worked(workings, values)]

    def reached(self, workings: Workings) -> set[Any]:
        """What the workings give on each way of carrying values, as their terms are rounded or not."""
        standing, ids = self._as_they_stand(workings)
        # A number that is no step's value, such as a datum in thirds, may be rounded as well.
        carried = [x for id in ids for x in numbers_in(self._steps[id].value) if isinstance(x, Fraction | Irrational)]
        results = [every_result(as_tree(working), self._terms, carried) for working in standing]
        for values in self._rounded_for(ids):
            terms = self._terms if values.manner.places in self._terms else ()
            fresh = [working for working in _worked(workings, values) if working not in standing]
            results += [every_result(as_tree(working), terms) for working in fresh]
            standing += fresh
        return set().union(*results)

    def read_by(self, workings: Callable[[Values], Iterable[object]]) -> tuple[str, ...]:
        _worked(workings, exact := Lookup(self._steps))
        return tuple(exact.read)

    def _as_they_stand(self, workings: Callable[[Values], Iterable[Worked]]) -> tuple[list[Worked], tuple[str, ...]]:
        standing = _worked(workings, exact := Lookup(self._steps))
        for values in self._differing(self._as_written, ids := tuple(exact.read)):
            standing += _worked(workings, values)
        return standing, ids

    def _rounded_for(self, ids: tuple[str, ...]) -> list["Rounding"]:
        if ids not in self._distinct:
            self._distinct[ids] = self._differing(self._with_even_halves(), ids)
        return self._distinct[ids]

    def _with_even_halves(self) -> Iterator["Rounding"]:
        for values in self._rounded:
            yield values
            if values.rounder.met_a_half:
                yield values.to_even()

    def _differing(self, ways: Iterable[Carrier], ids: tuple[str, ...]) -> list[Carrier]:
        """The ways in which the values of `ids` differ from the exact ones and from each earlier way's."""
        seen = [[self._steps[id].value for id in ids]]
        found = []
        for values in ways:
            if (read := [values[id] for id in ids]) not in seen:
                seen.append(read)
                found.append(values)
        return found


def _worked(workings: Callable[[Values], Iterable[Worked]], values: Values) -> list[Worked]:
    """The workings on these values, or an empty list if they cannot be worked from."""
    try:
        return list(workings(values))
    except ArithmeticError:
        return []
