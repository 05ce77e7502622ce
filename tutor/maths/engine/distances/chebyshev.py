"""Chebyshev distance: the greatest of the sizes of the differences."""

from collections.abc import Iterable, Iterator

from tutor.maths.engine import formulas
from tutor.maths.engine.distances import Distance
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Absolute, Expr, Greatest, Least


def _picked(extreme: type[Expr], terms: Iterable[Expr]) -> Expr:
    """The least or the greatest of the terms, or the only one."""
    first, *rest = terms
    return extreme(first, *rest) if rest else first


def _greatest_size(point: Point, other: Point) -> Expr:
    return _picked(Greatest, map(Absolute, formulas.differences(point, other)))


def _slips(point: Point, other: Point) -> Iterator[tuple[str, Expr]]:
    differences = formulas.differences(point, other)
    yield "least-difference", _picked(Least, map(Absolute, differences))
    yield "signed-differences", _picked(Greatest, differences)
    yield "added-coordinates", _greatest_size(point, formulas.negated(other))


DISTANCE = Distance(
    title="Chebyshev",
    measure=_greatest_size,
    mix_ups={
        "manhattan-for-chebyshev": formulas.manhattan_distance,
        "euclidean-for-chebyshev": formulas.euclidean_distance,
        "squared-for-chebyshev": formulas.squared_distance,
    },
    slips=_slips,
    route="right-angled",
    ball=((-1, -1), (1, -1), (1, 1), (-1, 1)),
)
