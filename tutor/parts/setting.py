"""From a task's steps to the boxes that the lecturer's parts ask."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from string import ascii_lowercase
from typing import NoReturn

from tutor.errors import InputError, quoted, suggestion
from tutor.exact.real import ONE, ZERO
from tutor.parts import own_boxes
from tutor.parts.distractors import with_choices
from tutor.parts.planting import plant
from tutor.problem.model import Part
from tutor.steps.derivation import Derivation, SetPart
from tutor.steps.step import Step


def with_parts(worked: Derivation) -> Derivation:
    """`worked` asks every step that can be asked."""
    problem = worked.problem
    letters = dict(zip(ascii_lowercase, problem.parts))
    named = {letter: _named(worked, letter, part) for letter, part in letters.items()}
    _check_apart(worked, letters, named)
    steps = {id: replace(step, marks=ZERO) for id, step in worked.steps.items()}
    answers = [step for steps_named in named.values() for step in steps_named]
    parts = []
    for letter, part in letters.items():
        # Anyone can redraw these choices, but only from the sheet's numbers and the program.
        random = Random(
            repr((problem.points, problem.start, problem.seed, problem.prefix, letter, _key_of(named[letter])))
        )
        planted = plant(worked, named[letter], random) if part.style == "find-the-error" else None
        if part.style == "find-the-error" and not planted:
            _refuse(worked, letter, "no known mistake changes any of these steps. Ask others, or leave out 'as'.")
        boxes = named[letter]
        if planted or not part.ask:
            boxes = own_boxes.of(problem.prefix, letter, part, planted)
        elif part.style == "choice":
            boxes = [with_choices(worked, step, answers, random) for step in boxes]
            _check_options(worked, letter, boxes, answers)
        worth = part.marks / len(boxes) if part.marks else ONE
        steps |= {step.id: replace(step, marks=worth) for step in boxes}
        ids = tuple(step.id for step in boxes)
        parts.append(SetPart(letter, part, ids, tuple(step.id for step in named[letter]), planted))
    own = {id: step for id, step in steps.items() if id not in worked.steps}
    longer = worked.longer and partial(_with_own_boxes, worked.longer, own)
    return replace(worked, steps=steps, parts=tuple(parts), longer=longer)


def _with_own_boxes(longer: Callable[[int], Mapping[str, Step]], own: dict[str, Step], more: int) -> dict[str, Step]:
    return own | dict(longer(more))


def _key_of(steps: Sequence[Step]) -> list[object]:
    return [step.value for step in steps if step.shape == "number"]


def _refuse(worked: Derivation, letter: str, cause: str) -> NoReturn:
    problem = worked.problem
    place = f"question {problem.number}, part ({letter})" if problem.prefix else f"part ({letter})"
    raise InputError(f"{place}: {cause}", problem.source, problem.parts[ascii_lowercase.index(letter)].line)


def _named(worked: Derivation, letter: str, part: Part) -> list[Step]:
    found: set[str] = set()
    for pattern in part.ask:
        matches = [step for step in worked.questions if step.is_named_by(pattern, wholly=True)]
        matches = matches or [step for step in worked.questions if step.is_named_by(pattern)]
        if not matches:
            starts = list(dict.fromkeys(step.address.start for step in worked.questions))
            listed = ", ".join(starts if len(starts) <= 14 else [*starts[:7], "…", *starts[-6:]])
            _refuse(
                worked, letter, f"{quoted(pattern)} names no step.{suggestion(pattern, starts)} There are: {listed}."
            )
        found |= {step.id for step in matches}
    return [step for step in worked.questions if step.id in found]


def _check_apart(worked: Derivation, parts: dict[str, Part], named: dict[str, list[Step]]) -> None:
    owners: dict[str, str] = {}
    for letter, steps in named.items():
        for step in steps:
            if owners.setdefault(step.id, letter) != letter:
                _refuse(worked, letter, f"{quoted(step.id)} is already asked in part ({owners[step.id]}).")
    for letter, part in parts.items():
        for id in _printed_with(worked, named[letter]) if part.style == "find-the-error" else ():
            if owners.get(id, letter) != letter:
                cause = (
                    f"its working would print {quoted(id)}, the answer to part ({owners[id]}). Ask one or the other."
                )
                _refuse(worked, letter, cause)


def _check_options(worked: Derivation, letter: str, boxes: Sequence[Step], answers: Sequence[Step]) -> None:
    """The options for a merge name the clusters that earlier merges made."""
    made = {frozenset().union(*step.value): step.id for step in answers if step.shape == "pair"}
    for step in boxes:
        for side in (side for pair in step.offered if step.shape == "pair" for side in pair if side in made):
            cause = f"the choices for {quoted(step.id)} would show the answer to {quoted(made[side])}."
            _refuse(worked, letter, f"{cause} Ask one or the other, or leave out 'as'.")


def _printed_with(worked: Derivation, steps: Sequence[Step]) -> Iterator[str]:
    """The values that stand in these steps' lines of working."""
    seen, waiting = set(), [id for step in steps for id in step.inputs]
    while waiting:
        if (id := waiting.pop()) not in seen:
            seen.add(id)
            yield id
            waiting += () if worked.steps[id].kind else worked.steps[id].inputs


def with_total(derivation: Derivation, total: Fraction) -> Derivation:
    """Parts keep their proportions. Without parts, each section gets whole or half marks where the total allows."""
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
    """By largest remainder, with a half for each to begin with."""
    if (2 * total).denominator > 1 or 2 * total < len(weights):
        return [total * weight / sum(weights) for weight in weights]
    halves = [1] * len(weights)
    for _ in range(int(2 * total) - len(weights)):
        halves[max(range(len(weights)), key=lambda at: 2 * total * weights[at] / sum(weights) - halves[at])] += 1
    return [Fraction(count, 2) for count in halves]
