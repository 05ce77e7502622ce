"""Spends a bounded effort on proofs. Branch and bound is at its best with few clusters, set partitioning with many."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from tutor.maths.engine.optimum.proofs.branch_and_bound import BranchAndBound
from tutor.maths.engine.optimum.proofs.budget import Budget, OutOfWork
from tutor.maths.engine.optimum.proofs.dual_values import duals_fit_floats
from tutor.maths.engine.optimum.proofs.set_partitioning import optimum_by_duals
from tutor.maths.engine.optimum.sites import Labels, Sites

SMALL = 32
SITES_PER_EFFORT = 80
MOST_SITES = 400
QUICK_STEPS = 30_000
SMALL_STEPS = 4_000_000
STEPS = 500_000

Proofs = Iterator[tuple[int, Labels]]


def within_reach(sites: Sites, effort: int) -> bool:
    return len(sites) <= min(SITES_PER_EFFORT * effort, MOST_SITES)


def quick_proofs(sites: Sites, ks: range) -> Proofs:
    """The proofs that need no search to go before them, which for a dozen points is all of them."""
    return _until_failures(1, BranchAndBound(sites, ks[-1]).optimum, ks, QUICK_STEPS)


def hard_proofs(sites: Sites, found: Mapping[int, Labels], effort: int) -> Proofs:
    steps = effort * (SMALL_STEPS if len(sites) <= SMALL else STEPS)
    branching = BranchAndBound(sites, max(found)).optimum
    left = sorted(found)

    def by_duals(k: int, budget: Budget) -> Labels:
        return optimum_by_duals(sites, found[k], budget)

    for allowed in steps // 10, steps:
        for k, labels in _until_failures(2, by_duals, left[::-1] if duals_fit_floats(sites) else [], allowed):
            left.remove(k)
            yield k, labels
        for k, labels in _until_failures(1, branching, left[:], allowed):
            left.remove(k)
            yield k, labels


def _until_failures(failures: int, prove: Callable[[int, Budget], Labels], ks: Iterable[int], steps: int) -> Proofs:
    """The proof for each K, stopping once `failures` have run out of work, since `ks` go from easy to hard."""
    for k in ks:
        try:
            yield k, prove(k, Budget(steps))
        except OutOfWork:
            failures -= 1
            if not failures:
                return
