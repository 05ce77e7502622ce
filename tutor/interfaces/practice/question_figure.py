"""The figure beside a question. Its task says what may be shown, going by what was given and has been answered."""

from dataclasses import replace
from typing import NamedTuple

from tutor.documents.figures.frame import Frame
from tutor.documents.figures.scatter import highlight
from tutor.documents.tree.drawing import Drawing, Markers, Shape
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.scaling import SCALING_KINDS
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.slide import Ray, Scene
from tutor.exercise.tasks import task_named
from tutor.interfaces.practice.exercise import Exercise, PracticeQuestion
from tutor.interfaces.practice.progress import SavedWork
from tutor.maths.exact.real import Point
from tutor.pages.plots import Plots
from tutor.problem.model import Problem


class QuestionFigure(NamedTuple):
    drawing: Drawing | None
    scene: Scene | None = None
    points: tuple[Point, ...] = ()
    """The points that distances are measured between, once the student has them."""


def question_figure(exercise: Exercise, question: PracticeQuestion, progress: SavedWork) -> QuestionFigure:
    derivation, problem, step = question.derivation, question.problem, exercise.boxes[progress.place]
    task = task_named(problem.task)
    known = {box.id for at, box in enumerate(exercise.boxes) if not progress.is_open(at)}
    is_unscaled = problem.scale and any(
        each.kind in SCALING_KINDS and each.id not in known for each in derivation.withheld
    )
    scene = task.scene(derivation, step, known) if step.kind in task.kinds and not is_unscaled else Scene()
    if not isinstance(scene, Scene):
        return QuestionFigure(scene)
    if not problem.points:
        return QuestionFigure(None)
    drawn = problem.as_set if is_unscaled else problem
    state = question, is_unscaled, scene.labels, scene.centroids
    frame, drawing = exercise.reused("plot", state, lambda: _plot(drawn, scene))
    under = (*scene.shapes, *_highlights(frame, drawn.points, scene, step))
    over = [
        Markers(tuple(frame.at(drawn.points[index]) for index in badge.points), badge.marker, badge.style)
        for badge in scene.badges
    ]
    return QuestionFigure(
        replace(drawing, shapes=(*under, *drawing.shapes, *over)), scene, () if is_unscaled else drawn.points
    )


def _plot(problem: Problem, scene: Scene) -> tuple[Frame, Drawing]:
    """A scatter plot and its frame, whose axes hold only what is drawn, so as not to show where a centroid goes."""
    plots = Plots(problem, Names(problem))
    frame = plots.frame(scene.centroids)
    assert frame
    return frame, plots.scatter(frame, scene.labels, scene.centroids)


def _highlights(frame: Frame, points: tuple[Point, ...], scene: Scene, step: Step) -> list[Shape]:
    own = [] if step.point is None else [Ray(step.point, step.cluster if scene.centroids else None, step.other)]
    shapes: list[Shape] = []
    for ray in (*own, *scene.rays, *map(Ray, scene.ringed)):
        end = None if ray.other is None else points[ray.other]
        end = end if ray.cluster is None else scene.centroids[ray.cluster]
        shapes += highlight(frame, points[ray.point], end, ray.cluster is not None)
    return shapes
