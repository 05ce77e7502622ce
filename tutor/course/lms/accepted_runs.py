"""The runs that are as right as the key's. An LMS marks each box alone, so it must take the values of any.

Tick boxes can let a point be ticked or not, but cannot take either of two unlike sets. Of those, the question asks for
the one whose points come first.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice

from tutor.answers import shapes
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.routes import routes
from tutor.exercise.steps.step import Step, Values, Working

_MOST_RUNS = 64

Instead = Callable[[Step, Values], Working | None]


class AcceptedRuns:
    def __init__(self, derivation: Derivation) -> None:
        self._derivation = derivation
        self.narrowed: set[str] = set()
        """The ids of the steps that have right sets which are not taken."""
        self._forks = [step for step in derivation.steps.values() if not step.is_measured]
        has_forks = any(True for step in self._forks for _ in step.alternatives(derivation.values))
        self.runs = list(islice(self._by_choices(), _MOST_RUNS)) if has_forks else [derivation.values]
        self.runs += (self._run(partial(_with_mistake, name)) for name in derivation.problem.marking.accept)

    def _by_choices(self) -> Iterator[Values]:
        return routes(self._forks, self._choices, lambda taken: self._run(partial(self._choice, taken)))

    def _choice(self, taken: Mapping[str, Working], step: Step, values: Values) -> Working | None:
        return taken.get(step.id) or (self._choices(step, values)[0] if step.shape is shapes.MEMBERS else None)

    def _choices(self, step: Step, values: Values) -> list[Working]:
        others = list(step.alternatives(values))
        if step.shape is not shapes.MEMBERS:
            return others
        every, labels = [step.rule(values), *others], self._derivation.problem.labels
        if step.offered or not step.marks:
            return every
        first = min((each.evaluate() for each in every), key=lambda members: sorted(map(labels.index, members)))
        least = min((each.evaluate() for each in every if each.evaluate() <= first), key=len)
        kept = [each for each in every if each.evaluate() >= least]
        if len(kept) < len(every):
            self.narrowed.add(step.id)
        return kept

    def _run(self, instead: Instead) -> Values:
        try:
            return {id: working.evaluate() for id, working in self._derivation.reworked(instead).items()}
        except ArithmeticError:
            return self._derivation.values


def _with_mistake(mistake: str, step: Step, values: Values) -> Working | None:
    return next((rival.working for rival in step.rivals(values) if rival.mistake == mistake), None)
