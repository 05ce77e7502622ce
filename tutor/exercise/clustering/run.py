"""A problem's K-Means run, with no working."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tutor.errors import Disagreement
from tutor.exercise.clustering.steps import centre, members_of
from tutor.exercise.steps.scaling import scaling_of
from tutor.maths.engine import seeding
from tutor.maths.engine.kmeans import EngineName, run_kmeans
from tutor.maths.engine.loop import Centroids, Iteration, Labels, Placed, Run
from tutor.maths.engine.rules import Rules
from tutor.maths.engine.scaling import Scaling
from tutor.maths.exact.real import Point
from tutor.problem.model import Problem


def _has_roots(problem: Problem) -> bool:
    return problem.scale not in (None, "min-max")


def rational_points(problem: Problem) -> Sequence[Point]:
    """The points for the engines: as they are clustered, or rational stand-ins where they are z-scores."""
    if not problem.scale:
        return problem.points
    scaling = scaling_of(problem)
    return list(map(scaling.rational if _has_roots(problem) else scaling.scaled, problem.as_set.points))


class _ZScoredIteration(Iteration):
    """An iteration that was run on rational stand-ins, with its centroids turned back into z-scores."""

    def __init__(self, iteration: Iteration, scaling: Scaling) -> None:
        self._iteration, self._scaling = iteration, scaling

    @property
    def labels(self) -> Labels:
        return self._iteration.labels

    @property
    def centroids(self) -> Centroids:
        return tuple(map(self._scaling.from_rational, self._iteration.centroids))

    @property
    def wcss(self) -> Fraction:
        return self._iteration.wcss


def run_from(problem: Problem, start: Centroids, rules: Rules, engine: EngineName, placed: Placed | None = None) -> Run:
    """The problem's K-Means run from these centroids. A run by sympy is checked against the fast one."""

    def run_on(points: Sequence[Point], centroids: Sequence[Point]) -> Run:
        run = run_kmeans(points, centroids, rules, "fast", problem.weights, placed)
        if engine != "fast" and run_kmeans(points, centroids, rules, engine, problem.weights, placed) != run:
            raise Disagreement(problem.source, "sympy and the fast arithmetic", "the run")
        return run

    if not _has_roots(problem):
        return run_on(problem.points, start)
    scaling = scaling_of(problem)
    stand_ins = [scaling.rational(scaling.original(centroid)) for centroid in start]
    run = run_on(rational_points(problem), stand_ins)
    return replace(run, start=start, iterations=tuple(_ZScoredIteration(each, scaling) for each in run.iterations))


def starting_points(problem: Problem) -> tuple[int, ...]:
    """The points that the centroids start on, or nothing where the start is not made of points."""
    start = problem.start
    if start.centroids or start.partition:
        return ()
    return seeding.choose_points(
        rational_points(problem),
        problem.weights,
        problem.k,
        start.picks,
        start.rule,
        problem.rules.distance,
        problem.seed,
    )


def starting_places(problem: Problem, picks: Sequence[int]) -> Placed:
    """The assignment before iteration 1. In sequential mode a starting point founds its cluster."""
    founded = {index: cluster for cluster, index in enumerate(picks)} if problem.rules.mode == "sequential" else {}
    return problem.start.partition or tuple(map(founded.get, range(len(problem.points))))


def run_problem(problem: Problem, engine: EngineName) -> tuple[tuple[int, ...], Centroids, Run | None]:
    """The starting points, the starting centroids and the run, with no working."""
    picks = starting_points(problem)
    start = problem.start.centroids or tuple(problem.points[index] for index in picks)
    if partition := problem.start.partition:
        start = tuple(centre(problem, *members_of(problem, partition, c)).evaluate() for c in range(problem.k))
    if problem.rules.iterations == 0:
        return picks, start, None
    placed = starting_places(problem, picks)
    return picks, start, run_from(problem, start, problem.rules, engine, placed)
