"""How a run stands at a step, going only by what was given and what has been answered."""

from collections.abc import Container, Sequence
from itertools import takewhile

from tutor.exercise.clustering.kinds import CENTROID, CLUSTER
from tutor.exercise.clustering.run import starting_places
from tutor.exercise.clustering.steps import LABELS
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import SETTLED, StepId
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.slide import Scene
from tutor.exercise.tasks.kmeans import kinds
from tutor.maths.exact.real import Point

_WORKED_CENTROIDS = (CENTROID, kinds.NEW_CENTROID, kinds.JOINED_CENTROID, kinds.LEFT_CENTROID)


def run_so_far(derivation: Derivation, step: Step, known: Container[str], given: Sequence[Point]) -> Scene:
    """The scene beside a practice step. `given` are the starting centroids, where the sheet states them."""
    problem = derivation.problem
    before = list(takewhile(lambda each: each.id != step.id, derivation.steps.values()))
    picks = [each for each in before if each.kind is kinds.PICK]
    picks = list(takewhile(lambda pick: pick.id in known or not pick.inputs, picks))
    centroids = dict(enumerate(given or [problem.points[problem.labels.index(pick.value)] for pick in picks]))
    if step.stage == kinds.SEED(step.stage.number):
        return Scene(centroids=tuple(centroids.values()))
    labels = list(starting_places(problem, derivation.findings.picks[: len(centroids)]))
    for each in before:
        if each.kind is CLUSTER and each.point is not None:
            labels[each.point] = each.value if each.id in known else None
        elif each.address.name == SETTLED and None not in labels:
            # Only now, since which point refounds an empty cluster is part of the centroid's answer.
            labels = list(derivation.values[str(StepId(problem.prefix, each.stage, LABELS))])
        elif each.kind in _WORKED_CENTROIDS and each.id in known:
            centroids[derivation.operands(each).cluster] = each.value
        elif each.kind in _WORKED_CENTROIDS and (each.point is None or each.value not in centroids.values()):
            centroids.pop(derivation.operands(each).cluster, None)
    return Scene(
        tuple(labels), tuple(map(centroids.__getitem__, range(problem.k))) if len(centroids) == problem.k else ()
    )
