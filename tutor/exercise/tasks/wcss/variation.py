"""Screens the `wcss` task's variants by their clusters' means, to which most changes give another denominator."""

from tutor.exercise.clustering.variation import ClusterVariation
from tutor.exercise.task_interface.variation import Outline
from tutor.maths.exact.real import ZERO
from tutor.problem.model import Problem


class ScoreVariation(ClusterVariation):
    def outline(self, problem: Problem) -> Outline | None:
        labels, rules = problem.start.partition, problem.rules
        if not labels or problem.weights or problem.scale or (rules.update, rules.carry) != ("mean", "exact"):
            return None
        groups = [[problem.points[index] for index in problem.members(labels, c)] for c in range(problem.k)]
        means = [tuple(sum(xs[1:], xs[0]) / len(xs) for xs in zip(*group)) for group in (*groups, problem.points)]
        gaps = (x - mean for point, label in zip(problem.points, labels) for x, mean in zip(point, means[label]))
        return Outline({}, 0, [means], sum((gap * gap for gap in gaps), ZERO), labels)
