"""On more points than sympy can work in a test, each iteration is checked against its definition in plain integers."""

import pickle
import random
from fractions import Fraction
from math import lcm

import pytest

from tutor.maths.engine.fast import bands
from tutor.maths.engine.fast.scorer import Scorer
from tutor.maths.engine.fast.table import read_table
from tutor.maths.engine.fast.tiles import tiled
from tutor.maths.engine.kmeans import kmeans


def cloud(seed, count, features, spread):
    rng = random.Random(seed)
    middles = [[rng.randint(-9000, 9000) for _ in range(features)] for _ in range(4)]
    return [[round(rng.gauss(x, spread)) for x in rng.choice(middles)] for _ in range(count)]


def nearest_labels(columns, centroids, power):
    common = lcm(*(x.denominator for centroid in centroids for x in centroid))
    gaps = []
    for centroid in centroids:
        tops = [int(x * common) for x in centroid]
        terms = [[abs(x * common - top) ** power for x in column] for column, top in zip(columns, tops)]
        gaps.append(map(sum, zip(*terms)))
    return tuple(row.index(min(row)) for row in zip(*gaps))


def means(points, labels, k):
    clusters = [[] for _ in range(k)]
    for point, label in zip(points, labels):
        clusters[label].append(point)
    return tuple(tuple(Fraction(sum(column), len(column)) for column in zip(*members)) for members in clusters)


@pytest.mark.parametrize(
    ("count", "features", "spread", "distance"),
    [
        (14_000, 2, 4000, "squared"),
        (5000, 5, 300, "squared"),
        (13_000, 1, 3000, "squared"),
        (6000, 2, 4000, "manhattan"),
    ],
)
def test_each_iteration_of_a_large_run(monkeypatch, count, features, spread, distance):
    looks, verdicts = [], Scorer.verdicts
    monkeypatch.setattr(Scorer, "verdicts", lambda *given: looks.append(verdicts(*given)) or looks[-1])
    monkeypatch.setattr(bands, "SMALLEST_SPLIT", 3000)
    monkeypatch.setattr(bands, "_CALM", 15)
    points = cloud(count, count, features, spread)
    run = kmeans(points, points[:5], distance=distance, iterations=35)
    assert any(400 < sum(map(len, look)) < count / 2 for look in looks)
    columns, centroids = list(zip(*points)), run.start
    for step in run.iterations:
        labels = nearest_labels(columns, centroids, 2 if distance == "squared" else 1)
        centroids = means(points, labels, 5)
        assert (step.labels, step.centroids) == (labels, centroids)
    assert run.wcss == sum(
        (x - c) ** 2 for point, label in zip(points, labels) for x, c in zip(point, centroids[label])
    )


def test_a_run_large_enough_for_tiles_keeps_the_order_of_its_points():
    points = cloud(1, 75_000, 2, 2500)
    run = kmeans([[x / 100, y / 100] for x, y in points], [[x / 100, y / 100] for x, y in points[:3]], iterations=6)
    assert tiled(read_table([x for point in points for x in point], 2, "point"))
    before, last = run.iterations[-2:]
    labels = nearest_labels(list(zip(*points)), [[100 * x for x in centroid] for centroid in before.centroids], 2)
    assert last.labels == labels
    assert [[100 * x for x in centroid] for centroid in last.centroids] == list(map(list, means(points, labels, 3)))
    assert pickle.loads(pickle.dumps(before)) == before
