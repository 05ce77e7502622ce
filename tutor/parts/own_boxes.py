"""The boxes of a part that are no step of the task: a written answer, the lecturer's choice, an error to find."""

from dataclasses import replace
from typing import Any

from tutor.exact.real import ZERO
from tutor.language import N_
from tutor.problem.model import Part
from tutor.steps.derivation import Planted
from tutor.steps.ids import Stage, StepId
from tutor.steps.kind import Kind
from tutor.steps.step import Rival, Stated, Step

PART = Stage("part", "")

WRITTEN = Kind("part", "written", N_("part ({tag})"))
CHOICE = Kind("part", "option", N_("part ({tag}), your choice"))
WRONG_LINE = Kind("part", "option", N_("part ({tag}), the number of the line with the mistake"))
RIGHT_VALUE = Kind("part", "number", N_("part ({tag}), what that line should come to"))


def _box(prefix: str, subject: tuple[str, ...], kind: Kind, value: Any, **details: Any) -> Step:
    address, working = StepId(prefix, PART, "part", subject), Stated(value)
    return Step(
        str(address), address, kind, lambda values: working, working, value, (), ZERO, tag=subject[0], **details
    )


def of(prefix: str, letter: str, part: Part, planted: Planted | None) -> list[Step]:
    if planted is None and part.choices:
        return [_box(prefix, (letter,), CHOICE, part.answer, options=part.choices, offered=part.choices)]
    if planted is None:
        return [_box(prefix, (letter,), WRITTEN, part.answer)]
    step, numbers = planted.step, tuple(str(number) for number in range(1, len(planted.lines) + 1))
    line = _box(prefix, (letter, "line"), WRONG_LINE, numbers[list(planted.lines).index(step.id)], options=numbers)
    copied = Rival(planted.mistake, planted.lines[step.id])
    kind = replace(RIGHT_VALUE, shape=step.shape)
    value = _box(
        prefix, (letter, "value"), kind, step.value, options=step.options, rivals=lambda values: iter([copied])
    )
    return [line, value] if len(numbers) > 1 else [value]
