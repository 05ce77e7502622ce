"""Medians that follow the points as they move, without sorting again."""

from collections.abc import Sequence

from tutor.maths.engine.fast.table import Centre, lowest_terms
from tutor.maths.engine.fast.totals import WeightedPoints
from tutor.maths.engine.loop import UNPLACED


class _SortedColumn:
    """One feature in order. Each cluster keeps a cursor near its median, and the weight that it has below that."""

    def __init__(self, column: Sequence[int], weights: Sequence[int], labels: bytearray, k: int) -> None:
        order = sorted(range(len(column)), key=column.__getitem__)
        self._values = [column[index] for index in order]
        self._weights = [weights[index] for index in order]
        self._owners = bytearray([labels[index] for index in order])
        self._ranks = [0] * len(order)
        for rank, index in enumerate(order):
            self._ranks[index] = rank
        self._cursors, self._below = [0] * k, [0] * k

    def move(self, indices: list[int], clusters: bytes) -> None:
        ranks, owners, cursors, below = self._ranks, self._owners, self._cursors, self._below
        for index, cluster in zip(indices, clusters):
            rank = ranks[index]
            old, owners[rank] = owners[rank], cluster
            if old != UNPLACED and rank < cursors[old]:
                below[old] -= self._weights[rank]
            if rank < cursors[cluster]:
                below[cluster] += self._weights[rank]

    def twice_median(self, cluster: int, total_weight: int) -> int:
        owners, weights = self._owners, self._weights
        cursor, below = self._cursors[cluster], self._below[cluster]
        while 2 * below >= total_weight:
            cursor = owners.rfind(cluster, 0, cursor)
            below -= weights[cursor]
        cursor = owners.find(cluster, cursor)
        while 2 * (below + weights[cursor]) < total_weight:
            below += weights[cursor]
            cursor = owners.find(cluster, cursor + 1)
        self._cursors[cluster], self._below[cluster] = cursor, below
        upper = owners.find(cluster, cursor + 1) if 2 * (below + weights[cursor]) == total_weight else cursor
        return self._values[cursor] + self._values[upper]


class Medians:
    def __init__(self, data: WeightedPoints, labels: bytearray, k: int) -> None:
        table, weights = data.table, data.weights or [1] * data.table.count
        self._columns = [_SortedColumn(table.column(feature), weights, labels, k) for feature in range(table.features)]

    def move(self, indices: list[int], clusters: bytes) -> None:
        for column in self._columns:
            column.move(indices, clusters)

    def centre(self, cluster: int, total_weight: int) -> Centre:
        return lowest_terms([column.twice_median(cluster, total_weight) for column in self._columns], 2)
