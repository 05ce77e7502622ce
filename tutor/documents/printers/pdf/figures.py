"""A drawing as a box."""

from functools import lru_cache

from tutor.documents.printers.pdf.boxes import Glyphs, LayoutBox, Look, text
from tutor.documents.printers.pdf.internals import SHAPED_SIZE, Face
from tutor.documents.printers.pdf_paths import painted
from tutor.documents.tree.drawing import TEXT_SIZE, Drawing, Label


@lru_cache(maxsize=16)
def figure(drawing: Drawing) -> LayoutBox:
    parts = [_label(shape) if isinstance(shape, Label) else (0, 0, painted(shape)) for shape in drawing.plain_shapes()]
    return LayoutBox(drawing.width, 0, drawing.height, [(-drawing.left, -drawing.top, LayoutBox(0, 0, 0, parts))])


def _label(label: Label) -> tuple[float, float, LayoutBox | Glyphs]:
    (x, y), box = label.at, text(label.text, Look(TEXT_SIZE, Face(label.is_bold)))
    if not label.is_turned:
        return label.left_end(box.width), y, box
    scale, glyphs = -TEXT_SIZE / SHAPED_SIZE, box.parts[0][2]
    assert isinstance(glyphs, Glyphs)
    return x, y + box.width / 2, Glyphs(glyphs.run, f"0 {scale} {scale} 0")
