"""The search for good partitions. It proves nothing, and the same data, seed and effort always give the same ones."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import isqrt
from random import Random

from tutor import limits
from tutor.maths.engine.optimum.search.local_search import LocalSearch
from tutor.maths.engine.optimum.search.rough_lloyd import RoughLloyd
from tutor.maths.engine.optimum.search.split_merge import SplitMerge
from tutor.maths.engine.optimum.search.summary import summarise
from tutor.maths.engine.optimum.search.swaps import SwapSearch
from tutor.maths.engine.optimum.sites import Labels, Sites, members_by_label
from tutor.parallel import side_by_side

FEW_SITES, SWAP_COORDINATES = 80, 700
"""The sites, or coordinates, up to which the swap search is the better. It also is up to eight sites a cluster."""
SWAP_STEPS, PLANE_STEPS = 120, 55
"""The swap search's steps for each site and K. In a plane clusters have few neighbours, so larger sets need fewer."""
SUMMARY = 8_000
"""Data of over twice this size is searched on a summary of this size first."""
PLANS = [(1_000, 24, 5), (4_000, 20, 5), (2 * SUMMARY, 16, 6), (limits.POINTS, 16, 7)]
"""Each plan's most sites, its sweeps down and up the range of K, and the bits of detail that a centre keeps."""
SWEPT_COORDINATES = 60_000
"""The coordinates past which sweeps are halved. They cost more there, and rival partitions of wide data differ less."""
POLISHED_SITES = 1_000
"""The most sites, for each unit of effort, at which moving points in groups pays."""
LAST_PASSES = 200_000
"""Passes × sites, for each unit of effort, that larger data is given to come to rest."""
SHARED_KS = 8
"""A range of more K than this is searched in two parts, which two cores can take at once."""

Advance = Callable[[Fraction], None]
Found = dict[int, Labels]


def best_found(sites: Sites, ks: range, seed: int, effort: int, advance: Advance) -> Found:
    """A good partition for each K. `advance` is told each share of the work as it is done."""
    sites = sites.stretched()
    if len(sites) <= max(FEW_SITES, SWAP_COORDINATES // sites.features, 8 * ks[-1]):
        return _by_swaps(sites, ks, seed, effort, advance)
    summary = summarise(sites, SUMMARY) if len(sites) > 2 * SUMMARY else None
    search = partial(_by_splits, sites, summary, seed, effort)
    if len(ks) <= SHARED_KS:
        return search(ks, advance)
    # The work for a K is about in proportion to it.
    middle = isqrt((ks[0] ** 2 + ks[-1] ** 2) // 2)
    lower, upper = range(ks[0], middle + 1), range(middle + 1, ks.stop)
    one, other = side_by_side([partial(search, lower, advance), partial(search, upper, lambda share: None)])
    return one | other


def _with_neighbours(ks: range, sites: Sites) -> range:
    return range(max(1, ks[0] - 2), min(len(sites), ks[-1] + 2) + 1)


def _by_swaps(sites: Sites, ks: range, seed: int, effort: int, advance: Advance) -> Found:
    wide = _with_neighbours(ks, sites)
    each = SWAP_STEPS * len(sites)
    if sites.features <= 2:
        each = min(each, max(SWAP_STEPS * FEW_SITES, PLANE_STEPS * len(sites)))
    steps = effort * each * max(len(wide), 18)
    search = SwapSearch(sites, wide, seed)
    for _ in wide:
        search.run(steps // len(wide))
        advance(Fraction(1, len(wide)))
    return {k: search.best(k) for k in ks}


def _by_splits(
    sites: Sites, summary: tuple[Sites, Labels] | None, seed: int, effort: int, ks: range, advance: Advance
) -> Found:
    searched, cell_of_site = summary or (sites, None)
    wide = _with_neighbours(ks, searched)
    sweeps, detail = next((sweeps, detail) for size, sweeps, detail in PLANS if len(sites) <= size)
    if len(searched) * sites.features > SWEPT_COORDINATES:
        sweeps //= 2
    tightest = searched.cluster_moments(summarise(searched, wide[-1])[1])
    search = SplitMerge(RoughLloyd(searched, wide[-1], tightest, detail), wide, Random(f"{seed} {ks}"))
    search.grow()
    for _ in range(effort * sweeps):
        search.shrink()
        search.grow()
        advance(Fraction(2, 3 * effort * sweeps))
    found: Found = {k: search.best[k].labels for k in ks}
    if cell_of_site:
        found = {k: bytes(map(labels.__getitem__, cell_of_site)) for k, labels in found.items()}
    return _finished(sites, found, effort, lambda share: advance(share / 3))


def _finished(sites: Sites, found: Found, effort: int, advance: Advance) -> Found:
    """Each partition settled on all the sites, in finer detail."""
    if len(sites) <= POLISHED_SITES * effort:
        local = LocalSearch(sites)
        clusters = {k: list(map(local.cluster, members_by_label(labels))) for k, labels in found.items()}
        return {k: local.labels(local.settle([], unsettled)) for k, unsettled in clusters.items()}
    most = max(found)
    finished: Found = {}
    lloyd = RoughLloyd(sites, most, sites.cluster_moments(found[most]), 16 if len(sites) <= 2 * SUMMARY else 9)
    for k, labels in found.items():
        start = lloyd.partition(bytes(labels), sites.cluster_moments(labels))
        finished[k] = lloyd.descend(start, start.means, None, 1 + effort * LAST_PASSES // len(sites)).labels
        advance(Fraction(1, len(found)))
    return finished
