"""Which centroid is nearest, everywhere on a plot of one or two features, in exact arithmetic.

A distance cuts the plot into cells, in each of which it ranks the centroids as linear forms ax + by + c do.
A centroid's part of a cell is then the convex polygon where its form is least.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from tutor.maths.exact.real import ZERO, Point

Corner = tuple[Any, Any]
LinearForm = tuple[Any, Any, Any]
Extent = tuple[Fraction, Fraction]
LinearCell = tuple[list[Corner], list[LinearForm]]
"""A convex polygon, and each centroid's form within it."""
CellCutter = Callable[[list[Corner], list[Any], list[Any]], Iterator[LinearCell]]
"""A function from the centroids, and the ends of the plot across and up, to the cells that cover it."""


class Regions(NamedTuple):
    areas: dict[int | None, list[list[Corner]]]
    """The polygons nearest to each centroid. Under None are those where two or more are equally near."""
    borders: list[tuple[Corner, Corner]]


def regions(centroids: Sequence[Point], cells: CellCutter, across: Extent, up: Extent) -> Regions:
    """Where each centroid is nearest on a plot, and the borders. A number line is taken as a strip along y = 0."""
    sites = [(x, y) for x, y, *_ in (_as_mpq((*centroid, ZERO)) for centroid in centroids)]
    box = _as_mpq(across), _as_mpq(up)
    areas: dict[int | None, list[list[Corner]]] = {}
    borders: dict[tuple[Corner, Corner], None] = {}
    for cell, forms in cells(sites, *box):
        rivals = _lowest_of_each_slope(forms)
        for form in rivals:
            gaps = [(form[0] - a, form[1] - b, form[2] - c) for a, b, c in rivals if (a, b, c) != form]
            polygon = cell
            for gap in gaps:
                polygon = _clipped(polygon, gap)
            if len(set(polygon)) > 2:
                areas.setdefault(forms.index(form) if forms.count(form) == 1 else None, []).append(polygon)
                borders |= dict.fromkeys(_tied_edges(polygon, gaps))
    return Regions(areas, list(borders))


def _as_mpq(numbers: Sequence[Fraction]) -> list[Any]:
    from gmpy2 import mpq

    return [mpq(x.numerator, x.denominator) for x in numbers]


def rectangle(across: Sequence[Any], up: Sequence[Any]) -> list[Corner]:
    return [(across[0], up[0]), (across[1], up[0]), (across[1], up[1]), (across[0], up[1])]


def bisected(sites: list[Corner], across: list[Any], up: list[Any]) -> Iterator[LinearCell]:
    """The whole plot as one cell, for a distance that ranks as the squared one does: x² + y² is common to all."""
    yield rectangle(across, up), [(-2 * x, -2 * y, x * x + y * y) for x, y in sites]


def _lowest_of_each_slope(forms: list[LinearForm]) -> list[LinearForm]:
    lowest: dict[Corner, Any] = {}
    for a, b, c in forms:
        lowest[a, b] = min(c, lowest.setdefault((a, b), c))
    return [(a, b, c) for (a, b), c in lowest.items()]


def _height(form: LinearForm, corner: Corner) -> Any:
    return form[0] * corner[0] + form[1] * corner[1] + form[2]


def _clipped(polygon: list[Corner], gap: LinearForm) -> list[Corner]:
    """The part of a convex polygon where the gap is not positive."""
    kept = []
    corners = [(corner, _height(gap, corner)) for corner in polygon]
    for (one, height), (other, next_height) in pairwise(corners + corners[:1]):
        if height <= 0:
            kept.append(one)
        if height * next_height < 0:
            share = height / (height - next_height)
            kept.append((one[0] + share * (other[0] - one[0]), one[1] + share * (other[1] - one[1])))
    return kept


def _tied_edges(polygon: list[Corner], gaps: list[LinearForm]) -> Iterator[tuple[Corner, Corner]]:
    for one, other in pairwise([*polygon, polygon[0]]):
        if any(_height(gap, one) == 0 == _height(gap, other) for gap in gaps):
            yield min(one, other), max(one, other)
