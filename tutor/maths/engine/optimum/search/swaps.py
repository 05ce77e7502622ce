"""A seeded search over all K at once: good partitions gain or lose a cluster, settle, and compete at their new K."""

from bisect import insort
from dataclasses import dataclass, field
from itertools import repeat
from math import dist
from random import Random

from tutor.maths.engine.optimum.search.local_search import LocalSearch, SiteCluster
from tutor.maths.engine.optimum.sites import Labels, Sites

POOL_SIZE = 16
PATIENCE = 15
"""For each this many tries that fail to improve a K, one more of its runners-up may be a parent."""

ClusterList = list[SiteCluster]


@dataclass
class _Pool:
    """The best partitions met for one K, best first."""

    ranked: list[tuple[int, ClusterList]] = field(default_factory=list)
    tries: int = 0

    def offer(self, partition: ClusterList) -> None:
        cost = sum([cluster.cost for cluster in partition])
        if cost not in [rival for rival, _ in self.ranked]:
            insort(self.ranked, (cost, partition))
            del self.ranked[POOL_SIZE:]
            if self.ranked[0][1] is partition:
                self.tries = 0

    def parent(self, random: Random) -> ClusterList:
        self.tries += 1
        return self.ranked[int(min(len(self.ranked), 1 + self.tries / PATIENCE) * random.random())][1]


class SwapSearch:
    def __init__(self, sites: Sites, ks: range, seed: int) -> None:
        self.local, self.random, self.ks = LocalSearch(sites), Random(seed), ks
        self.pools = {k: _Pool() for k in range(1, ks[-1] + 1)}
        partition = self._keep([self.local.cluster(list(range(len(sites))))])
        while len(partition) < ks[-1]:
            partition = self._grow(partition)
        self.allowed = self.local.work

    def run(self, steps: int) -> None:
        self.allowed += steps
        while self.local.work < self.allowed:
            k = self.random.choice(self.ks)
            parent, and_back = self.pools[k].parent(self.random), self.random.random() < 0.5
            self.local.work += 1
            if k < self.ks[-1]:
                larger = self._grow(parent)
                if and_back:
                    self._shrink(larger)
            if k > self.ks[0]:
                smaller = self._shrink(parent)
                if and_back:
                    self._grow(smaller)

    def best(self, k: int) -> Labels:
        return self.local.labels(self.pools[k].ranked[0][1])

    def _keep(self, partition: ClusterList) -> ClusterList:
        self.local.work += 12 + len(partition)
        self.pools[len(partition)].offer(partition)
        return partition

    def _grow(self, partition: ClusterList) -> ClusterList:
        """The partition with a new cluster on an outlying point of a costly one, which takes all points nearer it."""
        top = max([cluster.cost for cluster in partition])
        (host,) = self.random.choices(partition, [(cluster.cost / top) ** 2 for cluster in partition])
        (founder,) = self.random.choices(host.members, [radius * radius + 1e-300 for radius in host.radii])
        spot = self.local.sites.spots[founder]
        untouched, changed, taken = [], [], []
        for cluster in partition:
            lost = []
            if dist(spot, cluster.centre) < cluster.reach:
                self.local.work += len(cluster.members) // 8
                gaps = map(dist, cluster.spots, repeat(spot))
                lost = [site for site, gap, radius in zip(cluster.members, gaps, cluster.radii) if gap < radius]
            if not 0 < len(lost) < len(cluster.members):
                lost = [founder] if cluster is host else []
            if lost:
                taken += lost
                changed.append(self.local.without(cluster, set(lost)))
            else:
                untouched.append(cluster)
        return self._keep(self.local.settle(untouched, [*changed, self.local.cluster(taken)]))

    def _shrink(self, partition: ClusterList) -> ClusterList:
        """The partition with one cluster shared out among the rest: the least needed of three drawn at random."""
        centres = [cluster.centre for cluster in partition]
        gone = min(
            self.random.choices(partition, k=3),
            key=lambda cluster: cluster.weight * sorted(map(dist, centres, repeat(cluster.centre)))[1] ** 2,
        )
        rest = [cluster for cluster in partition if cluster is not gone]
        del centres[partition.index(gone)]
        self.local.work += len(gone.members) * (1 + len(rest) // 16)
        shares: dict[SiteCluster, set[int]] = {}
        for site, spot in zip(gone.members, gone.spots):
            gaps = list(map(dist, centres, repeat(spot)))
            shares.setdefault(rest[gaps.index(min(gaps))], set()).add(site)
        changed = [self.local.joined(cluster, share) for cluster, share in shares.items()]
        return self._keep(self.local.settle([cluster for cluster in rest if cluster not in shares], changed))
