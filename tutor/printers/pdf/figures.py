"""A drawing as a box."""

from collections.abc import Iterable
from functools import lru_cache

from tutor.document import drawing as shapes
from tutor.document.drawing import TEXT_SIZE, Bounds, Drawing, Label, Spot, Style
from tutor.printers.pdf.boxes import Box, Glyphs, Look, rgb, text
from tutor.printers.pdf.glyphs import SHAPED_SIZE, Face

_HANDLE = 0.4477
"""How far short of a corner the control points of a quarter circle stand, in radii."""


@lru_cache(maxsize=16)
def figure(drawing: Drawing) -> Box:
    parts = [_part(shape) for shape in drawing.plain_shapes()]
    return Box(drawing.width, 0, drawing.height, [(-drawing.left, -drawing.top, Box(0, 0, 0, parts))])


def _part(shape: shapes.Plain) -> tuple[float, float, Box | Glyphs | str]:
    match shape:
        case Label():
            return _label(shape)
        case shapes.Lines():
            path = _polylines(shape.paths, shape.style)
        case shapes.Ellipse():
            path = _rounded(shape.bounds, *shape.radii)
        case shapes.Box():
            path = _rounded(shape.bounds, shape.rounding, shape.rounding)
        case shapes.Markers(marker=marker):
            radius = marker.radius
            path = _rounded(Bounds.about((0, 0), radius, radius), radius, radius) if radius else ""
            mark = _inked(path + _polylines(marker.paths, shape.style), shape.style)
            return 0, 0, Box(0, 0, 0, [(x, y, mark) for x, y in shape.spots])
    return 0, 0, _inked(path, shape.style)


def _label(label: Label) -> tuple[float, float, Box | Glyphs]:
    (x, y), box = label.at, text(label.text, Look(TEXT_SIZE, Face(label.is_bold)))
    if not label.is_turned:
        return x - box.width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor], y, box
    scale, glyphs = -TEXT_SIZE / SHAPED_SIZE, box.parts[0][2]
    assert isinstance(glyphs, Glyphs)
    return x, y + box.width / 2, Glyphs(glyphs.run, f"0 {scale} {scale} 0")


def _polylines(paths: Iterable[Iterable[Spot]], style: Style) -> str:
    return "".join(
        "".join([f"{x:.1f} {y:.1f} {'l' if place else 'm'} " for place, (x, y) in enumerate(path)])
        + "h " * bool(style.fill)
        for path in paths
    )


def _rounded(bounds: Bounds, across: float, down: float) -> str:
    """A rectangle with rounded corners, which is an ellipse when they take up the whole of it."""
    left, top, right, bottom = bounds
    near, low = across * _HANDLE, down * _HANDLE
    steps = [
        (left + across, top, "m"),
        (right - across, top, "l"),
        (right - near, top, right, top + low, right, top + down, "c"),
        (right, bottom - down, "l"),
        (right, bottom - low, right - near, bottom, right - across, bottom, "c"),
        (left + across, bottom, "l"),
        (left + near, bottom, left, bottom - low, left, bottom - down, "c"),
        (left, top + down, "l"),
        (left, top + low, left + near, top, left + across, top, "c h"),
    ]
    return "".join(f"{word} " if isinstance(word, str) else f"{word:.2f} " for step in steps for word in step)


def _inked(path: str, style: Style) -> str:
    pen = f"{rgb(style.stroke)} RG {style.width} w [{' '.join(map(str, style.dash))}] 0 d " if style.stroke else ""
    brush = f"{rgb(style.fill)} rg " if style.fill else ""
    return pen + brush + path + ("B" if pen and brush else "S" if pen else "f" if brush else "n")
