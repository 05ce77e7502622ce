"""How well clusters agree with known classes, from a table of counts with a row a cluster and a column a class."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

Counts = Sequence[Sequence[int]]


class Pairs(NamedTuple):
    """How many pairs of points share both their cluster and their class, only one of them, or neither."""

    both: int
    cluster_only: int
    class_only: int
    neither: int


def contingency(clusters: Iterable[int], classes: Iterable[int], rows: int, columns: int) -> list[list[int]]:
    """The table of counts, from each point's cluster and class."""
    found = Counter(zip(clusters, classes, strict=True))
    return [[found[row, column] for column in range(columns)] for row in range(rows)]


def pairs(counts: Counts) -> Pairs:
    both = sum(comb(count, 2) for row in counts for count in row)
    cluster = sum(comb(sum(row), 2) for row in counts)
    same_class = sum(comb(sum(column), 2) for column in zip(*counts))
    every = comb(sum(map(sum, counts)), 2)
    return Pairs(both, cluster - both, same_class - both, every - cluster - same_class + both)


def purity(counts: Counts) -> Fraction:
    """The share of the points that are of their cluster's commonest class."""
    return Fraction(sum(map(max, counts)), sum(map(sum, counts)))


def rand(counts: Counts) -> Fraction:
    found = pairs(counts)
    return _ratio(found.both + found.neither, sum(found))


def jaccard(counts: Counts) -> Fraction:
    found = pairs(counts)
    return _ratio(found.both, sum(found) - found.neither)


def adjusted_rand(counts: Counts) -> Fraction:
    """Hubert and Arabie's index: 1 for the same partition, and 0 on average for a random one."""
    found = pairs(counts)
    cluster, same_class, every = found.both + found.cluster_only, found.both + found.class_only, sum(found)
    by_chance = cluster * same_class
    return _ratio(2 * (found.both * every - by_chance), (cluster + same_class) * every - 2 * by_chance)


def _ratio(top: int, bottom: int) -> Fraction:
    """The quotient, or 1 if the bottom is 0: an index is 0/0 only where the two partitions are the same."""
    return Fraction(top, bottom) if bottom else Fraction(1)
