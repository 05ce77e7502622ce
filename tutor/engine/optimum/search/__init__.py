"""The search at any size. Large data is searched on a coarse summary, then on a finer one, and then in full."""

from collections.abc import Callable
from fractions import Fraction

from tutor import limits
from tutor.engine.optimum.search.restarts import Restarts
from tutor.engine.optimum.search.summary import summarise
from tutor.engine.optimum.search.swaps import SwapSearch
from tutor.engine.optimum.sites import Labels, Sites, totals_by_label

COARSE = 170
FINE = 3_000
"""The sizes of the two summaries. Each is made only for data over twice its size."""
FRESH_STARTS = 2
MOST_ROUNDS = 5
ROUND_SITES = 30_000
"""Rounds of restarts × sites, for each unit of effort."""
POLISHED_SITES = 10_000

Advance = Callable[[Fraction], None]
Found = dict[int, Labels]


def best_found(sites: Sites, ks: range, seed: int, effort: int, advance: Advance) -> Found:
    """A good partition for each K. `advance` is told each share of the work as it is done."""
    sites = sites.stretched()
    wide = range(max(1, ks[0] - 2), min(len(sites), ks[-1] + 2) + 1)
    coarse_size = max(COARSE, 4 * ks[-1])
    if len(sites) <= 2 * coarse_size:
        found = _search(sites, wide, seed, effort, advance)
        return {k: found[k] for k in ks}
    near = range(max(2, ks[0] - 1), min(ks[-1] + 1, limits.CLUSTERS) + 1)
    fine, fine_of_site = summarise(sites, FINE) if len(sites) > 2 * FINE else (sites, None)
    coarse, coarse_of_fine = summarise(fine, coarse_size)
    part = Fraction(1, 8 if fine_of_site else 4)
    starts = [_search(coarse, wide, seed, effort, lambda share: advance(share * part))]
    for number in range(FRESH_STARTS * effort):
        fresh = SwapSearch(coarse, wide, seed + number + 1)
        starts.append({k: fresh.best(k) for k in near})
    found = _restart(fine, coarse_of_fine, starts, near, seed, effort, lambda share: advance(share * 3 * part))
    if fine_of_site:
        found = _restart(sites, fine_of_site, [found], near, seed, effort, lambda share: advance(share / 2))
    return {k: found[k] for k in ks}


def _search(sites: Sites, ks: range, seed: int, effort: int, advance: Advance) -> Found:
    steps = effort * 120 * len(sites) * max(len(ks), 18)
    search = SwapSearch(sites, ks, seed)
    for _ in ks:
        search.run(steps // len(ks))
        advance(Fraction(1, len(ks)))
    return {k: search.best(k) for k in ks}


def _restart(
    sites: Sites, cell_of_site: Labels, starts: list[Found], ks: range, seed: int, effort: int, advance: Advance
) -> Found:
    """`starts` label the cells of a summary of the sites."""
    restarts = Restarts(sites, seed)
    cell_moments = sites.cluster_moments(cell_of_site)
    rounds = min(MOST_ROUNDS * effort, ROUND_SITES * effort // len(sites))
    share = Fraction(1, len(ks) * (len(starts) + 2 * rounds + 1))
    for start in starts:
        for k in ks:
            restarts.start_from(totals_by_label(start[k], cell_moments))
            advance(share)
    for _ in range(rounds):
        for move, order in (restarts.shrink_into, ks[::-1]), (restarts.grow_into, ks):
            for k in order:
                move(k)
                advance(share)
    for k in ks:
        if len(sites) <= POLISHED_SITES * effort:
            restarts.polish(k)
        advance(share)
    return {k: restarts.best[k].labels for k in ks}
