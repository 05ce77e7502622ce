"""The member with the least total distance to the others, found without measuring every pair."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import TypeAlias

from tutor import limits
from tutor.errors import InputError
from tutor.maths.engine.fast.table import Centre
from tutor.maths.engine.fast.totals import WeightedPoints
from tutor.maths.engine.rules import Rules
from tutor.maths.exact.integers import Row

Spend: TypeAlias = Callable[[int], None]
"""A function that counts a number of measured rows against the limit on work."""
MedoidSearch: TypeAlias = Callable[[Sequence[Row], Sequence[int], Spend], int]
"""A function from a cluster's distinct rows and their weights to the index of its medoid among them."""


class MedoidFinder:
    def __init__(self, data: WeightedPoints, labels: bytearray, k: int, rules: Rules, search: MedoidSearch) -> None:
        self._rows: list[Row] = list(zip(*[iter(data.table.cells)] * data.table.features))
        self._weights = data.weights or [1] * len(labels)
        self._labels = labels
        self._search = search
        self._work = 0
        if rules.mode == "sequential" and len(labels) * len(data.table.cells) // k > limits.MEDOID_WORK:
            raise too_much_medoid_work()

    def _spend(self, rows: int) -> None:
        self._work += rows * len(self._rows[0])
        if self._work > limits.MEDOID_WORK:
            raise too_much_medoid_work()

    def centre(self, cluster: int) -> Centre:
        members = self._labels.translate(bytes(cluster) + b"\1" + bytes(255 - cluster))
        merged: dict[Row, int] = {}
        for row, weight in zip(compress(self._rows, members), compress(self._weights, members)):
            merged[row] = merged.get(row, 0) + weight
        self._spend(members.count(1))
        rows = list(merged)
        return rows[self._search(rows, list(merged.values()), self._spend)], 1


def too_much_medoid_work() -> InputError:
    return InputError(
        f"Finding medoids for these points would take more than {limits.MEDOID_WORK:,} steps, which is the limit. "
        "Use fewer points, batch mode, or means or medians."
    )
