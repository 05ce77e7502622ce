"""Brackets of any height, as lines to be stroked. A letter stretched over several rows would be thick and blurred."""

from itertools import pairwise
from typing import TypeAlias

Stroke: TypeAlias = tuple[tuple[float, float], ...]
"""One point, which starts a line, or three, a Bézier curve. They lie in a square of side 1, in which y runs down."""

_BRACE: list[Stroke] = [
    ((0.5, 0), (0.5, 0.05), (0.5, 0.12)),
    ((0.5, 0.2), (0.5, 0.3), (0.5, 0.38)),
    ((0.5, 0.45), (0.4, 0.49), (0.12, 0.5)),
    ((0.4, 0.51), (0.5, 0.55), (0.5, 0.62)),
    ((0.5, 0.7), (0.5, 0.8), (0.5, 0.88)),
    ((0.5, 0.95), (0.5, 1), (0.9, 1)),
]


def _straight(*points: tuple[float, float]) -> list[Stroke]:
    return [points[:1], *((start, end, end) for start, end in pairwise(points))]


_OPENING: dict[str, list[Stroke]] = {
    "(": [((0.85, 0),), ((0.1, 0.22), (0.1, 0.78), (0.85, 1))],
    "[": _straight((0.85, 0), (0.35, 0), (0.35, 1), (0.85, 1)),
    "{": [((0.9, 0),), *_BRACE],
    "⟨": _straight((0.85, 0), (0.2, 0.5), (0.85, 1)),
    "⌊": _straight((0.35, 0), (0.35, 1), (0.85, 1)),
    "⌈": _straight((0.85, 0), (0.35, 0), (0.35, 1)),
    "|": _straight((0.5, 0), (0.5, 1)),
    "‖": _straight((0.32, 0), (0.32, 1)) + _straight((0.68, 0), (0.68, 1)),
}
STROKES = _OPENING | {
    closing: [tuple((1 - x, y) for x, y in stroke) for stroke in _OPENING[opening]]
    for opening, closing in zip("([{⟨⌊⌈", ")]}⟩⌋⌉")
}
