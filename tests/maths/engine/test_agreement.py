from fractions import Fraction
from itertools import permutations

import pytest

from tutor.maths.engine.agreement import adjusted_rand, contingency, jaccard, pairs, purity, rand


def test_seventeen_points_in_three_clusters():
    counts = [[5, 1, 0], [1, 4, 1], [2, 0, 3]]
    assert pairs(counts) == (20, 20, 24, 72)
    assert [index(counts) for index in (purity, rand, jaccard, adjusted_rand)] == [
        Fraction(12, 17),
        Fraction(23, 34),
        Fraction(5, 16),
        Fraction(60, 247),
    ]


@pytest.mark.parametrize("counts", [[[1]], [[4]], [[0, 1], [1, 0]], [[0, 3], [2, 0], [0, 0]]])
def test_the_same_partition_scores_one(counts):
    assert {index(counts) for index in (purity, rand, jaccard, adjusted_rand)} == {1}


def test_the_adjusted_index_is_zero_on_average():
    tables = [contingency([0, 0, 0, 1, 1], classes, 2, 3) for classes in permutations([0, 0, 1, 1, 2])]
    assert tables[0] == [[2, 1, 0], [0, 1, 1]]
    assert sum(map(adjusted_rand, tables)) == 0
