"""Ways of carrying values from one step to the next, each worked out as its values are asked for."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tutor.marking.reader.shapes import is_measured
from tutor.marking.rounding.terms import Rounder, as_fractions, as_tree, rational, with_terms_rounded
from tutor.steps.step import Step, Values, Working


class _Values(dict[str, Any]):
    """A choice that is asked stays as it was made."""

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


class AsWritten(_Values):
    def __init__(self, steps: Mapping[str, Step], written: Values) -> None:
        super().__init__(steps)
        self._written = written

    def _reworks(self, step: Step) -> bool:
        return step.id not in self._written and super()._reworks(step)

    def _value(self, step: Step) -> Any:
        return self._written[step.id] if step.id in self._written else super()._value(step)


class Manner(NamedTuple):
    places: int
    """Those of each result."""
    reworks: bool
    """Whether a result is reached from the rounded ones before it, and not from exact values kept aside."""
    terms: int | None
    """The places of the terms on the way to it."""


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
        return self.manner.reworks if is_measured(step) else not step.marks

    def _value(self, step: Step) -> Any:
        if not is_measured(step):
            return super()._value(step)
        places, reworks, terms = self.manner
        if not reworks:
            value = tuple(map(rational, step.value)) if isinstance(step.value, tuple) else rational(step.value)
        else:
            value = with_terms_rounded(as_tree(self._working(step)), terms, self.rounder)
        if isinstance(value, tuple):
            return tuple(as_fractions(self.rounder(x, places)) for x in value)
        return as_fractions(self.rounder(value, places))
