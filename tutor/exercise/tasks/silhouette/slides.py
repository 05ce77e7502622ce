"""The slides of the silhouette: each point's distances, then its score, then the mean."""

from collections.abc import Iterator

from tutor.documents.language import N_
from tutor.exercise.clustering.kinds import PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.task_interface.slide import INPUT, MEASURING, OUTCOME, Ray, Scene, Slide
from tutor.exercise.tasks.silhouette.steps import SCORING, SILHOUETTE

_EACH_POINT = Stage("silhouette", N_("Silhouettes"))


def silhouette_slides(derivation: Derivation) -> Iterator[Slide]:
    labels, distances = derivation.findings.labels, derivation.at(SCORING, PAIR_DISTANCE)
    yield Slide(INPUT, "problem_slide", (labels,), Scene(labels))
    for point in range(len(labels)):
        if steps := [step for step in distances if step.point == point and derivation.problem.points]:
            rays = tuple(Ray(point, None, step.other, step.value) for step in steps)
            yield Slide(MEASURING, "pair_distances_slide", (steps,), Scene(labels, rays=rays, ringed=[point]))
    for point, score in enumerate(derivation.at(SCORING, SILHOUETTE)):
        lengths = {s.other if s.point == point else s.point: s.value for s in distances if point in (s.point, s.other)}
        rays = tuple(Ray(point, None, to, length, labels[to or 0] == labels[point]) for to, length in lengths.items())
        yield Slide(_EACH_POINT, "silhouette_slide", (score,), Scene(labels, rays=rays, ringed=[point]))
    yield Slide(OUTCOME, "mean_slide", (), Scene(labels))
