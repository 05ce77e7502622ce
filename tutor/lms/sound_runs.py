"""The other runs that are as right as the key's. An LMS marks each box alone, so it must take the values of any."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from tutor.marking.reader.shapes import is_measured
from tutor.steps.derivation import Derivation
from tutor.steps.step import Step, Values, Working

_MOST_RUNS = 64


def sound_runs(derivation: Derivation) -> list[Values]:
    """The key's values come first."""
    runs = list(islice(_by_other_choices(derivation), _MOST_RUNS))
    accepted = derivation.problem.marking.accept
    return [*runs, *(_with_mistake(derivation, mistake) for mistake in accepted)]


def _by_other_choices(derivation: Derivation) -> Iterator[Values]:
    """Those that leave the key least often come first."""
    steps = [step for step in derivation.steps.values() if not is_measured(step)]
    waiting: deque[tuple[dict[str, Working], int]] = deque([({}, 0)])
    while waiting:
        taken, start = waiting.popleft()
        yield (values := _taking(derivation, taken) if taken else derivation.values)
        waiting += (
            (taken | {step.id: working}, after)
            for after, step in enumerate(steps[start:], start + 1)
            for working in step.alternatives(values)
            if working.evaluate() != values[step.id]
        )


def _taking(derivation: Derivation, taken: dict[str, Working]) -> Values:
    return _values(derivation, lambda step, values: taken.get(step.id))


def _with_mistake(derivation: Derivation, mistake: str) -> Values:
    def instead(step: Step, values: Values) -> Working | None:
        return next((rival.working for rival in step.rivals(values) if rival.mistake == mistake), None)

    return _values(derivation, instead)


def _values(derivation: Derivation, instead: Callable[[Step, Values], Working | None]) -> Values:
    try:
        return {id: working.evaluate() for id, working in derivation.reworked(instead).items()}
    except ArithmeticError:
        return derivation.values
