"""The options of a choice as boxes, each with its square to tick."""

from collections.abc import Iterator

from tutor.documents.printers.pdf.boxes import EM, MILLIMETRE, LayoutBox, Look, TickBox, column, row, text
from tutor.documents.printers.pdf.sentences import sentences
from tutor.documents.tree.nodes import TICK_BOX_MM, TICK_CLEARANCE_MM, Ticks

_SIDE, _CLEARANCE = TICK_BOX_MM * MILLIMETRE, TICK_CLEARANCE_MM * MILLIMETRE
_PEN = 0.25 * MILLIMETRE
_BELOW_THE_LINE = 1.1 * MILLIMETRE
_LETTER = 1.5 * EM


def option_rows(ticks: Ticks, width: float) -> Iterator[LayoutBox]:
    """A row for each option. It holds half of the clearance above and below its square."""
    rise, inner = _SIDE - _BELOW_THE_LINE, _SIDE - _PEN
    frame = f"0 G {_PEN:.2f} w {_PEN / 2:.2f} {_PEN / 2 - rise:.2f} {inner:.2f} {inner:.2f} re S"
    indent = _SIDE + _CLEARANCE + _LETTER
    for letter, option in ticks.by_letter.items():
        words = column(sentences(option, Look(), width - indent))
        box = TickBox(ticks.gap.id, letter, (indent + words.width) / MILLIMETRE)
        square = LayoutBox(_SIDE, rise, _BELOW_THE_LINE, [(0, 0, frame), (0, 0, box)])
        parts = [(0.0, 0.0, square), (_SIDE + _CLEARANCE, 0.0, text(f"{letter}. ", Look()))]
        opening = LayoutBox(indent, rise + _CLEARANCE / 2, _BELOW_THE_LINE + _CLEARANCE / 2, parts)
        yield row([opening, words])
