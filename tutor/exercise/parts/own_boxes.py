"""The boxes of a part that are no step of the task: a written answer, the lecturer's choice, an error to find."""

import re
from dataclasses import replace
from random import Random
from typing import Any

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.steps.derivation import Planted
from tutor.exercise.steps.ids import Stage, StepId
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Rival, Stated, Step
from tutor.maths.exact.real import ZERO
from tutor.problem.model import TRUE_OR_FALSE, Part

PART = Stage("part", "")

WRITTEN = Kind("part", shapes.WRITTEN, N_("part ({tag})"))
CHOICE = Kind("part", shapes.OPTION, N_("part ({tag}), your choice"))
WRONG_LINE = Kind("part", shapes.OPTION, N_("part ({tag}), the number of the line with the mistake"))
RIGHT_VALUE = Kind("part", shapes.NUMBER, N_("part ({tag}), what that line should come to"))

_BY_LETTER = re.compile(r"^(?:\w+ )?\(?[A-Ha-h]\)?(?:(?:,| \w{1,4}| &) \(?[A-Ha-h]\)?)+(?: \w+){0,2}\.?$")
"""Matches a choice that names others by letter, such as "Both A and B"."""
_BY_ORDER = re.compile(
    r"(?i)\b(?:(?:first|last|ersten|letzten) (?:two|three|four|[2-4]|beiden|zwei|drei)|the former|the latter"
    r"|(?:beiden|dos|tres|deux|trois|dois|duas|três) (?:ersten|letzten|prim|premi|últim|derni)\w*)"
    r"(?: (?:of these|of them|op[tcç]|choi|answer|statement|antwort|aussage|resp|répons)\w*)?\W*$"
)
"""Matches a choice that names others by their order, such as "The first two", in each shipped language."""
_BY_PLACE = re.compile(
    r"(?i)^(?:none|all|both|neither|kein|alle|beide|ningun|tod[oa]s|amb[oa]s|aucun|tou(?:te)?s|les deux|nenhum)\w*"
    r"(?: (?:two|three|four|[2-5]|drei|vier|tres|três|trois))?(?: of these| of them| davon)?\.?$"
    r"|\b(?:the above|obigen?|genannten|anteriores|ci-dessus|précédent\w*|acima)\W*$"
)
"""Matches a choice that must keep its place, such as "None of the above", in each shipped language."""


def _box(prefix: str, subject: tuple[str, ...], kind: Kind, value: Any, **details: Any) -> Step:
    address, working = StepId(prefix, PART, "part", subject), Stated(value)
    return Step(
        str(address), address, kind, lambda values: working, working, value, (), ZERO, tag=subject[0], **details
    )


def boxes_for(prefix: str, letter: str, part: Part, planted: Planted | None, seed: int) -> list[Step]:
    if planted is None and part.choices:
        offered = _in_order(part, Random(f"{seed} {prefix} {letter}")) if seed else part.choices
        return [_box(prefix, (letter,), CHOICE, part.answer, options=part.choices, offered=offered)]
    if planted is None:
        return [_box(prefix, (letter,), WRITTEN, part.answer)]
    step, numbers = planted.step, tuple(str(number) for number in range(1, len(planted.numbered) + 1))
    line = _box(prefix, (letter, "line"), WRONG_LINE, numbers[planted.numbered.index(step.id)], options=numbers)
    value = _box(
        prefix,
        (letter, "value"),
        replace(RIGHT_VALUE, shape=step.shape),
        step.value,
        options=step.options,
        rivals=lambda values: iter([Rival(planted.mistake, planted.lines[step.id])]),
        alternatives=lambda values: map(Stated, planted.corrections),
    )
    return [line, value] if len(numbers) > 1 else [value]


def _in_order(part: Part, random: Random) -> tuple[str, ...]:
    """The part's choices, shuffled as far as those that speak of the others allow."""
    needs_its_order = any(_BY_LETTER.search(choice) or _BY_ORDER.search(choice) for choice in part.choices)
    if not part.shuffles or part.choices == TRUE_OR_FALSE or needs_its_order:
        return part.choices
    free = [choice for choice in part.choices if not _BY_PLACE.search(choice)]
    shuffled = iter(random.sample(free, len(free)))
    return tuple(next(shuffled) if choice in free else choice for choice in part.choices)
