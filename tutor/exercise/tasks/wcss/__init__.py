"""The `wcss` task: scoring a given partition, or given centroids."""

from collections.abc import Container, Iterator, Mapping
from functools import partial
from typing import Any

from tutor.documents.language import N_
from tutor.errors import worded
from tutor.exercise.clustering.classifying import CLASSIFY, ClassifyingKeys, classified, with_new_points
from tutor.exercise.clustering.keys import NO_LOOP, OF_A_SHOWN_RUN, stored_start, with_start
from tutor.exercise.clustering.kinds import CENTROID, CLUSTER, DISTANCE
from tutor.exercise.clustering.story import ClusterStory, deciding_rules
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact, clusters_fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.task import Effort, Task
from tutor.exercise.tasks.wcss.slides import score_slides
from tutor.exercise.tasks.wcss.steps import BCSS, MEAN, SCORING, TSS, WHOLE, WITHIN, derive_wcss
from tutor.exercise.tasks.wcss.variation import ScoreVariation
from tutor.problem.keys import Contradiction
from tutor.problem.model import Problem


class ScoreStory(ClusterStory):
    stage = SCORING

    @property
    def within(self) -> list[Step]:
        return self.derivation.at(SCORING, WITHIN)

    @property
    def whole(self) -> Step:
        return self.derivation.at(SCORING, WHOLE)[0]

    @property
    def split(self) -> list[Step]:
        """The mean, the BCSS and the TSS, where the centres are exact means."""
        return [step for kind in (MEAN, BCSS, TSS) for step in self.derivation.at(SCORING, kind)]


class SumsOfSquares(Task):
    name = "wcss"
    title = N_("Within-cluster sum of squares")
    keys = ClassifyingKeys
    kinds = (DISTANCE, CLUSTER, CENTROID, WITHIN, WHOLE, MEAN, BCSS, TSS, CLASSIFY)
    shared_wording = ("clustering",)
    unused = (*OF_A_SHOWN_RUN, "effort", "start.rule", "rules.mode", "rules.iterations")
    variation = ScoreVariation

    def completed(self, problem: Problem, keys: ClassifyingKeys) -> Problem:
        keys.refuse_rules(("mode", "iterations"), NO_LOOP)
        if not keys.start or keys.start.rule:
            cause = "task 'wcss' needs something to score: a partition, centroids or points."
            raise Contradiction(("start",), worded(cause, "give the clusters, centroids or points to score."))
        return with_new_points(with_start(problem, keys), keys)

    def stored(self, problem: Problem) -> dict[str, Any]:
        return stored_start(problem)

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_wcss(steps, effort.engine)

    def story(self, derivation: Derivation) -> ScoreStory:
        return ScoreStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return Lesson(list(score_slides(self.story(derivation))))

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene:
        labels, centroids, _ = derivation.findings
        if not derivation.problem.start.partition:
            joins = derivation.at(SCORING, CLUSTER)
            return Scene(tuple(each.value if each.id in known else None for each in joins), centroids)
        return Scene(labels, centroids if all(each.id in known for each in derivation.at(SCORING, CENTROID)) else ())

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        yield clusters_fact(derivation.problem, derivation.problem.start.partition)
        yield Fact("the centroids", self.givens(derivation)["centroids"])

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        problem = derivation.problem.as_set
        centroids = problem.start.centroids or tuple(problem.points[index] for index in problem.start.picks)
        deciding = partial(deciding_rules, derivation)
        return {"centroids": centroids, "deciding": deciding, "in_parts": derivation.kinds_in_parts}

    def results(self, derivation: Derivation) -> dict[str, Any]:
        labels, centroids, wcss = derivation.findings
        split = {kind.name: step.value for kind in (BCSS, TSS) for step in derivation.at(SCORING, kind)}
        return (
            {"clusters": derivation.problem.clusters(labels), "centroids": centroids, "wcss": wcss}
            | split
            | classified(derivation)
        )


TASK = SumsOfSquares()
