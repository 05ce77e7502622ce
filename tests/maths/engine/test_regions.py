import random
from fractions import Fraction as F
from itertools import pairwise

import pytest

from tutor.maths.engine.distances import distance_named, distance_names
from tutor.maths.engine.regions import regions

BOX = (F(0), F(10))
SHADED = [name for name in distance_names() if distance_named(name).cells]


def found(centroids, distance, up=BOX):
    return regions([tuple(map(F, centroid)) for centroid in centroids], distance_named(distance).cells, BOX, up)


def area(polygons):
    return sum(a[0] * b[1] - a[1] * b[0] for corners in polygons for a, b in pairwise([*corners, corners[0]])) / 2


def areas(result):
    return {cluster: area(polygons) for cluster, polygons in result.areas.items()}


def nearest(corners, centroids, distance):
    """The centroids nearest to the middle of some corners."""
    middle = tuple(F(str(sum(values) / len(corners))) for values in zip(*corners))
    gaps = [distance_named(distance).gap(middle, tuple(map(F, centroid))).evaluate() for centroid in centroids]
    return [cluster for cluster, gap in enumerate(gaps) if gap == min(gaps)]


def test_a_euclidean_boundary_is_the_perpendicular_bisector():
    result = found([(1, 2), (8, 9)], "euclidean")
    assert result.borders == [((0, 10), (10, 0))]
    assert areas(result) == {0: 50, 1: 50}


def test_a_manhattan_boundary_bends():
    assert sorted(found([(1, 1), (9, 5)], "manhattan").borders) == [
        ((3, 5), (3, 10)),
        ((3, 5), (7, 1)),
        ((7, 0), (7, 1)),
    ]


def test_manhattan_centroids_on_a_diagonal_tie_over_whole_areas():
    assert areas(found([(2, 2), (7, 7)], "manhattan")) == {0: F(73, 2), 1: F(103, 2), None: 12}


@pytest.mark.parametrize("distance", SHADED)
def test_a_number_line_is_cut_at_the_midpoint(distance):
    assert found([(1,), (4,)], distance, (F(0), F(1))).borders == [((F(5, 2), 0), (F(5, 2), 1))]


@pytest.mark.parametrize("distance", SHADED)
def test_centroids_in_one_place_share_their_area(distance):
    assert areas(found([(2, 5), (2, 5), (8, 5)], distance)) == {None: 50, 2: 50}


@pytest.mark.parametrize("distance", SHADED)
def test_regions_tile_the_plot_and_agree_with_the_distance(distance):
    for seed in range(40):
        draw = random.Random(seed)
        centroids = [(draw.randint(0, 10), draw.randint(0, 10)) for _ in range(draw.randint(2, 6))]
        result = found(centroids, distance)
        assert sum(areas(result).values()) == 100
        for cluster, polygons in result.areas.items():
            for polygon in polygons:
                winners = nearest(polygon, centroids, distance)
                assert len(winners) > 1 if cluster is None else winners == [cluster]
                assert cluster is None or all(cluster in nearest([corner], centroids, distance) for corner in polygon)
        assert all(len(nearest(border, centroids, distance)) > 1 for border in result.borders)
