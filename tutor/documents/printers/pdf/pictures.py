"""Boxes as images that WeasyPrint lays out like any other, and that paint themselves on the page."""

from typing import Any, NamedTuple

from tutor.documents.printers.pdf.boxes import EM, Glyphs, LayoutBox
from tutor.documents.printers.pdf.glyphs import Fonts, TextRun
from tutor.documents.tree.nodes import Gap


class PlacedGap(NamedTuple):
    gap: Gap
    contents: bytes
    """The reference to its page's content stream."""
    corners: tuple[float, float, float, float]
    """In points from the bottom left of the page."""


class Pictures:
    """The pictures of one document, and what painting them has shown."""

    def __init__(self) -> None:
        self.by_address: dict[str, _Picture] = {}
        self.fonts = Fonts()
        self.gaps: list[PlacedGap] = []
        self._runs: set[TextRun] = set()

    def add(self, box: LayoutBox) -> str:
        address = f"picture:{len(self.by_address)}"
        self.by_address[address] = _Picture(box, self)
        return address

    def paint(self, box: LayoutBox, left: float, baseline: float, stream: Any) -> None:
        operators: list[str] = []
        self._paint(box, left, baseline, operators, stream)
        stream.stream.append("\n".join(operators))

    def _paint(self, box: LayoutBox, left: float, baseline: float, operators: list[str], stream: Any) -> None:
        if box.opening:
            operators.append(box.opening)
        for across, down, part in box.parts:
            x, y = left + across, baseline + down
            if isinstance(part, LayoutBox):
                self._paint(part, x, y, operators, stream)
            elif isinstance(part, Glyphs):
                operators.append(f"BT {part.matrix} {x:.2f} {y:.2f} Tm {part.run.operators} ET")
                if part.run not in self._runs:
                    self._runs.add(part.run)
                    self.fonts.include(part.run.fonts)
                if part.run.emoji:
                    _paint_emoji(part, x, y, operators, stream)
            elif isinstance(part, str):
                operators.append(f"q 1 0 0 1 {x:.2f} {y:.2f} cm {part} Q")
            else:
                place = stream.ctm.transform_point
                corners = (*place(x, y + box.descent), *place(x + box.width, y - box.ascent))
                self.gaps.append(PlacedGap(part, stream.reference, corners))
        if box.closing:
            operators.append(box.closing)


class _Picture:
    def __init__(self, box: LayoutBox, pictures: Pictures) -> None:
        self._box, self._pictures = box, pictures

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        width, height = (max(length, 0.01) * font_size / EM for length in (self._box.width, self._box.height))
        return width, height, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        scale = width / max(self._box.width, 0.01)
        stream.set_color(style["color"])
        stream.transform(a=scale, d=scale)
        self._pictures.paint(self._box, 0, self._box.ascent, stream)


def _paint_emoji(glyphs: Glyphs, x: float, y: float, operators: list[str], stream: Any) -> None:
    """They are images, which only WeasyPrint can add to the file."""
    stream.stream.append("\n".join(operators))
    operators.clear()
    a, b, c, d = map(float, glyphs.matrix.split())
    with stream.stacked():
        stream.transform(a, b, -c, -d, x, y)
        glyphs.run.draw_emoji(stream)
