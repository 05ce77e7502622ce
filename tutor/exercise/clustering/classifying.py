"""Putting new points in the final clusters."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from tutor import limits
from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.errors import quoted
from tutor.exercise.clustering.keys import RunKeys
from tutor.exercise.clustering.mistakes import distance_rivals
from tutor.exercise.clustering.steps import CentroidsOf, cluster_at
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Rival, Step, Steps, Values
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Expr
from tutor.problem.fields import LabelField, PointField
from tutor.problem.keys import Contradiction
from tutor.problem.model import Problem
from tutor.problem.points import coordinates

CLASSIFYING = Stage(
    "classify", N_("New points"), instructions=N_("Put each new point with its nearest final {centre}.")
)

NEW_SCALED = Kind("scaled", shapes.POINT, N_("{tag}, scaled"), "{tag}", id="classify.scaled", needs="scale")
NEW_DISTANCE = Kind(
    "distance",
    shapes.NUMBER,
    N_("{distance} from {tag} to {centroid}"),
    "{d}({tag}, {centroid})",
    id="classify.distance",
)
CLASSIFY = Kind("classify", shapes.CLUSTER, N_("the cluster of the new point {tag}"), needs="classify")


class ClassifyingKeys(RunKeys):
    classify: dict[LabelField, PointField] | None = Field(
        default=None, max_length=limits.WORKED_POINTS, description="Label → a new point, to put in a final cluster."
    )


def with_new_points(problem: Problem, keys: ClassifyingKeys) -> Problem:
    for label, point in (keys.classify or {}).items():
        if len(point) != len(problem.features):
            cause = f"it has {coordinates(len(point))}, but the points have {len(problem.features)}."
            raise Contradiction(("classify", label), cause)
        if label in problem.labels:
            raise Contradiction(("classify", label), f"{quoted(label)} already labels a point. Choose another label.")
    return replace(problem, classify=tuple((keys.classify or {}).items()))


def add_classifying(steps: Steps, centroids: CentroidsOf) -> None:
    for label, point in steps.problem.classify:
        _add_new_point(steps, centroids, label, point)


def _add_new_point(steps: Steps, centroids: CentroidsOf, label: str, point: Point) -> None:
    problem, measure = steps.problem, steps.problem.rules.measure
    place = steps.add(NEW_SCALED, CLASSIFYING, lambda values: steps.scaled(point, values), asked=False, tag=label)

    def add_distance(cluster: int) -> str:
        def rule(values: Values) -> Expr:
            return measure(values[place], centroids(values)[cluster])

        def rivals(values: Values) -> Iterator[Rival]:
            if not problem.is_earlier_edition:
                yield from distance_rivals(problem.rules, values[place], centroids(values)[cluster])

        return steps.add(NEW_DISTANCE, CLASSIFYING, rule, asked=False, tag=label, cluster=cluster, rivals=rivals)

    distances = [add_distance(cluster) for cluster in range(problem.k)]

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("farthest-centroid", cluster_at(problem, [values[id] for id in distances], max, None))
        if problem.scale:
            unscaled = [measure(point, centroid).evaluate() for centroid in centroids(values)]
            yield Rival("new-point-not-scaled", cluster_at(problem, unscaled, min, None))

    steps.add(
        CLASSIFY,
        CLASSIFYING,
        lambda values: cluster_at(problem, [values[id] for id in distances], min, None),
        tag=label,
        rivals=mistakes,
        operands=lambda values: (place, distances),
    )


def new_points(derivation: Derivation) -> list[Step]:
    return derivation.at(CLASSIFYING, CLASSIFY)


def classified(derivation: Derivation) -> dict[str, object]:
    """The `classified` field of `solve --json`: each new point's cluster, from 1. Empty with no new points."""
    return {"classified": {step.tag: step.value + 1 for step in steps}} if (steps := new_points(derivation)) else {}
