"""Each method of proof against every partition there is."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

import pytest

from tutor.maths.engine.optimum import optimal_curve
from tutor.maths.engine.optimum.proofs.branch_and_bound import BranchAndBound
from tutor.maths.engine.optimum.proofs.budget import Budget, OutOfWork
from tutor.maths.engine.optimum.proofs.cheap_clusters import cheap_clusters
from tutor.maths.engine.optimum.proofs.set_partitioning import optimum_by_duals
from tutor.maths.engine.optimum.sites import scale

PLENTY = 10**8


def small_set(seed, count, features):
    """Narrow ranges give duplicates and ties; some sets have fractions, some weights."""
    random = Random(seed)
    span, denominators = random.choice([2, 4, 30]), random.choice([[1], [1, 2, 3, 10]])
    points = [
        tuple(Fraction(random.randint(-span, span), random.choice(denominators)) for _ in range(features))
        for _ in range(count)
    ]
    choices = random.choice([[1], [1, 2, 5], ["1/3", "0.7", 1000]])
    return points, [Fraction(random.choice(choices)) for _ in points]


def cluster_costs(points, weights):
    costs = [Fraction(0)]
    for mask in range(1, 1 << len(points)):
        members = [(point, weight) for index, (point, weight) in enumerate(zip(points, weights)) if mask >> index & 1]
        pairs = sum(v * w * sum((a - b) ** 2 for a, b in zip(p, q)) for (p, v), (q, w) in combinations(members, 2))
        costs.append(Fraction(pairs) / sum(weight for _, weight in members))
    return costs


def brute_force(points, weights):
    costs = cluster_costs(points, weights)

    @cache
    def best(mask, k):
        if k == 1:
            return costs[mask]
        rests = [rest for rest in range(mask) if rest & (mask & mask - 1) == rest and rest.bit_count() >= k - 1]
        return min(costs[mask ^ rest] + best(rest, k - 1) for rest in rests)

    return [best(len(costs) - 1, k) for k in range(1, len(set(points)) + 1)]


def wcss(sites, labels, k):
    assert set(labels) == set(range(k))
    return sites.wcss(sites.cluster_moments(labels))


@pytest.mark.parametrize("seed", range(60))
def test_the_curve(seed):
    points, weights = small_set(seed, 7, 1 + seed % 3)
    expected = brute_force(points, weights)
    rows = optimal_curve(points, range(1, len(expected) + 1), weights)
    assert [(row.wcss, row.proven) for row in rows] == [(value, True) for value in expected]


@pytest.mark.parametrize("seed", range(30))
def test_duals_lead_from_a_poor_partition_to_the_optimum(seed):
    sites = scale(*small_set(seed, 8, 2 + seed % 4)).sites
    expected = brute_force(sites.points, sites.weights)
    for k in range(2, len(sites)):
        poor = [site % k for site in range(len(sites))]
        assert wcss(sites, optimum_by_duals(sites, poor, Budget(PLENTY)), k) == expected[k - 1]


@pytest.mark.parametrize("seed", range(12))
def test_duals_and_branching_agree_beyond_brute_force(seed):
    sites = scale(*small_set(seed, 15, 2 + seed % 3)).sites
    branching = BranchAndBound(sites, len(sites))
    for k in range(2, len(sites)):
        best = branching.optimum(k, Budget(PLENTY))
        swapped = [best[1], best[0], *best[2:]]
        assert wcss(sites, optimum_by_duals(sites, swapped, Budget(PLENTY)), k) == wcss(sites, best, k)


@pytest.mark.parametrize("seed", range(40))
def test_cheap_clusters_miss_no_cluster_at_any_prices(seed):
    random, sites = Random(seed), scale(*small_set(seed, 8, 2 + seed % 5)).sites
    costs = [int(cost * 16) for cost in cluster_costs(sites.points, sites.weights)]
    typical = costs[-1] // len(sites)
    duals = [random.randint(-typical // 4, 2 * typical) for _ in sites.points]
    nets = {
        mask: cost - sum(dual for site, dual in enumerate(duals) if mask >> site & 1)
        for mask, cost in enumerate(costs)
        if mask
    }
    slack = random.randint(1, 2 * typical)
    limit = min(nets.values()) + slack
    expected = {mask: net for mask, net in nets.items() if net < limit}
    assert cheap_clusters(sites, duals, 4, nets[3], slack, Budget(PLENTY)) == expected


@pytest.mark.parametrize("rest", [(), (0,)], ids=["line", "plane"])
@pytest.mark.parametrize(("nudge", "labels"), [(1, (0, 0, 1, 2)), (-1, (0, 1, 1, 2))])
def test_a_near_tie_is_settled_exactly(rest, nudge, labels):
    points = [(0, *rest), (1, *rest), (2 + Fraction(nudge, 10**40), *rest), (50,) * (1 + len(rest))]
    (row,) = optimal_curve([tuple(map(Fraction, point)) for point in points], [3])
    assert row.labels == labels


def test_a_proof_stops_when_its_budget_is_spent():
    sites = scale(*small_set(0, 20, 3)).sites
    with pytest.raises(OutOfWork):
        BranchAndBound(sites, 5).optimum(5, Budget(100))
    with pytest.raises(OutOfWork):
        optimum_by_duals(sites, [site % 5 for site in range(len(sites))], Budget(100))
