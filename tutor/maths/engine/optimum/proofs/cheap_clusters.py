"""Lists, in integers, every cluster whose *net cost* (its WCSS less its members' duals) is near the lowest."""

from math import isqrt

from tutor.maths.engine.optimum.proofs.budget import Budget
from tutor.maths.engine.optimum.sites import Sites

_Candidate = tuple[int, int]
"""A point's *pull*, the weighted sum of its squared distances to the cluster's members, and the point."""


def cheap_clusters(
    sites: Sites, duals: list[int], bits: int, ceiling: int, slack: int, budget: Budget
) -> dict[int, int]:
    """The net cost by mask of each cluster less than `slack` above the lowest, which is known to be at most `ceiling`.

    Each cluster is grown from its two members farthest apart, so that its cost shows early. If points of total weight
    T join a cluster of weight W, its cost rises by at least the sum, over those points, of

        w · (clearance + (pull − cost − clearance · (W + w)) / (W + T))

    and taking the worst T for each point, and only the points that pay more than that, bounds the whole branch.
    """
    weights, n = sites.weights, len(sites)
    squares = [[square << bits for square in row] for row in sites.squared_distances]
    found = {1 << site: -dual for site, dual in enumerate(duals)}
    limit = min(ceiling, *found.values()) + slack
    clearances, allowed = _clearances(squares), [0] * n

    def grow(mask: int, weight: int, scatter: int, paid: int, candidates: list[_Candidate]) -> None:
        nonlocal limit
        cost = scatter // weight
        net = cost - paid
        if net < limit:
            found[mask] = net
            limit = min(limit, net + slack)
        candidates.sort()
        spread = weight + sum([weights[site] for _, site in candidates])
        budget.spend(2)
        while candidates:
            budget.spend(1 + len(candidates) // 4)
            bound = net
            for pull, site in candidates:
                own, gap = weights[site], clearances[site]
                excess = pull - cost - 1 - gap * (weight + own)
                change = own * gap + own * excess // (spread if excess > 0 else weight + own) - duals[site]
                if change < 0:
                    bound += change
            if bound >= limit:
                return
            pull, site = candidates.pop()
            own, row, friends = weights[site], squares[site], allowed[site]
            rest = [(total + own * row[other], other) for total, other in candidates if friends >> other & 1]
            grow(mask | 1 << site, weight + own, scatter + own * pull, paid + duals[site], rest)
            spread -= own

    # A member farther than this from the centre would, by leaving, give a net cost below the lowest.
    radii = [isqrt(max(0, dual + slack + 2) // weight) + 1 for dual, weight in zip(duals, weights)]
    pairs = [(squares[a][b], a, b) for a in range(n) for b in range(a) if squares[a][b] <= (radii[a] + radii[b]) ** 2]
    for square, a, b in sorted(pairs):
        between = allowed[a] & allowed[b]
        budget.spend(n // 10)
        pulls = [(weights[a] * squares[a][c] + weights[b] * squares[b][c], c) for c in range(n) if between >> c & 1]
        grow(1 << a | 1 << b, weights[a] + weights[b], weights[a] * weights[b] * square, duals[a] + duals[b], pulls)
        allowed[a] |= 1 << b
        allowed[b] |= 1 << a
    return {mask: net for mask, net in found.items() if net < limit}


def _clearances(squares: list[list[int]]) -> list[int]:
    """A number for each point, such that any two add up to no more than the squared distance between them."""
    clearances = [min(filter(None, row)) // 2 for row in squares]
    for site, row in enumerate(squares):
        clearances[site] = min(square - other for square, other in zip(row, clearances) if square)
    return clearances
