"""The `agreement` task: how well clusters match classes that are known."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from tutor import limits
from tutor.documents.language import N_
from tutor.errors import worded
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Steps
from tutor.exercise.task_interface.facts import Fact, clusters_fact
from tutor.exercise.task_interface.slide import INPUT, Lesson, Slide
from tutor.exercise.task_interface.task import Effort, Task
from tutor.exercise.tasks.agreement.steps import (
    COUNT,
    COUNTING,
    PAIRING,
    PAIRS,
    SCORES,
    SCORING,
    Contingency,
    class_name,
    derive_agreement,
)
from tutor.exercise.tasks.agreement.variation import OtherCounts, with_classes
from tutor.problem.fields import Keys, LabelField
from tutor.problem.keys import Contradiction, ProblemKeys
from tutor.problem.model import Problem
from tutor.problem.points import partition_of

_Count = Annotated[int, Field(ge=0, le=limits.POINTS)]


class PartitionKeys(Keys):
    partition: list[list[LabelField]] = Field(description="The members of each cluster.")


class AgreementKeys(ProblemKeys):
    classes: list[list[LabelField]] | None = Field(default=None, description="The members of each known class.")
    start: PartitionKeys | None = Field(default=None, description="The clusters to compare with them.")
    counts: list[list[_Count]] | None = Field(
        default=None, description="In place of both: a row for each cluster, with its number of points of each class."
    )


def _from_counts(problem: Problem, counts: list[list[int]]) -> Problem:
    for at, row in enumerate(counts):
        if len(row) != len(counts[0]):
            raise Contradiction(
                ("counts", at), f"row {at + 1} has {len(row)} counts, but the first has {len(counts[0])}."
            )
    return replace(problem, own=Contingency((), tuple(map(tuple, counts))))


def _from_lists(problem: Problem, clusters: list[list[str]], classes: list[list[str]]) -> Problem:
    # In order of name, since the order of either list would hint at the counts.
    labels = tuple(sorted({label for members in classes for label in members}, key=lambda label: (len(label), label)))
    if len(labels) > limits.WORKED_POINTS:
        advice = worded("Give 'counts' for more.", "Give a table of counts for more.")
        raise Contradiction(("classes",), f"at most {limits.WORKED_POINTS} points can be listed. {advice}")
    places = partition_of(clusters, labels, ("start", "partition")), partition_of(classes, labels, ("classes",))
    return with_classes(replace(problem, labels=labels), *places, len(clusters), len(classes))


class Agreement(Task):
    name = "agreement"
    title = N_("Comparing clusters with classes")
    keys = AgreementKeys
    kinds = (COUNT, *PAIRS, *SCORES)
    unused = ("vary.range", "vary.iterations", "vary.denominator", "show.grid", "show.all_working")
    variation = OtherCounts

    def completed(self, problem: Problem, keys: AgreementKeys) -> Problem:
        if keys.counts and not (keys.classes or keys.start):
            problem = _from_counts(problem, keys.counts)
        elif keys.classes and keys.start and not keys.counts:
            problem = _from_lists(problem, keys.start.partition, keys.classes)
        else:
            cause = worded(
                "give either 'counts', or both 'classes' and start: {partition: …}.",
                "give either a table of counts, or both the classes and the clusters.",
            )
            raise Contradiction((), cause, ("classes",))
        counts, key = problem.own.counts, "counts" if keys.counts else "classes"
        if max(len(counts), len(counts[0])) > limits.COMPARED_GROUPS:
            raise Contradiction((key,), f"at most {limits.COMPARED_GROUPS} clusters and classes can be compared.")
        if sum(map(sum, counts)) < 2:
            raise Contradiction((key,), "at least 2 points are needed, to make a pair.")
        return replace(problem, ks=(len(counts),))

    def stored(self, problem: Problem) -> dict[str, Any]:
        classes, counts = problem.own
        rules = {"rules": {"places": problem.rules.places}}
        if not classes:
            return rules | {"counts": list(map(list, counts))}
        clusters = problem.clusters(problem.start.partition)
        return rules | {"classes": problem.clusters(classes, len(counts[0])), "start": {"partition": clusters}}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return derive_agreement(steps)

    def story(self, derivation: Derivation) -> dict[str, Any]:
        pairs, scores = (
            [derivation.at(stage, k)[0] for k in kinds] for stage, kinds in [(PAIRING, PAIRS), (SCORING, SCORES)]
        )
        return {"counts": derivation.at(COUNTING, COUNT), "pairs": pairs, "scores": scores}

    def lesson(self, derivation: Derivation) -> Lesson:
        slides = [Slide(INPUT, "problem_slide"), Slide(COUNTING, "counts_slide"), Slide(PAIRING, "pairs_slide")]
        return Lesson([*slides, *(Slide(SCORING, "score_slide", (step,)) for step in self.story(derivation)["scores"])])

    def facts(self, derivation: Derivation) -> Iterator[Fact]:
        if derivation.problem.labels:
            yield clusters_fact(derivation.problem, derivation.problem.start.partition)._replace(is_tabled=True)
        else:
            yield Fact(
                "the counts", [Fraction(x) for row in derivation.problem.own.counts for x in row], is_tabled=True
            )

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        return {"classes": list(map(class_name, range(len(derivation.problem.own.counts[0]))))}

    def results(self, derivation: Derivation) -> dict[str, Any]:
        scores: dict[str, Any] = derivation.findings
        return {"counts": derivation.problem.own.counts} | scores


TASK = Agreement()
