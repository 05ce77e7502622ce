"""Points packed into blocks of lanes, and the verdict on each: its nearest centroid, or that the call is close."""

from collections.abc import Sequence
from operator import add, sub
from typing import NamedTuple, TypeAlias

from tutor.maths.engine.fast.bounding_boxes import BoundingBoxes
from tutor.maths.engine.fast.lanes import BLOCK, Lanes, Packed
from tutor.maths.engine.fast.metrics import Form, Metric, Rivals
from tutor.maths.engine.fast.table import IntegerTable
from tutor.maths.engine.fast.tiles import Tiles

UNSURE = 127
"""The verdict on a point whose two best scores are within the rounding error."""


class LaneBlock(NamedTuple):
    indices: Sequence[int]
    lanes: Lanes
    columns: list[Packed]


BlockChange: TypeAlias = tuple[LaneBlock, bytes, bytes]
"""A block, with its points' clusters before and after."""


class Tube(NamedTuple):
    """All the forms within `radius`, by the metric's drift, of the straight path from `start` to `end`."""

    start: list[Form]
    end: list[Form]
    radius: int
    cover: int = 0
    """A bound on any point's distance from its nearest centroid at the start."""


class Scorer:
    """Scores the points at one lane width and precision, good for any centroids within `extents` of every point."""

    def __init__(
        self, table: IntegerTable, tiles: Tiles | None, kind: type[Metric], k: int, extents: Sequence[int], detail: int
    ) -> None:
        """Centroids keep at least `detail` significant bits."""
        self._table, self._k = table, k
        self._label_bits = (k - 1).bit_length()
        self.span_bits = span_bits = table.span_bits
        # Two scores differ by at most `reach`. A lane holds twice that, a label and the guard; or a column's total.
        reach = sum([(extent + 2) ** kind.power for extent in extents]) // kind.power + 3 * len(extents)
        fixed_bits = reach.bit_length() + self._label_bits + 2
        bits = max(fixed_bits + max(detail - span_bits, 0), span_bits + table.count.bit_length() + 2)
        self._width = max((bits + 7) // 8, table.span_bytes + 1)
        self.metric = kind(table, 8 * self._width - fixed_bits)
        self.reach = reach << self.metric.precision
        self.effort = 0
        """How many scores have been worked out."""
        self._full = Lanes(min(table.count, BLOCK), self._width)
        self._boxes = tiles and BoundingBoxes(tiles, self.metric, self._width, self._label_bits)
        size, spans = table.row_bytes, tiles.spans if tiles else [range(table.count)]
        self._homes, self.everything = [], []
        for tile, span in enumerate(spans):
            for at in span[::BLOCK]:
                part = range(at, min(at + BLOCK, span.stop))
                self._homes.append(tile)
                self.everything.append(self._block(part, table.records[at * size : part.stop * size]))

    def gather(self, indices: Sequence[int]) -> list[LaneBlock]:
        records, size = self._table.records, self._table.row_bytes
        parts = [indices[at : at + BLOCK] for at in range(0, len(indices), BLOCK)]
        return [self._block(part, b"".join([records[(at := i * size) : at + size] for i in part])) for part in parts]

    def _block(self, indices: Sequence[int], records: bytes) -> LaneBlock:
        lanes = self._full if len(indices) == self._full.count else Lanes(len(indices), self._width)
        return LaneBlock(indices, lanes, self._table.packed(lanes, records))

    def _rank(self, block: LaneBlock, rivals: Rivals, *margins: int) -> list[Packed]:
        """Each point's best cluster; then, for each margin, 128 where another score is within it of the best."""
        lanes, shift = block.lanes, self._label_bits
        self.effort += lanes.count * len(rivals)
        scores = self.metric.scores(lanes, block.columns, rivals, shift)
        best, ones = lanes.least(scores), lanes.ones
        ranked = [best & lanes.each((1 << shift) - 1)]
        for margin in margins:
            within = lanes.count_up_to(best + ones * (margin + 1 << shift), scores)
            ranked.append((within + lanes.each(126)) & lanes.each(128))
        return ranked

    def verdicts(self, blocks: Sequence[LaneBlock], forms: Sequence[Form], tube: Tube | None = None) -> list[bytes]:
        """For each point its nearest cluster or UNSURE; plus 128 if that may differ elsewhere in the tube."""
        if self._boxes and blocks is self.everything:
            now = later = self._boxes.rivals(forms, tube.radius if tube else self.metric.error)
            if tube and tube.end is not forms:
                later = self._boxes.rivals(tube.end, tube.radius)
            return [self._verdicts(block, now[tile], later[tile], tube) for block, tile in zip(blocks, self._homes)]
        everyone = list(enumerate(forms))
        at_end = list(enumerate(tube.end)) if tube and tube.end is not forms else everyone
        return [self._verdicts(block, everyone, at_end, tube) for block in blocks]

    def _verdicts(self, block: LaneBlock, now: Rivals, later: Rivals, tube: Tube | None) -> bytes:
        if len(now) == len(later) == 1 and now[0][0] == later[0][0]:
            return bytes([now[0][0]]) * block.lanes.count
        if tube is None:
            labels, unsure = self._rank(block, now, self.metric.error)
            return block.lanes.low_bytes(labels | unsure - (unsure >> 7))
        labels, unsure, exposed = self._rank(block, now, self.metric.error, tube.radius)
        if later is not now:
            labels_later, exposed_later = self._rank(block, later, tube.radius)
            each = block.lanes.each
            exposed |= exposed_later | ((labels ^ labels_later) + each(127)) & each(128)
        return block.lanes.low_bytes(labels | unsure - (unsure >> 7) | exposed)

    def planes(self, cut: int) -> list[bytes]:
        """Each column, less its lowest bits, in a byte to a point."""
        cuts = [[block.lanes.low_bytes(column >> cut) for column in block.columns] for block in self.everything]
        return [b"".join(parts) for parts in zip(*cuts)]

    def gains(self, changes: Sequence[BlockChange]) -> list[tuple[list[int], int]]:
        """For each cluster, how much the sum of each feature over its points grows, and how much their number does."""
        packed, sizes = [[0] * self._table.features for _ in range(self._k)], [0] * self._k
        for (_, lanes, columns), before, after in changes:
            for labels, sign, apply in (before, -1, sub), (after, 1, add):
                spread = None
                for cluster in filter(labels.__contains__, range(self._k)):
                    size, own = labels.count(cluster), columns
                    if size < len(labels):
                        spread = spread or lanes.pack([labels])
                        mask = lanes.mask(lanes.guards - (spread ^ lanes.each(cluster)))
                        own = [column & mask for column in columns]
                    packed[cluster] = list(map(apply, packed[cluster], own))
                    sizes[cluster] += sign * size
        total, lows = self._full.total, self._table.lows
        return [([total(x) + low * size for x, low in zip(sums, lows)], size) for sums, size in zip(packed, sizes)]
