"""The steps of scoring the best clusters for each K, and finding where the curve flattens."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from tutor import limits
from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.errors import Disagreement, InputError, worded
from tutor.exercise.clustering.kinds import WCSS
from tutor.exercise.clustering.mistakes import scatter_of
from tutor.exercise.clustering.steps import (
    add_centroid,
    add_scatter,
    braced_scatter,
    centre,
    clusters_of,
    fixed,
    gathered,
    members_of,
    memberships,
)
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.scaling import scaling_of
from tutor.exercise.steps.step import Rival, Stated, Steps, Values
from tutor.exercise.tasks.elbow.best_clusters import BEST_MEMBERS, add_best_members
from tutor.maths.engine.elbow import drops, find_elbow, is_clear
from tutor.maths.engine.loop import Centroids, Labels
from tutor.maths.engine.optimum import CurveRow, optimal_curve
from tutor.maths.engine.scaling import ScaleName
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Real
from tutor.maths.exact.working import Expr
from tutor.problem.model import Problem

if TYPE_CHECKING:
    from tutor.problem.data import Data

EACH_K = Stage("k", N_("K = {number}"), "k")
CHOOSING = Stage("elbow", N_("The elbow"))

ELBOW = Kind("elbow", shapes.K, N_("the K at the elbow"), "K")


class CurveSettings(NamedTuple):
    asked_ks: tuple[int, ...]
    effort: int
    table: "Data | None" = None
    """The table that the points were read from. Only `tutor elbow` sets this, `scale` and `feature_weights`."""
    scale: ScaleName | None = None
    feature_weights: tuple[Fraction, ...] | None = None


class Curve(NamedTuple):
    curve: tuple[CurveRow, ...]
    elbow: int | None
    is_clear: bool

    @property
    def shown(self) -> CurveRow:
        """The row at the elbow, or else the last."""
        return next((row for row in self.curve if row.k == self.elbow), self.curve[-1])

    @property
    def labels(self) -> Labels:
        return self.shown.labels

    @property
    def centroids(self) -> Centroids:
        return self.shown.centroids

    @property
    def wcss(self) -> Fraction | None:
        return self.shown.wcss if self.elbow else None


def feature_weights(problem: Problem) -> tuple[Fraction, ...] | None:
    """What each feature's squared differences are multiplied by, where the points as set are to count as scaled."""
    if problem.scale:
        return tuple(1 / square for square in scaling_of(problem).squared_divisors)
    weights: tuple[Fraction, ...] | None = problem.own.feature_weights
    return weights


def derive_elbow(steps: Steps, progress: Callable[[int, int], None] | None) -> Derivation:
    problem = steps.problem
    asked_ks, effort, scaling = problem.own.asked_ks, problem.own.effort, problem.own.feature_weights
    summarised = bool(scaling) or problem.is_too_long(len(asked_ks))
    curve = optimal_curve(
        problem.as_set.points,
        problem.ks,
        problem.weights,
        feature_weights=feature_weights(problem),
        seed=problem.seed,
        effort=effort,
        progress=progress,
    )
    if problem.scale:
        scaled = scaling_of(problem).scaled
        curve = tuple(replace(row, centroids=tuple(map(scaled, row.centroids))) for row in curve)
    ids = {row.k: (_add_row if row.k in asked_ks and not summarised else _state_row)(steps, row) for row in curve}
    clear = is_clear({row.k: row.wcss for row in curve}, len(problem.points))
    return Derivation(problem, steps.by_id, Curve(curve, _add_elbow(steps, ids), clear), summarised)


def _state_row(steps: Steps, row: CurveRow) -> str:
    def in_full(values: Values) -> Expr:
        groups = (members_of(steps.on(values), row.labels, cluster) for cluster in range(row.k))
        return scatter_of([(*group, centre(steps.problem, *group).evaluate()) for group in groups])

    full_rule = None if steps.problem.own.feature_weights else in_full
    return steps.state(WCSS, EACH_K(row.k), row.wcss, asked=False, full_rule=full_rule)


def _add_row(steps: Steps, row: CurveRow) -> str:
    problem, stage, placed = steps.problem, EACH_K(row.k), fixed(row.labels)
    if row.k > 1 and steps.is_wanted(BEST_MEMBERS, stage):
        if len(problem.points) > limits.BEST_CLUSTERS_POINTS or not row.proven:
            cause = f"students can be asked to find the best clusters of at most {limits.BEST_CLUSTERS_POINTS} points."
            cause += " Leave it out, and the sheet gives them."
            location = (*problem.location, *(("parts",) if problem.parts else ("ask", "members")))
            raise InputError(worded(f"members: {cause}", cause), problem.source, location=location)
        placed = add_best_members(steps, stage, row, feature_weights(problem))

    def in_other_boxes(cluster: int, values: Values) -> Iterator[Rival]:
        for other in range(0 if problem.is_earlier_edition else row.k):
            if other != cluster and (group := members_of(steps.on(values), placed(values), other))[0]:
                yield Rival("swapped-clusters", centre(problem, *group), common=False)

    centroids = gathered(
        [add_centroid(steps, stage, placed, c, k=row.k, further=partial(in_other_boxes, c)) for c in range(row.k)]
    )
    id = add_scatter(
        steps,
        stage,
        lambda values: clusters_of(steps.on(values), placed(values), centroids(values)),
        braced_scatter,
        operands=lambda values: memberships(problem, placed(values), range(row.k)),
    )
    if steps.by_id[id].value != row.wcss:
        raise Disagreement(problem.source, "the working and the engine", f"the WCSS for K = {row.k}")
    return id


def _rational(value: Real) -> Fraction:
    """The value, rounded if it is irrational, as it is for a student who adds unsquared distances."""
    return value if isinstance(value, Fraction) else rounded(value, limits.PLACES)


def _add_elbow(steps: Steps, ids: Mapping[int, str]) -> int | None:
    problem = steps.problem

    def curve(values: Values) -> dict[int, Fraction]:
        return {k: _rational(values[id]) for k, id in ids.items()}

    def mistakes(values: Values) -> Iterator[Rival]:
        heights = curve(values)
        yield Rival("lowest-wcss", Stated(min(heights, key=heights.__getitem__)))
        steepest = max(pairwise(heights), key=lambda pair: heights[pair[0]] - heights[pair[1]])
        yield Rival("largest-drop", Stated(steepest[1]))

    def rule(values: Values) -> Stated:
        return Stated(find_elbow(curve(values), len(problem.points)))

    def is_considered(values: Values, k: int) -> bool:
        return any(drop.k == k and drop.considered for drop in drops(curve(values), len(problem.points)))

    elbow: int | None = rule(steps.values).value
    steps.add(ELBOW, CHOOSING, rule, rivals=mistakes, possible=is_considered, asked=elbow is not None)
    return elbow
