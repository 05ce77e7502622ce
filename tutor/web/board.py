"""The figure beside a question. Its task says what may be shown, going by what was given and has been answered."""

from dataclasses import replace
from typing import NamedTuple

from tutor.document.drawing import Drawing, Markers, Shape
from tutor.exact.real import Point
from tutor.figures.frame import Frame
from tutor.figures.scatter import highlight
from tutor.pages.plots import Plots
from tutor.steps.names import Names
from tutor.steps.step import Step
from tutor.tasks import task_named
from tutor.tasks.slide import Ray, Scene
from tutor.web.exercise import Exercise, Question
from tutor.web.progress import Progress


class Board(NamedTuple):
    drawing: Drawing | None
    scene: Scene | None = None


def board_at(exercise: Exercise, question: Question, progress: Progress) -> Board:
    problem, step = question.problem, exercise.boxes[progress.place]
    known = {
        box.id for place, box in enumerate(exercise.boxes[: len(progress.outcomes)]) if not progress.is_open(place)
    }
    is_tasks_own = step.kind in task_named(problem.task).kinds
    scene = task_named(problem.task).scene(question.derivation, step, known) if is_tasks_own else Scene()
    if not isinstance(scene, Scene):
        return Board(scene)
    if not problem.points:
        return Board(None)
    state = question, scene.labels, scene.centroids
    frame, drawing = exercise.reused("plot", state, lambda: _plot(question, scene))
    under = (*scene.shapes, *_highlights(frame, problem.points, scene, step))
    over = (
        Markers(tuple(frame.at(problem.points[i]) for i in each.points), each.marker, each.style)
        for each in scene.badges
    )
    return Board(replace(drawing, shapes=(*under, *drawing.shapes, *over)), scene)


def _plot(question: Question, scene: Scene) -> tuple[Frame, Drawing]:
    """The axes hold only what is drawn, so that they do not show where a centroid will go."""
    plots = Plots(question.problem, Names(question.problem))
    frame = plots.frame(scene.centroids)
    return frame, plots.scatter(frame, scene.labels, scene.centroids)


def _highlights(frame: Frame, points: tuple[Point, ...], scene: Scene, step: Step) -> list[Shape]:
    own = [] if step.point is None else [Ray(step.point, step.cluster if scene.centroids else None, step.other)]
    shapes: list[Shape] = []
    for ray in (*own, *scene.rays, *map(Ray, scene.ringed)):
        end = None if ray.other is None else points[ray.other]
        end = end if ray.cluster is None else scene.centroids[ray.cluster]
        shapes += highlight(frame, points[ray.point], end, ray.cluster is not None)
    return shapes
