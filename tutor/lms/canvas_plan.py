"""Which sheets each Canvas question draws from, and which earlier values it states.

Canvas draws each question by itself, so one that states an earlier value could give away another's answer. The
questions are therefore cut into parts, and no sheet serves two parts. A question states what it needs from other
parts; what it needs from its own part, the student works out.
"""

from collections.abc import Iterable, Set
from typing import NamedTuple

from tutor.steps.derivation import Derivation
from tutor.steps.step import Choice, Stage, Step


class Start(NamedTuple):
    """What one question is worked from."""

    given: list[Step]
    stages: set[Stage]
    """Those that the student works through."""


def kinds_of_question(derivation: Derivation) -> list[list[str]]:
    """The ids of questions that differ only in their point or cluster, such as one iteration's distances."""
    alike: dict[object, list[str]] = {}
    for step in derivation.questions:
        alike.setdefault((step.stage, step.kind, step.point is None and step.cluster is None), []).append(step.id)
    return list(alike.values())


def parts_for(derivation: Derivation, sheets: int) -> list[frozenset[str]]:
    """A part for each kind of question, or runs of kinds where there are too few sheets for that."""
    kinds = kinds_of_question(derivation)
    count = min(sheets, len(kinds))
    runs = (kinds[len(kinds) * part // count : len(kinds) * (part + 1) // count] for part in range(count))
    return [frozenset(id for ids in run for id in ids) for run in runs]


def start_of(derivation: Derivation, question: Step, part: Set[str]) -> Start:
    given: set[str] = set()
    worked, waiting = {question.id}, [question]
    while waiting:
        for step in _needed(derivation, waiting.pop()):
            if step.marks and step.id not in part:
                given.add(step.id)
            elif step.id not in worked:
                worked.add(step.id)
                waiting.append(step)
    stages = {derivation.steps[id].stage for id in worked if derivation.steps[id].kind}
    return Start([step for step in derivation.questions if step.id in given], stages)


def _needed(derivation: Derivation, step: Step) -> Iterable[Step]:
    """Where a point was before matters to its next cluster only under the tie rule `stay`."""
    inputs = [derivation.steps[id] for id in step.inputs]
    is_nearest = step.kind == "cluster" and isinstance(step.working, Choice) and derivation.problem.rules.ties != "stay"
    return [each for each in inputs if each.kind == "distance"] if is_nearest else inputs
