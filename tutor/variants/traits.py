"""What makes a draft the exercise that it is: the course of its run, its hazards and its arithmetic."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm
from typing import NamedTuple

from tutor.clustering.run import starting_places
from tutor.engine import seeding
from tutor.engine.elbow import drops, find_elbow, is_clear
from tutor.engine.fast.table import Centre
from tutor.engine.loop import UNPLACED, Labels, lloyd
from tutor.engine.rules import CARRY
from tutor.exact.decimals import exact_places
from tutor.problem.model import Problem
from tutor.variants.draft import Draft, Frame, Site
from tutor.variants.measures import FINE, HUNDREDTH, gap_between, groups_of, mean, scatter, squared_gap
from tutor.variants.watch import CLOSE_CALL, Hazard, Watch

_OVERHEAD = 30
"""The cost of any survey, counted in distances."""
_OUTLIER_RATIO = 2
_ELBOW_LEAD = Fraction(5, 4)


class Traits(NamedTuple):
    iterations: int
    converged: bool
    sizes: tuple[tuple[tuple[int, int], ...], ...]
    """The size and weight of each cluster, in rising order, for each clustering on the sheet."""
    hazards: frozenset[Hazard]
    decimals: int
    """0 if the centroids lie on the data's own grid, 1 if they take a few more decimals, and 2 if any recurs."""
    awkward: int
    """How many of the centroids' coordinates have a denominator above the one demanded, or else lie off the grid."""
    share: Fraction
    """The part of the total scatter that is left within the clusters."""
    exempt: frozenset[int]
    """The points that have fewer questions than the rest."""
    shortfall: int
    """1 if a carried optimum is better than where the run ends, and 2 if it is far better."""
    elbow: int | None
    """Only if it is plain."""
    clusterings: tuple[Labels, ...]
    picks: tuple[int, ...]
    work: int

    @property
    def labels(self) -> Labels:
        return self.clusterings[-1] if self.clusterings else ()


def survey(frame: Frame, draft: Draft) -> Traits:
    problem, rows = frame.problem, draft.rows
    watch = Watch(rows, draft.weights, frame.scale, problem.rules)
    picks: tuple[int, ...] = ()
    elbow = None
    if problem.task == "elbow":
        curve = {k: scatter(rows, draft.weights, labels) for k, labels in zip(problem.ks, draft.optima)}
        elbow, watch.work = plain_elbow(curve, len(rows)), _OVERHEAD * len(curve)
        clusterings, centres, converged = _score_optima(problem, watch, draft, find_elbow(curve, len(rows)))
    else:
        picks = _seed(problem, watch, draft)
        clusterings, centres, converged = _run(problem, watch, draft, picks)
    labels = clusterings[-1] if clusterings else ()
    exempt = picks if problem.rules.mode == "sequential" and not _is_worked_seeding(problem) else ()
    if problem.task == "silhouette":
        exempt = _score_silhouettes(watch, labels)
    whole = scatter(rows, draft.weights, [0] * len(rows))
    within = scatter(rows, draft.weights, labels) if labels else whole
    if problem.task == "wcss" and draft.partition:
        centres.append(mean(rows, draft.weights))
    grid = lcm(*[bottom for _, bottom in centres])
    best = scatter(rows, draft.weights, draft.optima[0]) if draft.optima and problem.task != "elbow" else within
    return Traits(
        iterations=len(watch.standings),
        converged=converged,
        sizes=tuple(_sizes(clustering, draft.weights) for clustering in clusterings),
        hazards=frozenset(watch.hazards),
        decimals=0 if grid == 1 else 2 if exact_places(Fraction(1, grid)) is None else 1,
        awkward=_awkward(frame, centres),
        share=within / whole if whole else whole,
        exempt=frozenset(exempt),
        shortfall=(best < within) + (3 * best < 2 * within),
        elbow=elbow,
        clusterings=tuple(clusterings),
        picks=picks,
        work=(watch.work + _OVERHEAD + 2 * len(rows)) * (len(rows[0]) + 6) // 8,
    )


def has_outlier(rows: Sequence[Site]) -> bool:
    """Whether one point is over twice as far from its nearest neighbour as any other point is from its own."""
    if len(rows) < 4:
        return False
    lonely = sorted(min(squared_gap(row, other) for other in (*rows[:i], *rows[i + 1 :])) for i, row in enumerate(rows))
    return lonely[-1] > _OUTLIER_RATIO**2 * lonely[-2] > 0


def plain_elbow(curve: Mapping[int, Fraction], count: int) -> int | None:
    """The elbow, if it is clear and its ratio is so far ahead of every other that rounding cannot move it."""
    elbow = find_elbow(curve, count)
    if elbow is None or not is_clear(curve, count):
        return None
    ratios = {drop.k: drop.ratio for drop in drops(curve, count) if drop.considered}
    sharpest = ratios.pop(elbow)
    return elbow if sharpest is None or all((r or 0) * _ELBOW_LEAD <= sharpest for r in ratios.values()) else None


def _awkward(frame: Frame, centres: Sequence[Centre]) -> int:
    most = frame.problem.vary.denominator
    scale = frame.scale if most else 1
    return sum(bottom * scale // gcd(top, bottom * scale) > (most or 1) for tops, bottom in centres for top in tops)


def _sizes(labels: Labels, weights: Sequence[int]) -> tuple[tuple[int, int], ...]:
    return tuple(sorted((len(group), sum(weights[index] for index in group)) for group in groups_of(labels)))


def _is_worked_seeding(problem: Problem) -> bool:
    return problem.start.rule in ("farthest-first", "k-means++") and problem.k > 1


def _seed(problem: Problem, watch: Watch, draft: Draft) -> tuple[int, ...]:
    rule, distance = problem.start.rule, problem.rules.distance
    if not rule:
        return draft.picks
    rows, gap = draft.rows, gap_between(distance)
    # Whole numbers choose as the fractions that they stand for do, and much faster.
    picks = seeding.choose_points(rows, draft.weights, problem.k, draft.picks, rule, distance, problem.seed)  # type: ignore[arg-type]
    for pick in range(max(1, len(draft.picks)), problem.k) if _is_worked_seeding(problem) else ():
        watch.work += 10 * len(rows)
        nearest = [min(picks[:pick], key=lambda at, row=row: gap(row, rows[at])) for row in rows]  # type: ignore[misc]
        lengths = [watch.length(index, centre) for index, centre in enumerate(nearest)]
        if rule == "farthest-first":
            *_, second, first = sorted(lengths)
            watch.compare("seeding tie", first - second)
        else:
            shares = [w * (x if distance == "squared" else x * x) for w, x in zip(draft.weights, lengths)]
            _watch_draw(watch, shares, seeding.draw_for(pick, problem.seed, len(rows)))
    return picks


def _watch_draw(watch: Watch, shares: Sequence[int], draw: Fraction) -> None:
    """A draw must fall to the same point whether the probabilities or their running totals are rounded."""
    whole, mark = sum(shares), int(draw * FINE)
    exact = [reached * FINE // whole for reached in accumulate(shares)]
    coarse = accumulate((200 * share + whole) // (2 * whole) * HUNDREDTH for share in shares)
    watch.compare("seeding tie", lead := min(abs(reached - mark) for reached in exact), HUNDREDTH // 2, 1000)
    if lead > 1000 and any((one - mark) * (other - mark) <= 0 for one, other in zip(exact, coarse)):
        watch.hazards.add(CLOSE_CALL)


Course = tuple[list[Labels], list[Centre], bool]
"""The clusterings on the sheet, the centroids that the student works out, and whether the run settles."""


def _run(problem: Problem, watch: Watch, draft: Draft, picks: tuple[int, ...]) -> Course:
    rules, clusterings = problem.rules, [draft.partition] if draft.partition else []
    centres: list[Centre] = [(draft.sites[site], 1) for site in draft.centroids or [draft.points[i] for i in picks]]
    worked: list[Centre] = []
    if draft.partition:
        watch.relabel(draft.partition)
        if problem.task == "silhouette":
            return clusterings, [], True
        worked = centres = [centre for cluster in range(problem.k) if (centre := watch.centre(cluster))]
    elif rules.mode == "sequential":
        watch.relabel([UNPLACED if at is None else at for at in starting_places(problem, picks)])
    if rules.iterations == 0 or (problem.task == "wcss" and draft.partition):
        return clusterings, worked, True
    if problem.task == "wcss":
        rules = replace(rules, iterations=1, empty="keep", update="mean")
    start = tuple(map(watch.point, centres))
    if draft.partition:
        start = tuple(CARRY[rules.carry](centroid, rules.places) for centroid in start)
    converged = lloyd(watch, start, rules).converged
    clusterings += [standing.labels for standing in watch.standings]
    if problem.task == "kmeans":
        worked = [*worked, *(centre for standing in watch.standings for centre in standing.centres)]
    return clusterings, worked, converged


def _score_optima(problem: Problem, watch: Watch, draft: Draft, elbow: int | None) -> Course:
    """A clustering in which some point is nearer to another centroid has stopped being the best."""
    rows, worked, settled = draft.rows, [], True
    by_k = dict(zip(problem.ks, draft.optima))
    shown = [*(k for k in problem.own.asked_ks if k != elbow), *([elbow] if elbow else [])]
    for k in shown:
        groups = groups_of(by_k[k])
        centres = [mean([rows[i] for i in group], [draft.weights[i] for i in group]) for group in groups]
        worked += centres if k in problem.own.asked_ks else []
        if k > 1 and settled:
            settled = not watch.assign_clear(centres) and groups_of(watch.labels) == groups
    watch.hazards.clear()
    return [by_k[k] for k in shown], worked, settled


def _score_silhouettes(watch: Watch, labels: Labels) -> tuple[int, ...]:
    """Watches the choice of nearest cluster and of max(a, b), and returns the points that are alone."""
    groups = groups_of(labels)
    for index in range(len(labels)) if len(groups) > 1 else ():
        totals = [sum(watch.length(index, other) for other in group) for group in groups]
        own = next(position for position, group in enumerate(groups) if index in group)
        if len(groups[own]) > 1:
            cohesion = totals[own] // (len(groups[own]) - 1)
            others = sorted(total // len(group) for total, group in zip(totals, groups) if index not in group)
            watch.compare("cohesion tie", abs(others[0] - cohesion), 2 * HUNDREDTH, noise=4)
            if len(others) > 1:
                watch.compare("separation tie", others[1] - others[0], 2 * HUNDREDTH, noise=4)
            if others[0] + 4 < cohesion:
                watch.hazards.add(("negative silhouette", 0))
    return tuple(group[0] for group in groups if len(group) == 1)
