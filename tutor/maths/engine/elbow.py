"""The elbow of a WCSS curve: the K whose drop in is the largest multiple of its drop out."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Drop:
    k: int
    into: Fraction
    """W(K − 1) − W(K)."""
    out_of: Fraction
    """W(K) − W(K + 1)."""
    ratio: Fraction | None
    """The drop in divided by the drop out, or None when the drop out is zero."""
    considered: bool
    """Whether K is at most half the number of points, rounded up."""


def drops(curve: Mapping[int, Fraction], n_points: int) -> tuple[Drop, ...]:
    """The drops at each K that has both neighbours, in rising order. A WCSS of 0 cannot fall, so needs no next K."""
    found = []
    for k in sorted(curve):
        if k - 1 in curve and (k + 1 in curve or not curve[k]):
            into, out_of = curve[k - 1] - curve[k], curve[k] - curve.get(k + 1, 0)
            found.append(Drop(k, into, out_of, into / out_of if out_of else None, 2 * k <= n_points + 1))
    return tuple(found)


def _sharpest(curve: Mapping[int, Fraction], n_points: int) -> Drop | None:
    ranked = [drop for drop in drops(curve, n_points) if drop.considered and (drop.out_of or drop.into > 0)]
    return max(ranked, key=lambda drop: (drop.ratio is None, drop.ratio or 0), default=None)


def find_elbow(curve: Mapping[int, Fraction], n_points: int) -> int | None:
    """The considered K with the largest ratio, the lowest on a tie.

    A fall followed by a zero drop beats every ratio; anything else followed by a zero drop has no ratio to compare.
    A curve that rises is read by the same formula, signs and all.
    """
    sharpest = _sharpest(curve, n_points)
    return sharpest.k if sharpest else None


def is_clear(curve: Mapping[int, Fraction], n_points: int) -> bool:
    """Whether the drop into the elbow is at least 2 + 9/K times the drop out of it.

    The bar is higher at low K because evenly spread points bend there too: on a line their ratio at K = 2 is 5.4.
    """
    sharpest = _sharpest(curve, n_points)
    if sharpest is None or sharpest.into <= 0:
        return False
    return sharpest.ratio is None or sharpest.ratio >= clear_ratio(sharpest.k)


def clear_ratio(k: int) -> Fraction:
    return 2 + Fraction(9, k)
