"""The perspective that takes a printed page, in millimetres, to its picture, in pixels."""

from collections.abc import Sequence
from math import sqrt
from operator import mul
from typing import NamedTuple

from PIL import Image

Match = tuple[complex, complex]
"""A point of the page and the same point of the picture, each as across + down·j."""


class Perspective(NamedTuple):
    """x, y ↦ (ax + by + c, dx + ey + f) / (gx + hy + 1)"""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    g: float = 0
    h: float = 0

    def __call__(self, point: complex) -> complex:
        x, y = point.real, point.imag
        depth = max(self.g * x + self.h * y + 1, 0.01)
        return complex(self.a * x + self.b * y + self.c, self.d * x + self.e * y + self.f) / depth

    def miss(self, matches: Sequence[Match]) -> float:
        """The root mean square of the matches' errors, in pixels."""
        return sqrt(sum(abs(self(page) - seen) ** 2 for page, seen in matches) / len(matches))

    def cut(self, picture: Image.Image, origin: complex, size: complex, per_mm: float) -> Image.Image:
        """A rectangle of the page, set straight. What the picture does not show is white."""
        x, y = origin.real, origin.imag
        depth, corner = max(self.g * x + self.h * y + 1, 0.01), self(origin)
        a, b, d, e, g, h = (term / depth / per_mm for term in (self.a, self.b, self.d, self.e, self.g, self.h))
        method = Image.Transform.PERSPECTIVE if g or h else Image.Transform.AFFINE
        pixels = round(size.real * per_mm), round(size.imag * per_mm)
        terms = (a, b, corner.real, d, e, corner.imag, g, h)
        return picture.transform(pixels, method, terms, Image.Resampling.BILINEAR, fillcolor=255)


def fitted(matches: Sequence[Match]) -> Perspective:
    """The plainest perspective that fits. A freer one would follow the noise of a few codes far across the page."""
    turn = _turned(matches)
    if len(matches) <= 4:
        return turn
    tilt = _solved(matches, 8)
    allowed = 1.25 * tilt.miss(matches) + 0.25
    if turn.miss(matches) <= allowed:
        return turn
    return stretch if (stretch := _solved(matches, 6)).miss(matches) <= allowed else tilt


def _turned(matches: Sequence[Match]) -> Perspective:
    middle, seen_middle = (sum(points) / len(matches) for points in zip(*matches))
    spread = sum(abs(page - middle) ** 2 for page, _ in matches)
    turn = sum((seen - seen_middle) * (page - middle).conjugate() for page, seen in matches) / spread
    shift = seen_middle - turn * middle
    return Perspective(turn.real, -turn.imag, shift.real, turn.imag, turn.real, shift.imag)


def _solved(matches: Sequence[Match], terms: int) -> Perspective:
    """Least squares for the first so many terms."""
    equations = []
    for page, seen in matches:
        x, y, u, v = page.real, page.imag, seen.real, seen.imag
        equations.append([*(x, y, 1, 0, 0, 0, -u * x, -u * y)[:terms], u])
        equations.append([*(0, 0, 0, x, y, 1, -v * x, -v * y)[:terms], v])
    columns = list(zip(*equations))
    rows = [[sum(map(mul, one, other)) for other in columns] for one in columns[:terms]]
    for i in range(terms):
        pivot = [value / (rows[i][i] or 1) for value in rows[i]]
        rows = [pivot if j == i else [x - row[i] * y for x, y in zip(row, pivot)] for j, row in enumerate(rows)]
    return Perspective(*(row[-1] for row in rows))
