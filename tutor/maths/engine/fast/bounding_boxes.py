"""Which centroids can matter in each tile, from their scores at its corners."""

from collections.abc import Sequence
from itertools import compress, product
from operator import gt

from tutor.maths.engine.fast.lanes import Lanes
from tutor.maths.engine.fast.metrics import Form, Metric, Rivals
from tutor.maths.engine.fast.tiles import Tiles


class BoundingBoxes:
    """The box around each tile, a lane to a box."""

    def __init__(self, tiles: Tiles, metric: Metric, width: int, label_bits: int) -> None:
        self._metric, self._shift = metric, label_bits
        self._lanes = lanes = Lanes(len(tiles.sides), width)
        self._features = tiles.table.features
        ends = [
            [lanes.read(bytearray().join([x.to_bytes(width, "little") for x in end])) for end in zip(*sides)]
            for sides in zip(*tiles.sides)
        ]
        self._corners = dict(zip(product((False, True), repeat=self._features), product(*ends)))

    def rivals(self, forms: Sequence[Form], margin: int) -> list[Rivals]:
        """For each tile, the clusters that no other beats by more than the margin throughout it.

        Against another, a centroid does best in the corner that lies on its own side in every feature.
        """
        lanes, everyone = self._lanes, list(enumerate(forms))
        scores = {
            corner: self._metric.scores(lanes, columns, everyone, self._shift)
            for corner, columns in self._corners.items()
        }
        allowance = lanes.guards + lanes.ones * (margin + 1 << self._shift)
        flags = []
        for cluster, form in everyone:
            unbeaten, place = lanes.guards, form[: self._features]
            for other, other_form in everyone:
                there = scores[tuple(map(gt, place, other_form))]
                unbeaten &= allowance + there[other] - there[cluster]
            flags.append(lanes.low_bytes(unbeaten >> 8 * lanes.width - 1))
        return [list(compress(everyone, tile)) for tile in zip(*flags)]
