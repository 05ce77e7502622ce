"""Variants of the `elbow` task. Each has a proved curve, with a plain elbow at the problem's own K."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from tutor.errors import InputError
from tutor.exercise.clustering.variation import cluster_sizes
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.task_interface.variation import Outline, Variation
from tutor.exercise.tasks.elbow.steps import feature_weights
from tutor.maths.engine.elbow import drops, find_elbow, is_clear
from tutor.maths.engine.optimum import CurveRow, optimal_curve
from tutor.problem.model import Problem

_LEAD = Fraction(5, 4)


def _plain_elbow(rows: Sequence[CurveRow], count: int) -> int | None:
    """The elbow, if it is clear and its ratio is so far ahead of every other that rounding cannot move it."""
    curve = {row.k: row.wcss for row in rows}
    elbow = find_elbow(curve, count)
    if elbow is None or not is_clear(curve, count):
        return None
    ratios = {drop.k: drop.ratio for drop in drops(curve, count) if drop.considered}
    sharpest = ratios.pop(elbow)
    return elbow if sharpest is None or all((r or 0) * _LEAD <= sharpest for r in ratios.values()) else None


class ElbowVariation(Variation):
    def __init__(self, model: Derivation) -> None:
        super().__init__(model)
        problem, (curve, self._elbow, _) = model.problem, model.findings
        if unproved := [row.k for row in curve if not row.proven]:
            cause = f"k: a variant needs a proved curve, and K = {unproved[0]} is not proved. End the range before it."
            raise InputError(cause, problem.source)
        self.slowness = max(1, len(problem.points) ** 2 // 20)
        self._shown = [*problem.own.asked_ks, self._elbow or problem.own.asked_ks[-1]]
        # Later K seldom have a say, and cost the most to prove.
        last = (
            max(self._shown[-1] + 1, *self._shown)
            if self.slowness > 5 and self._is_plain(curve, problem)
            else problem.k
        )
        self._screened = [k for k in problem.ks if k <= last]

    def _is_plain(self, curve: Sequence[CurveRow], problem: Problem) -> bool:
        return self._elbow is None or _plain_elbow(curve, len(problem.points)) == self._elbow

    def demands(self, derivation: Derivation) -> Hashable:
        curve = derivation.findings.curve
        is_clear = self._is_plain(curve, derivation.problem) or derivation is self.model
        return is_clear and all(row.proven for row in curve)

    def outline(self, problem: Problem) -> Outline:
        curve = optimal_curve(problem.points, self._screened, problem.weights, feature_weights=feature_weights(problem))
        *asked, final = (curve[k - curve[0].k] for k in self._shown)
        traits = {
            "course": tuple(cluster_sizes(problem, row.labels) for row in asked),
            "result": cluster_sizes(problem, final.labels),
        }
        centres = [row.centroids for row in asked]
        return Outline(traits, 0, centres, final.wcss, final.labels, not self._is_plain(curve, problem))
