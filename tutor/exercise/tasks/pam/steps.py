"""The steps of PAM. Each table has a row for every point, so that its shape gives no medoid away."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.clustering.steps import add_pair_distances, fixed
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import SETTLED, Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.scaling import scaled_steps
from tutor.exercise.steps.step import Choice, Rival, Stated, Step, Steps, Values, Working
from tutor.exercise.tasks.pam.costs import DistanceTable
from tutor.maths.exact.real import Real
from tutor.maths.exact.working import Difference, Expr, Num

MEASURING = Stage("distances", N_("The distances"))
BUILD = Stage("build", N_("BUILD: medoid {number}"), "build")
START = Stage("start", N_("The start"), "start", N_("The start"))
ITERATION = Stage("iteration", N_("Iteration {number}"), "iter", is_round=True)
RESULT = Stage("result", N_("The clusters"))

TOTAL = Kind(
    "total",
    shapes.NUMBER,
    N_("cost with {point} as a medoid"),
    "T({point})",
    N_("Cost"),
    request=N_("Give the cost with each point as a medoid."),
)
PICK = Kind("pick", shapes.LABEL, N_("the point that becomes a medoid"), told_as="built")
SWAP = Kind(
    "swap",
    shapes.NUMBER,
    N_("cost if {point} replaces the {ordinal} of the medoids, in the order of the data"),
    N_("T({point} for the {ordinal} medoid)"),
    N_("In place of {heading}"),
    request=N_("Give the cost after each swap."),
)
STATED_SWAP = replace(
    SWAP,
    question=N_("cost if {point} replaces {start}"),
    symbol=N_("T({point} for {start})"),
    column=N_("In place of {start}"),
)
"""The cost of a swap from the medoids that the sheet gives, which the question can therefore name."""
MEDOIDS = Kind("medoids", shapes.MEMBERS, N_("the medoids after this iteration"))
COST = Kind("cost", shapes.NUMBER, N_("cost of the medoids after this iteration"), "T")
START_COST = replace(COST, question=N_("cost of the starting medoids"))
FINAL_MEDOIDS = Kind("final", shapes.MEMBERS, N_("the final medoids"), id="medoids", is_for_parts=True)
FINAL_COST = Kind(
    "final", shapes.NUMBER, N_("cost of the final medoids"), "T", id="cost", told_as="cost", is_for_parts=True
)
NEAREST = Kind(
    "cluster",
    shapes.LABEL,
    N_("the medoid that {point} joins"),
    column=N_("Medoid"),
    told_as="nearest",
    request=N_("Give the medoid that each point joins."),
)

Medoids = tuple[int, ...]
"""The medoids' indices, in the order of the data."""
MedoidsOf = Callable[[Values], Medoids]


class Partitioning(NamedTuple):
    medoids: Medoids
    labels: tuple[int, ...]
    cost: Real
    iterations: int
    is_settled: bool
    distances: DistanceTable


def swapped(medoids: Medoids, cluster: int, point: int) -> Medoids:
    return medoids if point in medoids else tuple(sorted({*medoids, point} - {medoids[cluster]}))


def derive_pam(steps: Steps) -> Derivation:
    found = _Run(steps).add_all()

    @cache
    def longer(more: int) -> Mapping[str, Step]:
        further = scaled_steps(steps.problem.as_set)
        _Run(further).add_all(found.iterations + more)
        return further.by_id

    return Derivation(steps.problem, steps.by_id, found, longer=longer)


class _Run:
    def __init__(self, steps: Steps) -> None:
        self.steps, self.labels = steps, steps.problem.labels
        self._costs: list[tuple[str, MedoidsOf]] = []
        self._early_ends: list[Callable[[Values], Iterator[Working]]] = []
        self.points, ids = range(len(self.labels)), add_pair_distances(steps, MEASURING)
        self.distances: Callable[[Values], DistanceTable] = steps.keep(
            "matrix",
            MEASURING,
            lambda values: DistanceTable.of({p: values[id] for p, id in ids.items()}, len(self.labels)),
        )

    def add_all(self, at_least: int = 0) -> Partitioning:
        steps, problem = self.steps, self.steps.problem
        medoids: MedoidsOf = fixed(tuple(sorted(problem.start.picks)))
        for number in range(0 if problem.start.picks else problem.k):
            medoids = self._add_build(BUILD(number + 1), medoids)
        first = medoids
        cost, count, is_settled = self._add_cost(START, medoids, START_COST), 0, False
        while count != problem.rules.iterations and (not is_settled or count < at_least):
            count += 1
            medoids, cost, is_settled = self._add_iteration(ITERATION(count), medoids, cost)
        if problem.parts:
            medoids = self._add_final(first, medoids)
            self._add_cost(RESULT, medoids, FINAL_COST)
        homes = [steps.values[self._add_nearest(point, medoids)] for point in self.points]
        final = medoids(steps.values)
        labels = tuple(final.index(self.labels.index(home)) for home in homes)
        return Partitioning(final, labels, steps.values[cost], count, is_settled, self.distances(steps.values))

    def _add_final(self, first: MedoidsOf, last: MedoidsOf) -> MedoidsOf:
        chosen = self.steps.add(
            FINAL_MEDOIDS,
            RESULT,
            lambda values: Stated(self._named(last(values))),
            alternatives=lambda values: (way for ends in self._early_ends for way in ends(values)),
            possible=self._are_medoids,
            unchanged=lambda values: self._named(first(values)),
        )
        return self._kept(chosen, RESULT)

    def _are_medoids(self, values: Values, answer: frozenset[str]) -> bool:
        return len(answer) == self.steps.problem.k and answer <= set(self.labels)

    def _kept(self, chosen: str, stage: Stage) -> MedoidsOf:
        return self.steps.keep("chosen", stage, lambda values: tuple(sorted(map(self.labels.index, values[chosen]))))

    def _named(self, medoids: Medoids) -> frozenset[str]:
        return frozenset(self.labels[point] for point in medoids)

    def _costs_so_far(self, medoids: MedoidsOf) -> Callable[[Values], Iterator[Real]]:
        """What these medoids have cost wherever they were tried, the latest first. A student may copy any."""
        count = len(self._costs)

        def found(values: Values) -> Iterator[Real]:
            sought = medoids(values)
            return (values[id] for id, tried in reversed(self._costs[:count]) if tried(values) == sought)

        return found

    def _add_cost(
        self,
        stage: Stage,
        medoids: MedoidsOf,
        kind: Kind = COST,
        further: Callable[[Values], Iterable[Rival]] = lambda values: (),
        **about: Any,
    ) -> str:
        def rule(values: Values) -> Expr:
            return self.distances(values).cost(medoids(values))

        def mistakes(values: Values) -> Iterator[Rival]:
            yield from further(values)
            yield from self.distances(values).mistaken(medoids(values))

        earlier = self._costs_so_far(medoids)

        def copied(values: Values) -> Iterator[Working]:
            return map(Num, earlier(values))

        id = self.steps.add(kind, stage, rule, rivals=mistakes, alternatives=copied, operands=medoids, **about)
        self._costs.append((id, medoids))
        return id

    def _add_build(self, stage: Stage, before: MedoidsOf) -> MedoidsOf:
        def with_point(point: int) -> MedoidsOf:
            return lambda values: tuple(sorted({*before(values), point}))

        totals = [self._add_cost(stage, with_point(point), TOTAL, point=point) for point in self.points]

        def candidates(values: Values) -> tuple[list[str], list[Real]]:
            free = [point for point in self.points if point not in before(values)]
            return [self.labels[point] for point in free], [values[totals[point]] for point in free]

        def mistakes(values: Values) -> Iterator[Rival]:
            labels, costs = candidates(values)
            yield Rival("greatest-cost", Stated(labels[costs.index(max(costs))]), common=False)

        pick = self.steps.add(
            PICK,
            stage,
            lambda values: Choice.least(*candidates(values)),
            alternatives=lambda values: Choice.least(*candidates(values)).other_ties(candidates(values)[0]),
            rivals=mistakes,
            possible=lambda values, answer: answer in candidates(values)[0],
            state=before,
        )
        return self.steps.keep("chosen", stage, lambda values: with_point(self.labels.index(values[pick]))(values))

    def _add_swap(self, stage: Stage, before: MedoidsOf, cost: str, point: int, cluster: int) -> str:
        def after(values: Values) -> Medoids:
            return swapped(before(values), cluster, point)

        def mistakes(values: Values) -> Iterator[Rival]:
            distances, medoids = self.distances(values), before(values)
            if point not in medoids:
                yield Rival("not-reassigned", distances.without_reassigning(medoids, medoids[cluster], point))
            change = Difference(Num(distances.cost(after(values)).evaluate()), Num(values[cost]))
            yield Rival("change-in-cost", change, common=False)

        def medoid(values: Values) -> frozenset[str]:
            return self._named(before(values)[cluster : cluster + 1])

        if stage.number == 1 and self.steps.problem.start.picks:
            return self._add_cost(stage, after, STATED_SWAP, mistakes, point=point, cluster=cluster)
        return self._add_cost(stage, after, SWAP, mistakes, point=point, cluster=cluster, heading=medoid)

    def _add_iteration(self, stage: Stage, before: MedoidsOf, cost: str) -> tuple[MedoidsOf, str, bool]:
        steps, problem = self.steps, self.steps.problem
        stated = problem.start.picks if stage.number == 1 else ()
        places = [(point, cluster) for point in self.points if point not in stated for cluster in range(problem.k)]
        present_costs = self._costs_so_far(before)
        swaps = {place: self._add_swap(stage, before, cost, *place) for place in places}

        def candidates(values: Values) -> tuple[list[frozenset[str]], list[Real]]:
            medoids = before(values)
            real = [(point, cluster) for point, cluster in places if point not in medoids]
            return [self._named(swapped(medoids, c, point)) for point, c in real], [
                values[swaps[place]] for place in real
            ]

        def against(values: Values, present: Real) -> Choice:
            best = Choice.least(*candidates(values))
            return (
                best if min(best.options) < present else Choice(self._named(before(values)), best.options, bar=present)
            )

        def rule(values: Values) -> Choice:
            return against(values, values[cost])

        def by_another_cost(values: Values) -> Iterator[Working]:
            """The choice against each other value that the student has for the present cost, which may have no box."""
            return (against(values, other) for other in set(present_costs(values)) - {values[cost]})

        def alternatives(values: Values) -> Iterator[Working]:
            return chain(rule(values).other_ties(candidates(values)[0]), by_another_cost(values))

        def early_ends(values: Values) -> Iterator[Working]:
            return (way for way in by_another_cost(values) if way.evaluate() == self._named(before(values)))

        def mistakes(values: Values) -> Iterator[Rival]:
            sets, costs = candidates(values)
            lower = [medoids for medoids, each in zip(sets, costs) if each < values[cost]]
            yield Rival("first-swap", Stated(lower[0])) if lower else Rival("needless-swap", Choice.least(sets, costs))

        chosen = steps.add(
            MEDOIDS,
            stage,
            rule,
            alternatives=alternatives,
            rivals=mistakes,
            possible=self._are_medoids,
            unchanged=lambda values: self._named(before(values)),
            operands=before,
            state=before,
        )
        self._early_ends.append(early_ends)
        after = self._kept(chosen, stage)
        new_cost = self._add_cost(stage, after)
        is_settled = steps.keep(SETTLED, stage, lambda values: after(values) == before(values))
        return after, new_cost, is_settled(steps.values)

    def _add_nearest(self, point: int, medoids: MedoidsOf) -> str:
        def names(values: Values) -> list[str]:
            return [self.labels[medoid] for medoid in medoids(values)]

        def rule(values: Values) -> Choice:
            distances = tuple(self.distances(values).rows[point][medoid] for medoid in medoids(values))
            is_medoid = point in medoids(values)
            return Choice(self.labels[point], distances) if is_medoid else Choice.least(names(values), distances)

        def alternatives(values: Values) -> Iterator[Working]:
            return rule(values).other_ties(names(values))

        return self.steps.add(NEAREST, RESULT, rule, point=point, alternatives=alternatives)
