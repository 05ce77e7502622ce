"""The rows and columns of a matrix, and its brackets, as boxes."""

from collections.abc import Sequence

from tutor.documents.printers.brackets import STROKES
from tutor.documents.printers.pdf.boxes import LayoutBox, Look, column, raised, row
from tutor.documents.printers.pdf_paths import rgb
from tutor.documents.tree.colours import INK
from tutor.documents.tree.maths import Grid

# In ems.
AXIS = 0.25
_BETWEEN_ROWS = 0.22
_BETWEEN_COLUMNS = 0.9
_MARGIN = 0.12
_BRACKET = 0.5
_PEN = 0.055

_ALIGNS = {"l": 0, "c": 0.5, "r": 1}


def grid(piece: Grid, cells: Sequence[Sequence[LayoutBox]], look: Look) -> LayoutBox:
    """The cells in rows and columns, with their middle level with the bar of a fraction."""
    em = look.size
    widths = [max(box.width for box in boxes) for boxes in zip(*cells)]
    gap = 0 if piece.kind == "aligned" else _BETWEEN_COLUMNS * em
    rows = []
    for boxes in cells:
        line, spare = [LayoutBox(_MARGIN * em, 0.74 * em, 0.2 * em)], 0.0
        for box, width, align in zip(boxes, widths, piece.aligns):
            before = (width - box.width) * _ALIGNS[align]
            line += [LayoutBox(spare + before, 0, 0), box]
            spare = width - box.width - before + gap
        whole, lead = row([*line, LayoutBox(spare - gap + _MARGIN * em, 0, 0)]), _BETWEEN_ROWS * em / 2
        rows.append(whole._replace(ascent=whole.ascent + lead, descent=whole.descent + lead))
    body = column(rows)
    return raised(body, body.height / 2 + AXIS * em - body.ascent)


def drawn_bracket(bracket: str, ascent: float, descent: float, look: Look) -> LayoutBox:
    if not bracket:
        return LayoutBox(0, 0, 0)
    width, inset, pen = _BRACKET * look.size, 0.08 * look.size, _PEN * look.size
    height = ascent + descent - 2 * inset
    path = " ".join(
        " ".join(f"{x * width:.2f} {y * height:.2f}" for x, y in stroke) + (" c" if stroke[1:] else " m")
        for stroke in STROKES[bracket]
    )
    ink = f"{rgb(look.colour or INK)} RG {pen:.2f} w 1 j {path} S"
    return LayoutBox(width, ascent, descent, [(0, inset - ascent, ink)])
