"""The search for large data. The best partition for each K gains or loses a cluster, and competes at its new K."""

from itertools import combinations, repeat
from math import dist
from random import Random

from tutor.maths.engine.fast.lanes import positions
from tutor.maths.engine.optimum.search.rough_lloyd import Partition, RoughLloyd


class SplitMerge:
    def __init__(self, lloyd: RoughLloyd, ks: range, random: Random) -> None:
        self._lloyd, self._sites, self._ks, self._random = lloyd, lloyd.sites, ks, random
        self._merged: set[tuple[int, int, int]] = set()
        self.best = {1: lloyd.partition(bytes(len(self._sites)), [sum(self._sites.moments)])}

    def grow(self) -> None:
        """Try each K from the best partition for K − 1, upwards."""
        for k in range(2, self._ks.stop):
            if k not in self.best or k - 1 in self._ks:
                self._split(self.best[k - 1])

    def shrink(self) -> None:
        """Try each K from the best partition for K + 1, downwards."""
        for k in range(self._ks[-1], max(2, self._ks[0]), -1):
            self._merge(self.best[k])

    def _compete(self, start: Partition, centres: list[list[int]]) -> None:
        rival = self.best.get(len(centres))
        found = self._lloyd.descend(start, centres, rival.cost if rival else None)
        if not rival or found.cost < rival.cost:
            self.best[len(centres)] = found

    def _split(self, parent: Partition) -> None:
        """Draw an outlying point of a costly cluster. Put a new centre on it, or halve the cluster in its direction."""
        sites, random, k, top = self._sites, self._random, len(parent.costs), max(parent.costs)
        (host,) = random.choices(range(k), [(cost / top) ** 2 for cost in parent.costs])
        members = positions(parent.labels.translate(bytes(host) + b"\1" + bytes(255 - host)))
        weight, sums, _ = sites.unpack(parent.moments[host])
        radii = map(dist, map(sites.spots.__getitem__, members), repeat(sites.spot(sums, weight)))
        (founder,) = random.choices(members, [sites.shares[at] * r * r + 1e-300 for at, r in zip(members, radii)])
        labels, moments = bytearray(parent.labels), [*parent.moments, sites.moments[founder]]
        labels[founder] = k
        moments[host] -= moments[k]
        start = self._lloyd.partition(bytes(labels), moments)
        centres = start.means[:]
        if random.random() < 0.5:
            centres[k] = [(2 * middle + x) // 3 for middle, x in zip(centres[host], centres[k])]
            centres[host] = self._lloyd.beyond(centres[k], centres[host])
        self._compete(start, centres)

    def _merge(self, parent: Partition) -> None:
        """Join two clusters, drawn from among the untried pairs whose union adds least to the WCSS."""
        sites, k = self._sites, len(parent.costs)
        totals = list(map(sites.unpack, parent.moments))
        spots = [sites.spot(sums, weight) for weight, sums, _ in totals]
        lightness = [min(sites.heaviest, weight << 300) / weight for weight, _, _ in totals]
        pairs = [(a, b) for a, b in combinations(range(k), 2) if (parent.cost, a, b) not in self._merged]
        if not pairs:
            return
        rises = sorted([(dist(spots[a], spots[b]) ** 2 / (lightness[a] + lightness[b]), a, b) for a, b in pairs])
        _, kept, gone = rises[int(min(len(rises), (k - 1) / 2) * self._random.random() ** 2)]
        self._merged.add((parent.cost, kept, gone))
        moments = parent.moments[:]
        moments[kept] += moments.pop(gone)
        start = self._lloyd.partition(parent.labels.translate(bytes([*range(gone), kept, *range(gone, 255)])), moments)
        self._compete(start, start.means)
