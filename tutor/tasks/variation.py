"""What a task may add to the search for variants. A task whose numbers are points or distances needs none of it."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tutor.exact.real import Point
from tutor.problem.model import Problem
from tutor.steps.derivation import Derivation
from tutor.steps.ids import Stage

TIE, CLOSE_CALL = "a tie", "a close call"


class Outline(NamedTuple):
    """The course of a problem, found far more quickly than its steps."""

    traits: dict[str, Hashable]
    """Each must equal the model's. `vary.iterations` excuses "course", and no demand excuses "ending"."""
    iterations: int
    centres: Sequence[Sequence[Point]]
    """Those that the student works out, stage by stage."""
    wcss: Fraction
    labels: Sequence[int]
    """Each point's final cluster."""
    is_faint: bool = False
    """Whether the clusters are less plain than the task needs, which drawing them together mends."""


class Variation:
    """Made once, from the solved problem that the variants are modelled on. Raises InputError if it can have none."""

    slowness = 1
    """How many times longer it takes to solve than a K-Means run of its size."""

    def __init__(self, model: Derivation) -> None:
        self.model = model

    def demands(self, derivation: Derivation) -> Hashable:
        """Whatever else must be the same on every sheet. It names no point, since the labels are dealt afresh."""
        return None

    def hazards(self, derivation: Derivation) -> Iterable[tuple[Stage, str]]:
        """Any `TIE`, `CLOSE_CALL` or other hazard, in words, that no `Choice` shows."""
        return ()

    def changed(self, problem: Problem, random: Random) -> Problem:
        """The problem with one small change to the task's own numbers, or else the problem itself."""
        return problem

    def dealt(self, problem: Problem, order: Sequence[int]) -> Problem:
        """The problem in whose `own` label `i` has what label `order[i]` had. Its other fields are already dealt."""
        return problem

    def outline(self, problem: Problem) -> Outline | None:
        """A screen that spares deriving most of the problems that would fail. None where there is none."""
        return None

    @staticmethod
    def starting_points(problem: Problem) -> tuple[int, ...]:
        return problem.start.picks

    @staticmethod
    def shape(problem: Problem) -> Hashable:
        """The task's own numbers, as far as they make another exercise. Its `repr` goes into the fingerprint."""
        return None if problem.points or problem.distances else (problem.start.partition, problem.own)
