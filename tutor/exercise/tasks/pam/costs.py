"""The cost of a set of medoids: each point's distance to the nearest of them, added up."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tutor.exercise.steps.step import Rival
from tutor.maths.exact.real import ZERO, Real
from tutor.maths.exact.working import Expr, Num, Square, total


class DistanceTable(NamedTuple):
    rows: list[list[Real]]
    ranks: list[list[int]]
    """Each distance's rank, which is far quicker to compare than a root. A point is nearest to itself."""

    @staticmethod
    def of(pairs: Mapping[tuple[int, int], Real], size: int) -> "DistanceTable":
        rows: list[list[Real]] = [[ZERO] * size for _ in range(size)]
        ranks = [[-1] * size for _ in range(size)]
        for rank, (distance, alike) in enumerate(groupby(sorted(pairs, key=pairs.__getitem__), pairs.__getitem__)):
            for one, other in alike:
                rows[one][other] = rows[other][one] = distance
                ranks[one][other] = ranks[other][one] = rank
        return DistanceTable(rows, ranks)

    def nearest(self, point: int, medoids: Sequence[int]) -> int:
        return min(medoids, key=self.ranks[point].__getitem__)

    def terms(self, medoids: Sequence[int]) -> list[Expr]:
        others = (point for point in range(len(self.rows)) if point not in medoids)
        return [Num(self.rows[point][self.nearest(point, medoids)]) for point in others]

    def cost(self, medoids: Sequence[int]) -> Expr:
        return total(self.terms(medoids))

    def mistaken(self, medoids: Sequence[int]) -> Iterator[Rival]:
        yield Rival("squared-cost", total(map(Square, self.terms(medoids))))

    def without_reassigning(self, medoids: Sequence[int], old: int, new: int) -> Expr:
        """The cost after `new` replaces `old`, if every point stayed in the cluster that it was in."""
        homes = ((point, self.nearest(point, medoids)) for point in range(len(self.rows)) if point != new)
        return total(Num(self.rows[point][new if home == old else home]) for point, home in homes)
