"""Few moves of a point leave the tree its shape and its ties, so those are found before any step is worked."""

from collections.abc import Callable, Hashable
from itertools import combinations
from math import isqrt

from tutor.problem.model import Problem
from tutor.tasks.variation import Outline, Variation, whole_gaps

_FINE = 10**15
_SLACK = 1_000
"""Entries are cut to whole units at each merge, so equal ones may drift this far apart."""

_LINKS: dict[str, Callable[[int, int, int, int], int]] = {
    "single": lambda one, other, size, other_size: min(one, other),
    "complete": lambda one, other, size, other_size: max(one, other),
    "average": lambda one, other, size, other_size: (one * size + other * other_size) // (size + other_size),
}


class TreeVariation(Variation):
    def outline(self, problem: Problem) -> Outline | None:
        if problem.scale or not (link := _LINKS.get(problem.own.linkage)):
            return None
        gaps, _, is_squared = whole_gaps(problem, problem.points)
        rows = [[isqrt(gap * _FINE**2) if is_squared else gap * _FINE for gap in row] for row in gaps]
        sizes = dict.fromkeys(range(len(rows)), 1)
        course: list[Hashable] = []
        while len(sizes) > 1:
            least = min([rows[i][j] for i, j in combinations(sizes, 2)])
            (one, other), *tied = [(i, j) for i, j in combinations(sizes, 2) if rows[i][j] <= least + _SLACK]
            course.append((frozenset([sizes[one], sizes[other]]), bool(tied)))
            for at in sizes:
                rows[one][at] = rows[at][one] = link(rows[one][at], rows[other][at], sizes[one], sizes[other])
            sizes[one] += sizes.pop(other)
        return Outline({"course": tuple(course)})
