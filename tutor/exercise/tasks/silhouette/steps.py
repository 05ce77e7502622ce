"""The steps of s = (b − a)/max(a, b) for each point, and their mean."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.errors import InputError, worded
from tutor.exercise.clustering.run import run_problem
from tutor.exercise.clustering.steps import add_pair_distances
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Rival, Steps, Values
from tutor.maths.engine.kmeans import EngineName
from tutor.maths.engine.loop import Labels
from tutor.maths.exact.real import Real
from tutor.maths.exact.working import Difference, Expr, Greatest, Least, Num, Quotient, total

SCORING = Stage("silhouette", N_("Silhouettes"))

COHESION = Kind(
    "cohesion", shapes.NUMBER, N_("mean {distance} from {point} to the rest of its cluster"), "a({point})", "a"
)
SEPARATION = Kind(
    "separation", shapes.NUMBER, N_("mean {distance} from {point} to the nearest other cluster"), "b({point})", "b"
)
SILHOUETTE = Kind("silhouette", shapes.NUMBER, N_("silhouette of {point}"), "s({point})", "s", bounds=(-1, 1))
MEAN_SILHOUETTE = Kind("silhouette", shapes.NUMBER, N_("mean silhouette"), "S", told_as="mean_silhouette")


class Silhouettes(NamedTuple):
    labels: Labels
    silhouette: Real


def derive_silhouette(steps: Steps, engine: EngineName) -> Derivation:
    problem = steps.problem
    labels = problem.start.partition
    if not labels:
        run = run_problem(problem, engine)[2]
        labels = run.labels if run else ()
    groups = [group for cluster in range(problem.k) if (group := problem.members(labels, cluster))]
    if len(groups) < 2:
        cause = "K-Means ends with one cluster from here, and silhouettes need two."
        raise InputError(worded(f"start: {cause}", cause), problem.source, location=(*problem.location, "start"))
    distances = add_pair_distances(steps, SCORING)
    scores = [_add_point(steps, index, groups, distances) for index in range(len(labels))]
    mean = _add_mean(steps, scores, labels, groups)
    return Derivation(problem, steps.by_id, Silhouettes(labels, steps.values[mean]))


def _average(terms: Sequence[Expr]) -> Expr:
    return Quotient(total(terms), Num(len(terms))) if len(terms) > 1 else terms[0]


def _least(options: Sequence[Expr]) -> Expr:
    return Least(*options) if len(options) > 1 else options[0]


def _add_point(steps: Steps, index: int, groups: Sequence[Sequence[int]], ids: Mapping[tuple[int, int], str]) -> str:
    own = next([other for other in group if other != index] for group in groups if index in group)
    others = [group for group in groups if index not in group]
    if not own:
        return steps.add(SILHOUETTE, SCORING, lambda values: Num(0), point=index)

    def to(group: Sequence[int], values: Values) -> list[Expr]:
        return [Num(values[ids[min(index, other), max(index, other)]]) for other in group]

    def cohesion_mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("counted-itself", _average([Num(0), *to(own, values)]))
        yield Rival("sum-not-mean", total(to(own, values)))

    def separation_mistakes(values: Values) -> Iterator[Rival]:
        everyone = [distance for group in others for distance in to(group, values)]
        yield Rival("nearest-neighbour", _least(everyone))
        yield Rival("sum-not-mean", _least([total(to(group, values)) for group in others]))
        yield Rival("all-other-points", _average(everyone), common=False)
        yield from (Rival("not-nearest-cluster", _average(to(group, values))) for group in others)

    def cohesion(values: Values) -> Expr:
        return _average(to(own, values))

    def separation(values: Values) -> Expr:
        return _least([_average(to(group, values)) for group in others])

    a = steps.add(COHESION, SCORING, cohesion, point=index, rivals=cohesion_mistakes)
    b = steps.add(SEPARATION, SCORING, separation, point=index, rivals=separation_mistakes)

    def score(values: Values, first: str = b, second: str = a, scale: type[Expr] = Greatest) -> Expr:
        divisor = scale(Num(values[a]), Num(values[b]))
        return (
            Quotient(Difference(Num(values[first]), Num(values[second])), divisor)
            if divisor.evaluate() != 0
            else Num(0)
        )

    def score_mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("swapped-a-and-b", score(values, a, b))
        yield Rival("divided-by-smaller", score(values, scale=Least))
        yield Rival("not-scaled", Difference(Num(values[b]), Num(values[a])), common=False)

    return steps.add(SILHOUETTE, SCORING, score, point=index, rivals=score_mistakes)


def _add_mean(steps: Steps, scores: Sequence[str], labels: Labels, groups: Sequence[Sequence[int]]) -> str:
    def of(indices: Sequence[int], values: Values) -> list[Expr]:
        return [Num(values[scores[index]]) for index in indices]

    everyone = range(len(labels))

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("sum-not-mean", total(of(everyone, values)))
        yield Rival("mean-of-clusters", _average([_average(of(group, values)) for group in groups]))

    return steps.add(MEAN_SILHOUETTE, SCORING, lambda values: _average(of(everyone, values)), rivals=mistakes)
