"""Screens DBSCAN's variants by the sizes of their neighbourhoods, which few moves of a point leave the same."""

from bisect import bisect_right
from math import floor

from tutor.exercise.task_interface.variation import Outline, Variation, whole_gaps
from tutor.problem.model import Problem


class DensityVariation(Variation):
    def outline(self, problem: Problem) -> Outline | None:
        if problem.scale:
            return None
        (gaps, unit, is_squared), eps = whole_gaps(problem, problem.points), problem.own.eps
        limit = (eps * eps if is_squared else eps) * unit
        most = floor(limit)
        sizes = sorted(bisect_right(sorted(row), most) for row in gaps)
        return Outline({"course": (tuple(sizes), most == limit and any(most in row for row in gaps))})
