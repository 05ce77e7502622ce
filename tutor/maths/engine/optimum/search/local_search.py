"""Local search: pass groups of boundary points between neighbouring clusters while that lowers the WCSS.

Floats only propose a move; integer costs accept it. Each set of points is built once and remembers what came of
meeting each neighbour, so the many partitions that share a cluster share the work done on it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from math import dist

from tutor.maths.engine.optimum.sites import Labels, Sites, Spot, mask_of

COST_BITS = 32
MEMORY = 1_000_000
"""How many points' worth of clusters are remembered, at about 60 bytes each."""


@dataclass(slots=True, eq=False)
class SiteCluster:
    members: list[int]
    mask: int
    moment: int
    cost: int
    weight: float
    centre: Spot
    spots: list[Spot]
    radii: list[float]
    """Each member's distance from the centre."""
    reach: float
    """The greatest distance to the centre of another cluster that may be offered a member."""
    after_giving: "dict[SiteCluster, tuple[SiteCluster, SiteCluster] | None]" = field(default_factory=dict)


class LocalSearch:
    def __init__(self, sites: Sites) -> None:
        self.sites = sites
        self.known: dict[int, SiteCluster] = {}
        self.remembered = self.work = 0

    def cluster(self, members: list[int]) -> SiteCluster:
        mask = mask_of(members)
        return self.known.get(mask) or self._build(members, mask, self.sites.moment(members))

    def _build(self, members: list[int], mask: int, moment: int) -> SiteCluster:
        self.work += 6 + len(members) // 5
        self.remembered += 16 + len(members)
        if self.remembered > MEMORY:
            self._forget()
        weight, sums, scatter = self.sites.unpack(moment)
        centre = self.sites.spot(sums, weight)
        spots = list(map(self.sites.spots.__getitem__, members))
        radii = list(map(dist, spots, repeat(centre)))
        reach = max(radii) * (2.1 + 2 / len(members))
        cost = (scatter << COST_BITS) // weight
        self.known[mask] = cluster = SiteCluster(
            members, mask, moment, cost, weight / self.sites.heaviest, centre, spots, radii, reach
        )
        return cluster

    def _forget(self) -> None:
        for cluster in self.known.values():
            cluster.after_giving.clear()
        self.known.clear()
        self.remembered = 0

    def joined(self, cluster: SiteCluster, group: set[int]) -> SiteCluster:
        mask = cluster.mask | mask_of(group)
        return self.known.get(mask) or self._build(
            [*cluster.members, *group], mask, cluster.moment + self.sites.moment(group)
        )

    def without(self, cluster: SiteCluster, group: set[int]) -> SiteCluster:
        mask = cluster.mask ^ mask_of(group)
        return self.known.get(mask) or self._build(
            [site for site in cluster.members if site not in group], mask, cluster.moment - self.sites.moment(group)
        )

    def labels(self, partition: Iterable[SiteCluster]) -> Labels:
        labels = [0] * len(self.sites)
        for label, cluster in enumerate(partition):
            for site in cluster.members:
                labels[site] = label
        return labels

    def settle(self, settled: Iterable[SiteCluster], changed: Sequence[SiteCluster]) -> list[SiteCluster]:
        """A partition that no move improves. Those in `settled` are known to have no move among themselves."""
        done, waiting = list(settled), list(changed)
        while waiting:
            one = waiting.pop()
            centre, reach = one.centre, one.reach
            self.work += 1 + len(done) // 4
            for other in done:
                gap = dist(centre, other.centre)
                moved = (gap < reach and self._give(one, other, gap)) or (
                    gap < other.reach and self._give(other, one, gap)
                )
                if moved:
                    done.remove(other)
                    waiting[:0] = moved
                    break
            else:
                done.append(one)
        return done

    def _give(self, giver: SiteCluster, taker: SiteCluster, gap: float) -> tuple[SiteCluster, SiteCluster] | None:
        if taker in giver.after_giving:
            return giver.after_giving[taker]
        moved = None
        if group := self._best_group(giver, taker, gap):
            smaller, larger = self.without(giver, group), self.joined(taker, group)
            if smaller.cost + larger.cost < giver.cost + taker.cost:
                moved = smaller, larger
        giver.after_giving[taker] = moved
        return moved

    def _best_group(self, giver: SiteCluster, taker: SiteCluster, gap: float) -> set[int] | None:
        """The points nearest the boundary that seem best moved together, allowing for both centres moving too.

        The estimate is exact for one point. For more, it takes their offsets from the line of centres as unrelated.
        """
        self.work += 2 + len(giver.members) // 7
        squared, towards = gap * gap, taker.centre
        near = squared * (0.15 + 2 / len(giver.members))
        border = [
            (margin, radius, site)
            for spot, radius, site in zip(giver.spots, giver.radii, giver.members)
            if (margin := (away := dist(spot, towards)) * away - radius * radius) < near
        ]
        if not border or not squared:
            return None
        border.sort()
        self.work += 1 + len(border) // 2
        weights, left, taken = self.sites.shares, giver.weight, taker.weight
        margins = along = beyond = across = lowest = 0.0
        size = 0
        for count, (margin, radius, site) in enumerate(border[: len(giver.members) - 1], 1):
            weight = weights[site]
            left -= weight
            taken += weight
            if left <= 0 or taken <= 0:
                break
            offset = (squared - margin) / (2 * gap)
            margins += weight * margin
            along += weight * offset
            beyond += weight * (gap - offset)
            across += weight * weight * (radius * radius - offset * offset)
            change = margins - (along * along + across) / left - (beyond * beyond + across) / taken
            if change < lowest:
                lowest, size = change, count
        return {site for _, _, site in border[:size]} if size else None
