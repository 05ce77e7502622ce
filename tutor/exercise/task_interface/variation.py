"""What a task may add to the search for variants. A task whose numbers are points or distances needs none of it."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.maths.engine.distances import distance_named
from tutor.maths.exact.integers import as_integers
from tutor.maths.exact.real import ZERO, Point
from tutor.problem.model import Problem

TIE, CLOSE_CALL = "a tie", "a close call"


class Outline(NamedTuple):
    """The course of a problem, found far more quickly than its steps."""

    traits: dict[str, Hashable]
    """Features that must equal the model's. `vary.iterations` excuses "course", and no demand excuses "ending"."""
    iterations: int = 0
    centres: Sequence[Sequence[Point]] = ()
    """The centres that the student works out, stage by stage."""
    wcss: Fraction = ZERO
    labels: Sequence[int] = ()
    """Each point's final cluster."""
    is_faint: bool = False
    """Whether the clusters are less plain than the task needs, which drawing them together mends."""


def whole_gaps(problem: Problem, places: Sequence[Point]) -> tuple[Sequence[Sequence[int]], int, bool]:
    """The problem's distances, or the gaps between the places, times a unit; that unit; and whether to take roots."""
    if problem.distances:
        return *as_integers(problem.distances), False
    distance = distance_named(problem.rules.distance)
    if distance.packed:
        (rows, scale), metric = as_integers(places), distance.packed.metric
        centres = [(row, 1) for row in rows]
        return (
            [[metric.gap(row, centre) for centre in centres] for row in rows],
            scale**metric.power,
            bool(distance.under_root),
        )
    gaps = [[distance.gap(one, other).evaluate() for other in places] for one in places]
    return *as_integers(gaps), bool(distance.under_root)


class Variation:
    """A task's part in the search for variants of `model`, a solved problem. Raises InputError if it can have none."""

    slowness = 1
    """How many times longer a problem takes to solve than a K-Means run of its size."""

    free_stages: tuple[Stage, ...] = ()
    """The stages whose answers need not follow the model's pattern, unless the lecturer's words may rest on them."""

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
        """The problem with `own` dealt, so that label `i` has what `order[i]` had. Other fields are already dealt."""
        return problem

    def redrawn(self, problem: Problem, random: Random) -> Problem:
        """The problem with any of the task's own numbers drawn afresh that only `free_stages` depend on."""
        return problem

    def outline(self, problem: Problem) -> Outline | None:
        """The problem's outline, which spares deriving most candidates that would fail; None if the task has none."""
        return None

    @staticmethod
    def starting_points(problem: Problem) -> tuple[int, ...]:
        return problem.start.picks

    @staticmethod
    def shape(problem: Problem) -> Hashable:
        """The task's own numbers, as far as they make another exercise. Its `repr` goes into the fingerprint."""
        return None if problem.points or problem.distances else (problem.start.partition, problem.own)
