"""Whether something that a sheet shows is the answer to one of its boxes, judged by value."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from math import lcm
from typing import Any, NamedTuple

from tutor.answers import shapes
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Working
from tutor.maths.exact.real import Irrational, Point
from tutor.maths.exact.working import Coordinates, Difference, Expr, Num
from tutor.problem.model import Problem


class ShownValue(NamedTuple):
    value: Any
    quantity: tuple[object, ...] = ()
    """The quantity that the page says this is, where it says so."""
    ends: frozenset[Point] | None = None
    """The two places that it is measured between, whatever their names."""
    working: Expr | None = None
    """Its working, where several lines have the same, and so mark it out as no part of the choice between them."""


class Answers:
    """Some boxes of one question, to be searched by value."""

    def __init__(self, problem: Problem, steps: Iterable[Step]) -> None:
        self._problem = problem
        self.steps = [step for step in steps if not step.shape.is_written]

    @cached_property
    def _by_quantity(self) -> dict[tuple[object, ...], list[Step]]:
        found: dict[tuple[object, ...], list[Step]] = {}
        for step in self.steps:
            for quantity in _quantities(step):
                found.setdefault(quantity, []).append(step)
        return found

    @cached_property
    def _given(self) -> set[Point]:
        return {*self._problem.as_set.points, *self._problem.as_set.start.centroids}

    @cached_property
    def _unit(self) -> int:
        return lcm(2, *(x.denominator for row in (*self._given, *self._problem.distances) for x in row))

    def is_distinctive(self, value: Any) -> bool:
        """Whether nobody would meet a value by chance, as they would a whole number, a half or a point of the data."""
        if isinstance(value, frozenset):
            return 1 < len(value) < len(self._problem.labels)
        if isinstance(value, tuple):
            return value not in self._given
        return isinstance(value, Irrational) or (isinstance(value, Fraction) and self._unit % value.denominator > 0)

    @cached_property
    def distinctive_values(self) -> list[tuple[Any, Step]]:
        """The distinctive values, each with the box that it answers."""
        problem = self._problem
        found = [(step.value, step) for step in self.steps if not step.lists_neighbours]
        found += [(merged, step) for step in self.steps if (merged := step.shape.merged(step.value))]
        return [
            (value, step) for value, step in (*found, *clusters_in(problem, self.steps)) if self.is_distinctive(value)
        ]

    def given_away_by(self, shown: ShownValue) -> Step | None:
        """The box that a value answers. A named value answers only the box of that name, unless a point or cluster."""
        equal = (step for step in self.steps if step.value == shown.value)
        if shown.working:
            return next((step for step in equal if step.working == shown.working), None)
        if shown.ends:
            return next((step for step in equal if _ends(self._problem, step.working) == shown.ends), None)
        for step in self._by_quantity.get(shown.quantity, ()):
            if step.value == shown.value:
                return step
        is_bare = not shown.quantity or isinstance(shown.value, tuple)
        return (
            next((step for value, step in self.distinctive_values if value == shown.value), None) if is_bare else None
        )


def _quantities(step: Step) -> list[tuple[str, ...]]:
    """The names that a step's value goes by. One that copies another, as the mean of one distance does, has its id."""
    copied = step.inputs if isinstance(step.working, Num) and len(step.inputs) == 1 else ()
    others = [(step.also_gives,)] if step.also_gives else []
    return [step.quantity, *others, *((id.removeprefix(step.address.question),) for id in (step.id, *copied))]


def clusters_in(problem: Problem, steps: Iterable[Step]) -> Iterator[tuple[frozenset[str], Step]]:
    """The clusters that come of placing every point, each with the step that places its first."""
    placing = (step for step in steps if step.is_assignment and step.point is not None)
    for _, alike in groupby(placing, key=lambda step: step.stage):
        if len(table := list(alike)) == len(problem.labels):
            for cluster in dict.fromkeys(step.value for step in table):
                members = [step for step in table if step.value == cluster]
                yield frozenset(problem.labels[step.point or 0] for step in members), members[0]


def shown_as(step: Step, value: Any) -> Iterator[ShownValue]:
    """What a page shows by printing a value as that of a step."""
    yield from (ShownValue(value, quantity) for quantity in _quantities(step))
    if not step.lists_neighbours:
        yield from map(ShownValue, step.shape.clusters(value))


def shown_by_lines(derivation: Derivation, lines: Mapping[str, Working]) -> Iterator[ShownValue]:
    """What lines of working show: their results, the numbers and points put in, and whose coordinates they add."""
    problem, steps = derivation.problem, [derivation.steps[id] for id in lines]
    if placed := list(clusters_in(problem, steps)):
        yield from (ShownValue(members) for members, _ in placed)
        counts = (each for each in operands_of(derivation, placed[0][1]) if each.shape is shapes.K)
        yield from (ShownValue(count.value, count.quantity) for count in counts)
    if chosen := frozenset(step.value for step in steps if step.shape is shapes.LABEL):
        yield ShownValue(chosen)
    repeats = Counter(line for line in lines.values() if isinstance(line, Expr) and line.parts)
    yield from (ShownValue(line.evaluate(), working=line) for line, count in repeats.items() if count > 1)
    for step, line in zip(steps, lines.values()):
        yield from shown_as(step, line.evaluate())
        if not isinstance(line, Expr):
            continue
        if ends := _ends(problem, line):
            yield ShownValue(line.evaluate(), ends=ends)
        yield from map(ShownValue, _put_into(line, len(problem.features)))
        # A point's distance to a centre does not show whose centre it is.
        is_distance = step.is_number and step.point is not None
        operands = [each for each in operands_of(derivation, step) if not (is_distance and each.is_assignment)]
        for operand in operands:
            yield from shown_as(operand, operand.value)
        for members, first in clusters_in(problem, operands):
            if step.cluster in (None, first.value) or problem.k == 2:
                yield ShownValue(members)


def operands_of(derivation: Derivation, step: Step) -> list[Step]:
    """The steps that a step reads, directly or through bookkeeping, in order."""
    seen, waiting = set(), list(step.inputs)
    for id in waiting:
        if id not in seen:
            seen.add(id)
            waiting += () if derivation.steps[id].kind else derivation.steps[id].inputs
    return [each for id, each in derivation.steps.items() if id in seen and each.kind]


def _sides(line: Working) -> list[tuple[Any, ...]]:
    """What stands before each minus sign, and what after. Distances take a point apart, a feature to each."""
    differences = [node for node in line.nodes() if isinstance(node, Difference)] if isinstance(line, Expr) else []
    return [tuple(node.parts[side].evaluate() for node in differences) for side in (0, 1)]


def _ends(problem: Problem, line: Working) -> frozenset[Point] | None:
    sides = _sides(line)
    return frozenset(sides) if 0 < len(sides[0]) == len(problem.features) else None


def _put_into(line: Expr, features: int) -> Iterator[Any]:
    nodes = list(line.nodes())
    yield from (node.number for node in nodes if isinstance(node, Num))
    yield from (node.evaluate() for node in nodes if isinstance(node, Coordinates))
    for coordinates in _sides(line) if features else ():
        for point in zip(*[iter(coordinates)] * features):
            yield from (point, point[::-1])
