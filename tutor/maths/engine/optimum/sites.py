"""The data in the form that every method works on: distinct integer points, sorted, with integer weights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, isqrt, sqrt
from operator import lshift, mul, sub

from tutor.maths.exact.integers import as_integers
from tutor.maths.exact.real import Point

Site = tuple[int, ...]
Spot = tuple[float, ...]
Labels = Sequence[int]
"""Each site's cluster."""

STRETCH_BITS = 16


def members_by_label(labels: Labels) -> list[list[int]]:
    groups: list[list[int]] = [[] for _ in range(max(labels) + 1)]
    for site, label in enumerate(labels):
        groups[label].append(site)
    return groups


def totals_by_label(labels: Labels, values: Iterable[int]) -> list[int]:
    totals = [0] * (max(labels) + 1)
    for label, value in zip(labels, values):
        totals[label] += value
    return totals


def mask_of(members: Iterable[int]) -> int:
    return sum([1 << site for site in members])


def labels_of_masks(masks: Sequence[int], count: int) -> Labels:
    return [next(label for label, mask in enumerate(masks) if mask >> site & 1) for site in range(count)]


@dataclass(frozen=True)
class Sites:
    """Weighted integer points, called sites.

    No coordinate is negative, so the sums that describe a cluster fit side by side in one integer, its *moment*.
    From the lowest bits up these are the weight, each weighted coordinate, and the weighted squared length.
    The moment of a union of clusters is the sum of their moments.
    """

    points: Sequence[Site]
    weights: Sequence[int]
    feature_weights: Sequence[int]
    """What each feature's squared differences are multiplied by."""

    def __len__(self) -> int:
        return len(self.points)

    @property
    def features(self) -> int:
        return len(self.feature_weights)

    def stretched(self) -> "Sites":
        """Very nearly the same problem with no feature weights, whose shorter numbers make a search quicker."""
        least = min(self.feature_weights)
        if least == max(self.feature_weights):
            return self
        factors = [isqrt((weight << 2 * STRETCH_BITS) // least) for weight in self.feature_weights]
        return Sites([tuple(map(mul, point, factors)) for point in self.points], self.weights, [1] * len(factors))

    def squared_length(self, vector: Sequence[int]) -> int:
        weighted = vector if self._plain else map(mul, vector, self.feature_weights)
        total: int = sum(map(mul, weighted, vector))
        return total

    @cached_property
    def _plain(self) -> bool:
        return max(self.feature_weights) == 1

    @cached_property
    def extent(self) -> int:
        return max(map(max, self.points)) or 1

    @cached_property
    def _lanes(self) -> tuple[int, range, int]:
        width = (sum(self.weights) * self.extent).bit_length()
        top = width * (self.features + 1)
        return (1 << width) - 1, range(width, top, width), top

    @cached_property
    def moments(self) -> list[int]:
        _, shifts, top = self._lanes
        return [
            weight * (1 + sum(map(lshift, point, shifts)) + (self.squared_length(point) << top))
            for point, weight in zip(self.points, self.weights)
        ]

    @cached_property
    def spots(self) -> list[Spot]:
        """The points as floats between 0 and 1, for the guesses that steer a search."""
        return [self.spot(point, 1) for point in self.points]

    def spot(self, sums: Sequence[int], weight: int) -> Spot:
        """A cluster's centre as floats between 0 and 1, from its weighted sums and its weight."""
        divisor = weight * self.extent
        spot = [total / divisor for total in sums]
        if self._plain:
            return tuple(spot)
        most = max(self.feature_weights)
        return tuple([x * sqrt(own / most) for x, own in zip(spot, self.feature_weights)])

    @cached_property
    def shares(self) -> list[float]:
        """The weights as floats between 0 and 1, for the guesses that steer a search."""
        return [max(weight / self.heaviest, 1e-100) for weight in self.weights]

    @cached_property
    def heaviest(self) -> int:
        return max(self.weights)

    @cached_property
    def squared_distances(self) -> list[list[int]]:
        return [[self.squared_length(list(map(sub, p, q))) for q in self.points] for p in self.points]

    def moment(self, members: Iterable[int]) -> int:
        return sum(map(self.moments.__getitem__, members))

    def unpack(self, moment: int) -> tuple[int, list[int], int]:
        """A cluster's weight, its weighted coordinate sums, and its WCSS multiplied by its weight."""
        mask, shifts, top = self._lanes
        weight, sums = moment & mask, [moment >> shift & mask for shift in shifts]
        return weight, sums, (moment >> top) * weight - self.squared_length(sums)

    def cost(self, moment: int, bits: int) -> int:
        """A cluster's WCSS in units of 2⁻ᵇⁱᵗˢ, rounded down."""
        weight, _, scatter = self.unpack(moment)
        return (scatter << bits) // weight

    def deciding_bits(self, k: int) -> int:
        """Enough bits that two partitions into at most `k` clusters tie exactly or differ by at least 2k units.

        A partition's WCSS is a fraction over the product of its clusters' weights, greatest when they are equal.
        Rounding each cluster's cost down loses less than k units in all, so it cannot hide a real difference.
        """
        total = sum(self.weights)
        product: int = max((total**parts // parts**parts + 1) for parts in range(1, k + 1))
        return (2 * k * product * product).bit_length()

    def cluster_moments(self, labels: Labels) -> list[int]:
        return totals_by_label(labels, self.moments)

    def wcss(self, moments: Iterable[int]) -> Fraction:
        numerator, denominator = 0, 1
        for weight, _, scatter in map(self.unpack, moments):
            numerator, denominator = numerator * weight + scatter * denominator, denominator * weight
        return Fraction(numerator, denominator)


@dataclass(frozen=True)
class Scaled:
    """The sites, and the way back from them to the rows and units of the data."""

    sites: Sites
    site_of_row: Sequence[int]
    origin: Site
    denominator: int
    unit_weight: Fraction

    def centroid(self, moment: int) -> Point:
        weight, sums, _ = self.sites.unpack(moment)
        return tuple(Fraction(total + low * weight, weight * self.denominator) for total, low in zip(sums, self.origin))

    def wcss(self, moments: Iterable[int]) -> Fraction:
        return self.sites.wcss(moments) * self.unit_weight / self.denominator**2


def whole_weights(weights: Sequence[Fraction] | None, count: int) -> tuple[list[int], Fraction]:
    """The least whole numbers in the same proportions, and what each of their units stands for."""
    if not weights:
        return [1] * count, Fraction(1)
    (tops,), bottom = as_integers([weights])
    common = gcd(*tops)
    return [top // common for top in tops], Fraction(common, bottom)


def scale(
    points: Sequence[Point], weights: Sequence[Fraction] | None, feature_weights: Sequence[Fraction] | None = None
) -> Scaled:
    """The data as sites. Equal points become one site, since some optimal partition keeps them together."""
    columns, denominator = as_integers(list(zip(*points)))
    origin = tuple(map(min, columns))
    rows = list(zip(*([x - low for x in column] for column, low in zip(columns, origin))))
    row_weights, row_unit = whole_weights(weights, len(rows))
    by_feature, feature_unit = whole_weights(feature_weights, len(origin))
    position = {site: index for index, site in enumerate(sorted(set(rows)))}
    site_of_row = [position[row] for row in rows]
    merged = [0] * len(position)
    for index, weight in zip(site_of_row, row_weights):
        merged[index] += weight
    common = gcd(*merged)
    sites = Sites(list(position), [weight // common for weight in merged], by_feature)
    return Scaled(sites, site_of_row, origin, denominator, common * row_unit * feature_unit)
