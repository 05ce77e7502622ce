"""Which mistakes give a wrong answer that stands alone."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from tutor.answers.precision import Precision
from tutor.exercise.steps.provenance import data_of
from tutor.exercise.steps.step import Rival, Stated, Step
from tutor.marking.explaining.matching import Response, explanations, is_near, resembles, unrounded
from tutor.marking.explaining.method import ARITHMETIC, MISCOPIED, RENUMBERED, ROUNDING, Miscopy
from tutor.marking.explaining.misreadings import shown_miscopy
from tutor.marking.intake import Script
from tutor.marking.rounding.carried import Carried, Lookup
from tutor.marking.rounding.terms import as_fractions

_ONE_PLACE, _WHOLE = Precision(1, 1), Precision(0, 0)
_COARSE_REACH = Fraction(1, 2)


class Diagnosis(NamedTuple):
    mistakes: tuple[Rival, ...] = ()
    miscopy: Miscopy | None = None
    """The miscopy that the answer's working shows."""


@dataclass(frozen=True)
class WorkSoFar:
    """What a student had worked out and written down before an answer."""

    script: Script
    own: Mapping[str, Step]
    written: Mapping[str, Any]
    carried: Mapping[Precision, Carried]
    precision: Precision
    """The precision that the sheet wants."""
    rounding: Precision | None
    """The precision that the student keeps to, where that is less."""


def diagnosed(
    response: Response, work: WorkSoFar, sound: Sequence[Any], *, has_right_working: bool, is_after_slip: bool
) -> Diagnosis:
    """The named mistakes, or else the first that fits of: rounding on the way, arithmetic, a miscopy."""
    (step, _, typed), problem = response, work.script.derivation.problem
    named = _named_mistakes(response, work, sound, is_after_slip)
    if not named and _is_rounded_on_the_way(response, work, has_right_working):
        return Diagnosis((Rival(ROUNDING, step.working),))
    if has_right_working:
        return Diagnosis(named or (Rival(ARITHMETIC, Stated(unrounded(typed))),))
    is_weighed = step.is_measured and problem.marking.weigh_slips
    shown = shown_miscopy(response, work.script, work.own, work.precision) if is_weighed else None
    # Working with a number that is nowhere on the sheet fits a named mistake only by chance.
    if shown and not (named and shown.miscopy.used in data_of(problem).values()):
        return Diagnosis((Rival(MISCOPIED, shown.working),), shown.miscopy)
    return Diagnosis(named)


def _named_mistakes(
    response: Response, work: WorkSoFar, sound: Sequence[Any], is_after_slip: bool
) -> tuple[Rival, ...]:
    """The rivals that give the answer on the student's values, as they round them, or, after a slip, on the key's."""
    (step, _, typed), key = response, work.script.derivation
    named = tuple(explanations(response, work.carried[work.precision], work.precision, sound))
    if not work.rounding and step.is_measured and not any(resembles(value, typed) for value in sound):
        named = tuple(rival for rival in named if rival.mistake != ROUNDING)
    if named or not key.problem.marking.weigh_slips:
        return named
    if _is_exchanged(response, work):
        return (Rival(RENUMBERED, Stated(typed)),)
    if work.rounding:
        return tuple(explanations(response, work.carried[work.rounding], work.rounding, ()))
    if not (is_after_slip and step.is_measured and step.id in key.steps):
        return ()
    right = key.steps[step.id]
    if response.answer.places and response.answer.misrounded(right.value, work.precision):
        return (Rival(ROUNDING, right.working),)
    common = (rival for rival in right.rivals(key.values) if rival.common)
    return tuple(islice((rival for rival in common if response.is_given_by(rival.working, work.precision)), 1))


def _is_exchanged(response: Response, work: WorkSoFar) -> bool:
    """Whether a cluster's box holds another cluster's value, and its own value is in another's box."""
    step, answers = response.step, work.script.answers
    if step.cluster is None or step.point is not None or step.is_number or not step.kind:
        return False
    others = [box for box in work.script.derivation.at(step.stage, step.kind) if box.id != step.id]
    if not any(
        box.id in answers and answers[box.id].judge([step.value], work.precision) == "correct" for box in others
    ):
        return False
    with suppress(ArithmeticError, KeyError):
        return any(response.is_given_by(box.rule(Lookup(work.own)), work.precision) for box in others)
    return False


def _is_rounded_on_the_way(response: Response, work: WorkSoFar, has_right_working: bool) -> bool:
    """Whether the answer is what its typed working comes to, or what the step gives with its terms rounded coarsely."""
    step, answer, typed = response
    if not (step.is_measured and is_near(step.value, typed, _COARSE_REACH) and resembles(step.value, typed)):
        return False
    if has_right_working and answer.working:
        return response.fits([answer.working.value(step.value)], work.precision)
    # Whole numbers give a bare answer too easily, so they are supposed only where there is working.
    is_worked = answer.working and work.script.derivation.problem.marking.weigh_slips
    for precision in (_ONE_PLACE, _WHOLE) if is_worked else (_ONE_PLACE,):
        coarse = Carried(work.own, precision, work.written).reached(lambda values: [step.rule(values)])
        if response.fits(list(map(as_fractions, coarse)), work.precision):
            return True
    return False
