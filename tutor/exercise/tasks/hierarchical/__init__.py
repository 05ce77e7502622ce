"""The `hierarchical` task: merge the two nearest clusters until one is left."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tutor.documents.language import N_
from tutor.documents.tree.drawing import Drawing
from tutor.errors import worded
from tutor.exercise.clustering.kinds import LISTED_MEMBERS, PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.task import Effort, Task, only_on_request
from tutor.exercise.tasks.hierarchical.dendrogram import blank_dendrogram
from tutor.exercise.tasks.hierarchical.linkage import BY_CENTROIDS, LinkageName
from tutor.exercise.tasks.hierarchical.steps import (
    CLUSTER,
    COUNT,
    HEIGHT,
    LINK,
    PAIR,
    RISE,
    WARD_LINK,
    Merging,
    derive_hierarchy,
)
from tutor.exercise.tasks.hierarchical.story import MergeStory
from tutor.exercise.tasks.hierarchical.variation import TreeVariation
from tutor.maths.exact.text import exact_text
from tutor.problem.fields import Length, spelling
from tutor.problem.keys import Contradiction, DistanceKeys, DistanceRulesKeys
from tutor.problem.model import Problem
from tutor.problem.points import check_worked

_FEW_POINTS = 7
"""The most points for which the entries of the matrices are asked by default."""
_TEXTBOOK_NAMES = {"min": "single", "max": "complete", "upgma": "average", "group average": "average", "ward's": "ward"}


def _linkage(typed: Any) -> Any:
    name = re.sub(r"[ -](link|linkage|method)$", "", str(spelling(typed)).replace("’", "'"))
    return _TEXTBOOK_NAMES.get(name, name)


class LinkageKeys(DistanceRulesKeys):
    linkage: Annotated[LinkageName, BeforeValidator(_linkage)] = Field(
        default="single", description="How near two clusters are."
    )


class HierarchicalKeys(DistanceKeys):
    k: int | None = Field(default=None, ge=1, description="Cut the tree into this many clusters.")
    cut: Length | None = Field(default=None, description="Cut the tree at this height. A merge exactly there is kept.")
    rules: LinkageKeys = Field(default_factory=LinkageKeys, description="The conventions in force.")


class Hierarchical(Task):
    name = "hierarchical"
    title = N_("Hierarchical clustering")
    keys = HierarchicalKeys
    kinds = (PAIR_DISTANCE, RISE, PAIR, HEIGHT, LINK, WARD_LINK, COUNT, CLUSTER, LISTED_MEMBERS)
    unused = ("vary.iterations", "vary.denominator", "show.all_working")
    variation = TreeVariation
    shared_wording = ("clustering",)

    def completed(self, problem: Problem, keys: HierarchicalKeys) -> Problem:
        check_worked(problem)
        size, linkage = len(problem.labels), keys.rules.linkage
        if size < 2:
            raise Contradiction(("points",), "at least 2 points are needed, to make a merge.")
        if linkage in BY_CENTROIDS and not problem.points:
            cause = worded(f"'{linkage}' works with centroids, so it needs 'points'.", "this needs coordinates.")
            raise Contradiction(("rules", "linkage"), cause)
        if linkage == "ward" and not problem.rules.ranks_as_wcss:
            remedy = worded("Remove it.", "Choose Euclidean.")
            raise Contradiction(("rules", "distance"), f"Ward's method adds up squared Euclidean distances. {remedy}")
        if keys.k and keys.cut:
            raise Contradiction(("cut",), worded("give either 'k' or 'cut'.", "give either K or a height, not both."))
        if keys.k and keys.k > size:
            raise Contradiction(("k",), f"K = {keys.k} is above the number of points, {size}.")
        problem = only_on_request(problem, keys, *[PAIR_DISTANCE, LINK] * (size > _FEW_POINTS))
        return replace(problem, ks=(keys.k,) if keys.k else (), own=Merging(linkage, keys.cut))

    def stored(self, problem: Problem) -> dict[str, Any]:
        linkage, cut = problem.own
        rules = {"linkage": linkage, "distance": problem.rules.distance, "places": problem.rules.places}
        return {"k": problem.k or None, "cut": cut and exact_text(cut), "rules": rules}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_hierarchy(steps)

    def story(self, derivation: Derivation) -> MergeStory:
        return MergeStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return self.story(derivation).lesson()

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene | Drawing | None:
        return self.story(derivation).so_far(known)

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        yield Fact("the cut", [cut] if (cut := derivation.problem.own.cut) else [])

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        return {"blank_dendrogram": lambda: blank_dendrogram(derivation.problem)}

    def results(self, derivation: Derivation) -> dict[str, Any]:
        labels, found = derivation.problem.labels, derivation.findings

        def listed(clusters: Any) -> list[list[str]]:
            return [[label for label in labels if label in cluster] for cluster in clusters]

        merges = [{"clusters": listed(merge.pair), "height": merge.height} for merge in found.merges]
        return {"merges": merges} | ({"clusters": listed(found.clusters)} if found.clusters else {})


TASK = Hierarchical()
