"""From a task's steps to the boxes that the lecturer's parts ask."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from string import ascii_lowercase
from typing import Any

from tutor.answers import shapes
from tutor.errors import quoted, suggestion, worded
from tutor.exercise.parts import own_boxes
from tutor.exercise.parts.alike import looks_alike
from tutor.exercise.parts.leaks import Answers
from tutor.exercise.parts.options import with_choices
from tutor.exercise.parts.planting import plant
from tutor.exercise.parts.refusals import leave_out_style, refusal, step_name
from tutor.exercise.steps.derivation import Derivation, Planted, SetPart
from tutor.exercise.steps.routes import right_values
from tutor.exercise.steps.step import Step
from tutor.maths.exact.real import ONE, ZERO
from tutor.problem.model import Part


def with_parts(worked: Derivation) -> Derivation:
    """The derivation, asking only its parts. `worked` asks all it can. Options and errors are drawn not to leak."""
    problem = worked.problem
    letters = dict(zip(ascii_lowercase, problem.parts))
    named = {letter: _named(worked, letter, part) for letter, part in letters.items()}
    _check_apart(worked, named)
    steps = {id: replace(step, marks=ZERO) for id, step in worked.steps.items()}
    parts = []
    for letter, part in letters.items():
        boxes, planted, is_tied = _drawn(worked, letter, part, named) if part.style else (named[letter], None, False)
        if part.style == "find-the-error" and not planted:
            cause = f"no mistake can be planted in these steps. Ask others, or {leave_out_style()}."
            raise refusal(problem, letter, cause, "as")
        if planted or not part.ask:
            boxes = own_boxes.boxes_for(problem.prefix, letter, part, planted, problem.options_seed)
        worth = part.marks / len(boxes) if part.marks else ONE
        steps |= {step.id: replace(step, marks=worth) for step in boxes}
        ids = tuple(step.id for step in boxes)
        parts.append(SetPart(letter, part, ids, tuple(step.id for step in named[letter]), planted, is_tied))
    own = {id: step for id, step in steps.items() if id not in worked.steps}
    longer = worked.longer and partial(_with_own_boxes, worked.longer, own)
    return replace(worked, steps=steps, parts=tuple(parts), longer=longer)


def _drawn(
    worked: Derivation, letter: str, part: Part, named: Mapping[str, list[Step]]
) -> tuple[list[Step], Planted | None, bool]:
    """The part's steps with their options, or its planted error; and whether a tie gives them other values."""
    problem, steps = worked.problem, named[letter]
    if problem.is_earlier_edition:
        from tutor.exercise.parts import edition_2

        random = edition_2.random_for(worked, letter, steps)
        answers = [step for each in named.values() for step in each]
        if part.style == "choice":
            return [edition_2.with_choices(worked, step, answers, random) for step in steps], None, False
        return steps, edition_2.plant(worked, steps, random), False
    right = right_values(worked, steps)
    if right is None:
        cause = "so many ties lead to these steps that no answer is sure to be wrong."
        raise refusal(problem, letter, f"{cause} Move a point, or {leave_out_style()}.", "as")
    is_tied = any(_has_other_values(worked, step, right[step.id]) for step in steps)
    data = problem.as_set.points, problem.distances, problem.start, problem.own
    random = Random(repr((data, problem.seed, problem.options_seed, problem.prefix, letter)))
    if part.style == "choice":
        every = Answers(problem, (step for each in named.values() for step in each))
        return [with_choices(worked, step, right[step.id], every, random) for step in steps], None, is_tied
    others = Answers(problem, (step for other, each in named.items() if other != letter for step in each))
    return steps, plant(worked, steps, right, others, random), is_tied


def _has_other_values(worked: Derivation, step: Step, right: Sequence[Any]) -> bool:
    """Whether a tie gives a step other right values. Clusters in another order, or an unrounded value, are no tie."""
    is_listed = step.kind and step.shape is shapes.MEMBERS and step.cluster is not None
    own = worked.at(step.stage, step.kind) if step.kind and is_listed else [step]
    return not all(any(looks_alike(x, each.value, worked.problem.rules.places) for each in own) for x in right)


def _with_own_boxes(longer: Callable[[int], Mapping[str, Step]], own: dict[str, Step], more: int) -> dict[str, Step]:
    return own | dict(longer(more))


def steps_named(worked: Derivation, pattern: str) -> list[Step]:
    matches = [step for step in worked.questions if step.is_named_by(pattern, wholly=True)]
    return matches or [step for step in worked.questions if step.is_named_by(pattern)]


def _named(worked: Derivation, letter: str, part: Part) -> list[Step]:
    found: set[str] = set()
    for pattern in part.ask:
        if not (matches := steps_named(worked, pattern)):
            starts = list(dict.fromkeys(step.address.start for step in worked.questions))
            listed = ", ".join(starts if len(starts) <= 14 else [*starts[:7], "…", *starts[-6:]])
            every = {re.sub(r"\d+\.", "*.", start) for start in starts if start.endswith(f".{pattern.strip()}")}
            likely = suggestion(min(every), every) if every else suggestion(pattern, starts)
            cause = worded(
                f"{quoted(pattern)} names no step.{likely} There are: {listed}.",
                "the working has no such step, perhaps since its task, points or start changed. Pick another.",
            )
            raise refusal(worked.problem, letter, cause, "ask")
        found |= {step.id for step in matches}
    steps = [step for step in worked.questions if step.id in found]
    # A spare box has no options to offer and no working to show.
    return [step for step in steps if step.value or not (part.style and step.may_be_spare)] or steps[:1]


def _check_apart(worked: Derivation, named: dict[str, list[Step]]) -> None:
    owners: dict[str, str] = {}
    for letter, steps in named.items():
        for step in steps:
            if owners.setdefault(step.id, letter) != letter:
                cause = f"{step_name(worked.problem, step)} is already asked in part ({owners[step.id]})."
                raise refusal(worked.problem, letter, cause, "ask")


def with_total(derivation: Derivation, total: Fraction) -> Derivation:
    """The derivation out of `total` marks: parts in proportion, or else sections in whole or half marks if possible."""
    sections: dict[object, Fraction] = {}
    for step in derivation.questions:
        section = None if derivation.parts else step.stage
        sections[section] = sections.get(section, ZERO) + step.marks
    shares = dict(zip(sections, _in_halves(list(sections.values()), total)))
    steps = dict(derivation.steps)
    for step in derivation.questions:
        section = None if derivation.parts else step.stage
        steps[step.id] = replace(step, marks=step.marks * shares[section] / sections[section])
    return replace(derivation, steps=steps)


def _in_halves(weights: Sequence[Fraction], total: Fraction) -> list[Fraction]:
    """`total` shared by weight, in halves if it allows: a half for each to begin with, then by largest remainder."""
    if (2 * total).denominator > 1 or 2 * total < len(weights):
        return [total * weight / sum(weights) for weight in weights]
    halves = [1] * len(weights)
    for _ in range(int(2 * total) - len(weights)):
        halves[max(range(len(weights)), key=lambda at: 2 * total * weights[at] / sum(weights) - halves[at])] += 1
    return [Fraction(count, 2) for count in halves]
