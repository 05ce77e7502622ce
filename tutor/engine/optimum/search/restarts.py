"""The search for large data: Lloyd's loop, started from a summary's partitions and from the best at neighbouring K."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from random import Random

from tutor.engine.optimum.search.local_search import LocalSearch
from tutor.engine.optimum.search.polish import polish
from tutor.engine.optimum.sites import Labels, Sites, members_by_label

ITERATIONS = 100
LOOP_BITS = 160
"""A common denominator can make numbers longer than the loop accepts, so it gets only their leading bits."""
SETTLED_SITES = 1_000
"""Moving points in groups pays only up to about this size."""


@dataclass(frozen=True)
class _Result:
    wcss: Fraction
    labels: Labels
    moments: list[int]


class Restarts:
    """A start is given as one moment for each cluster."""

    def __init__(self, sites: Sites, seed: int) -> None:
        self.sites, self.random = sites, Random(seed)
        self.best: dict[int, _Result] = {}
        self.cut, weight_cut = (max(0, most.bit_length() - LOOP_BITS) for most in (sites.extent, sites.heaviest))
        self.points = [tuple(x >> self.cut for x in point) for point in sites.points] if self.cut else sites.points
        self.weights = [weight >> weight_cut or 1 for weight in sites.weights] if sites.heaviest > 1 else None

    def start_from(self, moments: list[int]) -> None:
        from tutor.engine.kmeans import run_kmeans
        from tutor.engine.rules import Rules

        centroids = [
            [Fraction((total << 20 >> self.cut) // weight, 1 << 20) for total in sums]
            for weight, sums, _ in map(self.sites.unpack, moments)
        ]
        rules = Rules(empty="farthest", iterations=ITERATIONS)
        self._offer(run_kmeans(self.points, centroids, rules, "fast", self.weights).labels)

    def grow_into(self, k: int) -> None:
        """Add to the best partition for K − 1 a centre on a random point of a costly cluster."""
        if parent := self.best.get(k - 1):
            host = max(self.random.choices(range(k - 1), k=3), key=lambda at: self.sites.cost(parent.moments[at], 1))
            founder = self.random.choice([site for site, label in enumerate(parent.labels) if label == host])
            self.start_from([*parent.moments, self.sites.moments[founder]])

    def shrink_into(self, k: int) -> None:
        """Merge two clusters of the best partition for K + 1, from among the pairs that cost least to merge."""
        if parent := self.best.get(k + 1):
            moments, cost = parent.moments, self.sites.cost
            alone = [cost(moment, 1) for moment in moments]
            pairs = sorted(
                (cost(moments[a] + moments[b], 1) - alone[a] - alone[b], a, b) for a, b in combinations(range(k + 1), 2)
            )
            _, a, b = pairs[int(k * self.random.random() ** 2)]
            self.start_from([moments[a] + moments[b], *moments[:a], *moments[a + 1 : b], *moments[b + 1 :]])

    def polish(self, k: int) -> None:
        self._offer(polish(self.sites, self.best[k].labels))
        if len(self.sites) <= SETTLED_SITES:
            descent = LocalSearch(self.sites)
            clusters = [descent.cluster(members) for members in members_by_label(self.best[k].labels)]
            self._offer(descent.labels(descent.settle([], clusters)))

    def _offer(self, labels: Labels) -> None:
        moments = self.sites.cluster_moments(labels)
        k, wcss = len(moments), self.sites.wcss(moments)
        if k not in self.best or wcss < self.best[k].wcss:
            self.best[k] = _Result(wcss, labels, moments)
