"""What a sheet must state before it can be answered."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from tutor import limits
from tutor.exercise.steps.ids import Stage
from tutor.problem.model import Problem


class Fact(NamedTuple):
    name: str
    """What a message to the lecturer calls the fact."""
    values: Sequence[Any]
    """Numbers, points, labels, or clusters as sets of labels."""
    is_tabled: bool = False
    """Whether each value stands in a table cell of its own."""
    stage: Stage | None = None
    """The stage that the fact belongs to, where only the questions that rest on that stage need it."""
    quantity: tuple[str, ...] = ()
    """What its numbers are the values of, as `Step.quantity` would name it."""


def data_facts(problem: Problem) -> Iterator[Fact]:
    if len(problem.labels) <= limits.PRINTED_POINTS:
        numbers = chain(*problem.points, *problem.distances, problem.weights or ())
        yield Fact("the data", [*problem.labels, *numbers], is_tabled=True)
    yield Fact("the new points", [point for _, point in problem.classify])


def clusters_fact(problem: Problem, labels: Sequence[int], stage: Stage | None = None) -> Fact:
    clusters = problem.clusters(tuple(labels), 1 + max(labels, default=0))
    return Fact("the given clusters", [frozenset(members) for members in clusters if members], stage=stage)
