"""Variants of the `kmeans` task. A local optimum stays one, and so does the best, where a lecturer's part may ask."""

from collections.abc import Hashable
from fractions import Fraction

from tutor.errors import InputError
from tutor.exercise.clustering.variation import RunVariation
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.task_interface.variation import Outline
from tutor.problem.model import Problem

_SEARCHED_POINTS = 24


def _shortfall(problem: Problem, wcss: Fraction) -> int:
    """How far a WCSS is from the best: 0 if no clustering is better, 1 if one is, and 2 if one is far better."""
    from tutor.maths.engine.optimum import optimal_curve

    best = optimal_curve(problem.points, problem.ks, problem.weights)[0].wcss
    return (best < wcss) + (3 * best < 2 * wcss)


class KMeansVariation(RunVariation):
    def __init__(self, model: Derivation) -> None:
        super().__init__(model)
        problem, outline = model.problem, super().outline(model.problem)
        is_searched = outline and outline.traits["ending"] and len(problem.points) <= _SEARCHED_POINTS
        self._short_result = outline and is_searched and _shortfall(problem, outline.wcss) and outline.traits["result"]
        """The sizes of the final clusters, where they are not the best."""
        self._is_judged = bool(self._short_result or (is_searched and any(not part.ask for part in problem.parts)))
        if problem.vary.iterations == 1 and problem.rules.iterations is None and not problem.start.partition:
            cause = "vary.iterations: a run needs a second iteration to see that nothing moves. Raise it."
            raise InputError(cause, problem.source)

    def demands(self, derivation: Derivation) -> Hashable:
        return self._is_judged and _shortfall(derivation.problem, derivation.findings.wcss)

    def outline(self, problem: Problem) -> Outline | None:
        outline = super().outline(problem)
        if outline and outline.traits["result"] == self._short_result and len(problem.points) <= _SEARCHED_POINTS // 2:
            outline.traits["lesson"] = _shortfall(problem, outline.wcss)
        return outline
