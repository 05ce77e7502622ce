"""Seeding on whole columns chooses what the printed formulas choose."""

import random
from fractions import Fraction as F
from itertools import product

import pytest

from tutor.maths.engine.distances import distance_named, distance_names
from tutor.maths.engine.seeding import choose_points, draw_for, drawn, farthest


def by_formula(points, weights, k, chosen, rule, distance, seed):
    while len(chosen) < k:
        gaps = [min(distance_named(distance).gap(point, points[at]).evaluate() for at in chosen) for point in points]
        shares = [
            gap ** (1 if distance in ("euclidean", "squared") else 2) * weight for gap, weight in zip(gaps, weights)
        ]
        draw = draw_for(len(chosen), seed, len(points)) * sum(shares)
        chosen = (*chosen, farthest(gaps) if rule == "farthest-first" else drawn(shares, draw))
    return chosen


@pytest.mark.parametrize(("rule", "distance"), list(product(["farthest-first", "k-means++"], distance_names())))
def test_the_choices_are_those_of_the_formulas(rule, distance):
    for seed in range(40):
        rng = random.Random(seed)
        points = [tuple(F(rng.randint(-3, 3), rng.randint(1, 3)) for _ in range(1 + seed % 3)) for _ in range(9)]
        weights = [F(rng.randint(1, 4), rng.randint(1, 3)) for _ in points] if seed % 2 else None
        picks = tuple(rng.sample(range(9), rng.randint(1, 2)))
        expected = by_formula(points, weights or [1] * 9, 4, picks, rule, distance, seed)
        assert choose_points(points, weights, 4, picks, rule, distance, seed) == expected


def test_farthest_first_among_many_points():
    points = [(F(x, 10), F(0)) for x in range(100_001)]
    assert choose_points(points, None, 4, (), "farthest-first", "euclidean", 0) == (0, 100_000, 50_000, 25_000)
