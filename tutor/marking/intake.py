"""From ids and text as they were typed to each question's reading."""

import re
from collections.abc import Mapping

from tutor.errors import InputError, quoted
from tutor.marking.reader import Answer, Context, Unreadable, read
from tutor.marking.reader.characters import is_blank
from tutor.steps.derivation import Derivation
from tutor.steps.step import Step

_DITTO = re.compile(r"(the )?same( as before)?|unchanged|no change|as before", re.IGNORECASE)


def by_question(derivation: Derivation, answers: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """The answers that are not blank, under their proper ids, and the ids that name no question."""
    ids = {step.id for step in derivation.questions}
    by_folded: dict[str, str | None] = {}
    for id in ids:
        by_folded[id.casefold()] = None if id.casefold() in by_folded else id
    for step in derivation.questions:
        if step.point is not None and step.other is not None:
            labels = derivation.problem.labels
            by_folded.setdefault(f"distance.{labels[step.other]}.{labels[step.point]}".casefold(), step.id)
    typed: dict[str, str] = {}
    unknown = []
    for given, text in answers.items():
        found = given if given in ids else by_folded.get(given.strip().casefold())
        if is_blank(text):
            continue
        if found is None:
            unknown.append(given)
        elif found in typed:
            raise InputError(f"{quoted(found)} is answered twice.")
        else:
            typed[found] = text.strip()
    return typed, unknown


def read_all(derivation: Derivation, typed: Mapping[str, str]) -> dict[Step, Answer | Unreadable]:
    problem = derivation.problem
    labels, points = ((), ()) if derivation.summarised else (problem.labels, problem.points)
    context = Context(labels, points, len(problem.features), problem.k)
    readings: dict[Step, Answer | Unreadable] = {}
    for id in typed:
        step = derivation.steps[id]
        try:
            readings[step] = _read(step, _spelt_out(step, typed), context)
        except Unreadable as unreadable:
            readings[step] = unreadable
    return readings


def _spelt_out(step: Step, typed: Mapping[str, str]) -> str:
    """The answer, with "same" standing for what the student gave in the iteration before."""
    text = typed[step.id]
    for number in range(step.stage.number - 1 if step.stage.name == "iteration" else 0, 0, -1):
        if not _DITTO.fullmatch(text.rstrip(".")):
            break
        text = typed.get(step.id.replace(f"iter{step.stage.number}.", f"iter{number}.", 1), typed[step.id])
    return text


def _read(step: Step, text: str, context: Context) -> Answer:
    """A centre that lies on a point, as a medoid does, may be given by that point's label."""
    try:
        return read(text, step.shape, context)
    except Unreadable:
        name, _, rest = text.partition("(")
        named = [
            point for label, point in zip(context.labels, context.points) if label.casefold() == name.strip().casefold()
        ]
        if step.shape != "point" or len(named) != 1:
            raise
        return read(f"({', '.join(map(str, named[0]))})" + (f" = ({rest}" if rest else ""), "point", context)
