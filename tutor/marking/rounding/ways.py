"""Ways of carrying values from one step to the next, each worked out as its values are asked for."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.exercise.steps.step import Step, Values
from tutor.marking.rounding.terms import Rounder, as_fractions, as_tree, rational, with_terms_rounded
from tutor.maths.exact.decimals import exact_places, rounded
from tutor.maths.exact.real import Real


class _Values(dict[str, Any]):
    """The steps' values, each reworked on demand if an input has changed. A choice that is asked stays as it was."""

    def __init__(self, steps: Mapping[str, Step]) -> None:
        self._steps = steps
        self._moved: set[str] = set()
        """The ids whose values here are not the exact ones."""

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
                if value != step.value:
                    self._moved.add(step.id)
                self[step.id] = value if step.id in self._moved else step.value
        return self[id]

    def _reworks(self, step: Step) -> bool:
        return step.is_measured or not step.marks

    def _is_reworked(self, step: Step) -> bool:
        return self._reworks(step) and not self._moved.isdisjoint(step.inputs)

    def _value(self, step: Step) -> Any:
        return step.rule(self).evaluate() if self._is_reworked(step) else step.value


class AsWritten(_Values):
    def __init__(self, steps: Mapping[str, Step], written: Values) -> None:
        super().__init__(steps)
        self._written = written

    def _reworks(self, step: Step) -> bool:
        return step.id not in self._written and super()._reworks(step)

    def _value(self, step: Step) -> Any:
        return self._written[step.id] if step.id in self._written else super()._value(step)


class AgainstThreshold(dict[str, Any]):
    """Values in which a rounded one counts as the threshold itself, if the threshold rounds to it."""

    def __init__(self, values: Values, steps: Mapping[str, Step], threshold: Real, fewest_places: int) -> None:
        self._values, self._steps, self._threshold, self._fewest = values, steps, threshold, fewest_places

    def __missing__(self, id: str) -> Any:
        value = self._values[id]
        is_rounded = isinstance(value, Fraction) and value != self._steps[id].value
        if is_rounded and (places := exact_places(value)) is not None:
            return self._threshold if value == rounded(self._threshold, max(places, self._fewest)) else value
        return value


class Manner(NamedTuple):
    places: int
    """The decimal places that each result is rounded to."""
    reworks: bool
    """Whether a result is reached from the rounded ones before it, and not from exact values kept aside."""
    terms: int | None
    """The decimal places of the terms on the way to a result, or None if they are not rounded."""


class Rounding(_Values):
    def __init__(self, steps: Mapping[str, Step], manner: Manner, to_even: bool = False) -> None:
        super().__init__(steps)
        self.manner = manner
        self._twin: Rounding | None = None
        self.rounder = Rounder(to_even)

    def to_even(self) -> "Rounding":
        if self._twin is None:
            self._twin = Rounding(self._steps, self.manner, to_even=True)
        return self._twin

    def _reworks(self, step: Step) -> bool:
        return self.manner.reworks if step.is_measured else not step.marks

    def _value(self, step: Step) -> Any:
        if not step.is_measured:
            return super()._value(step)
        places, reworks, terms = self.manner
        if not reworks:
            value = tuple(map(rational, step.value)) if isinstance(step.value, tuple) else rational(step.value)
        else:
            working = step.rule(self) if self._is_reworked(step) else step.working
            value = with_terms_rounded(as_tree(working), terms, self.rounder)
        if isinstance(value, tuple):
            return tuple(as_fractions(self.rounder(x, places)) for x in value)
        return as_fractions(self.rounder(value, places))
