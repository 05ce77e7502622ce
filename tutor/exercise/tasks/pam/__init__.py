"""The `pam` task: partitioning around medoids, by BUILD and then swaps."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from tutor import limits
from tutor.documents.language import N_
from tutor.errors import worded
from tutor.exercise.clustering.kinds import PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.task import Effort, Task, only_on_request
from tutor.exercise.task_interface.variation import Variation
from tutor.exercise.tasks.pam.steps import (
    COST,
    FINAL_COST,
    FINAL_MEDOIDS,
    MEDOIDS,
    NEAREST,
    PICK,
    START_COST,
    STATED_SWAP,
    SWAP,
    TOTAL,
    derive_pam,
)
from tutor.exercise.tasks.pam.story import SwapStory
from tutor.problem.fields import Keys, LabelField
from tutor.problem.keys import Contradiction, DistanceKeys, DistanceRulesKeys, missing_k
from tutor.problem.model import Problem, Start
from tutor.problem.points import check_worked, each_once, finder

_FEW_POINTS = 8
"""The most points for which the distances and the tables of costs are asked by default."""


class MedoidKeys(Keys):
    points: list[LabelField] = Field(min_length=1, description="The medoids to start from.")


class SwapRulesKeys(DistanceRulesKeys):
    iterations: int | None = Field(default=None, ge=0, le=limits.ITERATIONS, description="Stop after this many.")


class PamKeys(DistanceKeys):
    k: int | None = Field(default=None, ge=1, description="The number of medoids.")
    start: MedoidKeys | None = Field(default=None, description="Where the medoids begin; by default BUILD finds them.")
    rules: SwapRulesKeys = Field(default_factory=SwapRulesKeys, description="The conventions in force.")


class MedoidsInOrder(Variation):
    def dealt(self, problem: Problem, order: Sequence[int]) -> Problem:
        return replace(problem, start=Start(tuple(sorted(problem.start.picks))))


class Pam(Task):
    name = "pam"
    title = N_("Partitioning around medoids")
    keys = PamKeys
    kinds = (
        PAIR_DISTANCE,
        TOTAL,
        PICK,
        START_COST,
        SWAP,
        STATED_SWAP,
        MEDOIDS,
        COST,
        FINAL_MEDOIDS,
        FINAL_COST,
        NEAREST,
    )
    shared_wording = ("clustering",)
    unused = ("vary.denominator",)
    variation = MedoidsInOrder

    def completed(self, problem: Problem, keys: PamKeys) -> Problem:
        check_worked(problem)
        find, place, size = finder(problem.labels), ("start", "points"), len(problem.labels)
        picks = each_once((find(x, place) for x in (keys.start.points if keys.start else ())), problem.labels, place)
        k = keys.k or len(picks)
        if not k:
            raise missing_k()
        if picks and len(picks) != k:
            raise Contradiction(("start",), f"this gives {len(picks)} medoids, but {worded('k', 'K')} is {k}.")
        if k >= size or k > limits.PAM_MEDOIDS:
            cause = f"K must be below the number of points, {size}, and at most {limits.PAM_MEDOIDS}."
            raise Contradiction(("k",) if keys.k else ("start",), cause)
        problem = only_on_request(problem, keys, *[PAIR_DISTANCE, TOTAL, SWAP] * (size > _FEW_POINTS))
        return replace(problem, ks=(k,), start=Start(tuple(sorted(picks))))

    def stored(self, problem: Problem) -> dict[str, Any]:
        rules = {name: getattr(problem.rules, name) for name in SwapRulesKeys.names()}
        picks = [problem.labels[index] for index in problem.start.picks]
        return {"k": problem.k, "start": {"points": picks} if picks else None, "rules": rules}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_pam(steps)

    def story(self, derivation: Derivation) -> SwapStory:
        return SwapStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return self.story(derivation).lesson()

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene:
        return Scene(ringed=self.story(derivation).known_medoids(known))

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        yield Fact("the start", [derivation.problem.labels[at] for at in derivation.problem.start.picks])

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        withheld = derivation.withheld
        return {
            "in_parts": derivation.kinds_in_parts,
            "has_medoid_rows": any(
                one.kind is SWAP or (one.kind is TOTAL and one.stage.number > 1) for one in withheld
            ),
        }

    def results(self, derivation: Derivation) -> dict[str, Any]:
        problem, found = derivation.problem, derivation.findings
        return {
            "medoids": [problem.labels[index] for index in found.medoids],
            "cost": found.cost,
            "clusters": problem.clusters(found.labels),
            "iterations": found.iterations,
            "converged": found.is_settled,
        }


TASK = Pam()
