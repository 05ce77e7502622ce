"""What `tutor elbow` says of a table beyond its curve."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from tutor import limits
from tutor.exercise.steps.derivation import Derivation
from tutor.files.csv_text import csv_text
from tutor.maths.engine.agreement import adjusted_rand, contingency, purity
from tutor.maths.exact.decimals import exact_places


class ClassComparison(NamedTuple):
    column: str
    classes: list[str]
    counts: list[list[int]]
    """The table of counts, with a row for each cluster and a column for each class."""
    purity: Fraction
    adjusted_rand: Fraction
    unclassed: int


def agreement_of(derivation: Derivation) -> ClassComparison | None:
    table, row = derivation.problem.own.table, derivation.findings.shown
    if not table or not table.classes:
        return None
    known = [(cluster, name) for cluster, name in zip(row.labels, table.classes.of_points) if name is not None]
    if not known:
        return None
    clusters, names = zip(*known)
    number = {name: number for number, name in enumerate(dict.fromkeys(names))}
    counts = contingency(clusters, map(number.__getitem__, names), row.k, len(number))
    unclassed = len(row.labels) - len(known)
    return ClassComparison(table.classes.column, list(number), counts, purity(counts), adjusted_rand(counts), unclassed)


def verdict(derivation: Derivation) -> str:
    """One line that says where the elbow is, and how many rows of the curve are proved optimal."""
    curve, elbow, is_clear = derivation.findings
    if elbow is None:
        finding = f"The curve has no elbow, so the clusters written are those for K = {curve[-1].k}."
    elif is_clear:
        finding = f"The elbow is at K = {elbow}."
    else:
        finding = f"There is no clear elbow; the rule gives K = {elbow}."
    return f"{finding} Rows proved optimal: {sum(row.proven for row in curve)} of {len(curve)}."


def table_json(derivation: Derivation) -> dict[str, Any]:
    settings, row, found = derivation.problem.own, derivation.findings.shown, agreement_of(derivation)
    return {
        "scale": settings.scale,
        "sizes": [row.labels.count(cluster) for cluster in range(row.k)],
        "centroids": [list(map(str, centroid)) for centroid in row.centroids],
        "left_out": [{"line": left.line, "label": left.label} for left in settings.table.incomplete],
        "agreement": found
        and found._asdict() | {"purity": str(found.purity), "adjusted_rand": str(found.adjusted_rand)},
    }


def clusters_csv(derivation: Derivation) -> str:
    return csv_text(_rows(derivation))


def _rows(derivation: Derivation) -> Iterator[list[str]]:
    """The CSV's header, then each row of the table with its cluster. A row that was left out has no cluster."""
    problem = derivation.problem
    incomplete = {left.row: left for left in problem.own.table.incomplete}
    points = zip(problem.labels, problem.points, derivation.findings.labels)
    yield ["label", *problem.features, "cluster"]
    for row in range(len(problem.points) + len(incomplete)):
        if left := incomplete.get(row):
            yield [left.label, *("" if value is None else _cell(value) for value in left.values), ""]
        else:
            label, point, cluster = next(points)
            yield [label, *map(_cell, point), str(cluster + 1)]


def _cell(value: Fraction) -> str:
    """The number as a decimal if a short one is exact. It avoids fraction arithmetic, as a table may have millions."""
    top, bottom = value.as_integer_ratio()
    if not (places := _places(bottom)):
        return str(value)
    digits = str(abs(top) * 10**places // bottom).zfill(places + 1)
    return f"{'-' * (top < 0)}{digits[:-places]}.{digits[-places:]}"


@cache
def _places(denominator: int) -> int:
    places = exact_places(Fraction(1, denominator)) or 0
    return places if places <= limits.PLACES else 0
