from fractions import Fraction
from random import Random

import mpmath
import pytest

from tutor import limits
from tutor.maths.engine import mean_silhouette
from tutor.maths.engine.mean_silhouette import mean_silhouettes


def exact(rows):
    return [tuple(map(Fraction, row)) for row in rows]


def by_definition(points, labels, places):
    def mean_distance(index, cluster):
        others = [point for at, point in enumerate(points) if labels[at] == cluster and at != index]
        squares = [sum((a - b) ** 2 for a, b in zip(points[index], other)) for other in others]
        return sum(mpmath.sqrt(mpmath.mpf(square.numerator) / square.denominator) for square in squares) / len(others)

    with mpmath.workdps(60):
        total = 0
        for index, own in enumerate(labels):
            if labels.count(own) > 1:
                a, b = mean_distance(index, own), min(mean_distance(index, other) for other in set(labels) - {own})
                total += (b - a) / max(a, b) if a != b else 0
        return Fraction(int(mpmath.nint(total * 10**places / len(points))), 10**places)


def test_the_number_line():
    points = exact([[1], [2], [8], [9], [10]])
    two = (Fraction(7, 8) + Fraction(6, 7) + Fraction(10, 13) + Fraction(13, 15) + Fraction(14, 17)) / 5
    labelings = [[0, 0, 0, 0, 0], [0, 0, 1, 1, 1], [0, 1, 2, 3, 4]]
    assert mean_silhouettes(points, labelings, 12) == [None, round(two, 12), 0]


@pytest.mark.parametrize("direction", [(1,), (1, 1)], ids=["rational", "roots"])
@pytest.mark.parametrize(
    ("positions", "expected"),
    [([0, 1, 2, 9], "0.13"), ([0, 2, 1, 9], "-0.25"), ([0, 2, -1, 4], "-0.13")],
)
def test_halves_round_away_from_zero(direction, positions, expected):
    points = exact([[position * x for x in direction] for position in positions])
    assert mean_silhouettes(points, [[0, 0, 1, 2]], 2) == [Fraction(expected)]


def test_equal_points_in_different_clusters_score_zero():
    assert mean_silhouettes(exact([[3, 3]] * 4), [[0, 0, 1, 1]], 3) == [0]


@pytest.mark.parametrize("seed", range(40))
def test_against_the_definition(seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(mean_silhouette, "QUICK_BITS", random.choice([8, 14, 31]))
    size, features, places = random.choice([3, 100, 10**20]), random.randint(2, 4), random.choice([2, 3, 12])
    points = [
        tuple(Fraction(random.randint(-size, size), random.choice([1, 3, 10])) for _ in range(features))
        for _ in range(8)
    ]
    labelings = [[0, 1, *(random.randrange(k) for _ in range(6))] for k in (2, 3, 5)]
    expected = [by_definition(points, labels, places) for labels in labelings]
    assert mean_silhouettes(points, labelings, places) == expected


@pytest.mark.parametrize("places", [3, 12])
def test_feature_weights(places):
    random = Random(places)
    points = exact([random.randint(-50, 50), random.randint(0, 9)] for _ in range(12))
    labels = [index % 3 for index in range(12)]
    repeated = [(x / 5, x / 5, y, y, y) for x, y in points]
    found = mean_silhouettes(points, [labels], places, feature_weights=[Fraction(2, 25), Fraction(3)])
    assert found == [by_definition(repeated, labels, places)]


def test_a_half_with_feature_weights():
    points = exact([x, 3 * x] for x in (0, 1, 2, 9))
    assert mean_silhouettes(points, [[0, 0, 1, 2]], 2, [Fraction(2, 3), Fraction(5)]) == [Fraction("0.13")]


@pytest.mark.parametrize(
    ("count", "features"), [(limits.SILHOUETTE_POINTS + 1, 1), (limits.SILHOUETTE_COORDINATES // 50 + 1, 50)]
)
def test_past_a_limit(count, features):
    points = exact([index] * features for index in range(count))
    assert mean_silhouettes(points, [[index % 2 for index in range(count)]] * 2, 3) == [None, None]
