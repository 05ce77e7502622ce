"""An elbow curve, with everything that is said about it."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tutor.documents.figures.curve import wcss_curve
from tutor.documents.tree.drawing import Drawing
from tutor.exercise.clustering.kinds import WCSS
from tutor.exercise.clustering.story import ClusterStory, ScatterTerms
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step
from tutor.exercise.tasks.elbow.steps import EACH_K, feature_weights
from tutor.exercise.tasks.elbow.table_report import ClassComparison, agreement_of
from tutor.maths.engine.elbow import Drop, clear_ratio, drops
from tutor.maths.engine.mean_silhouette import mean_silhouettes
from tutor.maths.engine.optimum import CurveRow


class CurveLine(NamedTuple):
    best: CurveRow
    drop: Drop | None
    silhouette: Fraction | None


class CurveTable(NamedTuple):
    rows: list[CurveLine]
    elbow: CurveLine | None
    clear_ratio: Fraction
    best_silhouette: CurveLine | None


# One build shows it in the solution and the lesson, and its silhouettes need every pair of points.
@lru_cache(maxsize=1)
def _curve_table(derivation: Derivation) -> CurveTable:
    problem, curve = derivation.problem, derivation.findings.curve
    by_k = {drop.k: drop for drop in drops({row.k: row.wcss for row in curve}, len(problem.points))}
    scores: list[Fraction | None] = [None] * len(curve)
    if not problem.weights:
        scores = mean_silhouettes(problem.as_set.points, [row.labels for row in curve], 3, feature_weights(problem))
    rows = [CurveLine(best, by_k.get(best.k), score) for best, score in zip(curve, scores)]
    elbow = next((row for row in rows if row.best.k == derivation.findings.elbow), None)
    best = max((row for row in rows if row.silhouette is not None), key=lambda row: row.silhouette or 0, default=None)
    return CurveTable(rows, elbow, clear_ratio(elbow.best.k if elbow else 1), best)


class CurveStory(ClusterStory):
    @property
    def table(self) -> CurveTable:
        return _curve_table(self.derivation)

    @property
    def worked(self) -> list[CurveRow]:
        """The rows that are worked line by line."""
        asked = () if self.derivation.summarised else self.problem.own.asked_ks
        return [row for row in self.derivation.findings.curve if row.k in asked]

    @property
    def agreement(self) -> ClassComparison | None:
        return agreement_of(self.derivation)

    def centroids_at(self, k: int) -> list[Step]:
        return self.centroid_steps(EACH_K(k))

    def terms_at(self, k: int) -> list[ScatterTerms]:
        return self.terms(self.derivation.at(EACH_K(k), WCSS)[0])

    def plot(self) -> Drawing:
        found = self.derivation.findings
        return wcss_curve(self.problem.ks, [row.wcss for row in found.curve], found.elbow)
