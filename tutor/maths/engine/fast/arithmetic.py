"""The fast arithmetic: rounded scores on packed columns decide what they can prove, and integers decide the rest."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from math import lcm
from operator import sub
from typing import TypeAlias

from tutor.maths.engine.distances import distance_named
from tutor.maths.engine.fast.bands import Bands
from tutor.maths.engine.fast.lanes import BLOCK, differences, positions
from tutor.maths.engine.fast.median import Medians
from tutor.maths.engine.fast.medoid import MedoidFinder
from tutor.maths.engine.fast.membership import PackedMembership
from tutor.maths.engine.fast.scorer import UNSURE, Scorer
from tutor.maths.engine.fast.table import Centre, IntegerTable, lowest_terms
from tutor.maths.engine.fast.tiles import tiled
from tutor.maths.engine.fast.totals import WeightedPoints
from tutor.maths.engine.loop import UNPLACED, Iteration
from tutor.maths.engine.rules import EMPTY, Rules
from tutor.maths.exact.real import Point

Ties: TypeAlias = list[tuple[int, list[int]]]
"""Points, each with the clusters that are equally near it."""

_DETAIL = 18
"""Significant bits of a rounded centroid, at first. More are taken if too many close calls prove not to be ties."""
_CLOSE_CALLS = 20
_SCORES_PER_CLOSE_CALL = 10_000
"""One close call beyond `_CLOSE_CALLS` is put up with for each this many scores worked out."""
_FEW = 60
"""Up to this many moving points in a block are always moved one by one."""
_LANES_PER_MOVE = 600
"""How many lanes can be added up in about the time that moving one point takes."""


class FastArithmetic:
    """An `Arithmetic` on packed integers. If no rule needs their order, it may keep points and `labels` by tile."""

    def __init__(
        self, table: IntegerTable, weights: IntegerTable | None, labels: bytearray, k: int, rules: Rules
    ) -> None:
        order_matters = rules.mode == "sequential" or rules.update == "medoid" or EMPTY[rules.empty].refounds
        self._tiles = None if order_matters or weights or labels.count(UNPLACED) < len(labels) else tiled(table)
        table = self._tiles.table if self._tiles else table
        self._data = data = WeightedPoints(table, weights)
        self.labels = labels
        self.point = table.point
        self._table, self._k = table, k
        form = distance_named(rules.distance).packed
        assert form
        self._metric = form.metric
        self._membership = PackedMembership(data, labels, k, self._tiles.as_given if self._tiles else tuple)
        self._medians = Medians(data, labels, k) if rules.update == "median" else None
        self._medoids = MedoidFinder(data, labels, k, rules, form.medoid) if rules.update == "medoid" else None
        self._may_recount = not weights and not self._medians
        self._centres: list[Centre | None] = [None] * k
        self._lows, self._highs = list(table.lows), list(table.highs)
        self._detail, self._close_calls = _DETAIL, 0
        self._built: Bands | None = None

    def hold(self, point: Point) -> Centre:
        """The point as a `Centre`. One that lies outside the data may need wider lanes, so the bands are dropped."""
        tops, bottom = centre = self._table.centre(point)
        for feature, top in enumerate(tops):
            if not self._lows[feature] * bottom <= top <= self._highs[feature] * bottom:
                self._lows[feature] = min(self._lows[feature], top // bottom)
                self._highs[feature] = max(self._highs[feature], top // bottom + 1)
                self._built = None
        return centre

    def _bands(self) -> Bands:
        if self._built is None:
            extents = list(map(sub, self._highs, self._lows))
            scorer = Scorer(self._table, self._tiles, self._metric, self._k, extents, self._detail)
            self._built = Bands(scorer, self.labels)
        return self._built

    def nearest(self, index: int, centroids: Sequence[Centre]) -> list[int]:
        return self._metric.nearest(self._table.row(index), centroids)

    def assign_clear(self, centroids: Sequence[Centre]) -> Ties:
        bands = self._bands()
        ties: Ties = []
        moved, recounted = 0, []
        for block, before, after in bands.survey(centroids):
            indices = block.indices
            if UNSURE in after:
                after = self._settle(indices, before, after, centroids, ties)
                if (
                    self._close_calls
                    > _CLOSE_CALLS + len(self.labels) // 50 + bands.scorer.effort // _SCORES_PER_CLOSE_CALL
                ):
                    self._detail, self._close_calls, self._built = self._detail * 3 // 2, 0, None
                    break
            changed = differences(before, after)
            moved += (movers := changed.count(1))
            if movers > _FEW and isinstance(indices, range) and self._pays_to_recount(before, after, movers):
                self._membership.replace(indices, after)
                recounted.append((block, before, after))
            elif movers:
                found = positions(changed)
                self._move([indices[at] for at in found], bytes([after[at] for at in found]))
        if recounted:
            self._membership.add(starmap(self._data.total, bands.scorer.gains(recounted)))
        bands.note_moves(moved)
        return ties if self._built else self.assign_clear(centroids)

    def _settle(
        self, indices: Sequence[int], before: bytes, verdicts: bytes, centroids: Sequence[Centre], ties: Ties
    ) -> bytes:
        """Decide the close calls exactly. A tied point stays as it was, and joins `ties`."""
        settled, at = bytearray(verdicts), -1
        while (at := verdicts.find(UNSURE, at + 1)) >= 0:
            nearest = self.nearest(indices[at], centroids)
            if len(nearest) > 1:
                ties.append((indices[at], nearest))
                settled[at] = before[at]
            else:
                self._close_calls += 1
                settled[at] = nearest[0]
        return bytes(settled)

    def _pays_to_recount(self, before: bytes, after: bytes, movers: int) -> bool:
        """Whether adding up a block's clusters, as they were and as they are, is quicker than moving its points."""
        clusters = sum([(cluster in before) + (cluster in after) for cluster in range(self._k)])
        return self._may_recount and movers > clusters * (self._table.features + 2) * (
            len(after) // _LANES_PER_MOVE + 2
        )

    def restless(self, centroids: Sequence[Centre]) -> Iterator[int]:
        for at in range(0, len(self.labels), BLOCK):
            yield from self._bands().restless(at, centroids)

    def gaps(self, centroids: Sequence[Centre]) -> list[int]:
        gap, row = self._metric.gap, self._table.row
        common = lcm(*[bottom for _, bottom in centroids])
        factors = [(common // bottom) ** self._metric.power for _, bottom in centroids]
        return [gap(row(index), centroids[label]) * factors[label] for index, label in enumerate(self.labels)]

    def _move(self, indices: list[int], clusters: bytes) -> None:
        self._membership.move(indices, clusters)
        if self._medians:
            self._medians.move(indices, clusters)

    def move(self, index: int, cluster: int) -> None:
        self._move([index], bytes([cluster]))

    def relabel(self, labels: Sequence[int]) -> None:
        movers = positions(differences(bytes(labels), self.labels))
        self._move(movers, bytes([labels[index] for index in movers]))
        if self._built:
            self._built.forget()

    def centre(self, cluster: int) -> Centre | None:
        if self._membership.stale[cluster]:
            self._membership.stale[cluster] = False
            self._centres[cluster] = self._update(cluster)
        return self._centres[cluster]

    def _update(self, cluster: int) -> Centre | None:
        sums, weight = self._data.sums(self._membership.totals[cluster])
        if not weight:
            return None
        if self._medians:
            return self._medians.centre(cluster, weight)
        return self._medoids.centre(cluster) if self._medoids else lowest_terms(sums, weight)

    def record(self, centroids: tuple[Centre, ...]) -> Iteration:
        return self._membership.record(centroids)
