"""The steps of a K-Means run."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from tutor import limits
from tutor.answers import shapes
from tutor.errors import Disagreement
from tutor.exercise.clustering import mistakes as rivals
from tutor.exercise.clustering.classifying import add_classifying
from tutor.exercise.clustering.kinds import CENTROID, DISTANCE, WCSS
from tutor.exercise.clustering.mistakes import Cluster
from tutor.exercise.clustering.run import run_problem
from tutor.exercise.clustering.steps import (
    add_centroid,
    as_listed,
    braced_scatter,
    centre,
    clusters_of,
    fixed,
    gathered,
    memberships,
    picked_out,
)
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import SETTLED
from tutor.exercise.steps.scaling import scaled_steps
from tutor.exercise.steps.step import Rival, Stated, Step, Steps, Values, Working
from tutor.exercise.tasks.kmeans.iterations import add_iteration
from tutor.exercise.tasks.kmeans.kinds import (
    FINAL_CENTROID,
    GIVEN_CENTROID,
    ITERATION,
    ITERATIONS,
    MEMBERS,
    RESULT,
    START,
)
from tutor.exercise.tasks.kmeans.starts import Beginning, add_start
from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.formulas import as_coordinates, weighted_total
from tutor.maths.engine.kmeans import EngineName
from tutor.maths.engine.loop import Centroids, Labels, Placed, Run
from tutor.maths.exact.working import Expr, Num, Square
from tutor.problem.model import Problem


class SeededRun(NamedTuple):
    picks: tuple[int, ...]
    start: Centroids
    run: Run | None
    """The run, or None where the problem asks for the seeding alone."""

    @property
    def labels(self) -> Labels:
        return self.run.labels if self.run else ()

    @property
    def centroids(self) -> Centroids:
        return self.run.centroids if self.run else self.start

    @property
    def wcss(self) -> Fraction | None:
        return self.run.wcss if self.run else None


def spare_iterations(problem: Problem, run: Run | None) -> int:
    """How many iterations the sheet has beyond the run's, so that its boxes do not reveal a count that is asked."""
    patterns = [pattern.casefold() for part in problem.parts for pattern in part.ask]
    hides_count = ITERATIONS.name in patterns and any("*" in pattern.partition(".")[0] for pattern in patterns)
    if not (hides_count and run and run.converged):
        return 0
    room = (problem.rules.iterations or limits.ITERATIONS) - len(run.iterations)
    return min(room, 1 + Random(repr((problem.seed, problem.labels, patterns))).randrange(2))


def derive_kmeans(steps: Steps, engine: EngineName) -> Derivation:
    problem = steps.problem
    picks, start, run = run_problem(problem, engine)
    count = len(run.iterations) if run else 0
    seeding = problem.k * (problem.k - 1) // 2 if problem.start.is_worked else 0
    summarised = problem.is_too_long(seeding + problem.k * count)
    on_sheet = count + spare_iterations(problem, run)
    if summarised:
        _add_results_alone(steps, start, run)
    else:
        _confirm(steps, _add_run(steps, picks, on_sheet)[: count + 1], start, run)

    @cache
    def longer(more: int) -> Mapping[str, Step]:
        further = scaled_steps(problem.as_set)
        _add_run(further, picks, min(on_sheet + more, problem.rules.iterations or on_sheet + more))
        return further.by_id

    may_go_on = run and run.converged and not summarised and on_sheet != problem.rules.iterations
    return Derivation(problem, steps.by_id, SeededRun(picks, start, run), summarised, longer if may_go_on else None)


def _add_run(steps: Steps, picks: Sequence[int], count: int) -> list[Beginning]:
    trail = [add_start(steps, picks)]
    for number in range(1, count + 1):
        trail.append(add_iteration(steps, number, trail[-1], trail[-2].centroids if number > 1 else None))
    if count:
        _add_results(steps, trail)
    add_classifying(steps, trail[-1].centroids)
    return trail


def _confirm(steps: Steps, trail: Sequence[Beginning], start: Centroids, run: Run | None) -> None:
    """Raises `Disagreement` unless the working and the engine, which reach their results apart, give the same run."""
    worked = [(stand.placed(steps.values), stand.centroids(steps.values)) for stand in trail]
    engine = [(iteration.labels, iteration.centroids) for iteration in run.iterations] if run else []
    if (
        worked[0][1] != start
        or worked[1:] != engine
        or (run and steps.values[steps.id_of(WCSS.name, RESULT)] != run.wcss)
    ):
        raise Disagreement(steps.problem.source, "the working and the engine", "the run")


def _add_results_alone(steps: Steps, start: Centroids, run: Run | None) -> None:
    for cluster, centroid in enumerate(run.centroids if run else start):
        steps.state(CENTROID if run else GIVEN_CENTROID, RESULT if run else START, centroid, cluster=cluster)
    if run:
        steps.state(WCSS, RESULT, run.wcss)
    add_classifying(steps, fixed(run.centroids if run else start))


def _add_results(steps: Steps, trail: Sequence[Beginning]) -> None:
    problem, last = steps.problem, trail[-1]
    ends = [steps.id_of(SETTLED, ITERATION(number)) for number in range(1, len(trail))]

    def count(values: Values) -> Fraction:
        return Fraction(next((number for number, id in enumerate(ends, 1) if values[id]), len(ends)))

    def miscounts(values: Values) -> Iterator[Rival]:
        if values[ends[-1]]:
            yield Rival("last-iteration-left-out", Stated(count(values) - 1))

    if problem.parts:
        steps.add(ITERATIONS, RESULT, lambda values: Stated(count(values)), rivals=miscounts)

    def add_members(cluster: int) -> str:
        def named(placed: Placed) -> Stated:
            return Stated(frozenset(name for name, label in zip(problem.labels, placed) if label == cluster))

        def mistakes(values: Values) -> Iterator[Rival]:
            yield from (Rival("stopped-early", named(stand.placed(values))) for stand in trail[1:-1])
            for other, names in enumerate(problem.clusters(tuple(last.placed(values)))):  # type: ignore[arg-type]
                if other != cluster:
                    yield Rival("swapped-clusters", Stated(frozenset(names)), common=False)

        return steps.add(
            MEMBERS,
            RESULT,
            lambda values: named(last.placed(values)),
            cluster=cluster,
            rivals=mistakes,
        )

    members = [add_members(cluster) for cluster in range(problem.k)]

    def add_final_centroid(cluster: int) -> str:
        def too_early(values: Values) -> Iterator[Rival]:
            return (Rival("stopped-early", as_coordinates(stand.centroids(values)[cluster])) for stand in trail[1:-1])

        # It may be copied from the student's last iteration, if they were asked to write one down.
        patterns = [pattern for part in problem.parts for pattern in part.ask]
        written = (step for step in steps.by_id.values() if step.stage.is_round and step.shape is shapes.POINT)
        copyable = fixed(any(step.is_named_by(pattern) for step in written for pattern in patterns))
        return add_centroid(
            steps, RESULT, listed_places, cluster, last.centroids, copyable, kind=FINAL_CENTROID, further=too_early
        )

    def listed_places(values: Values) -> Placed:
        return as_listed(problem, gathered(members)(values), last.placed(values))

    centroids = list(map(add_final_centroid, range(problem.k))) if steps.is_wanted(FINAL_CENTROID, RESULT) else []

    def final(values: Values) -> list[Cluster]:
        return clusters_of(steps.on(values), last.placed(values), last.centroids(values))

    stage, rules = ITERATION(len(trail) - 1), problem.rules
    is_plain = rules.mode == "batch" and rules.empty == "keep"
    is_tabled = is_plain and rules.ranks_as_wcss
    table = (step for step in steps.by_id.values() if is_tabled and step.kind is DISTANCE and step.stage == stage)
    distances = {(step.point, step.cluster): step.id for step in table if step.marks}

    def alternatives(values: Values) -> Iterator[Working]:
        listed = [
            picked_out(steps.on(values), [i for i, name in enumerate(problem.labels) if name in values[id]])
            for id in members
        ]
        ways = [final(values)]
        if [group for group, _ in listed] != [group for group, _, _ in ways[0]] and all(group for group, _ in listed):
            ways.append([(*group, centre(problem, *group).evaluate()) for group in listed])
            ways.append([(*group, centroid) for group, centroid in zip(listed, last.centroids(values))])
        if centroids and gathered(centroids)(values) != last.centroids(values):
            ways.append(clusters_of(steps.on(values), listed_places(values), gathered(centroids)(values)))
            stopped = (stand for stand in trail[1:-1] if stand.centroids(values) == gathered(centroids)(values))
            ways += [clusters_of(steps.on(values), stand.placed(values), stand.centroids(values)) for stand in stopped]
        if is_plain and values[ends[-1]]:
            # Once no point moves, a student may stop and keep the centroids that they had.
            kept = trail[int(count(values)) - 1].centroids(values)
            ways += [clusters_of(steps.on(values), last.placed(values), kept)] * (kept != last.centroids(values))
        yield from map(braced_scatter, ways[1:])
        yield from map(rivals.from_distances, ways)
        if distances and values[ends[-1]]:
            # Once no point moves, the last table already holds each point's distance to its centroid.
            own: list[Expr] = [Num(values[distances[pair]]) for pair in enumerate(last.placed(values))]
            yield weighted_total(
                own if distance_named(rules.distance).is_squared else list(map(Square, own)), problem.weights
            )

    def mistakes(values: Values) -> Iterator[Rival]:
        yield from rivals.wcss_rivals(final(values))
        for earlier, later in pairwise(trail):
            stale = clusters_of(steps.on(values), last.placed(values), earlier.centroids(values))
            yield Rival("stale-centroids", braced_scatter(stale), common=earlier is trail[0] or later is last)

    steps.add(
        WCSS,
        RESULT,
        lambda values: braced_scatter(final(values)),
        rivals=mistakes,
        alternatives=alternatives,
        operands=lambda values: memberships(problem, last.placed(values), range(problem.k)),
    )
