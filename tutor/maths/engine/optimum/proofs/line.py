"""Proved optima for points on a line, where every optimal cluster is a run of neighbours."""

from collections.abc import Iterator
from itertools import accumulate
from operator import mul

from tutor.maths.engine.optimum.sites import Labels, Sites


def positions_on_line(sites: Sites) -> list[int] | None:
    """One coordinate that measures distance along the line, or None if the sites do not lie on one."""
    first, last = sites.points[0], sites.points[-1]
    step = [b - a for a, b in zip(first, last)]
    axis = next((axis for axis, length in enumerate(step) if length), 0)
    straight = all(
        (x - start) * step[axis] == (point[axis] - first[axis]) * length
        for point in sites.points
        for x, start, length in zip(point, first, step)
    )
    return [point[axis] for point in sites.points] if straight else None


def line_work(sites: Sites, most: int) -> int:
    """The work of `line_optima`: the cells of its table, each counted more than once if its numbers are very long."""
    return len(sites) * most * (1 + most * (sum(sites.weights) // most).bit_length() // 500)


def line_optima(sites: Sites, positions: list[int], most: int) -> Iterator[Labels]:
    """An optimal partition for each K from 1 to `most`, by dynamic programming over prefixes.

    The lowest WCSS has the highest *score*, the sum over clusters of (weighted sum)² / weight.
    """
    bits = sites.deciding_bits(most)
    weights = [0, *accumulate(sites.weights)]
    sums = [0, *accumulate(map(mul, positions, sites.weights))]
    scores = [0] + [(total * total << bits) // weight for total, weight in zip(sums[1:], weights[1:])]
    cuts = [[0] * len(scores)]
    yield _labels(cuts)
    for k in range(2, most + 1):
        scores, last_cuts = _add_cluster(scores, sums, weights, k, bits)
        cuts.append(last_cuts)
        yield _labels(cuts)


def _add_cluster(
    scores: list[int], sums: list[int], weights: list[int], k: int, bits: int
) -> tuple[list[int], list[int]]:
    """For each prefix, its best score with k clusters and where the last of them starts.

    That start never moves left as the prefix grows, so each prefix solved narrows the search on both sides of it.
    """
    n = len(scores) - 1
    best, cuts = [0] * (n + 1), [0] * (n + 1)
    pending = [(k, n, k - 1, n - 1)]
    while pending:
        shortest, longest, low, high = pending.pop()
        end = (shortest + longest) // 2
        total, weight, top, cut = sums[end], weights[end], -1, low
        for start in range(low, high + 1 if high < end else end):
            run = total - sums[start]
            score = scores[start] + (run * run << bits) // (weight - weights[start])
            if score > top:
                top, cut = score, start
        best[end], cuts[end] = top, cut
        if shortest < end:
            pending.append((shortest, end - 1, low, cut))
        if end < longest:
            pending.append((end + 1, longest, cut, high))
    return best, cuts


def _labels(cuts: list[list[int]]) -> Labels:
    end = len(cuts[0]) - 1
    labels = [0] * end
    for cluster in reversed(range(len(cuts))):
        start = cuts[cluster][end]
        labels[start:end] = [cluster] * (end - start)
        end = start
    return labels
