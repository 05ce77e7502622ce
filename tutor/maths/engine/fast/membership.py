"""Which cluster each point is in, each cluster's running totals, and enough history to restore any iteration."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from tutor.maths.engine.fast.lanes import BLOCK
from tutor.maths.engine.fast.table import Centre
from tutor.maths.engine.fast.totals import Total, WeightedPoints
from tutor.maths.engine.loop import UNPLACED, Centroids, Iteration, Labels

_NOWHERE = bytes([UNPLACED])
_RECALLED = 4
_JOURNAL_SHARE, _JOURNAL_FLOOR = 16, 50
"""Labels are copied afresh once one point in so many has moved, so history takes a few bytes for each move."""


class _Recall:
    """The last few labellings asked for, which are the only ones kept whole."""

    def __init__(self, as_given: Callable[[bytearray], Labels]) -> None:
        self.as_given = as_given
        self.known: dict[tuple[object, int], Labels] = {}


class _Journal:
    """Labels, in pieces that are shared with the journal before where they are the same, and the moves made since."""

    def __init__(self, labels: bytearray, earlier: Sequence[bytes], recall: _Recall) -> None:
        whole = bytes(labels)
        pieces = [whole[at : at + BLOCK] for at in range(0, len(whole), BLOCK)]
        self.base = [old if old == new else new for old, new in zip(earlier or pieces, pieces)]
        self._key, self._recall = object(), recall
        self.moved, self.joined = array("i"), bytearray()

    def add(self, indices: list[int], clusters: bytes) -> None:
        self.moved.fromlist(indices)
        self.joined += clusters

    def after(self, moves: int) -> Labels:
        known = self._recall.known
        found = known.get((self._key, moves))
        if found is None:
            labels = bytearray().join(self.base)
            for index, cluster in zip(self.moved, self.joined[:moves]):
                labels[index] = cluster
            if len(known) >= _RECALLED:
                known.clear()
            found = known[self._key, moves] = self._recall.as_given(labels)
        return found


class _Recorded(Iteration):
    def __init__(
        self, data: WeightedPoints, journal: _Journal, totals: Sequence[Total], centres: Sequence[Centre]
    ) -> None:
        self._data, self._totals, self._centres = data, totals, centres
        self._journal, self._moves = journal, len(journal.moved)

    @property
    def labels(self) -> Labels:
        return self._journal.after(self._moves)

    @cached_property
    def centroids(self) -> Centroids:
        return tuple(map(self._data.table.point, self._centres))

    @cached_property
    def wcss(self) -> Fraction:
        return self._data.wcss(self._totals, self._centres)


class PackedMembership:
    def __init__(
        self, data: WeightedPoints, labels: bytearray, k: int, as_given: Callable[[bytearray], Labels]
    ) -> None:
        """`as_given` puts labels in the order in which the caller knows the points."""
        self.labels = labels
        self.totals: list[Total] = [0] * (UNPLACED + 1)
        self.stale = [True] * (UNPLACED + 1)
        """Whether each cluster's members have changed. The reader clears those that it has seen to."""
        self._data, self._k = data, k
        self._recall = _Recall(as_given)
        self._journal, self._replaced = _Journal(labels, [], self._recall), False
        if labels.count(UNPLACED) < len(labels):
            placed = [index for index, label in enumerate(labels) if label != UNPLACED]
            clusters, labels[:] = bytes(labels).replace(_NOWHERE, b""), _NOWHERE * len(labels)
            self.move(placed, clusters)

    def move(self, indices: list[int], clusters: bytes) -> None:
        labels, totals, stale = self.labels, self.totals, self.stale
        for index, cluster, share in zip(indices, clusters, self._data.shares(indices)):
            old, labels[index] = labels[index], cluster
            totals[cluster] += share
            totals[old] -= share
            stale[cluster] = stale[old] = True
        self._journal.add(indices, clusters)

    def replace(self, indices: range, clusters: bytes) -> None:
        """Puts a run of points in their new clusters, leaving the totals for `add`."""
        self.labels[indices.start : indices.stop] = clusters
        self._replaced = True

    def add(self, gains: Iterable[Total]) -> None:
        for cluster, gain in enumerate(gains):
            self.totals[cluster] += gain
            self.stale[cluster] = True

    def record(self, centres: Sequence[Centre]) -> Iteration:
        if self._replaced or len(self._journal.moved) > _JOURNAL_FLOOR + len(self.labels) // _JOURNAL_SHARE:
            self._journal, self._replaced = _Journal(self.labels, self._journal.base, self._recall), False
        return _Recorded(self._data, self._journal, self.totals[: self._k], centres)
