"""A matrix of distances, typed whole or as either triangle."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from tutor import limits
from tutor.errors import quoted, worded
from tutor.maths.exact.real import ZERO
from tutor.problem.keys import Contradiction
from tutor.problem.model import Problem

Row = Sequence[Fraction | None]

_FORMS: list[Callable[[int, int], range]] = [
    lambda row, size: range(size),
    lambda row, size: range(row + 1),
    lambda row, size: range(row),
    lambda row, size: range(row, size),
    lambda row, size: range(row + 1, size),
]
"""For each way to type a matrix, the columns that a row holds: all, or a triangle's, with the diagonal or without."""


def with_matrix(problem: Problem, rows: Mapping[str, Row]) -> Problem:
    labels, size = tuple(rows), len(rows)
    if not 2 <= size <= limits.WORKED_POINTS:
        raise Contradiction(("distances",), f"a matrix needs from 2 to {limits.WORKED_POINTS} points.")
    columns = max(_FORMS, key=lambda form: sum(len(form(at, size)) == len(row) for at, row in enumerate(rows.values())))
    cells = {(at, at): ZERO for at in range(size)}
    faults = []
    for at, (label, row) in enumerate(rows.items()):
        if len(row) != len(columns(at, size)):
            cause = f"this row has {len(row)} distances, where the other rows call for {len(columns(at, size))}."
            raise Contradiction(("distances", label), cause)
        for place, (column, distance) in enumerate(zip(columns(at, size), row)):
            if distance is not None:
                if cause := _fault(distance, cells.get((column, at)), label, labels[column]):
                    faults.append(Contradiction(("distances", label, place), cause))
                cells[at, column] = cells[column, at] = distance
    for column, at in combinations(range(size), 2):
        if (at, column) not in cells:
            row_at, other = (at, column) if column in columns(at, size) else (column, at)
            cause = f"the distance to {quoted(labels[other])} is missing."
            faults.append(Contradiction(("distances", labels[row_at]), cause, (columns(row_at, size).index(other),)))
    if faults:
        raise ExceptionGroup("faults in the matrix", faults)
    matrix = tuple(tuple(cells[at, column] for column in range(size)) for at in range(size))
    return replace(problem, labels=labels, distances=matrix)


def _fault(distance: Fraction, mirrored: Fraction | None, one: str, other: str) -> str:
    if distance < 0:
        return f"the distance to {quoted(other)} is negative."
    if mirrored is None or mirrored == distance:
        return ""
    if one == other:
        advice = worded(" A triangle without its zeros needs an empty row, as in A: [].", "")
        return f"a point's distance to itself must be 0, not {distance}.{advice} Similarities must be made distances."
    pair, back = f"{quoted(one)} to {quoted(other)}", f"{quoted(other)} to {quoted(one)}"
    return f"the matrix is not symmetric: {pair} is {distance}, but {back} is {mirrored}."
