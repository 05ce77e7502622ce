"""A drawing's shapes, other than its labels, as PDF's own operators, in the drawing's coordinates."""

from collections.abc import Iterable
from functools import cache

from tutor.documents.tree.drawing import Bounds, Ellipse, Lines, Markers, Rectangle, Spot, Style

_KAPPA = 0.5523
"""How far along the tangent a Bézier curve's handles lie when it draws a quarter of a circle."""


def painted(shape: Lines | Markers | Ellipse | Rectangle) -> str:
    style = shape.style
    match shape:
        case Lines(paths):
            outlines = [_polyline(path, bool(style.fill)) for path in paths]
        case Markers(spots, marker) if marker.radius:
            radii = (marker.radius, marker.radius)
            outlines = [_rounded(Bounds.about(spot, *radii), radii) for spot in spots]
        case Markers(spots, marker):
            moved = ([(x + across, y + down) for across, down in path] for x, y in spots for path in marker.paths)
            outlines = [_polyline(path, bool(style.fill)) for path in moved]
        case Ellipse():
            outlines = [_rounded(shape.bounds, shape.radii)]
        case Rectangle():
            outlines = [_rounded(shape.bounds, (shape.rounding, shape.rounding))]
    paint = ("B" if style.fill else "S") if style.stroke else "f" if style.fill else "n"
    return "\n".join([f"q {_pen(style)}", *outlines, f"{paint} Q"])


@cache
def rgb(colour: str) -> str:
    """A `#rrggbb` colour as PDF's three numbers."""
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))


@cache
def _pen(style: Style) -> str:
    colours = [f"{rgb(colour)} {operator}" for colour, operator in ((style.stroke, "RG"), (style.fill, "rg")) if colour]
    return " ".join([*colours, f"{style.width:g} w", f"[{' '.join(map(str, style.dash))}] 0 d"])


def _polyline(path: Iterable[Spot], is_closed: bool) -> str:
    return " ".join(f"{x:.1f} {y:.1f} {'l' if place else 'm'}" for place, (x, y) in enumerate(path)) + " h" * is_closed


def _rounded(bounds: Bounds, radii: Spot) -> str:
    """A box with rounded corners, which is an ellipse when they meet."""
    (left, top, right, bottom), (across, down) = bounds, radii
    corners = ((right, top, -across, down), (right, bottom, -across, -down))
    corners_back = ((left, bottom, across, -down), (left, top, across, down))
    parts = []
    for place, (x, y, inwards, downwards) in enumerate((*corners, *corners_back)):
        near = 1 - _KAPPA
        arc = [(x + inwards, y), (x + near * inwards, y), (x, y + near * downwards), (x, y + downwards)]
        start, *curve = (f"{x:.2f} {y:.2f}" for x, y in (arc[::-1] if place % 2 else arc))
        parts.append(f"{start} {'l' if place else 'm'} {' '.join(curve)} c")
    return " ".join(parts) + " h"
