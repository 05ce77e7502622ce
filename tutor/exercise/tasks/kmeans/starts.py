"""The steps before the first iteration: the centroids of a partition, or seeding worked pick by pick."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from tutor.exercise.clustering.run import starting_places
from tutor.exercise.clustering.steps import CentroidsOf, PlacedOf, add_centroid, fixed, gathered, given_centroid
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Choice, Rival, Stated, Steps, Values, Working
from tutor.exercise.tasks.kmeans.kinds import GIVEN_CENTROID, PICK, PICK_DISTANCE, PROBABILITY, SEED, START
from tutor.maths.engine import formulas, seeding
from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.formulas import Measure
from tutor.maths.engine.loop import Centroids
from tutor.maths.exact.decimals import exact_places
from tutor.maths.exact.real import ZERO
from tutor.maths.exact.working import Expr, Least, Num, Product, Quotient, Square
from tutor.problem.model import Problem


class Beginning(NamedTuple):
    centroids: CentroidsOf
    placed: PlacedOf


def is_seeded(problem: Problem) -> bool:
    """Whether the choice of starting points is one to work, pick by pick."""
    return problem.start.is_worked and problem.k > 1


def random_number(problem: Problem, stage: Stage) -> Fraction | None:
    """The random number that the sheet prints for a k-means++ pick; None if the pick is not drawn."""
    is_drawn = problem.start.rule == "k-means++" and stage.number > len(problem.start.picks)
    return seeding.draw_for(stage.number - 1, problem.seed, len(problem.points)) if is_drawn else None


def add_start(steps: Steps, picks: Sequence[int]) -> Beginning:
    problem = steps.problem
    if problem.start.partition:
        partition = fixed(problem.start.partition)
        return Beginning(gathered([add_centroid(steps, START, partition, c) for c in range(problem.k)]), partition)
    if is_seeded(problem):
        return _add_seeding(steps, picks)

    def add(cluster: int) -> str:
        def rule(values: Values) -> Working:
            return Stated(given_centroid(steps, picks, values, cluster))

        return steps.add(GIVEN_CENTROID, START, rule, cluster=cluster, asked=problem.rules.iterations == 0)

    ids = [add(cluster) for cluster in range(problem.k)]
    return Beginning(gathered(ids), fixed(starting_places(problem, picks)))


def _add_seeding(steps: Steps, picks: Sequence[int]) -> Beginning:
    problem = steps.problem
    position = {label: index for index, label in enumerate(problem.labels)}
    chosen = [steps.state(PICK, SEED(1), problem.labels[picks[0]], asked=False)]

    def indices(values: Values, count: int = problem.k) -> list[int]:
        return [position[values[id]] for id in chosen[:count]]

    def coordinates(values: Values, count: int = problem.k) -> Centroids:
        return tuple(steps.on(values).points[index] for index in indices(values, count))

    for number in range(2, problem.k + 1):
        stage = SEED(number)
        centres = steps.keep("centres", stage, partial(coordinates, count=number - 1))
        given = number <= len(problem.start.picks)
        compared = []
        if problem.start.rule == "k-means++" or not given:
            compared = [_add_nearest(steps, stage, index, centres) for index in range(len(problem.points))]
        if problem.start.rule == "k-means++":
            compared = [_add_probability(steps, stage, index, compared) for index in range(len(problem.points))]
        if given:
            chosen.append(steps.state(PICK, stage, problem.labels[picks[number - 1]], asked=False))
        else:
            chosen.append(_add_pick(steps, stage, compared))
    placed = steps.keep("placed", START, lambda values: starting_places(problem, indices(values)))
    return Beginning(steps.keep("centroids", START, coordinates), placed)


def _add_nearest(steps: Steps, stage: Stage, index: int, centres: CentroidsOf) -> str:
    """D(x), the distance from a point to the nearest centre chosen so far."""
    problem = steps.problem
    measure = problem.rules.measure

    def nearest(values: Values, measure: Measure = measure) -> Expr:
        distances = [measure(steps.on(values).points[index], centre) for centre in centres(values)]
        return Least(*distances) if len(distances) > 1 else distances[0]

    def mistakes(values: Values) -> Iterator[Rival]:
        for mistake, other in distance_named(problem.rules.distance).mix_ups.items():
            yield Rival(mistake, nearest(values, other))
        yield from (
            Rival("not-nearest-centre", measure(steps.on(values).points[index], centre)) for centre in centres(values)
        )

    return steps.add(PICK_DISTANCE, stage, nearest, point=index, rivals=mistakes)


def _add_probability(steps: Steps, stage: Stage, index: int, distances: Sequence[str]) -> str:
    problem = steps.problem

    def share(values: Values, squaring: bool, weighted: bool = True, index: int = index) -> Quotient:
        terms = [Square(Num(d)) if squaring else Num(d) for d in gathered(distances)(values)]
        weights = problem.weights if weighted else None
        whole = formulas.weighted_total(terms, weights).evaluate()
        return Quotient(Product(Num(weights[index]), terms[index]) if weights else terms[index], Num(whole or 1))

    squaring = not distance_named(problem.rules.distance).is_squared

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("unsquared-probability" if squaring else "squared-twice", share(values, not squaring))
        yield Rival("not-normalised", share(values, squaring).parts[0])
        if problem.weights:
            yield Rival("ignored-weights", share(values, squaring, weighted=False))

    earlier = [step for step in steps.by_id.values() if step.kind is PROBABILITY and step.stage == stage]

    def over_their_total(values: Values) -> Iterator[Expr]:
        """The probability over the student's own total. That has no box, so it is read off an earlier fraction."""
        for step in earlier:
            if isinstance(given := values[step.id], Fraction) and exact_places(given) is None:
                top, whole = (part.evaluate() for part in share(values, squaring, index=step.point or 0).parts)
                if top / given != whole and isinstance(top, Fraction) and (top / given).denominator == 1:
                    yield Quotient(share(values, squaring).parts[0], Num(top / given))

    return steps.add(
        PROBABILITY,
        stage,
        lambda values: share(values, squaring),
        point=index,
        rivals=mistakes,
        alternatives=over_their_total,
    )


def _add_pick(steps: Steps, stage: Stage, compared: Sequence[str]) -> str:
    problem = steps.problem

    def farthest(values: Values) -> Choice:
        options = gathered(compared)(values)
        best = seeding.farthest(options)
        tied = tuple(index for index, option in enumerate(options) if option == options[best])
        return Choice(problem.labels[best], options, tied if len(tied) > 1 else (), greatest_wins=True)

    def drawn(values: Values) -> Choice:
        shares = gathered(compared)(values)
        draw = random_number(problem, stage) or ZERO
        return Choice(problem.labels[seeding.drawn(shares, draw)], tuple(accumulate(shares)), bar=draw)

    def mistakes(values: Values) -> Iterator[Rival]:
        best = farthest(values)
        if problem.start.rule == "k-means++":
            yield Rival("likeliest-point", best)
            return
        yield from (Rival("tie-rule", best._replace(value=problem.labels[index])) for index in best.tied)
        nearest = min((option for option in best.options if option > ZERO), default=best.options[0])
        yield Rival("nearest-point", Choice(problem.labels[best.options.index(nearest)], best.options))

    rule = drawn if problem.start.rule == "k-means++" else farthest
    return steps.add(PICK, stage, rule, rivals=mistakes)
