"""Guesses a dual for each point such that no cluster costs much less than its members' duals, less a fixed fee.

These are the dual values of the linear relaxation of set partitioning, found by coordinate descent on its augmented
Lagrangian over a growing pool of clusters. They are floats, and only a guess: poor duals make a proof slow, not wrong.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist
from operator import mul, sub

from tutor.maths.engine.optimum.proofs.budget import Budget
from tutor.maths.engine.optimum.sites import Sites

STEP = 0.1
ROUNDS = 20
PASSES = 10
MOST_BITS = 400
"""The most bits that a WCSS may need. More could overflow the floats used here."""


@dataclass(slots=True, eq=False)
class _Column:
    mask: int
    members: list[int]
    cost: float
    flips: list[float]
    """For each point, what it adds to the cost by being a member."""
    signs: list[int]
    """1 for a point that may join, −1 for one that may leave."""
    usage: float = 0.0


def duals_fit_floats(sites: Sites) -> bool:
    unevenness = max(sites.feature_weights) // min(sites.feature_weights)
    return (sum(sites.weights) * sites.extent**2 * unevenness).bit_length() <= MOST_BITS


class DualValues:
    """The guess at the duals. Costs are counted in a `unit` near the fee, so that one step size suits all data."""

    def __init__(self, sites: Sites, partition: Sequence[int], unit: int, bits: int, budget: Budget) -> None:
        self.sites, self.unit, self.bits, self.budget = sites, unit, bits, budget
        self.columns: dict[int, _Column] = {}
        self.active = [self._column(mask) for mask in partition]
        self.fee = 1.0
        self.duals = [0.0] * len(sites)
        for column in self.active:
            column.usage = 1.0
            spare = (column.cost + self.fee - sum(column.flips[site] for site in column.members)) / len(column.members)
            for site in column.members:
                self.duals[site] = column.flips[site] + spare
        self.k = len(partition)

    def exact(self) -> list[int]:
        return [round(dual * 2**30) * self.unit >> 30 for dual in self.duals]

    def add(self, masks: Iterable[int]) -> None:
        self.active = list(dict.fromkeys([*self.active, *map(self._column, masks)]))

    def improve(self) -> list[int]:
        """Improves the duals, and returns the members of the cluster that then seems to have the lowest net cost."""
        alone = [self._column(1 << site) for site in range(len(self.sites))]
        for _ in range(ROUNDS):
            for _ in range(PASSES):
                imbalance = self._pass()
            for column in [column for column in self.active if column.usage] + alone:
                self._explore(column)
            self.budget.spend(len(self.columns))
            self.active = [column for column in self.columns.values() if column.usage or self._reduced(column) < 0.05]
            best = min(self.active or alone, key=self._reduced)
            if self._reduced(best) * self.k > -0.02 and imbalance < 0.1:
                break
        return best.members

    def _reduced(self, column: _Column) -> float:
        return column.cost + self.fee - sum(map(self.duals.__getitem__, column.members))

    def _pass(self) -> float:
        """Makes one pass of the descent, and returns how far the worst point is from being covered exactly once."""
        duals, dual_of = self.duals, self.duals.__getitem__
        self.budget.spend(len(duals) + 2 * len(self.active))
        uncovered, unused = [1.0] * len(duals), float(self.k)
        for column in self.active:
            if usage := column.usage:
                unused -= usage
                for site in column.members:
                    uncovered[site] -= usage
        duals[:] = [dual + STEP * lack for dual, lack in zip(duals, uncovered)]
        fee = self.fee - STEP * unused
        for column in self.active + self.active[::-1]:
            members = column.members
            excess = sum(map(dual_of, members)) - fee - column.cost
            if excess > 0 or column.usage:
                change = max(excess / (len(members) + 1), -column.usage * STEP)
                column.usage = max(0.0, column.usage + change / STEP)
                fee += change
                for site in members:
                    duals[site] -= change
        self.fee = fee
        return max(map(abs, uncovered))

    def _explore(self, column: _Column) -> None:
        """Add or drop one point at a time while that lowers the net cost. Each cluster met joins the pool."""
        for _ in self.duals:
            self.budget.spend(len(self.duals) // 8)
            changes = list(map(mul, map(sub, column.flips, self.duals), column.signs))
            change = min(changes)
            if change > -1e-9:
                break
            column = self._column(column.mask ^ 1 << changes.index(change))

    def _column(self, mask: int) -> _Column:
        if mask not in self.columns:
            sites = self.sites
            self.budget.spend(len(sites))
            signs = [1 - 2 * (mask >> site & 1) for site in range(len(sites))]
            members = [site for site, sign in enumerate(signs) if sign < 0]
            weight, sums, scatter = sites.unpack(sites.moment(members))
            centre = sites.spot(sums, weight)
            factor = (sites.extent**2 * max(sites.feature_weights) << self.bits) / self.unit
            flips = [
                factor * dist(spot, centre) ** 2 * (own * weight / (weight + sign * own or 1))
                for spot, own, sign in zip(sites.spots, sites.weights, signs)
            ]
            if len(members) == 1:
                signs[members[0]] = 0
            self.columns[mask] = _Column(mask, members, (scatter << self.bits) / (weight * self.unit), flips, signs)
        return self.columns[mask]
