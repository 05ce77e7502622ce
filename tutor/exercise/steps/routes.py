"""The routes through a problem's ties, each of which is as right as the key's."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Values, Working

_MOST_ROUTES = 100


def routes(
    forks: Sequence[Step],
    choices: Callable[[Step, Values], Iterable[Working]],
    follow: Callable[[Mapping[str, Working]], Values],
) -> Iterator[Values]:
    """Each route's values, as `follow` gives them from the choices taken. Those nearest the key's come first."""
    waiting: deque[tuple[dict[str, Working], int]] = deque([({}, 0)])
    while waiting:
        taken, start = waiting.popleft()
        yield (values := follow(taken))
        waiting += (
            (taken | {step.id: working}, after)
            for after, step in enumerate(forks[start:], start + 1)
            for working in choices(step, values)
            if working.evaluate() != values[step.id]
        )


def right_values(
    derivation: Derivation, steps: Sequence[Step], fixed: Sequence[Step] = ()
) -> dict[str, list[Any]] | None:
    """The values of each step, by id, on every route that leaves the `fixed` steps as the key has them.

    None where there are too many routes to try.
    """
    behind = derivation.behind(id for step in steps for id in step.inputs)
    forks = [step for step in behind if step.kind and not step.shape.is_measured]

    def follow(taken: Mapping[str, Working]) -> Values:
        if not taken:
            return derivation.values
        return {id: each.evaluate() for id, each in derivation.reworked(lambda step, _: taken.get(step.id)).items()}

    found = list(islice(routes(forks, lambda step, values: step.alternatives(values), follow), _MOST_ROUTES + 1))
    if len(found) > _MOST_ROUTES:
        return None

    found = [values for values in found if all(values[step.id] == step.value for step in fixed)]

    def on(values: Values, step: Step) -> list[Any]:
        return [values[step.id], *(working.evaluate() for working in step.alternatives(values))]

    return {step.id: [value for values in found for value in on(values, step)] for step in steps}
