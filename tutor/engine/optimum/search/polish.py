"""Hartigan's single-point moves, which go on lowering the WCSS of large clusters after Lloyd's loop has stopped."""

from itertools import repeat
from math import dist, sqrt

from tutor.engine.optimum.sites import Labels, Sites

ROUNDS = 6
SWEEPS = 12
NEAR = 1.08
"""A point is on a border when another centre is less than this many times as far as its own."""


def polish(sites: Sites, start: Labels) -> Labels:
    """The moves are made in floats, so the result is a proposal, to be judged by its exact WCSS."""
    labels, spots = list(start), sites.spots
    totals = list(map(sites.unpack, sites.cluster_moments(start)))
    weights = [weight for weight, _, _ in totals]
    centres = [tuple(total / (weight * sites.extent) for total in sums) for weight, sums, _ in totals]

    def move_if_better(site: int, one: int, other: int) -> bool:
        giver, own, spot = labels[site], sites.weights[site], spots[site]
        taker = one + other - giver
        left, joined = weights[giver] - own, weights[taker] + own
        if not left:
            return False
        loses, gains = own / left, own / joined
        if dist(spot, centres[taker]) * sqrt(1 - gains) >= dist(spot, centres[giver]) * sqrt(1 + loses):
            return False
        centres[giver] = tuple([c - (x - c) * loses for c, x in zip(centres[giver], spot)])
        centres[taker] = tuple([c + (x - c) * gains for c, x in zip(centres[taker], spot)])
        labels[site], weights[giver], weights[taker] = taker, left, joined
        return True

    for _ in range(ROUNDS):
        border = []
        for site, (spot, label) in enumerate(zip(spots, labels)):
            gaps = list(map(dist, centres, repeat(spot)))
            near = gaps[label] * NEAR
            gaps[label] = near
            if (gap := min(gaps)) < near:
                border.append((site, label, gaps.index(gap)))
        sweeps = 0
        while sweeps < SWEEPS and sum(move_if_better(*entry) for entry in border):
            sweeps += 1
        if sweeps < 2:
            break
    return labels
