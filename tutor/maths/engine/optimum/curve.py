"""Chooses a method for each K, and turns its partition into an exact row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tutor.maths.engine.optimum.proofs import hard_proofs, quick_proofs, within_reach
from tutor.maths.engine.optimum.proofs.line import line_optima, line_work, positions_on_line
from tutor.maths.engine.optimum.search import best_found
from tutor.maths.engine.optimum.sites import Labels, Scaled, Sites, members_by_label, scale
from tutor.maths.exact.real import Point

LINE_WORK = 1_000_000
"""The most sites × clusters, for each unit of effort, that dynamic programming takes on."""
PROGRESS_TOTAL = 100


@dataclass(frozen=True)
class CurveRow:
    k: int
    wcss: Fraction
    labels: tuple[int, ...]
    """Each point's cluster. Clusters count from 0 in order of first appearance."""
    centroids: tuple[Point, ...]
    proven: bool


def optimal_curve(
    points: Sequence[Point],
    ks: Sequence[int],
    weights: Sequence[Fraction] | None = None,
    *,
    feature_weights: Sequence[Fraction] | None = None,
    seed: int = 0,
    effort: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> tuple[CurveRow, ...]:
    """The best partition for each of `ks`, a rising run that stops at or before the number of distinct points.

    Each feature's squared differences are multiplied by its positive `feature_weights`, so 1/variance gives the exact
    WCSS of z-scores. Centroids stay in the points' own units.
    """
    if not ks:
        return ()
    scaled, wanted, meter = scale(points, weights, feature_weights), range(ks[0], ks[-1] + 1), _Meter(progress)
    proved, found = _partitions(scaled.sites, wanted, seed, effort, meter)
    rows: list[CurveRow] = []
    previous: Labels = []
    for k in wanted:
        labels = proved.get(k) or found[k]
        row = _row(scaled, labels, k in proved)
        if rows and row.wcss >= rows[-1].wcss:
            labels = _one_split_off(previous)
            row = _row(scaled, labels, False)
        rows.append(row)
        previous = labels
    meter.finish()
    return tuple(rows)


class _Meter:
    """Reports progress, by adding up shares of the whole job."""

    def __init__(self, progress: Callable[[int, int], None] | None) -> None:
        self.progress, self.done = progress, Fraction(0)

    def advance(self, share: Fraction) -> None:
        if self.progress:
            self.done += share
            self.progress(int(self.done * (PROGRESS_TOTAL - 1)), PROGRESS_TOTAL)

    def finish(self) -> None:
        if self.progress:
            self.progress(PROGRESS_TOTAL, PROGRESS_TOTAL)


def _partitions(
    sites: Sites, ks: range, seed: int, effort: int, meter: _Meter
) -> tuple[dict[int, Labels], dict[int, Labels]]:
    """By K, the partitions proved optimal and those that the search found."""
    proved: dict[int, Labels] = {1: [0] * len(sites)}
    if ks[-1] == len(sites):
        proved[len(sites)] = range(len(sites))
    ks = range(max(2, ks[0]), min(ks[-1] + 1, len(sites)))
    if not ks:
        return proved, {}
    if (positions := positions_on_line(sites)) and line_work(sites, ks[-1]) <= LINE_WORK * effort:
        for k, labels in enumerate(line_optima(sites, positions, ks[-1]), 1):
            proved[k] = labels
            meter.advance(Fraction(1, ks[-1]))
        return proved, {}
    if not within_reach(sites, effort):
        return proved, best_found(sites, ks, seed, effort, meter.advance)
    proved.update(quick_proofs(sites, ks))
    ks = range(next((k for k in ks if k not in proved), ks.stop), ks.stop)
    if not ks:
        return proved, {}
    found = best_found(sites, ks, seed, effort, lambda share: meter.advance(share / 3))
    for k, labels in hard_proofs(sites, found, effort):
        proved[k] = labels
        meter.advance(Fraction(2, 3 * len(ks)))
    return proved, found


def _one_split_off(labels: Labels) -> Labels:
    """The labels with the largest cluster's first site split off. It is a corner, not the centroid, so WCSS falls."""
    groups = members_by_label(labels)
    corner = max(groups, key=len)[0]
    return [*labels[:corner], len(groups), *labels[corner + 1 :]]


def _row(scaled: Scaled, labels: Labels, proven: bool) -> CurveRow:
    by_row = bytes([labels[site] for site in scaled.site_of_row])
    order = bytes(sorted(range(max(labels) + 1), key=by_row.index))
    numbered = by_row.translate(bytes.maketrans(order, bytes(range(len(order)))))
    moments = scaled.sites.cluster_moments(labels)
    centroids = tuple(scaled.centroid(moments[label]) for label in order)
    return CurveRow(len(order), scaled.wcss(moments), tuple(numbered), centroids, proven)
