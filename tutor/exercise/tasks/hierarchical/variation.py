"""Few moves of a point leave the tree its shape and its ties, so those are found before any step is worked."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import floor, isqrt
from random import Random

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.scaling import scaled_steps
from tutor.exercise.task_interface.variation import Outline, Variation, whole_gaps
from tutor.exercise.tasks.hierarchical.steps import CUTTING, derive_hierarchy
from tutor.maths.exact.real import Real
from tutor.problem.model import Problem

_FINE = 10**15
_SLACK = 1_000
"""Entries are cut to whole units at each merge, so equal ones may drift this far apart."""

_LINKS: dict[str, Callable[[int, int, int, int], int]] = {
    "single": lambda one, other, size, other_size: min(one, other),
    "complete": lambda one, other, size, other_size: max(one, other),
    "average": lambda one, other, size, other_size: (one * size + other * other_size) // (size + other_size),
}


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
        """A cut that leaves about as many clusters as the model's. One through a merge stays so."""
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
