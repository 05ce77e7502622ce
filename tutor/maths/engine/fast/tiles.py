"""Putting many points of few features in order of place, so that each block of them lies in a small box."""

import struct
from bisect import bisect
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, product
from operator import itemgetter, sub

from tutor.maths.engine.fast.lanes import BLOCK, Lanes
from tutor.maths.engine.fast.table import IntegerTable

_TILE_POINTS, _MOST_TILES = 2000, 256
_FEWEST_STRIPS = 6
"""The fewest strips along each feature. With fewer, nearly every tile would lie across a boundary."""
_LEVELS = 256
_SAMPLE = 2000
_EVEN = 3
"""How many times each level joins the sample, so that no strip grows very wide where points are sparse."""


@dataclass(frozen=True)
class Tiles:
    table: IntegerTable
    """The points, tile after tile."""
    spans: list[range]
    sides: list[tuple[tuple[int, int], ...]]
    """For each tile, the least and the greatest that each feature can be in it, measured from its lower bound."""
    homes: bytes
    """Each point's tile, in the order in which the points were given."""

    def as_given(self, labels: bytearray) -> tuple[int, ...]:
        queues = [iter(labels[span.start : span.stop]) for span in self.spans]
        return tuple(map(next, itemgetter(*self.homes)(queues)))


def tiled(table: IntegerTable) -> Tiles | None:
    """The points sorted into tiles; None if they are too few, or have too many features, to gain by it."""
    most, strips = min(table.count // _TILE_POINTS, _MOST_TILES), _FEWEST_STRIPS
    if strips**table.features > most:
        return None
    while (strips + 1) ** table.features <= most:
        strips += 1
    homes, sides = _homes(table, strips)
    tiles, size = [bytearray() for _ in sides], table.row_bytes
    for at in range(0, table.count, BLOCK):
        part = homes[at : at + BLOCK]
        for home, record in zip(part, struct.unpack_from(f"{size}s" * len(part), table.records, at * size)):
            tiles[home] += record
    starts = [0, *accumulate([len(tile) // size for tile in tiles])]
    return Tiles(replace(table, records=b"".join(tiles)), list(map(range, starts, starts[1:])), sides, homes)


def _homes(table: IntegerTable, strips: int) -> tuple[bytes, list[tuple[tuple[int, int], ...]]]:
    """Each point's tile, and each tile's sides. A coordinate's level is the top byte of its product with a factor."""
    width, size = table.span_bytes + 2, BLOCK * table.row_bytes
    unit, spans = 256 ** (width - 1), list(map(sub, table.highs, table.lows))
    factors = [_LEVELS * unit // (span + 1) for span in spans]
    blocks = []
    for at in range(0, len(table.records), size):
        records = table.records[at : at + size]
        lanes = Lanes(len(records) // table.row_bytes, width)
        columns = zip(table.packed(lanes, records), factors)
        blocks.append([lanes.low_bytes(column * factor >> 8 * (width - 1)) for column, factor in columns])
    homes, sides = 0, []
    for levels, factor, span in zip(map(b"".join, zip(*blocks)), factors, spans):
        cuts = _cuts(levels, strips)
        strip_of = bytes([bisect(cuts, level) for level in range(_LEVELS)])
        homes = homes * strips + int.from_bytes(levels.translate(strip_of))
        sides.append(pairwise([min(cut * unit // factor, span) for cut in [0, *cuts, _LEVELS]]))
    return homes.to_bytes(table.count), list(product(*sides))


def _cuts(levels: bytes, strips: int) -> list[int]:
    """The levels at which one strip gives way to the next. Strips are narrower where points are dense."""
    sample = sorted([*levels[:: len(levels) // _SAMPLE + 1], *list(range(_LEVELS)) * _EVEN])
    return [sample[len(sample) * strip // strips] for strip in range(1, strips)]
