"""The steps of scoring a given partition, or given centroids."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.clustering import mistakes as rivals
from tutor.exercise.clustering.classifying import add_classifying
from tutor.exercise.clustering.kinds import WCSS
from tutor.exercise.clustering.mistakes import Cluster
from tutor.exercise.clustering.run import run_from
from tutor.exercise.clustering.steps import (
    CentroidsOf,
    PlacedOf,
    add_assignment,
    add_centroid,
    add_distances,
    add_scatter,
    clusters_of,
    fixed,
    gathered,
    given_centroid,
    members_of,
    memberships,
    one_of,
)
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Rival, Steps, Values
from tutor.maths.engine import formulas
from tutor.maths.engine.kmeans import EngineName
from tutor.maths.engine.loop import Centroids, Labels
from tutor.maths.engine.rules import Rules
from tutor.maths.exact.real import ZERO
from tutor.maths.exact.working import Brace, Difference, Expr, Num, Quotient, Sum, total

SCORING = Stage("scoring", N_("Sums of squares"))

WITHIN = Kind("wcss", shapes.NUMBER, N_("sum of squares within cluster {cluster}"), "WCSS{sub}", N_("Sum of squares"))
WHOLE = replace(WCSS, told_as="whole_wcss")
MEAN = Kind("centroid", shapes.POINT, N_("mean of all the points"), "m", id="mean", told_as="mean", is_among_data=True)
BCSS = Kind("bcss", shapes.NUMBER, N_("between-cluster sum of squares"), "BCSS")
TSS = Kind("tss", shapes.NUMBER, N_("total sum of squares"), "TSS")


class ScoredClustering(NamedTuple):
    labels: Labels
    centroids: Centroids
    wcss: Fraction


def derive_wcss(steps: Steps, engine: EngineName) -> Derivation:
    problem = steps.problem
    given = problem.start.centroids or tuple(problem.points[index] for index in problem.start.picks)
    summarised = problem.is_too_long(len(given) + 1)
    if given and summarised:
        return _score_in_bulk(steps, given, engine)
    placed: PlacedOf = fixed(problem.start.partition)

    def stated(values: Values) -> Centroids:
        return tuple(given_centroid(steps, problem.start.picks, values, cluster) for cluster in range(problem.k))

    centroids: CentroidsOf = stated
    if not given:
        centroids = gathered([add_centroid(steps, SCORING, placed, c) for c in range(problem.k)])
    else:
        unplaced = fixed((None,) * len(problem.points))
        choices = [
            add_assignment(steps, SCORING, index, add_distances(steps, SCORING, index, centroids), unplaced)
            for index in range(len(problem.points))
        ]
        placed = gathered(choices)
    wcss = _add_totals(steps, placed, centroids)
    if not given and problem.rules.update == "mean" and problem.rules.carry == "exact":
        _add_split(steps, centroids, wcss)
    add_classifying(steps, centroids)
    labels = tuple(label or 0 for label in placed(steps.values))
    return Derivation(
        problem, steps.by_id, ScoredClustering(labels, centroids(steps.values), steps.values[wcss]), summarised
    )


def _score_in_bulk(steps: Steps, given: Centroids, engine: EngineName) -> Derivation:
    """Scores given centroids on data too large to work, from one iteration of the engine."""
    problem = steps.problem
    once = Rules(distance=problem.rules.distance, ties=problem.rules.ties, iterations=1)
    run = run_from(problem, given, once, engine)
    sizes = [ZERO] * problem.k
    for label, weight in zip(run.labels, problem.weights) if problem.weights else Counter(run.labels).items():
        sizes[label] += weight
    # The run gives the WCSS about the means. Each cluster adds its weight times its mean's squared offset.
    offsets = (formulas.squared_distance(*pair).evaluate() for pair in zip(run.centroids, given))
    steps.state(WHOLE, SCORING, wcss := run.wcss + sum(map(mul, sizes, offsets)))
    add_classifying(steps, fixed(given))
    return Derivation(problem, steps.by_id, ScoredClustering(run.labels, given, wcss), summarised=True)


def _add_totals(steps: Steps, placed: PlacedOf, centroids: CentroidsOf) -> str:
    problem = steps.problem

    def add_part(cluster: int) -> str:
        def alone(values: Values) -> list[Cluster]:
            return [(*members_of(steps.on(values), placed(values), cluster), one_of(centroids, values, cluster))]

        return add_scatter(
            steps,
            SCORING,
            alone,
            kind=WITHIN,
            cluster=cluster,
            operands=lambda values: memberships(problem, placed(values), [cluster]),
        )

    parts = gathered([add_part(cluster) for cluster in range(problem.k)])

    def rule(values: Values) -> Expr:
        return total(Brace(Num(part), cluster) for cluster, part in enumerate(parts(values)))

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("mean-wcss", Quotient(Num(rule(values).evaluate()), Num(len(problem.points))))
        yield from rivals.wcss_rivals(clusters_of(steps.on(values), placed(values), centroids(values)))

    def in_one_go(values: Values) -> Iterator[Expr]:
        yield rivals.scatter_of(clusters_of(steps.on(values), placed(values), centroids(values)))

    return steps.add(WHOLE, SCORING, rule, rivals=mistakes, alternatives=in_one_go)


def _add_split(steps: Steps, centroids: CentroidsOf, wcss: str) -> None:
    """Adds the overall mean, the BCSS and the TSS. TSS = WCSS + BCSS holds only about exact means."""
    problem = steps.problem
    groups = [members_of(problem, problem.start.partition, cluster) for cluster in range(problem.k)]
    sizes = [sum(weights, ZERO) if weights else Fraction(len(members)) for members, weights in groups]

    def mean_mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("mean-of-centroids", formulas.mean(centroids(values), None))
        yield from rivals.centroid_rivals(
            problem.rules, steps.on(values).points, problem.weights, None, len(problem.points), problem.k
        )

    mean = steps.add(
        MEAN,
        SCORING,
        lambda values: formulas.mean(steps.on(values).points, problem.weights),
        rivals=mean_mistakes,
        alternatives=lambda values: iter([formulas.mean(centroids(values), sizes)]),
    )

    def whole(values: Values) -> Expr:
        return formulas.scatter(steps.on(values).points, problem.weights, values[mean])

    bcss = steps.add(
        BCSS,
        SCORING,
        lambda values: formulas.scatter(centroids(values), sizes, values[mean]),
        rivals=lambda values: iter([Rival("ignored-sizes", formulas.scatter(centroids(values), None, values[mean]))]),
        alternatives=lambda values: iter([Difference(whole(values), Num(values[wcss]))]),
    )
    steps.add(
        TSS,
        SCORING,
        whole,
        rivals=lambda values: rivals.wcss_rivals([(steps.on(values).points, problem.weights, values[mean])]),
        alternatives=lambda values: iter([Sum(Num(values[wcss]), Num(values[bcss]))]),
    )
