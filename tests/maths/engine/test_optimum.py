from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from tutor import parallel
from tutor.maths.engine.kmeans import kmeans
from tutor.maths.engine.optimum import curve, optimal_curve, search
from tutor.maths.engine.optimum.search import local_search


def exact(rows):
    return [tuple(map(Fraction, row if isinstance(row, tuple | list) else [row])) for row in rows]


def blobs(seed, count, features, groups, spread):
    random = Random(seed)
    centres = [[random.randrange(1000) for _ in range(features)] for _ in range(groups)]
    return exact([round(random.gauss(x, spread)) for x in centres[index % groups]] for index in range(count))


def values(rows):
    return [row.wcss for row in rows]


def assert_sound(points, rows, weights=None):
    """Each row has K clusters numbered in order, their true centroids and their true WCSS; the curve falls."""
    weights = weights or [1] * len(points)
    for row in rows:
        assert list(dict.fromkeys(row.labels)) == list(range(row.k))
        wcss = 0
        for cluster, centroid in enumerate(row.centroids):
            members = [(p, w) for p, w, label in zip(points, weights, row.labels, strict=True) if label == cluster]
            total = sum(w for _, w in members)
            assert centroid == tuple(sum(w * p[axis] for p, w in members) / total for axis in range(len(centroid)))
            wcss += sum(w * (x - c) ** 2 for p, w in members for x, c in zip(p, centroid))
        assert row.wcss == wcss
    assert all(a.wcss > b.wcss and a.k + 1 == b.k for a, b in pairwise(rows))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([1, 2, 8, 9, 10], "70 5/2 1 1/2 0"),
        ([(1, 2), (2, 1), (2, 3), (8, 9), (9, 8), (8, 7)], "126 16/3 11/3 2 1 0"),
        ([(2, 8), (4, 8), (2, 10), (4, 10), (7, 1), (8, 4), (9, 1)], "1000/7 16 10"),
        ([0, 1, 2, 100, 101, 200, 201], "338224/7 10003 3 3/2"),
        ([1, 2, 8, 9, "9.1"], "7931/125 31/25 101/200 1/200 0"),
        ([1, 1, 5, 5], "16 0"),
        ([(3, -4), (3, -4)], "0"),
        ([(0, 3), (1, 1), (2, -1), (9, -15)], "250 10 5/2 0"),
    ],
)
def test_known_curves(rows, expected):
    points, expected = exact(rows), [Fraction(value) for value in expected.split()]
    found = optimal_curve(points, range(1, len(expected) + 1))
    assert values(found) == expected
    assert all(row.proven for row in found)
    assert_sound(points, found)


def test_no_k_gives_no_rows():
    assert optimal_curve(exact([1, 2]), []) == ()


def test_a_weight_counts_as_repeats():
    points, weights = blobs(1, 10, 2, 3, 90), [1, 2, 3, 1, 1, 4, 1, 2, 1, 1]
    repeated = [point for point, weight in zip(points, weights) for _ in range(weight)]
    thirds = optimal_curve(points, range(1, 8), [Fraction(weight, 3) for weight in weights])
    assert [3 * value for value in values(thirds)] == values(optimal_curve(repeated, range(1, 8)))


@pytest.mark.parametrize(("count", "features"), [(30, 1), (9, 3), (28, 2), (120, 3), (700, 3)])
def test_a_feature_weight_stretches_the_feature_by_its_root(count, features):
    points, roots = blobs(13, count, features, 4, 3), [Fraction(1, 7), Fraction(30), Fraction(2, 3)][:features]
    stretched = [tuple(x * root for x, root in zip(point, roots)) for point in points]
    ks = range(1, 10 if count <= 30 else 5)
    rows = optimal_curve(points, ks, feature_weights=[2 * root**2 for root in roots])
    for row, plain in zip(rows, optimal_curve(stretched, ks), strict=True):
        assert (row.wcss, row.proven) == (2 * plain.wcss, plain.proven)
    assert rows[0].centroids == (tuple(sum(column) / count for column in zip(*points)),)


@pytest.mark.parametrize("features", [1, 2])
def test_a_range_may_start_anywhere(features):
    points = blobs(2, 26, features, 4, 60)
    whole = optimal_curve(points, range(1, 13))
    for ks in range(9, 13), range(5, 6):
        assert values(optimal_curve(points, ks)) == [whole[k - 1].wcss for k in ks]


@pytest.mark.parametrize(
    "points",
    [
        blobs(3, 24, 2, 4, 30),
        blobs(4, 30, 2, 1, 300),
        blobs(5, 30, 3, 3, 80),
        exact((x, y) for x in range(5) for y in range(6)),
        blobs(6, 1000, 1, 5, 900),
    ],
    ids=["groups", "one cloud", "three features", "grid", "line"],
)
def test_every_row_is_proved(points):
    rows = optimal_curve(points, range(1, 21))
    assert all(row.proven for row in rows)
    assert_sound(points, rows)


def test_points_of_very_different_sizes_are_proved():
    rows = optimal_curve(exact((3**power, power % 2) for power in range(30)), range(1, 21))
    assert all(row.proven for row in rows)


def test_more_effort_proves_more():
    points = blobs(7, 84, 2, 12, 15)
    usual, harder = (optimal_curve(points, range(12, 14), effort=effort) for effort in (1, 2))
    assert [row.proven for row in usual + harder] == [False, False, True, True]
    assert values(usual) == values(harder)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_reaches_the_optimum_on_a_line(seed, monkeypatch):
    points = blobs(seed, 150, 1, 4, 100)
    proved = optimal_curve(points, range(2, 13))
    monkeypatch.setattr(curve, "LINE_WORK", 0)
    found = optimal_curve(points, range(2, 13), seed=seed)
    assert values(found) == values(proved)
    assert not any(row.proven for row in found)


def test_row_order_changes_nothing():
    points = blobs(8, 120, 5, 3, 200)
    shuffled = Random(0).sample(points, len(points))
    first, second = (optimal_curve(rows, range(1, 13)) for rows in (points, shuffled))
    assert [(row.wcss, set(row.centroids)) for row in first] == [(row.wcss, set(row.centroids)) for row in second]
    assert_sound(shuffled, second)


@pytest.mark.parametrize("polished", [0, 400])
def test_large_data_is_searched_on_a_summary(monkeypatch, polished):
    monkeypatch.setattr(search, "SUMMARY", 100)
    monkeypatch.setattr(search, "POLISHED_SITES", polished)
    monkeypatch.setattr(local_search, "MEMORY", 500)
    points, weights = blobs(9, 400, 3, 5, 10), [Fraction(1 + index % 3, 2) for index in range(400)]
    rows = optimal_curve(points, range(3, 8), weights)
    assert rows[2].labels == tuple(index % 5 for index in range(400))
    assert_sound(points, rows, weights)


def test_large_data_gives_the_same_curve_on_any_number_of_cores(monkeypatch):
    points, curves = blobs(14, 400, 3, 4, 200), []
    for cores in 1, 2:
        monkeypatch.setattr(parallel, "_cores", lambda cores=cores: cores)
        curves.append(optimal_curve(points, range(1, 12)))
    assert curves[0] == curves[1]
    assert_sound(points, curves[0])


def test_large_data_comes_within_a_thousandth_of_the_optimum_on_a_line(monkeypatch):
    points = exact(x * x for (x,) in blobs(15, 3000, 1, 4, 4000))
    proved = optimal_curve(points, range(2, 13))
    monkeypatch.setattr(curve, "LINE_WORK", 0)
    for found, best in zip(optimal_curve(points, range(2, 13)), proved, strict=True):
        assert best.wcss <= found.wcss < best.wcss * Fraction("1.001")


def test_lone_outliers_in_wide_data_get_their_own_clusters():
    far = exact([9000 * (axis == which) for axis in range(12)] for which in range(3))
    points = far + blobs(16, 1500, 12, 1, 20)
    (row,) = optimal_curve(points, [4])
    assert row.labels == (0, 1, 2) + (3,) * 1500


def test_each_point_of_large_data_is_nearest_its_own_centroid():
    points = blobs(17, 1200, 3, 3, 300)
    for row in optimal_curve(points, range(5, 8)):
        assert kmeans(points, row.centroids, iterations=1).labels == row.labels


def test_the_curve_falls_even_if_the_search_fails(monkeypatch):
    points = exact((index // 50 * 1000 + index // 5, index % 5) for index in range(100))
    halves = [0] * 50 + [1] * 50
    monkeypatch.setattr(curve, "best_found", lambda *_: {2: halves, 3: [site % 3 for site in range(100)]})
    rows = optimal_curve(points, range(1, 4))
    assert sorted(map(rows[2].labels.count, range(3))) == [1, 49, 50]
    assert_sound(points, rows)


@pytest.mark.parametrize("count", [20, 90, 350, 1050])
@pytest.mark.parametrize("digits", [20, 59])
def test_detail_too_fine_for_floats(count, digits):
    big = 10**digits
    points = [(x / big + index % 3 * big, y / big) for index, (x, y) in enumerate(blobs(11, count, 2, 1, 300))]
    weights = [Fraction(big) ** (index % 2) for index in range(count)]
    rows = optimal_curve(points, range(1, 7), weights)
    assert rows[2].labels == tuple(index % 3 for index in range(count))
    assert_sound(points, rows, weights)


@pytest.mark.parametrize(("count", "features"), [(5, 2), (30, 1), (30, 2), (100, 2)])
def test_progress_rises_to_its_total(count, features):
    calls = []
    optimal_curve(blobs(12, count, features, 2, 200), range(1, 6), progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (100, 100)
