"""The keys of the tasks that are built on K-Means: K, the start, the weights and the rules of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from itertools import chain
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tutor import limits
from tutor.errors import counted, worded
from tutor.files.yaml_text import Location
from tutor.maths.engine.rules import CarryName, EmptyName, ModeName, Rules, TiesName, UpdateName
from tutor.maths.engine.seeding import SeedRule
from tutor.maths.exact.real import ONE
from tutor.problem.fields import Keys, KRange, LabelField, PointField, Positive, Spelt
from tutor.problem.keys import Contradiction, DistanceRulesKeys, PointKeys, ShowKeys, missing_k
from tutor.problem.model import Problem, Start
from tutor.problem.points import (
    check_denominators,
    coordinates,
    count_distinct,
    each_once,
    finder,
    partition_of,
    this_task,
)

NO_LOOP = "it scores given clusters and runs no iterations"
OF_A_SHOWN_RUN = ("show.network", "show.comparison", "show.flowchart", "show.all_working", "vary.iterations")
"""The keys that matter only where the iterations are the exercise."""


class StartKeys(Keys):
    points: list[LabelField] | None = Field(
        default=None, description="The points to start from, or the picks already made."
    )
    centroids: list[PointField] | None = Field(default=None, description="The starting centroids.")
    partition: list[list[LabelField]] | None = Field(default=None, description="The members of each starting cluster.")
    rule: Annotated[SeedRule, Spelt] | None = Field(default=None, description="How the starting points are chosen.")


class RunRulesKeys(DistanceRulesKeys):
    update: Annotated[UpdateName, Spelt] = Field(default="mean", description="Where a cluster's centroid goes.")
    mode: Annotated[ModeName, Spelt] = Field(default="batch", description="Update after all the points, or after each.")
    ties: Annotated[TiesName, Spelt] = Field(
        default="first", description="Which of equally near clusters a point joins."
    )
    empty: Annotated[EmptyName, Spelt] = Field(default="keep", description="What becomes of a cluster with no points.")
    iterations: int | None = Field(default=None, ge=0, le=limits.ITERATIONS, description="Stop after this many.")
    carry: Annotated[CarryName, Spelt] = Field(default="exact", description="Whether centroids go on exact or rounded.")


class RunShowKeys(ShowKeys):
    network: bool = Field(default=True, description="The four-layer diagram, with its warning.")
    comparison: bool = Field(default=True, description="The table that sets K-Means beside a neural network.")
    flowchart: bool = Field(default=True, description="The flow chart of the algorithm.")


def _rule_alone(start: Any) -> Any:
    return {"rule": start} if isinstance(start, str) else start


class RunKeys(PointKeys):
    weights: dict[LabelField, Positive] | None = Field(
        default=None, description="Label → weight; 1 where none is given."
    )
    k: KRange | None = Field(default=None, description="The number of clusters; for an elbow, a range such as 1..20.")
    start: Annotated[StartKeys, BeforeValidator(_rule_alone, json_schema_input_type=StartKeys | SeedRule)] | None = (
        Field(default=None, description="Where the clusters begin; by default the first K distinct points.")
    )
    effort: int = Field(
        default=1, ge=1, le=1000, description="How many times the usual work to spend on an elbow curve."
    )
    rules: RunRulesKeys = Field(default_factory=RunRulesKeys, description="The conventions in force.")
    show: RunShowKeys = Field(default_factory=RunShowKeys, description="Optional parts of the pages.")

    def refuse(self, location: Location, reason: str) -> None:
        """Raises `Contradiction` at a setting that the task would have to ignore."""
        raise Contradiction(location, f"this has no meaning for {this_task(self.task)}: {reason}.")

    def refuse_rules(self, names: Iterable[str], reason: str) -> None:
        for name in names:
            if getattr(self.rules, name) != getattr(Rules, name):
                self.refuse(("rules", name), reason)


def with_start(problem: Problem, keys: RunKeys, ks: tuple[int, int] | None = None) -> Problem:
    """The problem with its start, its weights, and its one K unless a range is given."""
    if keys.rules.iterations == 0 and keys.start and keys.start.centroids:
        raise Contradiction(("rules", "iterations"), "0 asks for the seeding alone, but the centroids are given.")
    start = _start(keys.start or StartKeys(rule="first"), problem.labels, len(problem.features))
    find = finder(problem.labels)
    weights = {find(label, ("weights", label)): weight for label, weight in (keys.weights or {}).items()}
    if weights or start.centroids:
        check_denominators(chain(chain.from_iterable(problem.points), *start.centroids, weights.values()))
    low, high = ks or (_single_k(keys, start),) * 2
    distinct = count_distinct(problem.points, min(high, limits.CLUSTERS + 1)) or len(problem.labels)
    if min(high, distinct) > limits.CLUSTERS:
        raise Contradiction(("k",), f"K is limited to {limits.CLUSTERS}.")
    if low > distinct:
        cause = f"K = {low} is above the number of distinct points, {distinct}: a cluster would be empty."
        raise Contradiction(("k",) if keys.k else ("start",), cause)
    return replace(
        problem,
        start=start,
        ks=tuple(range(low, min(high, distinct) + 1)),
        weights=tuple(weights.get(index, ONE) for index in range(len(problem.points))) if weights else None,
    )


def stored_start(problem: Problem) -> dict[str, Any]:
    start = problem.start
    keys = {
        "points": [problem.labels[index] for index in start.picks],
        "rule": start.rule,
        "centroids": [list(map(str, centroid)) for centroid in start.centroids],
        "partition": start.partition and problem.clusters(start.partition),
    }
    return {
        "weights": problem.weights and dict(zip(problem.labels, map(str, problem.weights))),
        "k": problem.k,
        "start": {key: value for key, value in keys.items() if value},
        "rules": asdict(problem.rules),
    }


def _start(keys: StartKeys, labels: Sequence[str], features: int) -> Start:
    if [bool(keys.points or keys.rule), bool(keys.centroids), bool(keys.partition)].count(True) != 1:
        cause = "give one of: points, centroids, partition, or a rule (which may list points)."
        raise Contradiction(("start",), worded(cause, "start in just one way."))
    for number, centroid in enumerate(keys.centroids or []):
        if len(centroid) != features:
            cause = f"centroid {number + 1} has {coordinates(len(centroid))}, but the points have {features}."
            raise Contradiction(("start", "centroids", number), cause)
    find = finder(labels)
    picks = each_once((find(label, ("start", "points")) for label in keys.points or []), labels, ("start", "points"))
    partition = partition_of(keys.partition, labels, ("start", "partition")) if keys.partition else ()
    return Start(picks, keys.rule, tuple(keys.centroids or ()), partition)


def _single_k(keys: RunKeys, start: Start) -> int:
    implied = 0 if start.rule else len(start.centroids or set(start.partition) or start.picks)
    if keys.k is None:
        if not implied:
            raise missing_k()
        return implied
    low, k = keys.k
    if low is not None:
        cause = "a range of K is for task 'elbow'; give one number, or add task: elbow."
        raise Contradiction(("k",), worded(cause, "give one number. A range is for the elbow method."))
    if (implied and implied != k) or len(start.picks) > k:
        count, hint = implied or len(start.picks), " Add a rule to choose the rest." * (0 < len(start.picks) < k)
        cause = worded(
            f"this gives {count} clusters, but k is {k}.{hint}",
            f"this gives {counted(count, 'cluster')}, but K is {k}. Change one or the other.",
        )
        raise Contradiction(("start",), cause)
    return k
