"""The `dbscan` task: clusters as regions of dense points."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from tutor import limits
from tutor.clustering.kinds import PAIR_DISTANCE
from tutor.exact.real import Real, sqrt
from tutor.exact.text import exact_text
from tutor.language import N_
from tutor.problem.fields import positive
from tutor.problem.keys import Contradiction, DistanceKeys, DistanceRulesKeys
from tutor.problem.model import Problem
from tutor.steps.derivation import Derivation
from tutor.steps.step import Steps
from tutor.tasks.dbscan.steps import MEMBERS, NEIGHBOURS, TYPE, TYPES, Density, derive_dbscan
from tutor.tasks.dbscan.story import DensityStory
from tutor.tasks.slide import Lesson
from tutor.tasks.task import Effort, Task


def _radius(value: Any) -> Real:
    root = re.fullmatch(r"(?:√|sqrt)\s*\(?([^()]+)\)?", str(value).strip(), re.IGNORECASE)
    return sqrt(positive(root[1])) if root else positive(value)


class DbscanKeys(DistanceKeys):
    eps: Annotated[Any, PlainValidator(_radius), WithJsonSchema({"type": ["number", "string"]})] = Field(
        description="The radius of a neighbourhood, such as 2, 1.5 or sqrt(10). A point at exactly this distance is within."
    )
    min_points: int = Field(ge=1, description="How many points make a neighbourhood dense, the point itself included.")
    rules: DistanceRulesKeys = Field(default_factory=DistanceRulesKeys, description="The conventions in force.")


class Dbscan(Task):
    name = "dbscan"
    title = N_("DBSCAN")
    keys = DbscanKeys
    kinds = (PAIR_DISTANCE, NEIGHBOURS, TYPE, MEMBERS)
    shared_wording = ("clustering",)

    def completed(self, problem: Problem, keys: DbscanKeys) -> Problem:
        if len(problem.labels) > limits.WORKED_POINTS:
            raise Contradiction(("points",), f"DBSCAN is worked for at most {limits.WORKED_POINTS} points.")
        # Most distances can be seen at a glance to be too long, so they are asked only on request.
        unasked = {PAIR_DISTANCE.name} if keys.ask is None and not keys.parts else set()
        marks = {kind: marks for kind, marks in problem.marks.items() if kind not in unasked}
        return replace(problem, marks=marks, own=Density(keys.eps, keys.min_points))

    def stored(self, problem: Problem) -> dict[str, Any]:
        rules = {"distance": problem.rules.distance, "places": problem.rules.places}
        return {"eps": exact_text(problem.own.eps), "min_points": problem.own.min_points, "rules": rules}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_dbscan(steps)

    def story(self, derivation: Derivation) -> DensityStory:
        return DensityStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return self.story(derivation).lesson()

    def results(self, derivation: Derivation) -> dict[str, Any]:
        labels, found = derivation.problem.labels, derivation.findings
        by_type = {type: [label for label, each in zip(labels, found.types) if each == type] for type in TYPES}
        return by_type | {"clusters": found.clusters}


TASK = Dbscan()
