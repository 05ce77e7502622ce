"""Verifying answers that come after ties which the script does not show.

A best-first search looks for the choices that leave the fewest answers wrong. It goes first where the student's own
clusters allow, so a right answer is confirmed however many routes there are.
"""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count, takewhile
from typing import Any, NamedTuple

from tutor.answers.answer import Answer
from tutor.exercise.steps.derivation import steps_behind
from tutor.exercise.steps.step import Choice, Step, Values, Working
from tutor.marking.explaining.faults import slips
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.longer_runs import at_its_longest
from tutor.marking.explaining.matching import value_of
from tutor.marking.explaining.method import Method
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Lookup

_MOST_WORK = 200_000
"""The most values that a search looks at, which is about a second's worth."""


class _Route(NamedTuple):
    """One way through the ties, worked as far as the step at `place`."""

    place: int
    values: Mapping[str, Any]
    ties: Mapping[str, Any]
    wrong: frozenset[str]
    """The ids of the answers that are wrong on the route, or will be however it goes on."""


def through_the_ties(following: Following) -> Method | None:
    """The method with the student's own choices, or with the answers that stay undecided. None if no tie matters."""
    wrong, own = slips(following), following.own
    before_last_slip = takewhile(lambda step: step.id != wrong[-1].step.id, own.values()) if wrong else ()
    unanswered = (step for step in before_last_slip if step.id not in following.script.answers)
    first = next((step for step in unanswered if _other_choices(step, step.working, Lookup(own))), None)
    if first is None:
        return None
    if route := _Search(following).best_from(first):
        return replace(following.method, ties=route.ties)
    reached = (slip.step.id for slip in wrong if first in steps_behind(own, slip.step.inputs))
    return replace(following.method, undecided=frozenset(reached))


def _other_choices(step: Step, working: Working, values: Values) -> list[Any]:
    others = step.alternatives(values) if isinstance(working, Choice) and working.tied else ()
    return [other.evaluate() for other in others if other.evaluate() != working.evaluate()]


class _Search:
    def __init__(self, following: Following) -> None:
        self._following, self._script = following, following.script
        self._precision = precision_of(self._script.derivation.problem)
        by_id = at_its_longest(self._script.derivation)
        self._steps = list(by_id.values())
        self._relevant = {step.id for step in steps_behind(by_id, self._script.answers)}
        self._clusters = list(self._clusters_given())
        self._work = 0

    def best_from(self, first: Step) -> _Route | None:
        """The route on from `first` with the fewest wrong answers, or None if it takes too long to find."""
        place, serial = [step.id for step in self._steps].index(first.id), count()
        values = {step.id: self._following.own.get(step.id, step).value for step in self._steps[:place]}
        waiting = [(0, -place, next(serial), _Route(place, values, {}, frozenset()))]
        seen: set[Hashable] = set()
        while waiting and self._work < _MOST_WORK:
            route = heappop(waiting)[-1]
            if route.place == len(self._steps):
                return route
            for longer in self._to_next_tie(route, seen):
                heappush(waiting, (len(longer.wrong), -longer.place, next(serial), longer))
        return None

    def _to_next_tie(self, route: _Route, seen: set[Hashable]) -> list[_Route]:
        """The route carried on to the next tie, once for each choice there, or to its end if it meets none."""
        values, wrong = {**route.values, **route.ties}, route.wrong
        for place, step in enumerate(self._steps[route.place :], route.place):
            if values.get(step.converged_before or "") and step.previous in values:
                values[step.id] = values[step.previous]
                continue
            working = step.working
            with suppress(ArithmeticError):
                value_of(reworked := step.rule(values))
                working = reworked
            values[step.id] = value_of(working)
            self._work += 5 + len(working.options if isinstance(working, Choice) else ())
            if answer := self._script.answer_to(step, values):
                values[step.id], is_right = self._judged(step, answer, values)
                wrong |= set() if is_right else {step.id}
            elif step.id in self._relevant and (others := _other_choices(step, working, values)):
                state = step.state and (step.id, step.state(values), wrong)
                if state and state in seen:
                    return []
                seen.add(state)
                return [
                    _Route(place + 1, values, {**route.ties, step.id: choice}, wrong | self._ruled_out(step, choice))
                    for choice in (values[step.id], *others)
                ]
        return [_Route(len(self._steps), values, route.ties, wrong)]

    def _judged(self, step: Step, answer: Answer, values: Values) -> tuple[Any, bool]:
        """The value to go on from, and whether the answer is right here or on the key."""
        with suppress(ArithmeticError):
            for value in (values[step.id], *map(value_of, step.alternatives(values))):
                if answer.judge([value], self._precision) == "correct":
                    return value, True
        typed = answer.value(values[step.id])
        is_the_key = answer.judge([step.value], self._precision) == "correct"
        return typed if step.possible(values, typed) else values[step.id], is_the_key

    def _clusters_given(self) -> Iterable[tuple[Step, frozenset[str]]]:
        """Each cluster that the student names, with a box that names it."""
        placed: dict[int, list[Step]] = {}
        for step in self._steps:
            if answer := self._script.answers.get(step.id):
                value = answer.value(step.value)
                if step.is_assignment and isinstance(value, int):
                    placed.setdefault(value, []).append(step)
                yield from ((step, cluster) for cluster in step.shape.clusters(value))
        labels = self._script.derivation.problem.labels
        yield from ((steps[0], frozenset(labels[step.point or 0] for step in steps)) for steps in placed.values())

    def _ruled_out(self, step: Step, choice: Any) -> set[str]:
        """The ids of the boxes whose clusters this merge takes a part of elsewhere, since clusters only ever grow."""
        merged = step.shape.merged(choice)
        return {box.id for box, cluster in self._clusters if merged & cluster and merged - cluster and cluster - merged}
