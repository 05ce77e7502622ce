"""The `dbscan` task: clusters as regions of dense points."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pydantic import Field

from tutor.documents.language import N_
from tutor.exercise.clustering.kinds import LISTED_MEMBERS, PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Steps
from tutor.exercise.task_interface.facts import Fact
from tutor.exercise.task_interface.slide import Lesson
from tutor.exercise.task_interface.task import Effort, Task, only_on_request
from tutor.exercise.tasks.dbscan.steps import NEIGHBOURS, TYPE, TYPES, Density, derive_dbscan
from tutor.exercise.tasks.dbscan.story import DensityStory
from tutor.exercise.tasks.dbscan.variation import DensityVariation
from tutor.maths.exact.text import exact_text
from tutor.problem.fields import Length
from tutor.problem.keys import DistanceKeys, DistanceRulesKeys
from tutor.problem.model import Problem
from tutor.problem.points import check_worked


class DbscanKeys(DistanceKeys):
    eps: Length = Field(
        description="The radius of a neighbourhood, such as 1.5 or sqrt(10). A point exactly this far is within."
    )
    min_points: int = Field(ge=1, description="How many points make a neighbourhood dense, the point itself included.")
    rules: DistanceRulesKeys = Field(default_factory=DistanceRulesKeys, description="The conventions in force.")


class Dbscan(Task):
    name = "dbscan"
    title = N_("DBSCAN")
    keys = DbscanKeys
    kinds = (PAIR_DISTANCE, NEIGHBOURS, TYPE, LISTED_MEMBERS)
    unused = ("vary.iterations", "vary.denominator", "show.all_working")
    variation = DensityVariation
    shared_wording = ("clustering",)

    def completed(self, problem: Problem, keys: DbscanKeys) -> Problem:
        check_worked(problem)
        # Most distances can be seen at a glance to be too long.
        return replace(only_on_request(problem, keys, PAIR_DISTANCE), own=Density(keys.eps, keys.min_points))

    def stored(self, problem: Problem) -> dict[str, Any]:
        rules = {"distance": problem.rules.distance, "places": problem.rules.places}
        return {"eps": exact_text(problem.own.eps), "min_points": problem.own.min_points, "rules": rules}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_dbscan(steps)

    def story(self, derivation: Derivation) -> DensityStory:
        return DensityStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return self.story(derivation).lesson()

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        yield Fact("ε and MinPts", [derivation.problem.own.eps, Fraction(derivation.problem.own.min_points)])

    def results(self, derivation: Derivation) -> dict[str, Any]:
        labels, found = derivation.problem.labels, derivation.findings
        by_type = {type: [label for label, each in zip(labels, found.types) if each == type] for type in TYPES}
        return by_type | {"clusters": found.clusters}


TASK = Dbscan()
