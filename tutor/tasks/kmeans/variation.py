"""A run ends in the best clustering on every sheet, or in a local optimum on every sheet."""

from collections.abc import Hashable
from fractions import Fraction

from tutor.clustering.variation import RunVariation
from tutor.errors import InputError
from tutor.problem.model import Problem
from tutor.steps.derivation import Derivation
from tutor.tasks.variation import Outline

_SEARCHED_POINTS = 24


def _shortfall(problem: Problem, wcss: Fraction) -> int:
    """1 if some clustering is better, and 2 if it is far better."""
    from tutor.engine.optimum import optimal_curve

    best = optimal_curve(problem.points, problem.ks, problem.weights)[0].wcss
    return (best < wcss) + (3 * best < 2 * wcss)


class KMeansVariation(RunVariation):
    def __init__(self, model: Derivation) -> None:
        super().__init__(model)
        problem, outline = model.problem, super().outline(model.problem)
        self._is_searched = bool(outline and outline.traits["ending"] and len(problem.points) <= _SEARCHED_POINTS)
        self._falls_short = bool(outline and self._is_searched and _shortfall(problem, outline.wcss))
        if problem.vary.iterations == 1 and problem.rules.iterations is None and not problem.start.partition:
            cause = "vary.iterations: a run needs a second iteration to see that nothing moves. Raise it."
            raise InputError(cause, problem.source)

    def demands(self, derivation: Derivation) -> Hashable:
        return self._is_searched and _shortfall(derivation.problem, derivation.findings.wcss)

    def outline(self, problem: Problem) -> Outline | None:
        outline = super().outline(problem)
        if outline and self._falls_short and len(problem.points) <= _SEARCHED_POINTS // 2:
            outline.traits["lesson"] = _shortfall(problem, outline.wcss)
        return outline
