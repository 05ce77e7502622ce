"""Reading a code that the library cannot find, because it is cut by the edge of the glass, blotted or blurred.

One of its three square targets fixes it, but for its turn and size, which are tried. The library then decodes a clean
copy of the grid that fits best.
"""

import cmath
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import product
from math import radians
from operator import itemgetter
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

MODULES, MODULE_PIXELS = 21, 4
"""The squares along a code's side, and about how large each must be in the picture."""
_TARGET = 7
"""How far across and down from the middle square the targets' centres are."""
_FIXED = {
    (x + dx, y + dy): max(abs(dx), abs(dy)) in (2, 4)
    for x, y in ((3, 3), (17, 3), (3, 17))
    for dx, dy in product(range(-4, 5), repeat=2)
    if 0 <= x + dx < MODULES and 0 <= y + dy < MODULES
} | {place: bool(along % 2) for along in range(8, 13) for place in ((along, 6), (6, along))}
"""The squares that every code shares, and whether each is light."""
_LIGHT, _DARK = ([y * MODULES + x for (x, y), light in _FIXED.items() if light is wanted] for wanted in (True, False))
_lights, _darks = itemgetter(*_LIGHT), itemgetter(*_DARK)


class Grid(NamedTuple):
    fit: float
    """How much lighter the shared light squares are than the dark, out of 255."""
    centre: complex
    step: complex
    """From one square to the next along a row."""
    levels: bytes

    @property
    def corners(self) -> list[complex]:
        return [self.centre + self.step * MODULES / 2 * way for way in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)]

    @property
    def agreement(self) -> float:
        """The share of the shared squares that are as they should be."""
        bar = (sum(_lights(self.levels)) / len(_LIGHT) + sum(_darks(self.levels)) / len(_DARK)) / 2
        right = sum(level > bar for level in _lights(self.levels)) + sum(level < bar for level in _darks(self.levels))
        return float(right / len(_FIXED))

    def cleaned(self) -> Iterator[Image.Image]:
        """The code in black and white, with its shared squares mended, as a heavy, an even and a light print."""
        light, dark = sorted(_lights(self.levels))[len(_LIGHT) // 2], sorted(_darks(self.levels))[len(_DARK) // 2]
        for share in (0.45, 0.25, 0.65, 0.1):
            bar = dark + share * (light - dark)
            squares = Image.frombytes("L", (MODULES, MODULES), bytes(255 * (level > bar) for level in self.levels))
            for place, is_light in _FIXED.items():
                squares.putpixel(place, 255 * is_light)
            yield ImageOps.scale(ImageOps.expand(squares, 4, 255), 3, Image.Resampling.NEAREST)


def likely_grids(close: Image.Image, degrees: Sequence[float], scales: Sequence[float]) -> Iterator[Grid]:
    """The best few grids for a code that is turned by one of `degrees` and any right angles."""
    close = close.filter(ImageFilter.BoxBlur(0.7))
    steps = [cmath.rect(MODULE_PIXELS * scale, radians(angle)) for angle, scale in product(degrees, scales)]
    grids = (
        grid
        for target, step, way in product(_targets(close), steps, (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j))
        for grid in _turns(close, target + step * _TARGET * way, step)
    )
    best = (_sharpened(close, grid) for grid in nlargest(3, grids, key=itemgetter(0)) if grid.agreement > 0.65)
    return (grid for grid in best if grid.agreement > 0.75)


def _targets(close: Image.Image) -> Iterator[complex]:
    """The centres of what look most like a dark square, in a light ring, in a dark ring."""
    inner, middle, outer = (close.filter(ImageFilter.BoxBlur((n * MODULE_PIXELS * 0.95 - 1) / 2)) for n in (3, 5, 7))
    likeness = ImageChops.subtract(middle, Image.blend(inner, outer, 0.5))
    for _ in range(3):
        levels = likeness.tobytes()
        if (best := int(likeness.getextrema()[1])) < 22:  # type: ignore[arg-type]
            return
        y, x = divmod(levels.index(best), close.width)
        yield complex(x + 0.5, y + 0.5)
        likeness.paste(0, (x - 12, y - 12, x + 13, y + 13))


def _sampled(close: Image.Image, centre: complex, step: complex) -> Image.Image:
    origin = centre - step * MODULES / 2 * (1 + 1j)
    terms = step.real, -step.imag, origin.real, step.imag, step.real, origin.imag
    return close.transform((MODULES, MODULES), Image.Transform.AFFINE, terms, Image.Resampling.BILINEAR, fillcolor=255)


def _grid(squares: Image.Image, centre: complex, step: complex) -> Grid:
    levels = squares.tobytes()
    return Grid(sum(_lights(levels)) / len(_LIGHT) - sum(_darks(levels)) / len(_DARK), centre, step, levels)


def _turns(close: Image.Image, centre: complex, step: complex) -> Iterator[Grid]:
    squares = _sampled(close, centre, step)
    for _ in range(4):
        yield _grid(squares, centre, step)
        squares, step = squares.transpose(Image.Transpose.ROTATE_90), step * 1j


def _sharpened(close: Image.Image, grid: Grid) -> Grid:
    """The grid, nudged until it fits no better."""
    for size in (1, 1, 1, 0.5, 0.5, 0.25):
        ways = [size * way for way in (1, -1, 1j, -1j)]
        near = [(grid.centre + way, grid.step) for way in ways] + [(grid.centre, grid.step + way / 14) for way in ways]
        grid = max(grid, *(_grid(_sampled(close, *one), *one) for one in near), key=itemgetter(0))
    return grid
