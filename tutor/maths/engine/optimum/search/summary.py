"""Stands a few weighted points in for many, by repeatedly halving the cell with the largest WCSS."""

from heapq import heappop, heappush
from itertools import compress
from operator import mul, not_

from tutor.maths.engine.optimum.sites import Labels, Sites

SAMPLE = 16
FINER = 16
"""How much finer than the data's is the grid to which the cells' centres are rounded."""


def summarise(sites: Sites, count: int) -> tuple[Sites, Labels]:
    """The centres of `count` cells, which must be fewer than the sites, and the cell of each site."""
    columns = list(zip(*sites.points))
    heap = [(0, list(range(len(sites))), sum(sites.moments))]
    while len(heap) < count:
        _, members, moment = heappop(heap)
        weight, sums, _ = sites.unpack(moment)
        axis = _widest_axis(sites, members)
        low = list(map((sums[axis] // weight).__ge__, map(columns[axis].__getitem__, members)))
        left, right = list(compress(members, low)), list(compress(members, map(not_, low)))
        left_moment = sites.moment(left)
        for half, half_moment in (left, left_moment), (right, moment - left_moment):
            heappush(heap, (-sites.cost(half_moment, 1), half, half_moment))
    centres, weights, cell_of_site = [], [], [0] * len(sites)
    for cell, (_, members, moment) in enumerate(heap):
        weight, sums, _ = sites.unpack(moment)
        centres.append(tuple(FINER * total // weight for total in sums))
        weights.append(weight)
        for site in members:
            cell_of_site[site] = cell
    return Sites(centres, weights, sites.feature_weights), cell_of_site


def _widest_axis(sites: Sites, members: list[int]) -> int:
    sample = [sites.points[site] for site in members[:: len(members) // SAMPLE + 1]]
    spreads = [len(column) * sum(map(mul, column, column)) - sum(column) ** 2 for column in zip(*sample)]
    return spreads.index(max(spreads))
