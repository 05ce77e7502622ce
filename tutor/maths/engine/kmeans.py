"""Running K-Means on plain Python data: checks it, and gives it to the loop in the right arithmetic."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import fields
from functools import reduce
from operator import countOf, iadd
from typing import Any, Literal, get_args

from tutor import limits
from tutor.errors import InputError, quoted, suggestion
from tutor.maths.engine.by_formula import FormulaArithmetic
from tutor.maths.engine.distances import distance_named, distance_names
from tutor.maths.engine.fast.arithmetic import FastArithmetic
from tutor.maths.engine.fast.table import IntegerTable, kinds_of, read_fractions, read_table
from tutor.maths.engine.loop import MODES, UNPLACED, Centroids, Placed, Run, lloyd
from tutor.maths.engine.rules import CARRY, EMPTY, TIES, UPDATES, Rules

EngineName = Literal["fast", "sympy"]

_RULE_NAMES = [field.name for field in fields(Rules)]
_CHOICES: dict[str, Iterable[str]] = {
    "engine": get_args(EngineName),
    "distance": distance_names(),
    "update": UPDATES,
    "mode": MODES,
    "ties": TIES,
    "empty": EMPTY,
    "carry": CARRY,
}
_RANGES = {"iterations": (1, limits.ITERATIONS), "places": (0, limits.PLACES)}


def kmeans(
    points: Iterable[Any],
    centroids: Iterable[Any],
    *,
    engine: EngineName = "fast",
    weights: Iterable[Any] | None = None,
    **rules: Any,
) -> Run:
    """Run K-Means exactly from the given centroids.

    Coordinates and weights are ints, Fractions, strings such as "5/3", or floats, which count as the decimal they
    print as. A point with one feature may be a bare number. The rules are those of a problem file: `distance`,
    `update`, `mode`, `ties`, `empty`, `iterations`, `places` and `carry`.

    >>> run = kmeans([1, 2, 10], [1, 2])
    >>> run.labels, run.wcss
    ((0, 0, 1), Fraction(1, 2))
    """
    for name, value in {"engine": engine, **rules}.items():
        _check_setting(name, value)
    return run_kmeans(points, centroids, Rules(**rules), engine, weights)


def run_kmeans(
    points: Iterable[Any],
    centroids: Iterable[Any],
    rules: Rules,
    engine: EngineName,
    weights: Iterable[Any] | None = None,
    placed: Placed | None = None,
) -> Run:
    """Runs K-Means as `kmeans` does, by rules known to be valid. `placed` gives the clusters that points start in."""
    rows, start_rows = _listed(points, "point", limits.POINTS), _listed(centroids, "centroid", limits.CLUSTERS)
    table = read_table(*_cells(rows, "point"), "point")
    start = _exact_rows(start_rows, "centroid")
    if len(start[0]) != table.features:
        raise InputError(f"The centroids have {_coordinates(len(start[0]))}, but the points have {table.features}.")
    listed_weights = None if weights is None else _listed(weights, "weight", limits.POINTS)
    weight_table = None if listed_weights is None else _weight_table(listed_weights, table.count)
    labels = bytearray([UNPLACED if at is None else at for at in placed] if placed else bytes([UNPLACED]) * table.count)
    if engine == "fast" and distance_named(rules.distance).packed:
        return lloyd(FastArithmetic(table, weight_table, labels, len(start), rules), start, rules)
    exact_weights = None if listed_weights is None else read_fractions(listed_weights, 1, "weight")
    arithmetic = FormulaArithmetic(_exact_rows(rows, "point"), exact_weights, labels, rules)
    if engine == "fast":
        return lloyd(arithmetic, start, rules)

    from tutor.maths.exact.sympy_arithmetic import sympy_in_force

    with sympy_in_force():
        return lloyd(arithmetic, start, rules)


def _check_setting(name: str, value: object) -> None:
    if name in _CHOICES:
        choices = _CHOICES[name]
        if not (isinstance(value, str) and value in choices):
            hint = suggestion(str(value), choices)
            raise InputError(f"{name} cannot be {quoted(str(value))}. Choose from {', '.join(choices)}.{hint}")
    elif name in _RANGES:
        least, most = _RANGES[name]
        if not (type(value) is int and least <= value <= most) and (name, value) != ("iterations", None):
            raise InputError(f"{name} must be a whole number from {least} to {most:,}.")
    else:
        hint = suggestion(name, [*_RULE_NAMES, "engine", "weights"])
        raise InputError(f"There is no rule {quoted(name)}. The rules are {', '.join(_RULE_NAMES)}.{hint}")


def _is_ordered(value: object) -> bool:
    """Whether iterating gives the value's items in a meant order: text, sets and anything with keys do not."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set) and not hasattr(value, "keys")


def _listed(items: Iterable[Any], noun: str, most: int) -> Sequence[Any]:
    if not isinstance(items, list | tuple):
        if not _is_ordered(items):
            raise InputError(f"Give the {noun}s as a list, not as {quoted(type(items).__name__)}.")
        items = [item for _, item in zip(range(most + 1), items)]
    if not items:
        raise InputError(f"There are no {noun}s.")
    if len(items) > most:
        raise InputError(f"There are more than {most:,} {noun}s, which is the limit.")
    return items


def _cells(rows: Sequence[Any], noun: str) -> tuple[list[Any], int]:
    """Every coordinate, row after row, and how many there are to a row."""
    kinds = kinds_of(rows)
    if kinds <= {int, float, str}:
        return list(rows), 1
    if not kinds <= {list, tuple}:
        rows = [tuple(row) if _is_ordered(row) else (row,) for row in rows]
    features = len(rows[0])
    if countOf(map(len, rows), features) < len(rows):
        odd = next(index for index, row in enumerate(rows) if len(row) != features)
        raise InputError(f"{noun}s[{odd}] has {_coordinates(len(rows[odd]))}, but {noun}s[0] has {features}.")
    if not 1 <= features <= limits.FEATURES:
        raise InputError(f"The {noun}s have {_coordinates(features)}. They need from 1 to {limits.FEATURES}.")
    return reduce(iadd, rows, []), features


def _coordinates(count: int) -> str:
    return f"{count:,} coordinate{'' if count == 1 else 's'}"


def _exact_rows(rows: Sequence[Any], noun: str) -> Centroids:
    cells, features = _cells(rows, noun)
    return tuple(zip(*[iter(read_fractions(cells, features, noun))] * features))


def _weight_table(weights: Sequence[Any], count: int) -> IntegerTable:
    if len(weights) != count:
        raise InputError(f"Give one weight for each point: there are {len(weights):,} for {count:,}.")
    table = read_table(list(weights), 1, "weight")
    if (least := min(table.cells)) <= 0:
        raise InputError(f"weights[{table.cells.index(least)}] is not positive. Every weight must be above 0.")
    return table
