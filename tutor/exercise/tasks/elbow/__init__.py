"""The `elbow` task: the least WCSS for each K, and where that curve flattens."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import Field

from tutor.documents.figures.curve import blank_curve, wcss_curve
from tutor.documents.language import N_
from tutor.documents.tree.drawing import Drawing
from tutor.exercise.clustering.keys import OF_A_SHOWN_RUN, RunKeys, stored_start, with_start
from tutor.exercise.clustering.kinds import CENTROID, WCSS
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact, clusters_fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.task import Effort, Task, only_on_request
from tutor.exercise.tasks.elbow.best_clusters import BEST_MEMBERS
from tutor.exercise.tasks.elbow.slides import curve_lesson
from tutor.exercise.tasks.elbow.steps import CHOOSING, EACH_K, ELBOW, CurveSettings, derive_elbow
from tutor.exercise.tasks.elbow.story import CurveStory
from tutor.exercise.tasks.elbow.variation import ElbowVariation
from tutor.problem.fields import KRange
from tutor.problem.keys import Contradiction
from tutor.problem.model import Problem

_DEFAULT_CURVE = (1, 20)
_ASKED_BY_DEFAULT = 3
_OF_ONE_RUN = ("update", "mode", "iterations", "carry")
_BEST_CURVE = "it plots the least WCSS for each K, which is about means and does not depend on any one run"


class ElbowKeys(RunKeys):
    ask_k: KRange | None = Field(
        default=None, description="The K that an elbow worksheet asks; by default the first three."
    )


def _asked_ks(keys: ElbowKeys, ks: tuple[int, ...]) -> tuple[int, ...]:
    if keys.ask_k is None:
        return ks[:_ASKED_BY_DEFAULT]
    low, high = keys.ask_k
    asked = tuple(k for k in ks if (low or 1) <= k <= high)
    if not asked:
        raise Contradiction(("ask_k",), f"the curve runs from K = {ks[0]} to {ks[-1]}, so none of these is on it.")
    return asked


class Elbow(Task):
    name = "elbow"
    title = N_("The elbow method")
    keys = ElbowKeys
    kinds = (BEST_MEMBERS, CENTROID, WCSS, ELBOW)
    shared_wording = ("clustering",)
    unused = (*OF_A_SHOWN_RUN, "start", *(f"rules.{name}" for name in (*_OF_ONE_RUN, "ties", "empty")))
    variation = ElbowVariation
    needs_a_question = False

    def completed(self, problem: Problem, keys: ElbowKeys) -> Problem:
        keys.refuse_rules(_OF_ONE_RUN, _BEST_CURVE)
        if not problem.rules.ranks_as_wcss:
            keys.refuse(("rules", "distance"), _BEST_CURVE)
        if keys.start:
            keys.refuse(("start",), _BEST_CURVE)
        low, high = keys.k or _DEFAULT_CURVE
        problem = only_on_request(with_start(problem, keys, (low or 1, high)), keys, BEST_MEMBERS)
        return replace(problem, own=CurveSettings(_asked_ks(keys, problem.ks), keys.effort))

    def stored(self, problem: Problem) -> dict[str, Any]:
        asked, effort = problem.own.asked_ks, problem.own.effort
        ranges = {"k": f"{problem.ks[0]}..{problem.k}", "ask_k": f"{asked[0]}..{asked[-1]}"}
        return stored_start(problem) | ranges | {"start": None, "effort": effort}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_elbow(steps, effort.progress)

    def story(self, derivation: Derivation) -> CurveStory:
        return CurveStory(derivation)

    def lesson(self, derivation: Derivation) -> Lesson:
        return curve_lesson(self.story(derivation))

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene | Drawing:
        curve = derivation.findings.curve
        if step.stage != CHOOSING:
            best = curve[step.stage.number - curve[0].k]
            if any(each.id not in known for each in derivation.at(step.stage, BEST_MEMBERS)):
                return Scene()
            is_worked = all(each.id in known for each in derivation.at(step.stage, CENTROID))
            return Scene(best.labels, best.centroids if is_worked else ())
        if all(each.id in known for each in derivation.withheld if each.kind is WCSS):
            return wcss_curve(derivation.problem.ks, [row.wcss for row in curve])
        return Scene()

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        for stage in derivation.stages:
            given = self.givens_at(derivation, stage)
            if "labels" in given:
                yield clusters_fact(derivation.problem, given["labels"], stage)
            elif given:
                yield Fact("the curve", list(given["curve"].values()), stage=stage, quantity=(WCSS.name,))
                if 1 in given["curve"]:
                    yield Fact("the curve", [given["curve"][1]], stage=stage, quantity=("tss",))

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        asks_elbow = any(step.stage == CHOOSING for step in derivation.withheld)
        return {"blank_curve": partial(blank_curve, derivation.problem.ks), "asks_elbow": asks_elbow}

    def givens_at(self, derivation: Derivation, stage: Stage) -> Mapping[str, Any]:
        """The clusters that a K is worked from, unless they are asked; and each WCSS that is not asked."""
        curve, asked = derivation.findings.curve, derivation.withheld
        if stage == CHOOSING:
            worked = {step.stage.number for step in asked if step.kind is WCSS}
            return {"curve": {row.k: row.wcss for row in curve if row.k not in worked}}
        is_asked = stage == EACH_K(stage.number) and any(step.stage == stage for step in asked)
        is_given = is_asked and not derivation.at(stage, BEST_MEMBERS)
        return {"labels": curve[stage.number - curve[0].k].labels} if is_given else {}

    def results(self, derivation: Derivation) -> dict[str, Any]:
        problem, found = derivation.problem, derivation.findings
        curve = [
            {"k": row.k, "wcss": row.wcss, "clusters": problem.clusters(row.labels, row.k), "proven": row.proven}
            for row in found.curve
        ]
        return {"features": problem.features, "curve": curve, "elbow": found.elbow, "clear": found.is_clear}


TASK = Elbow()
