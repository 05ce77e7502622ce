"""Scaling the features: the steps that come before any task's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, overload

from tutor import limits
from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.errors import Disagreement, InputError
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.provenance import with_sources
from tutor.exercise.steps.step import Rival, Steps, Values
from tutor.maths.engine.scaling import Scaling
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Coordinates, Difference, Expr, Greatest, Least, Num, Quotient, Root, Square, total
from tutor.problem.model import Problem

SCALING = Stage(
    "scaling", N_("Scaling the features"), instructions=N_("Scale each feature, then go on with the scaled points.")
)

LEAST = Kind(
    "scale",
    shapes.NUMBER,
    N_("least value of {tag}"),
    "min({tag})",
    id="scale.min",
    told_as="origin",
    bounds=(None, None),
    needs="scale",
)
RANGE = replace(
    LEAST, question=N_("range of {tag}"), symbol="r({tag})", id="scale.range", told_as="spread", bounds=(0, None)
)
MEAN = replace(LEAST, question=N_("mean of {tag}"), symbol="m({tag})", id="scale.mean")
DEVIATION = replace(RANGE, question=N_("standard deviation of {tag}"), symbol="σ({tag})", id="scale.sd")
SCALED = Kind(
    "scaled",
    shapes.POINT,
    N_("{point}, scaled"),
    "{point}",
    N_("Scaled"),
    request=N_("Give each scaled point."),
    needs="scale",
)
SCALING_KINDS = (LEAST, RANGE, MEAN, DEVIATION, SCALED)


class _ScaledPoints(Sequence[Point]):
    """The scaled points as someone has them. Only those that are used are read, so a slip reaches no others."""

    def __init__(self, ids: Sequence[str], values: Values) -> None:
        self._ids, self._values = ids, values

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Point]: ...
    def __getitem__(self, index: int | slice) -> Any:
        found = self._ids[index]
        return self._values[found] if isinstance(found, str) else _ScaledPoints(found, self._values)


def scaling_of(problem: Problem) -> Scaling:
    assert problem.scale
    return Scaling.of(problem.as_set.points, problem.scale)


def original_centroids(derivation: Derivation) -> list[Point]:
    """The centroids that a scaled problem ends on, in the units of its data."""
    centroids = getattr(derivation.findings, "centroids", ()) if derivation.problem.scale else ()
    return list(map(scaling_of(derivation.problem).original, centroids)) if centroids else []


def scaled_steps(problem: Problem) -> Steps:
    """The steps that scale the data, if any. Their `problem` has the scaled points, and a start scaled likewise."""
    problem = with_sources(problem)
    if not problem.scale:
        return Steps(problem)
    scaling = scaling_of(problem)
    if not all(scaling.squared_divisors):
        # No file gets this far, but a candidate for a variant may.
        raise InputError("scale: a feature is the same at every point.", problem.source)
    start = replace(problem.start, centroids=tuple(map(scaling.scaled, problem.start.centroids)))
    steps = Steps(replace(problem, points=tuple(map(scaling.scaled, problem.points)), start=start, unscaled=problem))
    steps.scaled = lambda point, values: Coordinates(*map(Num, scaling.scaled(point)))
    if len(problem.points) > limits.WORKED_POINTS:
        return steps
    measures = [_add_measures(steps, number, column) for number, column in enumerate(zip(*problem.points), 1)]

    def scaled(point: Point, values: Values, is_shifted: bool = True) -> Expr:
        tops = (
            Difference(Num(x), Num(values[origin])) if is_shifted else Num(x) for x, (origin, _) in zip(point, measures)
        )
        return Coordinates(*(Quotient(top, Num(values[spread])) for top, (_, spread) in zip(tops, measures)))

    def add(index: int, point: Point) -> str:
        def mistakes(values: Values) -> Iterator[Rival]:
            yield Rival("not-shifted", scaled(point, values, is_shifted=False))

        return steps.add(SCALED, SCALING, lambda values: scaled(point, values), point=index, rivals=mistakes)

    ids, worked = [add(*each) for each in enumerate(problem.points)], steps.problem
    if [steps.values[id] for id in ids] != list(worked.points):
        raise Disagreement(problem.source, "the working and the engine", "the scaled points")
    steps.on = lambda values: replace(worked, points=_ScaledPoints(ids, values))  # type: ignore[arg-type]
    steps.scaled = scaled
    return steps


def _add_measures(steps: Steps, number: int, column: Sequence[Fraction]) -> tuple[str, str]:
    """Add the steps for what one feature is measured from and what it is divided by, and return their ids."""
    numbers, size, scale = list(map(Num, column)), len(column), steps.problem.scale
    about: dict[str, Any] = {"tag": f"X{number}"}
    divisor: dict[str, Any] = about | {"possible": lambda values, answer: answer > 0}
    if scale == "min-max":
        least = steps.add(LEAST, SCALING, lambda values: Least(*numbers), **about)
        return least, steps.add(
            RANGE,
            SCALING,
            lambda values: Difference(Greatest(*numbers), Num(values[least])),
            rivals=lambda values: iter([Rival("greatest-not-range", Greatest(*numbers))]),
            **divisor,
        )
    mean = steps.add(MEAN, SCALING, lambda values: Quotient(total(numbers), Num(size)), **about)
    count, other = (size, size - 1) if scale == "z-score" else (size - 1, size)

    def variance(values: Values, over: int = count) -> Expr:
        return Quotient(total(Square(Difference(x, Num(values[mean]))) for x in numbers), Num(over))

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("sample-deviation" if other < count else "population-deviation", Root(variance(values, other)))
        yield Rival("variance-not-deviation", variance(values))

    return mean, steps.add(DEVIATION, SCALING, lambda values: Root(variance(values)), rivals=mistakes, **divisor)
