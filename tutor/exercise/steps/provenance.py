"""Which of a sheet's numbers each line of working uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from tutor import limits
from tutor.exercise.steps.step import Stated, Working
from tutor.maths.exact.datum import Datum, Source
from tutor.maths.exact.working import Expr, Num
from tutor.problem.model import Problem


def with_sources(problem: Problem) -> Problem:
    """The problem with each number as a `Datum`, unless the data is too large to print."""
    if len(problem.labels) > limits.PRINTED_POINTS:
        return problem
    return replace(
        problem,
        points=_sourced("points", problem.points),
        distances=_sourced("distances", problem.distances),
        start=replace(problem.start, centroids=_sourced("centroids", problem.start.centroids)),
        weights=problem.weights and _sourced("weights", [problem.weights])[0],
    )


def _sourced(table: str, rows: Sequence[Sequence[Fraction]]) -> tuple[tuple[Fraction, ...], ...]:
    return tuple(tuple(Datum(x, (table, row, at)) for at, x in enumerate(cells)) for row, cells in enumerate(rows))


def data_of(problem: Problem) -> dict[Source, Datum]:
    given = problem.as_set
    numbers = chain(*given.points, *given.distances, *given.start.centroids, given.weights or ())
    return {x.source: x for x in numbers if isinstance(x, Datum)}


def data_in(working: Working) -> Iterator[Datum]:
    if isinstance(working, Num | Stated):
        if isinstance(number := working.evaluate(), Datum):
            yield number
    elif isinstance(working, Expr):
        for part in working.parts:
            yield from data_in(part)


def sources_in(working: Working) -> Iterator[Source]:
    return (datum.source for datum in data_in(working))
