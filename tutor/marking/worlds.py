"""The values that a student may be working from.

Nobody can tell from `5/3` whether the next line used 5/3, 1.667 or 1.67, so each is a world of its own. The exact
world is kept up to date; the others catch up only when an answer needs explaining.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tutor.exact.decimals import exact_places, rounded
from tutor.exact.reading import as_fraction
from tutor.exact.working import Expr, with_numbers_rounded
from tutor.steps.step import Recorder, Step, Values, Working

CARRIED_PLACES = (2, 3, 4)
_FINEST_CARRIED = 5
_SMALL_DENOMINATOR = 30
_UNANSWERED = object()


class Worlds:
    def __init__(self, places_asked: int) -> None:
        self.places = sorted({*CARRIED_PLACES, _FINEST_CARRIED, places_asked})
        self.exact = Recorder()
        self._history: list[tuple[Step, Any]] = []
        self._others: dict[int | None, dict[str, Any]] = {places: {} for places in (None, *self.places)}
        self._off_key: set[str] = set()
        self._unwritten: set[str] = set()

    def work(self, step: Step) -> tuple[Working, Any]:
        """The step on the exact world. Its rule is pure, so on the key's inputs it is not run again."""
        self.exact.read = {}
        if self._off_key.isdisjoint(step.inputs):
            self.exact.read.update(dict.fromkeys(step.inputs))
            return step.working, step.value
        working = step.rule(self.exact)
        return working, working.evaluate()

    def carry(self, step: Step, exact: Any, typed: Any = _UNANSWERED) -> None:
        self.exact[step.id] = exact
        self._history.append((step, typed))
        if typed is _UNANSWERED and step.kind and step.inputs and step.shape == "number":
            self._unwritten.add(step.id)
        if exact is not step.value and exact != step.value:
            self._off_key.add(step.id)

    def distinct(self, step: Step) -> Iterator[Values]:
        """The exact world, then each other one in which the step has different inputs."""
        yield self.exact
        seen = [[self.exact[id] for id in step.inputs]]
        # A choice is made by looking at what was written down, if it all was.
        is_choice = step.shape in ("cluster", "label", "k") and self._unwritten.isdisjoint(step.inputs)
        for places in [None] if is_choice else self._others:
            world = self._caught_up(places) if step.inputs else self.exact
            inputs = [world[id] for id in step.inputs]
            if inputs not in seen:
                seen.append(inputs)
                yield world

    def _caught_up(self, places: int | None) -> Values:
        """The world as typed (for None), or rounded to some places."""
        world = self._others[places]
        for step, typed in self._history[len(world) :]:
            if typed is not _UNANSWERED:
                value = typed if places is None else self.exact.get(step.id)
            elif all(world[id] is self.exact.get(id) for id in step.inputs) and self._off_key.isdisjoint(step.inputs):
                value = step.value
            else:
                value = step.rule(world).evaluate()
            is_rounded = places is not None and step.kind and step.shape in ("number", "point")
            world[step.id] = written_to(value, places or 0) if is_rounded else value
        return world


def written_to(value: Any, places: int) -> Any:
    """A number or a point, rounded; the same object where that changes nothing."""
    result = tuple(rounded(x, places) for x in value) if isinstance(value, tuple) else rounded(value, places)
    return value if result == value else result


def rounded_results(working: Working, typed: Any, tried: Sequence[int]) -> list[Any]:
    """What the working comes to if it is rounded on the way, where that might be the typed value.

    Its numbers are tried rounded too, since they may be no step's value: data in thirds, or a longer run's centroids.
    """
    if not isinstance(working, Expr) or not _is_near(working.evaluate(), typed):
        return []
    from tutor.marking.rounding.terms import every_result

    results = every_result(working, tried)
    for places in tried:
        if (coarse := with_numbers_rounded(working, places)) != working:
            with suppress(ZeroDivisionError):
                results |= every_result(coarse, [places])
    return [tuple(map(as_fraction, result)) if isinstance(result, tuple) else as_fraction(result) for result in results]


def _is_near(value: Any, typed: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_near, value, typed))
    value, typed = rounded(value, 2), rounded(typed, 2)
    return bool(abs(value - typed) <= Fraction(1, 2) + abs(value) / 20)


def unrounded(value: Any) -> Any:
    """The simple fraction that a wrong decimal such as 2.333 stands for, since that may be what was carried."""
    if isinstance(value, tuple):
        return tuple(map(unrounded, value))
    if not isinstance(value, Fraction) or (places := exact_places(value) or 0) < 2:
        return value
    simple = value.limit_denominator(_SMALL_DENOMINATOR)
    return simple if abs(simple - value) * 10**places <= Fraction(1, 2) else value
