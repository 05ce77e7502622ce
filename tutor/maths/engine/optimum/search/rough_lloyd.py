"""Lloyd's loop for a search, which needs speed and no particular path. Only the costs that it reports are true.

Points and centres are rounded to a fraction of a cluster's radius, so lanes are narrow and a centre that barely moves
is not scored again. Each centre moves twice as far as to its mean (Jancey 1966), which settles sooner and often lower.
"""

from collections.abc import Sequence
from math import isqrt
from operator import mul
from typing import NamedTuple

from tutor.maths.engine.fast.lanes import Lanes, differences, positions
from tutor.maths.engine.optimum.sites import Sites

COST_BITS = 8
PATIENCE = 3
"""A run is given up once this many more passes like its last few would not beat the best partition known."""
SETTLED = 50_000
"""A run has settled when a pass gains less than one part in this many."""

Centre = list[int]


class Partition(NamedTuple):
    cost: int
    labels: bytes
    moments: list[int]
    costs: list[int]
    means: list[Centre]


class RoughLloyd:
    def __init__(self, sites: Sites, most: int, tightest: Sequence[int], detail: int) -> None:
        """A centre keeps `detail` bits of the radius of the `tightest` clusters, given as moments."""
        self.sites = sites
        variance = sum(sites.cost(moment, 0) for moment in tightest) // (sum(sites.weights) * sites.features)
        radius_bits = isqrt(variance).bit_length()
        self._cut = cut = max(0, radius_bits - detail + 1)
        self._extra = detail - radius_bits + cut
        """Binary places that a centre has and a point has not."""
        columns = [[x + (1 << cut >> 1) >> cut for x in column] for column in zip(*sites.points)]
        self._reach = sum([(max(column) + 1 << self._extra) ** 2 for column in columns])
        """A bound on a centre's squared length. Two scores differ by at most twice this, less the extra places."""
        self._label_bits = (most - 1).bit_length()
        width = ((self._reach >> self._extra).bit_length() + self._label_bits + 9) // 8
        self._lanes = Lanes(len(sites), width)
        self._columns = [
            self._lanes.read(bytearray().join([x.to_bytes(width, "little") for x in column])) << self._label_bits
            for column in columns
        ]
        self._label_of = bytes([byte % (1 << self._label_bits) for byte in range(256)])

    def measure(self, moment: int) -> tuple[int, Centre]:
        """A cluster's cost and its rounded mean."""
        weight, sums, scatter = self.sites.unpack(moment)
        half, places = weight << self._cut, self._extra + 1
        whole = 2 * half
        return (scatter << COST_BITS) // weight, [((total << places) + half) // whole for total in sums]

    def partition(self, labels: bytes, moments: list[int]) -> Partition:
        costs, means = map(list, zip(*map(self.measure, moments)))
        return Partition(sum(costs), labels, moments, costs, means)

    def descend(self, start: Partition, centres: Sequence[Centre], bar: int | None, rest: int = 1) -> Partition:
        """The best partition on the way from these centres, which is followed only while it may get under `bar`.

        Once it has settled, up to `rest` plain passes follow.
        """
        lanes, columns, shares, k = self._lanes, self._columns, self.sites.moments, len(centres)
        best, (last, labels, moments, costs, means) = start, start
        costs, means, centres = costs[:], means[:], list(centres)
        scored, products, scores = [[0] * len(columns)] * k, [0] * k, [0] * k
        passes, gain, overshoot = 0, 0, True
        while True:
            for cluster, centre in enumerate(centres):
                if centre != scored[cluster] or not passes:
                    product = products[cluster]
                    for column, old, new in zip(columns, scored[cluster], centre):
                        if old != new:
                            product += column * (old - new)
                    constant = sum(map(mul, centre, centre)) >> self._extra + 1
                    scores[cluster] = product + lanes.ones * ((constant << self._label_bits) + cluster)
                    scored[cluster], products[cluster] = centre, product
            nearest = lanes.low_bytes(lanes.least(scores)).translate(self._label_of)
            before, moments = moments, moments[:]
            for site in positions(differences(labels, nearest)):
                moments[nearest[site]] += shares[site]
                moments[labels[site]] -= shares[site]
            if not all(moments):
                return best
            for cluster, moment in enumerate(moments):
                if moment != before[cluster]:
                    costs[cluster], means[cluster] = self.measure(moment)
            labels, cost, passes = nearest, sum(costs), passes + 1
            if cost < best.cost:
                best = Partition(cost, labels, moments, costs[:], means[:])
            if passes > 1:
                gain = max(last - cost, gain // 2)
                if bar is not None and best.cost - PATIENCE * gain > bar:
                    return best
                if not overshoot:
                    rest -= 1
                    if not rest or cost >= last:
                        return best
                elif cost >= last or gain * SETTLED < cost:
                    overshoot = False
            last = cost
            centres = list(map(self.beyond, centres, means)) if overshoot else means[:]

    def beyond(self, centre: Centre, mean: Centre) -> Centre:
        """The place as far past the mean as the centre is short of it; or the mean, if the lanes have no room."""
        if centre == mean:
            return mean
        far = [2 * to - at for at, to in zip(centre, mean)]
        return far if sum(map(mul, far, far)) <= self._reach else mean
