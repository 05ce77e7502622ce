"""Variants of the `hierarchical` task, screened by the tree's shape and ties, which few moves of a point keep."""

import re
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import floor, isqrt
from random import Random

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.scaling import scaled_steps
from tutor.exercise.task_interface.variation import Outline, Variation, whole_gaps
from tutor.exercise.tasks.hierarchical.linkage import BY_CENTROIDS, linked
from tutor.exercise.tasks.hierarchical.steps import CUTTING, derive_hierarchy
from tutor.maths.exact.real import Real
from tutor.problem.model import Problem

_FINE = 10**15
_SLACK = 1_000
"""How far apart two entries may be and still tie, since they are cut to whole units at each merge."""


@lru_cache(maxsize=8192)
def _whole_link(linkage: str, entries: tuple[int, int], sizes: tuple[int, int]) -> int:
    """The linkage, rounded down. A search moves one point at a time, so it asks for the same ones again and again."""
    return int(linked(linkage, entries, sizes).evaluate())


def _between(low: Real, high: Real, denominator: int) -> list[Fraction]:
    """Some round numbers strictly between the two."""
    first, last = floor(low * denominator) + 1, -floor(-high * denominator) - 1
    return [Fraction(top, denominator) for top in range(first, last + 1, max(1, (last - first) // 10))]


class TreeVariation(Variation):
    def __init__(self, model: Derivation) -> None:
        super().__init__(model)
        problem, cut = model.problem, model.problem.own.cut
        words = " ".join([problem.title, problem.intro, *(f"{part.text} {part.answer}" for part in problem.parts)])
        is_quoted = isinstance(cut, Fraction) and str(floor(cut)) in re.findall(r"\d+", words)
        if isinstance(cut, Fraction) and not is_quoted and not problem.is_earlier_edition:
            self.free_stages = (CUTTING,)

    def redrawn(self, problem: Problem, random: Random) -> Problem:
        """The problem with a new cut that leaves about as many clusters as the model's. One on a merge stays on one."""
        if not self.free_stages:
            return problem
        cut, size, own = self.model.problem.own.cut, len(problem.labels), len(self.model.findings.clusters)
        heights = [merge.height for merge in derive_hierarchy(scaled_steps(problem)).findings.merges]
        counts = sorted(range(2, size), key=lambda count: abs(count - own))[:3]
        is_on_a_merge = any(merge.height == cut for merge in self.model.findings.merges)
        for count in random.sample(counts, len(counts)):
            low, high = max(heights[: size - count]), heights[size - count]
            if is_on_a_merge:
                cuts = [low] if isinstance(low, Fraction) else []
            else:
                cuts = next(filter(None, (_between(low, high, cut.denominator * each) for each in (1, 2, 10))), [])
            if cuts:
                return replace(problem, own=problem.own._replace(cut=random.choice(cuts)))
        return problem

    def outline(self, problem: Problem) -> Outline | None:
        if problem.scale or (linkage := problem.own.linkage) in BY_CENTROIDS:
            return None
        gaps, _, is_squared = whole_gaps(problem, problem.points)
        fine_squared = _FINE**2
        rows = [[isqrt(gap * fine_squared) if is_squared else gap * _FINE for gap in row] for row in gaps]
        sizes = dict.fromkeys(range(len(rows)), 1)
        course: list[Hashable] = []
        while len(sizes) > 1:
            bar = min([rows[i][j] for i, j in combinations(sizes, 2)]) + _SLACK
            (one, other), *tied = [(i, j) for i, j in combinations(sizes, 2) if rows[i][j] <= bar]
            course.append((frozenset([sizes[one], sizes[other]]), bool(tied)))
            halves = sizes[one], sizes.pop(other)
            for at in sizes:
                if at != one:
                    rows[one][at] = rows[at][one] = _whole_link(linkage, (rows[one][at], rows[other][at]), halves)
            sizes[one] = sum(halves)
        return Outline({"course": tuple(course)})
