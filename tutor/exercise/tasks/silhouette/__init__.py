"""The `silhouette` task: how well each point sits in a given partition, or in the one that K-Means ends on."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from tutor import limits
from tutor.documents.language import N_
from tutor.errors import worded
from tutor.exercise.clustering.keys import NO_LOOP, OF_A_SHOWN_RUN, RunKeys, stored_start, with_start
from tutor.exercise.clustering.kinds import PAIR_DISTANCE
from tutor.exercise.clustering.variation import UnworkedRunVariation
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact, clusters_fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.task import Effort, Task
from tutor.exercise.tasks.silhouette.slides import silhouette_slides
from tutor.exercise.tasks.silhouette.steps import (
    COHESION,
    MEAN_SILHOUETTE,
    SCORING,
    SEPARATION,
    SILHOUETTE,
    derive_silhouette,
)
from tutor.problem.keys import Contradiction, DistanceKeys
from tutor.problem.model import Problem


class SilhouetteStory:
    def __init__(self, derivation: Derivation) -> None:
        self.distances = derivation.at(SCORING, PAIR_DISTANCE)
        self.scores = derivation.at(SCORING, SILHOUETTE)
        (self.mean,) = derivation.at(SCORING, MEAN_SILHOUETTE)
        self._means = [*derivation.at(SCORING, COHESION), *derivation.at(SCORING, SEPARATION)]

    def a_and_b(self, point: int) -> list[Step]:
        """The steps of a point's a and b; an empty list if it is alone in its cluster."""
        return [step for step in self._means if step.point == point]


class SilhouetteKeys(RunKeys, DistanceKeys):
    pass


class Silhouette(Task):
    name = "silhouette"
    title = N_("Silhouette scores")
    keys = SilhouetteKeys
    kinds = (PAIR_DISTANCE, COHESION, SEPARATION, SILHOUETTE, MEAN_SILHOUETTE)
    shared_wording = ("clustering",)
    unused = (*OF_A_SHOWN_RUN, "effort", "weights")
    variation = UnworkedRunVariation

    def completed(self, problem: Problem, keys: SilhouetteKeys) -> Problem:
        if keys.start and keys.start.partition:
            keys.refuse_rules(("mode", "iterations"), NO_LOOP)
        elif keys.distances:
            start = worded("give start: {partition: …}", "start from given clusters")
            raise Contradiction(("start",), f"K-Means needs coordinates. With distances, {start}.")
        if keys.weights:
            keys.refuse(("weights",), "a silhouette counts each point once")
        if keys.rules.iterations == 0:
            keys.refuse(("rules", "iterations"), "with no iteration there are no clusters to score")
        problem = with_start(problem, keys)
        if problem.k < 2 or len(problem.labels) > limits.WORKED_POINTS:
            cause = f"silhouettes need at least 2 clusters, and are worked for at most {limits.WORKED_POINTS} points."
            raise Contradiction(("k",) if problem.k < 2 else ("points",), cause)
        return problem

    def stored(self, problem: Problem) -> dict[str, Any]:
        return stored_start(problem)

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_silhouette(steps, effort.engine)

    def story(self, derivation: Derivation) -> SilhouetteStory:
        return SilhouetteStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return Lesson(list(silhouette_slides(derivation)))

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene:
        return Scene(derivation.findings.labels)

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        yield clusters_fact(derivation.problem, derivation.findings.labels)

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        return {"labels": derivation.findings.labels}

    def results(self, derivation: Derivation) -> dict[str, Any]:
        problem, (labels, mean) = derivation.problem, derivation.findings
        each = {problem.labels[step.point or 0]: step.value for step in derivation.at(SCORING, SILHOUETTE)}
        return {"clusters": problem.clusters(labels), "silhouettes": each, "silhouette": mean}


TASK = Silhouette()
