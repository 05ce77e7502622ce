"""The options of a step that is set as a multiple choice.

Wrong options that are each a small change to the right one point to it, as the one most like the rest. So the four
are drawn to stand alike to one another, and a named mistake takes the place of one only where it keeps that so.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from tutor.answers import shapes
from tutor.exercise.parts.alike import WRONG, looks_alike
from tutor.exercise.parts.leaks import Answers, shown_as
from tutor.exercise.parts.wrong_numbers import wrong_numbers
from tutor.exercise.parts.wrong_sets import wrong_sets
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Rival, Step
from tutor.problem.mistakes import is_frequent


def with_choices(worked: Derivation, step: Step, right: Sequence[Any], others: Answers, random: Random) -> Step:
    """The step with its options. No wrong one is among `right`, its right values, or is the answer to another box."""
    places = worked.problem.rules.places

    def is_wrong(value: Any) -> bool:
        is_right = any(looks_alike(value, each, places) for each in right)
        return not is_right and (is_few or not any(map(others.given_away_by, shown_as(step, value))))

    is_few = step.shape.is_guessable
    rivals = sorted(step.rivals(worked.values), key=lambda rival: (not rival.common, random.random()))
    named = list(filter(is_wrong, (rival.working.evaluate() for rival in rivals)))
    draw = _from_a_list if is_few else wrong_numbers if step.shape.is_measured else wrong_sets
    offered = [step.value, *draw(worked, step, named, is_wrong, random)]
    random.shuffle(offered)
    if step.shape.is_ordered:
        offered.sort(key=lambda value: value or 0)
    return replace(step, offered=tuple(offered))


def _from_a_list(
    worked: Derivation, step: Step, named: list[Any], is_wrong: Callable[[Any], bool], random: Random
) -> list[Any]:
    others = list(filter(is_wrong, step.shape.candidates(worked.problem, step.options, WRONG + 1)))
    if step.shape is not shapes.K or step.value is None:
        return list(dict.fromkeys([*named[:1], *random.sample(others, len(others))]))[:WRONG]
    # One that the rules leave out could be dismissed unread.
    others = [k for k in others if step.possible(worked.values, k)] or others
    below = sum(k < step.value for k in others)
    first = random.randint(max(0, below - WRONG), max(0, min(below, len(others) - WRONG)))
    return others[first : first + WRONG]


def distractors(step: Step, derivation: Derivation) -> list[tuple[Any, Rival]]:
    """Each wrong option that a named mistake gives, with the likeliest such mistake."""
    rivals = (
        sorted(step.rivals(derivation.values), key=lambda rival: (rival.common, is_frequent(rival.mistake)))
        if step.offered
        else []
    )
    named = {rival.working.evaluate(): rival for rival in rivals}
    return [(value, named[value]) for value in step.offered if value in named and value != step.value]
