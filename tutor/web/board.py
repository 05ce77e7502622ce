"""How the clustering stands at a question, going only by what was given and what has been answered."""

from typing import NamedTuple

from tutor.clustering.run import starting_places
from tutor.engine.loop import Centroids, Placed
from tutor.exact.real import Point
from tutor.problem.model import Problem
from tutor.render import plots
from tutor.steps.step import Step
from tutor.web.exercise import Exercise


class Board(NamedTuple):
    labels: Placed
    centroids: Centroids = ()
    """Empty unless the student knows every one."""
    earlier: Centroids = ()
    """Where they stood at the start of the iteration."""

    def plot(self, problem: Problem) -> plots.Scatter:
        frame = plots.frame_for(problem, self.centroids + self.earlier)
        return plots.scatter(problem, frame, self.labels, self.centroids, self.earlier if self.centroids else ())


def board_at(exercise: Exercise, step: Step) -> Board:
    derivation = exercise.derivation
    problem = derivation.problem
    if problem.task == "silhouette":
        return Board(derivation.labels)
    if step.stage.name == "k":
        labels = next(row.labels for row in derivation.curve if row.k == step.stage.number)
        found = [each for each in exercise.before(step) if each.stage == step.stage and each.marks]
        return Board(labels, tuple(each.value for each in found) if len(found) == step.stage.number else ())
    if step.stage.name == "seed":
        return Board((None,) * len(problem.points), tuple(_picked(exercise, step)))
    return _run_so_far(exercise, step)


def _picked(exercise: Exercise, step: Step) -> list[Point]:
    """The picks made before a step, as far as they were given or asked."""
    problem = exercise.derivation.problem
    picks = [each for each in exercise.before(step) if each.kind == "pick"]
    known = picks if "pick" in problem.marks else picks[: len(exercise.setting["given_picks"])]
    return [problem.points[problem.labels.index(pick.value)] for pick in known]


def _run_so_far(exercise: Exercise, step: Step) -> Board:
    derivation = exercise.derivation
    problem = derivation.problem
    centroids: dict[int, Point] = dict(enumerate(exercise.setting["given_centroids"] or _picked(exercise, step)))
    labels = list(starting_places(problem, derivation.picks[: len(centroids)]))
    earlier: dict[int, Point] = {}
    stage = None
    for each in [*exercise.before(step), step]:
        if each.stage != stage:
            stage, earlier = each.stage, dict(centroids)
        if each is step:
            break
        if each.kind == "cluster" and each.point is not None:
            labels[each.point] = each.value if each.marks else None
        elif each.id == f"iter{each.stage.number}.settled" and "cluster" in problem.marks:
            # Only now, since which point refounds an empty cluster is part of the centroid's answer.
            labels = list(derivation.values[f"iter{each.stage.number}.labels"])
        elif each.kind == "centroid" and each.id != "mean":
            cluster = each.cluster if each.point is None else _joined(exercise, each)
            if each.marks and cluster is not None:
                centroids[cluster] = each.value
            elif each.value not in centroids.values():
                centroids.clear()
    return Board(tuple(labels), *(_all_of(known, problem.k) for known in (centroids, earlier if centroids else {})))


def _joined(exercise: Exercise, update: Step) -> int:
    assignments = exercise.derivation.at(update.stage, "cluster")
    return int(next(each.value for each in assignments if each.point == update.point))


def _all_of(centroids: dict[int, Point], k: int) -> Centroids:
    return tuple(centroids[cluster] for cluster in range(k)) if len(centroids) == k else ()
