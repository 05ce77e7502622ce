"""The steps behind an answer that have no answers of their own, worked again with one number changed."""

from collections import ChainMap
from collections.abc import Container, Mapping, Sequence
from typing import Any

from tutor.exercise.steps.derivation import steps_behind
from tutor.exercise.steps.provenance import data_in
from tutor.exercise.steps.step import Step, Working
from tutor.marking.explaining.matching import value_of
from tutor.marking.explaining.method import Miscopy

_MOST_STEPS = 60


def unanswered_behind(step: Step, own: Mapping[str, Step], answered: Container[str]) -> list[Step]:
    """The unanswered steps that a step is worked from, in order; or none, if they are too many to try."""
    steps = steps_behind(own, step.inputs, answered)
    return steps if len(steps) <= _MOST_STEPS else []


def working_after(
    wrong: Miscopy | dict[str, Any], last: Step, steps: Sequence[Step], own: Mapping[str, Step]
) -> Working:
    """The working of `last` after a miscopy, or with these wrong values."""
    miscopy, changed = (wrong, {}) if isinstance(wrong, Miscopy) else (None, dict(wrong))
    theirs = ChainMap(changed, {id: step.value for id, step in own.items()})

    def worked(step: Step) -> Working:
        if not all(own[id].possible(theirs, theirs[id]) for id in step.inputs if id not in changed):
            raise ArithmeticError("The student's own later choice does not fit this route.")
        return miscopy.made_in(step.rule(theirs)) if miscopy else step.rule(theirs)

    for step in steps:
        if not changed.keys().isdisjoint(step.inputs) or (miscopy and any(map(miscopy.is_of, data_in(step.working)))):
            changed[step.id] = value_of(worked(step))
    return worked(last)
