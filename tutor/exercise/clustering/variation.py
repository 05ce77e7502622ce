"""What the variants of a K-Means run share beyond its steps, and a screen that runs the engine alone."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from tutor.answers import shapes
from tutor.exercise.clustering.kinds import CLUSTER
from tutor.exercise.clustering.run import run_problem, starting_points
from tutor.exercise.clustering.steps import Membership
from tutor.exercise.clustering.story import ClusterStory
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.scaling import scaling_of
from tutor.exercise.steps.step import Choice
from tutor.exercise.task_interface.variation import CLOSE_CALL, TIE, Outline, Variation
from tutor.maths.engine.loop import Run
from tutor.maths.engine.rules import EMPTY
from tutor.maths.exact.real import Real
from tutor.problem.model import Problem

_HUNDREDTH = Fraction(1, 100)


def cluster_sizes(problem: Problem, labels: Sequence[int]) -> Hashable:
    """The clusters' sizes, each with its total weight if there are weights, sorted so that numbering has no effect."""
    if not problem.weights:
        return tuple(sorted(map(labels.count, set(labels))))
    groups = ([weight for weight, label in zip(problem.weights, labels) if label == c] for c in set(labels))
    return tuple(sorted((len(group), sum(group)) for group in groups))


class ClusterVariation(Variation):
    """A variation that also finds ties and close calls that no step shows: among medoids, and in refounding."""

    @staticmethod
    def starting_points(problem: Problem) -> tuple[int, ...]:
        # A candidate may have a feature with no spread to scale by. It is turned away later, when it is derived.
        can_be_scaled = not problem.scale or all(scaling_of(problem).squared_divisors)
        return starting_points(problem) if problem.points and can_be_scaled else problem.start.picks

    def hazards(self, derivation: Derivation) -> Iterator[tuple[Stage, str]]:
        problem = derivation.problem
        for stage in derivation.stages:
            choices = [step.working for step in derivation.at(stage, CLUSTER) if isinstance(step.working, Choice)]
            labels = [choice.value for choice in choices]
            if len(labels) == len(problem.labels) and (empty := problem.k - len(set(labels))):
                yield stage, "an empty cluster"
                gaps = [choice.options[choice.value] for choice in choices if labels.count(choice.value) > 1]
                if EMPTY[problem.rules.empty].refounds:
                    yield from _close_calls(stage, sorted(gaps)[-empty - 1 :], 2 * _HUNDREDTH)
        for step in derivation.steps.values() if problem.rules.update == "medoid" else ():
            if step.shape is shapes.POINT and isinstance(derivation.operands(step), Membership):
                totals = ClusterStory(derivation).update(step).choice.options
                yield from _close_calls(step.stage, sorted(totals)[:2], (len(totals) - 1) * _HUNDREDTH)


def _close_calls(stage: Stage, rising: Sequence[Real], margin: Fraction) -> Iterator[tuple[Stage, str]]:
    for less, more in pairwise(rising):
        if more - less <= margin:
            yield stage, TIE if less == more else CLOSE_CALL


class RunVariation(ClusterVariation):
    works_centroids = True

    def __init__(self, model: Derivation) -> None:
        super().__init__(model)
        problem = model.problem
        self._runs = bool(problem.points) and problem.rules.iterations != 0 and not problem.scale
        if problem.start.partition and not self.works_centroids:
            self._runs = False
        run = run_problem(problem, "fast")[2] if self._runs else None
        self._has_tie = bool(run and _first_tie(problem, run))

    def outline(self, problem: Problem) -> Outline | None:
        _, start, run = run_problem(problem, "fast") if self._runs else ((), (), None)
        if run is None:
            return None
        sizes = tuple(cluster_sizes(problem, iteration.labels) for iteration in run.iterations)
        traits = {"course": (sizes, self._has_tie and _first_tie(problem, run)), "result": sizes[-1]}
        centres = [start] * bool(problem.start.partition) + [iteration.centroids for iteration in run.iterations]
        worked = centres if self.works_centroids else ()
        return Outline(traits | {"ending": run.converged}, len(sizes), worked, run.wcss, run.labels)


class UnworkedRunVariation(RunVariation):
    """The variation of a task whose run is not worked, but only supplies the clusters if they are not given."""

    works_centroids = False

    def demands(self, derivation: Derivation) -> Hashable:
        return cluster_sizes(derivation.problem, derivation.findings.labels)


def _first_tie(problem: Problem, run: Run) -> int:
    """The iteration at which another rule for ties would part from the run, or 0."""
    rules = replace(problem.rules, ties="last" if problem.rules.ties == "first" else "first")
    other = run_problem(replace(problem, rules=rules), "fast")[2]
    pairs = zip(run.iterations, other.iterations if other else ())
    return next((number for number, (one, theirs) in enumerate(pairs, 1) if one.labels != theirs.labels), 0)
