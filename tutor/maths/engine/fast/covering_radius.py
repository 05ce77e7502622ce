"""A bound on how far any point is from its nearest centroid, measured on coordinates cut down to seven bits."""

from collections.abc import Sequence
from operator import sub

from tutor.maths.engine.fast.lanes import Lanes
from tutor.maths.engine.fast.metrics import Form, length
from tutor.maths.engine.fast.scorer import Scorer

_SQUARES = [(abs(byte - 128) + 1) ** 2 for byte in range(256)]
"""The greatest square of a true difference, indexed by the difference of the cut coordinates plus 128."""
_SQUARE_BYTES = [bytes(square & 255 for square in _SQUARES), bytes(square >> 8 for square in _SQUARES)]


class CoveringRadius:
    """A radius within which every point has one of the anchors, which were the centroids when it was last measured.

    Lengths are in the units of a form's coordinates.
    """

    def __init__(self, scorer: Scorer, labels: bytearray) -> None:
        self._labels = labels
        cut = max(scorer.span_bits - 7, 0)
        self._unit = cut + scorer.metric.precision
        self._bytes, self._sums = Lanes(len(labels), 1), Lanes(len(labels), 3)
        self._columns = [self._bytes.pack([plane]) + self._bytes.guards for plane in scorer.planes(cut)]
        self._anchors: dict[int, Form] = {}
        self._radius = 0

    def radius(self, forms: Sequence[Form], refresh: bool) -> int:
        """A bound on any point's distance from its nearest centroid. `refresh` allows the time to tighten it."""
        if not self._anchors or (refresh and 3 * self._strayed(forms) > self._radius):
            self._measure(forms)
        return self._radius + self._strayed(forms)

    def _strayed(self, forms: Sequence[Form]) -> int:
        return max([length(list(map(sub, anchor, forms[cluster]))) for cluster, anchor in self._anchors.items()])

    def _measure(self, forms: Sequence[Form]) -> None:
        labels, sums = self._labels, self._sums
        anchors = [[min(max(x >> self._unit, 0), 127) for x in form[:-1]] for form in forms]
        squares = 0
        for column, coordinates in zip(self._columns, zip(*anchors)):
            own = self._bytes.pack([labels.translate(bytes(coordinates).ljust(256))])
            offsets = self._bytes.low_bytes(column - own)
            squares += sums.pack([offsets.translate(table) for table in _SQUARE_BYTES])
        radius = 0
        for bit in reversed(range(11)):
            if (squares + sums.guards - sums.ones * (radius + (1 << bit)) ** 2) & sums.guards:
                radius += 1 << bit
        self._radius = radius + 1 << self._unit
        self._anchors = {c: [x << self._unit for x in anchor] for c, anchor in enumerate(anchors) if c in labels}
