"""A short shaded or ruled group as one box. A solution has dozens of them, each with many runs of text."""

from collections.abc import Iterator
from typing import NamedTuple

from tutor.documents.printers.pdf.boxes import EM, LayoutBox, Look, bar, column, row, text
from tutor.documents.printers.pdf.maths import equation
from tutor.documents.printers.pdf.sentences import sentences
from tutor.documents.tree.colours import ACCENT, ACCENT_SHADE, FAINT_RULE, WARNING, WARNING_SHADE
from tutor.documents.tree.nodes import Block, Equation, Group, Heading, Items, Paragraph


class PanelStyle(NamedTuple):
    edge: str
    edge_width: float
    shade: str
    size: float
    """The size of the text. The lengths that follow are in ems of that."""
    inset: float
    padding: float
    spacing: float


_NOTE = PanelStyle(ACCENT, 3, ACCENT_SHADE, EM, 0.9, 0.8, 0.45)
_FRAMES = {
    "note": _NOTE,
    "warning": _NOTE._replace(edge=WARNING, shade=WARNING_SHADE),
    "rules": _NOTE._replace(size=0.92 * EM),
    "turn": PanelStyle(FAINT_RULE, 2, "", EM, 0.7, 0, 0.08),
}


def inner_width(role: str, width: float) -> float:
    frame = _FRAMES.get(role)
    return width - frame.edge_width - frame.inset * frame.size * (2 if frame.shade else 1) if frame else width


def panel(group: Group, width: float) -> LayoutBox | None:
    """The group as one box, or None unless it is framed, kept whole, and holds only sentences, bullets and working."""
    frame = _FRAMES.get(group.role)
    if not (frame and group.is_whole):
        return None
    look, stack = Look(frame.size), list[LayoutBox]()
    for block in group.blocks:
        if not (lines := list(_lines(block, look, inner_width(group.role, width)))):
            return None
        stack += [LayoutBox(0, 0, (frame.spacing if stack else frame.padding) * look.size), *lines]
    body = column([*stack, LayoutBox(0, 0, frame.padding * look.size)])
    ink = [bar(0, 0, width, body.height, frame.shade)] if frame.shade else []
    ink.append(bar(0, 0, frame.edge_width, body.height, frame.edge))
    inset = frame.edge_width + frame.inset * look.size
    return LayoutBox(width, 0, body.height, [(0, 0, " ".join(ink)), (inset, 0, body)])


def _lines(block: Block, look: Look, width: float) -> Iterator[LayoutBox]:
    match block:
        case Heading(level=3, aside=()):
            yield from sentences(block.content, look.bold.scaled(1.05)._replace(colour=ACCENT), width)
        case Heading(level=4, aside=()):
            yield from sentences(block.content, look.bold, width)
        case Paragraph(aside=()):
            yield from sentences(block.content, look, width)
        case Equation():
            yield from equation(block.name, block.chain, look, width)
        case Items(marker="bullet"):
            indent, bullet = 1.3 * look.size, text("• ", look)
            marker = LayoutBox(indent, 0, 0, [(indent - bullet.width, 0, bullet)])
            for item in block.items:
                yield row([marker, column(sentences(item, look, width - indent))])
