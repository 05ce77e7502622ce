"""The `kmeans` task: a run, from its start to its WCSS."""

from collections.abc import Container, Iterator, Mapping
from functools import partial
from typing import Any

from tutor.documents.language import N_
from tutor.exercise.clustering.classifying import CLASSIFY, ClassifyingKeys, classified, with_new_points
from tutor.exercise.clustering.keys import stored_start, with_start
from tutor.exercise.clustering.kinds import CENTROID, CLUSTER, DISTANCE, WCSS
from tutor.exercise.clustering.story import deciding_rules
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact, clusters_fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.task import Effort, Task
from tutor.exercise.tasks.kmeans import kinds
from tutor.exercise.tasks.kmeans.scene import run_so_far
from tutor.exercise.tasks.kmeans.slides import run_lesson
from tutor.exercise.tasks.kmeans.starts import is_seeded, random_number
from tutor.exercise.tasks.kmeans.steps import derive_kmeans, spare_iterations
from tutor.exercise.tasks.kmeans.story import RunStory
from tutor.exercise.tasks.kmeans.variation import KMeansVariation
from tutor.problem.model import Problem

_MOST_LISTED = 1_000_000


class KMeans(Task):
    name = "kmeans"
    title = N_("K-Means clustering")
    keys = ClassifyingKeys
    kinds = (
        DISTANCE,
        kinds.PICK_DISTANCE,
        kinds.PROBABILITY,
        kinds.PICK,
        CLUSTER,
        kinds.NEW_MEMBERS,
        CENTROID,
        kinds.GIVEN_CENTROID,
        kinds.JOINED_CENTROID,
        kinds.LEFT_CENTROID,
        kinds.NEW_CENTROID,
        kinds.ITERATIONS,
        kinds.MEMBERS,
        kinds.FINAL_CENTROID,
        WCSS,
        CLASSIFY,
    )
    shared_wording = ("clustering",)
    unused = ("effort",)
    variation = KMeansVariation

    def completed(self, problem: Problem, keys: ClassifyingKeys) -> Problem:
        return with_new_points(with_start(problem, keys), keys)

    def stored(self, problem: Problem) -> dict[str, Any]:
        return stored_start(problem)

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_kmeans(steps, effort.engine)

    def story(self, derivation: Derivation) -> RunStory:
        return RunStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return run_lesson(self.story(derivation))

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene:
        return run_so_far(derivation, step, known, self.givens(derivation)["centroids"])

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        problem, given = derivation.problem, self.givens(derivation)
        yield clusters_fact(problem, problem.start.partition)
        yield Fact("the start", [*given["centroids"], *(problem.labels[at] for at in given["picks"])])
        for stage in derivation.stages:
            if draw := self.givens_at(derivation, stage).get("draw"):
                yield Fact("a random number", [draw], stage=stage)

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        problem, (picks, start, run) = derivation.problem, derivation.findings
        seeded = is_seeded(problem) and not derivation.summarised
        is_worked = problem.start.partition or seeded or problem.rules.iterations == 0
        return {
            "is_seeded": seeded,
            "centroids": () if is_worked else problem.as_set.start.centroids if problem.scale else start,
            "picks": picks[: max(1, len(problem.start.picks))] if seeded else picks,
            "iterations": len(run.iterations) if run else 0,
            "deciding": partial(deciding_rules, derivation),
            "has_spare_iterations": bool(spare_iterations(problem, run)),
        }

    def givens_at(self, derivation: Derivation, stage: Stage) -> Mapping[str, Any]:
        problem, number = derivation.problem, stage.number
        if stage != kinds.SEED(number) or number == 1:
            return {}
        if number <= len(problem.start.picks):
            return {"pick": problem.start.picks[number - 1]}
        return {"draw": draw} if (draw := random_number(problem, stage)) else {}

    def results(self, derivation: Derivation) -> dict[str, Any]:
        problem, (_, start, run) = derivation.problem, derivation.findings
        results: dict[str, Any] = {"start": start, "iterations": [], "converged": False} | classified(derivation)
        if problem.start.rule == "k-means++" and not derivation.summarised:
            tables = (pick.probabilities for pick in self.story(derivation).picks)
            results["seeding"] = [dict(zip(problem.labels, (step.value for step in table))) for table in tables]
        if run is None:
            return results | {"clusters": None, "centroids": start, "wcss": None}
        lists_members = len(problem.points) * len(run.iterations) <= _MOST_LISTED
        iterations = [
            {"clusters": problem.clusters(iteration.labels) if lists_members else None}
            | {"centroids": iteration.centroids, "wcss": iteration.wcss}
            for iteration in run.iterations
        ]
        final = {"clusters": problem.clusters(run.labels), "centroids": run.centroids, "wcss": run.wcss}
        return results | {"iterations": iterations, "converged": run.converged, "cycle": run.cycle} | final


TASK = KMeans()
