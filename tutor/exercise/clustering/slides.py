"""The slides that put new points in the final clusters."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.documents.figures.frame import frame_for
from tutor.documents.figures.scatter import highlight, scatter
from tutor.documents.language import gettext
from tutor.exercise.clustering.classifying import CLASSIFY, CLASSIFYING, NEW_SCALED
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.task_interface.slide import Slide


def new_point_slides(derivation: Derivation, last: Slide) -> Iterator[Slide]:
    """A slide for each new point, on a still plot of the `last` scene: the moving plot holds no new points."""
    steps = derivation.at(CLASSIFYING, CLASSIFY)
    if not steps or not last.scene:
        return
    problem, names, centroids = derivation.problem, Names(derivation.problem), last.scene.centroids
    new = [step.value for step in derivation.at(CLASSIFYING, NEW_SCALED)]
    frame = frame_for(problem.points, names.plot_titles, [*centroids, *new])
    drawing = scatter(
        frame,
        [*problem.points, *new],
        list(map(names.label, (*problem.labels, *(step.tag for step in steps)))),
        clusters=[*last.scene.labels, *(step.value for step in steps)],
        centroids=centroids,
        centroid_names=list(map(names.centroid, range(len(centroids)))),
        under=[shape for point in new for shape in highlight(frame, point)],
    )
    drawing = replace(drawing, description=gettext("The clusters, with the new points ringed."))
    for step in steps:
        yield last._replace(macro="new_point_slide", arguments=(step,), scene=None, drawing=drawing)
