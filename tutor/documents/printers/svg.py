"""A drawing as SVG that needs no stylesheet, and as PNG."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from itertools import pairwise

from tutor.documents.printers.characters import printable
from tutor.documents.tree.drawing import (
    TEXT_SIZE,
    Drawing,
    Ellipse,
    Label,
    Lines,
    Marker,
    Markers,
    Rectangle,
    Shape,
    Spot,
    StageShapes,
    Style,
)

FONT = "Linux Libertine O, Linux Libertine, Times New Roman, DejaVu Serif, serif"


def to_svg(drawing: Drawing, description: str = "") -> str:
    width, height = drawing.width, drawing.height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="{drawing.left} {drawing.top} {width} {height}" role="img"'
        f' aria-label="{escape(printable(description or drawing.description))}"'
        f' font-family="{FONT}" font-size="{TEXT_SIZE}" text-anchor="middle">{elements(drawing.shapes)}</svg>'
    )


@lru_cache(maxsize=16)
def to_png(drawing: Drawing, zoom: int = 2) -> bytes:
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(svg_string=to_svg(drawing), zoom=zoom, background="#fff"))


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


@lru_cache(maxsize=512)
def _element(shape: Shape) -> str:
    match shape:
        case Label(at, text, anchor, is_bold, is_turned):
            place = f'transform="translate({_pair(at)}) rotate(-90)"' if is_turned else _attributes("x y", *at)
            place += "" if anchor == "middle" else f' text-anchor="{anchor}"'
            place += ' font-weight="bold"' if is_bold else ""
            return f"<text {place}>{escape(printable(text), quote=False)}</text>"
        case Lines(paths, style):
            path = "".join("M" + "L".join(map(_pair, path)) + ("z" if style.fill else "") for path in paths)
            return f'<path d="{path}"{_paint(style)}/>'
        case Markers(spots, marker, style):
            outline = _marker_path(marker, is_closed=bool(style.fill))
            return f'<path d="{"".join(f"M{_pair(spot)}{outline}" for spot in spots)}"{_paint(style)}/>'
        case Ellipse(centre, radii, style):
            return f"<ellipse {_attributes('cx cy rx ry', *centre, *radii)}{_paint(style)}/>"
        case Rectangle((left, top, right, bottom), style, rounding):
            sizes = _attributes("x y width height rx", left, top, right - left, bottom - top, rounding)
            return f"<rect {sizes}{_paint(style)}/>"
        case StageShapes(name, shapes):
            return f'<g data-stage="{name}">{elements(shapes)}</g>'
    raise TypeError(shape)


@cache
def _marker_path(marker: Marker, is_closed: bool) -> str:
    """The SVG path of a marker's outline, relative to wherever the pen is."""
    if radius := marker.radius:
        arc = f"a{radius:g} {radius:g} 0 1 0"
        return f"m{-radius:g} 0{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0z"
    pen, moves = (0.0, 0.0), []
    for path in marker.paths:
        steps = [_pair((x - from_x, y - from_y)) for (from_x, from_y), (x, y) in pairwise((pen, *path))]
        moves.append("m" + "l".join(steps) + ("z" if is_closed else ""))
        pen = path[0 if is_closed else -1]
    return "".join(moves)


@cache
def _paint(style: Style) -> str:
    paint = f' fill="{style.fill or "none"}"'
    paint += f' stroke="{style.stroke}"' if style.stroke else ""
    paint += f' stroke-width="{style.width:g}"' if style.width != 1 else ""
    return paint + (f' stroke-dasharray="{" ".join(map(str, style.dash))}"' if style.dash else "")


def _pair(spot: Spot) -> str:
    return f"{round(spot[0], 1):g} {round(spot[1], 1):g}"


def _attributes(names: str, *values: float) -> str:
    return " ".join(f'{name}="{round(value, 1):g}"' for name, value in zip(names.split(), values))
