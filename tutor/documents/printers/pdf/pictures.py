"""Boxes as pictures that paint themselves once WeasyPrint has found them a place on a page."""

from functools import partial
from typing import NamedTuple

from tutor.documents.printers.pdf.boxes import EM, Glyphs, LayoutBox, TickBox
from tutor.documents.printers.pdf.internals import Fonts, PageStream, Picture, Place, TextRun
from tutor.documents.tree.nodes import Gap


class PlacedGap(NamedTuple):
    gap: Gap
    place: Place


class Pictures:
    """The pictures of one document, and the fonts, gaps and tick boxes that were met in painting them."""

    def __init__(self) -> None:
        self.by_address: dict[str, Picture] = {}
        self.fonts = Fonts()
        self.gaps: list[PlacedGap] = []
        self.ticks: list[tuple[TickBox, Place]] = []
        self._runs: set[TextRun] = set()

    def add(self, box: LayoutBox) -> str:
        """Adds a box, and returns the address by which an `img` shows it."""
        address = f"picture:{len(self.by_address)}"
        painter = partial(self.paint, box, 0, box.ascent)
        self.by_address[address] = Picture(max(box.width, 0.01), max(box.height, 0.01), EM, painter)
        return address

    def paint(self, box: LayoutBox, left: float, baseline: float, page: PageStream) -> None:
        if box.opening:
            page.add(box.opening)
        for across, down, part in box.parts:
            x, y = left + across, baseline + down
            if isinstance(part, LayoutBox):
                self.paint(part, x, y, page)
            elif isinstance(part, Glyphs):
                page.add(f"BT {part.matrix} {x:.2f} {y:.2f} Tm {part.run.operators} ET")
                if part.run not in self._runs:
                    self._runs.add(part.run)
                    self.fonts.include(part.run.fonts)
                if part.run.emoji:
                    a, b, c, d = map(float, part.matrix.split())
                    page.add_emoji(part.run, a, b, -c, -d, x, y)
            elif isinstance(part, str):
                page.add(f"q 1 0 0 1 {x:.2f} {y:.2f} cm {part} Q")
            else:
                place = page.place(x, y + box.descent, x + box.width, y - box.ascent)
                if isinstance(part, Gap):
                    self.gaps.append(PlacedGap(part, place))
                else:
                    self.ticks.append((part, place))
        if box.closing:
            page.add(box.closing)
