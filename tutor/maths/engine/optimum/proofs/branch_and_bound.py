"""Proved optima for small sets, by repetitive branch and bound (Brusco 2006).

Points are placed one at a time. Those still to be placed add at least their own optimal WCSS, which is known because
the same search has already been run on every shorter tail of the order.
"""

from tutor.maths.engine.optimum.proofs.budget import Budget
from tutor.maths.engine.optimum.sites import Labels, Sites, labels_of_masks

REMEMBERED = 500_000


class _Costs(dict[int, int]):
    """The cost of each set of points met lately, by its bit mask."""

    def __init__(self, sites: Sites, order: list[int], bits: int, budget: Budget) -> None:
        super().__init__()
        self.sites, self.bits, self.budget = sites, bits, budget
        self.moments = [sites.moments[site] for site in order]

    def __missing__(self, mask: int) -> int:
        self.budget.spend(4 + (self.sites.features + mask.bit_count()) // 4)
        if len(self) > REMEMBERED:
            self.clear()
        moment, rest = 0, mask
        while rest:
            point = rest.bit_length() - 1
            moment += self.moments[point]
            rest ^= 1 << point
        self[mask] = cost = self.sites.cost(moment, self.bits)
        return cost


class BranchAndBound:
    def __init__(self, sites: Sites, most: int) -> None:
        self.order = _farthest_first(sites)
        self.costs = _Costs(sites, self.order, sites.deciding_bits(most), Budget(0))

    def optimum(self, k: int, budget: Budget) -> Labels:
        n, costs = len(self.order), self.costs
        costs.budget = budget
        tails = [0] * (n + 1)
        best = [1 << point for point in range(n - k, n)]
        total = 0
        for first in reversed(range(n - k)):
            bit = 1 << first
            rise, cluster = min((costs[mask | bit] - costs[mask], cluster) for cluster, mask in enumerate(best))
            best[cluster] |= bit
            best = self._improve(first, best, total + rise, tails)
            tails[first] = total = sum(costs[mask] for mask in best)
        return [label for _, label in sorted(zip(self.order, labels_of_masks(best, n)))]

    def _improve(self, first: int, best: list[int], total: int, tails: list[int]) -> list[int]:
        """The best partition of the points from `first` on, given one that costs `total`."""
        n, k, costs, budget = len(self.order), len(best), self.costs, self.costs.budget
        masks: list[int] = []
        target = total - k

        def place(point: int, so_far: int) -> None:
            nonlocal best, target
            if point == n:
                best, target = masks.copy(), so_far - k
                return
            used, bit, floor = len(masks), 1 << point, so_far + tails[point + 1]
            budget.spend(1 + used // 3)
            if used < k and floor < target:
                masks.append(bit)
                place(point + 1, so_far)
                masks.pop()
            if n - point > k - used:
                for cluster, mask in enumerate(masks):
                    rise = costs[mask | bit] - costs[mask]
                    if floor + rise < target:
                        masks[cluster] = mask | bit
                        place(point + 1, so_far + rise)
                        masks[cluster] = mask

        place(first, 0)
        return best


def _farthest_first(sites: Sites) -> list[int]:
    """The sites in order, far-flung ones first, so that a bad start is costly at once."""
    order: list[int] = []
    gaps = dict(enumerate(map(max, sites.squared_distances)))
    while gaps:
        order.append(max(gaps, key=lambda site: gaps[site] * sites.weights[site]))
        row = sites.squared_distances[order[-1]]
        gaps = {site: min(gap, row[site]) for site, gap in gaps.items() if site != order[-1]}
    return order
