"""Proved optima by set partitioning with column generation.

Give each point any number, its *dual*. A cluster's *net cost* (reduced cost) is its WCSS less its members' duals. A
partition's WCSS is then the sum of all duals plus its clusters' net costs, so it is at least that sum plus K times the
lowest net cost. With good duals this bound falls just short of the best partition known, only the few clusters within
that gap of the lowest can be part of a better one, and all their combinations can be tried.
"""

from tutor.maths.engine.optimum.proofs.budget import Budget
from tutor.maths.engine.optimum.proofs.cheap_clusters import cheap_clusters
from tutor.maths.engine.optimum.proofs.dual_values import DualValues
from tutor.maths.engine.optimum.sites import Labels, Sites, labels_of_masks, mask_of, members_by_label


def optimum_by_duals(sites: Sites, known: Labels, budget: Budget) -> Labels:
    """An optimal partition with as many clusters as `known`, which should be a good one."""
    groups = members_by_label(known)
    k, masks = len(groups), [mask_of(group) for group in groups]
    bits = max(32, sites.deciding_bits(k))
    total = sum(sites.cost(sites.moment(group), bits) for group in groups)
    unit = _likely_fee(sites, groups, bits, total // k)
    guess = DualValues(sites, masks, unit, bits, budget)
    while True:
        members = guess.improve()
        duals = guess.exact()
        ceiling = sites.cost(sites.moment(members), bits) - sum(duals[site] for site in members)
        room = total - k - sum(duals)
        slack = max(0, room - k * ceiling) + unit // 50 + 1
        nets = cheap_clusters(sites, duals, bits, ceiling, slack, budget)
        lowest = min(nets.values())
        gap = room - k * lowest
        if gap <= slack:
            extras = {mask: net - lowest for mask, net in nets.items()}
            better = _cheapest_cover(extras, len(sites), k, gap, budget)
            return labels_of_masks(better, len(sites)) if better else known
        guess.add(sorted(nets, key=nets.__getitem__)[: 2 * len(sites)])


def _likely_fee(sites: Sites, groups: list[list[int]], bits: int, mean_cost: int) -> int:
    """What one more cluster is worth: about a cluster's cost, and at least the gain from setting one point apart."""
    gains = [
        sites.cost(moment, bits) - sites.cost(moment - sites.moments[site], bits)
        for group, moment in zip(groups, map(sites.moment, groups))
        for site in group
        if len(group) > 1
    ]
    return max(mean_cost, *gains)


def _cheapest_cover(extras: dict[int, int], count: int, k: int, gap: int, budget: Budget) -> list[int] | None:
    """The `k` clusters that hold each point once for the least total extra, if that is below `gap`."""
    by_first: dict[int, list[tuple[int, int]]] = {1 << site: [] for site in range(count)}
    for extra, mask in sorted((extra, mask) for mask, extra in extras.items()):
        by_first[mask & -mask].append((extra, mask))
    reached: dict[tuple[int, int], int] = {}
    best = None

    def cover(left: int, chosen: list[int], so_far: int) -> None:
        nonlocal best, gap
        if not left and len(chosen) == k:
            best, gap = chosen, so_far
        if not 0 < k - len(chosen) <= left.bit_count() or reached.get((left, len(chosen)), gap) <= so_far:
            return
        reached[left, len(chosen)] = so_far
        options = by_first[left & -left]
        budget.spend(2 + len(options) // 16)
        for extra, mask in options:
            if so_far + extra >= gap:
                break
            if mask & left == mask:
                cover(left ^ mask, [*chosen, mask], so_far + extra)

    cover((1 << count) - 1, [], 0)
    return best
