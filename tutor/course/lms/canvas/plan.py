"""Which sheets each Canvas question draws from, and which earlier values it states.

Canvas draws each question by itself, so one that states an earlier value could give away another's answer. The
questions are therefore cut into shares, and no sheet serves two. A question states what it needs from other shares;
what it needs from its own, the student works out.
"""

from collections.abc import Set
from typing import NamedTuple

from tutor.exercise.parts.leaks import Answers, shown_as
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Step


class StartingValues(NamedTuple):
    """What one question is worked from."""

    given: list[Step]
    stages: set[Stage]
    """The stages that the student works through."""


def kinds_of_question(derivation: Derivation) -> list[list[str]]:
    """The ids of each of a lecturer's parts, or of questions that differ only in their point or cluster."""
    alike: dict[object, list[str]] = {}
    for one in derivation.each:
        letters = {id: part.letter for part in one.parts for id in part.boxes}
        for step in one.questions:
            kind = letters.get(step.id) or (step.stage, step.kind, step.point is None and step.cluster is None)
            alike.setdefault((one, kind), []).append(step.id)
    return list(alike.values())


def shares_for(derivation: Derivation, sheets: int) -> list[frozenset[str]]:
    """A share for each kind of question, or for a run of kinds where there are too few sheets for that."""
    kinds = kinds_of_question(derivation)
    count = min(sheets, len(kinds))
    runs = (kinds[len(kinds) * share // count : len(kinds) * (share + 1) // count] for share in range(count))
    return [frozenset(id for ids in run for id in ids) for run in runs]


def start_of(derivation: Derivation, question: Step, share: Set[str]) -> StartingValues:
    # Every sheet takes as many rounds, so naming the last would answer a part that asks how many.
    results = (step.kind for step in derivation.questions if not step.stage.is_round)
    hides_rounds = any(kind and kind.is_for_parts for kind in results)
    answers = Answers(derivation.problem, (step for step in derivation.withheld if step.id in share))

    def may_be_stated(step: Step) -> bool:
        """Whether a step may be stated. Not if it equals an answer here, as the last two rounds' centroids do."""
        is_apart = bool(step.marks) and step.id not in share and not (hides_rounds and step.stage.is_round)
        return is_apart and not any(map(answers.given_away_by, shown_as(step, step.value)))

    given: set[str] = set()
    planted = (part.about for part in derivation.parts if part.planted and question.id in part.boxes)
    worked = set(waiting := [question.id, *next(planted, ())])
    while waiting:
        for step in map(derivation.steps.__getitem__, derivation.steps[waiting.pop()].inputs):
            if may_be_stated(step):
                given.add(step.id)
            elif step.id not in worked:
                worked.add(step.id)
                waiting.append(step.id)
    stages = {derivation.steps[id].stage for id in worked if derivation.steps[id].kind}
    return StartingValues([step for step in derivation.questions if step.id in given], stages)
