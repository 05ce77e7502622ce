"""A problem's K-Means run, with no working."""

from collections.abc import Sequence

from tutor.clustering.steps import centre, members_of
from tutor.engine import seeding
from tutor.engine.kmeans import EngineName, run_kmeans
from tutor.engine.loop import Centroids, Placed, Run
from tutor.problem.model import Problem


def starting_points(problem: Problem) -> tuple[int, ...]:
    """The points that the centroids start on, or nothing where the start is not made of points."""
    start = problem.start
    if start.centroids or start.partition:
        return ()
    return seeding.choose_points(
        problem.points, problem.weights, problem.k, start.picks, start.rule, problem.rules.distance, problem.seed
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
    return picks, start, run_kmeans(problem.points, start, problem.rules, engine, problem.weights, placed)
