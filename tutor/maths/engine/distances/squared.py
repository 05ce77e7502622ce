"""Squared Euclidean distance: the sum of the squared differences."""

from collections.abc import Iterator, Sequence
from operator import mul

from tutor.maths.engine import formulas
from tutor.maths.engine.distances import Distance, PackedForm
from tutor.maths.engine.fast.medoid import Spend
from tutor.maths.engine.fast.metrics import Squared
from tutor.maths.engine.regions import bisected
from tutor.maths.exact.integers import Row
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Expr, Square, Sum


def _slips(point: Point, other: Point) -> Iterator[tuple[str, Expr]]:
    differences = formulas.differences(point, other)
    if len(point) == 1:
        yield "signed-differences", differences[0]
    else:
        yield "squared-the-sum", Sum(Square(Sum(*differences)))
    yield "added-coordinates", formulas.squared_distance(point, formulas.negated(other))


def _medoid(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> int:
    """The medoid's index: the row nearest the mean, since total squared distance grows with distance from that."""
    mean = tuple(sum(map(mul, column, weights)) for column in zip(*rows)), sum(weights)
    gaps = [Squared.gap(row, mean) for row in rows]
    return gaps.index(min(gaps))


DISTANCE = Distance(
    title="Squared Euclidean",
    measure=formulas.squared_distance,
    is_squared=True,
    mix_ups={"manhattan": formulas.manhattan_distance, "took-root": formulas.euclidean_distance},
    slips=_slips,
    route="straight",
    ball="round",
    cells=bisected,
    packed=PackedForm(Squared, _medoid),
)
