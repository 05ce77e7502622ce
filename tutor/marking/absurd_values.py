"""The wrong values that a student should have seen through, or that leave little work to do."""

from collections.abc import Iterator
from typing import Any

from tutor.exercise.steps.scaling import SCALING
from tutor.exercise.steps.step import Rival, Step
from tutor.marking.explaining.following import Following
from tutor.marking.policy import weight_of
from tutor.problem.mistakes import is_absurd
from tutor.problem.model import Problem


def absurd_or_trivial(following: Following) -> Iterator[str]:
    """The ids of the boxes with such values. Small or accepted mistakes give none, nor does follow-through."""
    problem = following.script.derivation.problem

    def is_excused(rival: Rival) -> bool:
        return rival.mistake in problem.marking.accept or weight_of(problem.marking, rival.mistake) == "small"

    for id, found in following.findings.items():
        if found.outcome in ("slip", "habit") and not any(map(is_excused, found.explanations)):
            # A named mistake goes by its name and not its value, so that it costs alike on every student's numbers.
            if found.outcome == "habit":
                cannot_be = any(map(is_absurd, found.habits))
            else:
                likeliest = [rival.mistake for rival in found.explanations if rival.common]
                is_named = bool(likeliest) and found.step.is_measured and all(map(is_absurd, likeliest))
                cannot_be = is_named or is_implausible(problem, found.step, following.own[id].value)
            if cannot_be or found.skips_work:
                yield id


def is_implausible(problem: Problem, step: Step, value: Any) -> bool:
    """Whether the value is out of bounds, where the step's own is not."""
    return _is_plausible(problem, step, step.value) and not _is_plausible(problem, step, value)


def _is_plausible(problem: Problem, step: Step, value: Any) -> bool:
    assert step.kind
    if step.kind.is_among_data or (problem.scale == "min-max" and step.stage == SCALING and not step.is_number):
        return all(min(column) <= x <= max(column) for x, column in zip(value, zip(*problem.points)))
    least, most = step.kind.bounds
    return not step.is_number or ((least is None or value >= least) and (most is None or value <= most))
