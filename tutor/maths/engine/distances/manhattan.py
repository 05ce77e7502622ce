"""Manhattan distance: the sum of the sizes of the differences."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import Any

from tutor.maths.engine import formulas
from tutor.maths.engine.distances import Distance, PackedForm
from tutor.maths.engine.fast.lanes import Lanes, Packed
from tutor.maths.engine.fast.medoid import Spend
from tutor.maths.engine.fast.metrics import Form, Metric, Rivals
from tutor.maths.engine.fast.table import Centre
from tutor.maths.engine.regions import Corner, LinearCell, rectangle
from tutor.maths.exact.integers import Row
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Expr, total


def _slips(point: Point, other: Point) -> Iterator[tuple[str, Expr]]:
    yield "signed-differences", total(formulas.differences(point, other))
    yield "added-coordinates", formulas.manhattan_distance(point, formulas.negated(other))


def _cells(sites: list[Corner], across: list[Any], up: list[Any]) -> Iterator[LinearCell]:
    """The rectangles between the lines across and up through every centroid."""
    cuts = [
        sorted({*ends, *(x for x in places if ends[0] < x < ends[1])})
        for ends, places in zip((across, up), zip(*sites))
    ]
    for columns, rows in product(*map(pairwise, cuts)):
        slopes = [(1 if x <= columns[0] else -1, 1 if y <= rows[0] else -1) for x, y in sites]
        yield rectangle(columns, rows), [(a, b, -a * x - b * y) for (a, b), (x, y) in zip(slopes, sites)]


class _ManhattanMetric(Metric):
    """The Manhattan metric. The score is Σ|x − c|·2^precision, and the form is c·2^precision."""

    power = 1

    @staticmethod
    def gap(row: Sequence[int], centre: Centre) -> int:
        tops, bottom = centre
        total = 0
        for x, top in zip(row, tops):
            total += abs(x * bottom - top)
        return total

    @staticmethod
    def add_gaps(totals: Sequence[int], column: Sequence[int], own: int) -> list[int]:
        return [total + abs(x - own) for total, x in zip(totals, column)]

    def _error(self) -> int:
        return 2 * len(self._spans)

    def form(self, centre: Centre) -> Form:
        tops, bottom = centre
        return [(top - low * bottom << self.precision) // bottom for top, low in zip(tops, self._lows)]

    def scores(self, lanes: Lanes, columns: Sequence[Packed], rivals: Rivals, shift: int) -> list[Packed]:
        # |x − c| = 2·max(x − c, 0) + c − x, and the last term is the same for every cluster.
        guarded = [(column << self.precision) + lanes.guards for column in columns]
        scores = []
        for cluster, form in rivals:
            beyond = 0
            for column, own in zip(guarded, form):
                excess = column - lanes.ones * own
                beyond += excess & lanes.mask(excess)
            scores.append((beyond << shift + 1) + lanes.ones * ((sum(form) << shift) + cluster))
        return scores

    def _score_change(self, change: Form) -> int:
        return sum(map(abs, change))


def _medoid(rows: Sequence[Row], weights: Sequence[int], spend: Spend) -> int:
    """The medoid's index. A step up a feature's sorted values moves away from the weight below and towards the rest."""
    totals, whole = [0] * len(rows), sum(weights)
    for column in zip(*rows):
        order = sorted(range(len(rows)), key=column.__getitem__)
        total = 0
        for previous, member, below in zip(order, order[1:], accumulate(map(weights.__getitem__, order))):
            total += (column[member] - column[previous]) * (2 * below - whole)
            totals[member] += total
    return totals.index(min(totals))


DISTANCE = Distance(
    title="Manhattan",
    measure=formulas.manhattan_distance,
    mix_ups={"euclidean": formulas.euclidean_distance, "squared": formulas.squared_distance},
    slips=_slips,
    route="right-angled",
    ball=((-1, 0), (0, -1), (1, 0), (0, 1)),
    cells=_cells,
    packed=PackedForm(_ManhattanMetric, _medoid),
)
