"""A document as plain text for a terminal. Figures and room for working are left out."""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from tutor.documents.tree.maths import linear_chain
from tutor.documents.tree.nodes import (
    Block,
    Cell,
    Document,
    Equation,
    Group,
    Heading,
    Inline,
    Items,
    Math,
    Paragraph,
    Span,
    Table,
    Ticks,
)


def plain(content: Iterable[Inline]) -> str:
    return "".join(map(_inline, content))


def _inline(node: Inline) -> str:
    match node:
        case str():
            return node
        case Math():
            return linear_chain(node.chain)
        case Span():
            return " " * (node.role == "verdict") + plain(node.content)
    return "_" * 20


def _safe(text: str) -> str:
    """The text on one line, without any character that could move the cursor or change the terminal's state."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading():
                text = _safe(plain(block.content) + _aside(block))
                yield from ["", text, *["-" * len(text)] * (block.level == 2)]
            case Paragraph():
                yield _safe(plain(block.content) + _aside(block))
            case Equation():
                yield "    " + _safe(f"{block.name} {'= ' * (block.chain[0][0] == '=')}{linear_chain(block.chain)}")
            case Items():
                for place, item in enumerate(block.items):
                    markers = {"bullet": "-", "number": f"{place + 1}.", "letter": f"{ascii_uppercase[place % 26]}."}
                    yield f"{markers[block.marker]} {_safe(plain(item))}"
            case Ticks():
                yield from _lines([block.options])
            case Table():
                yield from ["", *_table(block), ""]
            case Group():
                yield from _lines(block.blocks)


def _aside(block: Heading | Paragraph) -> str:
    return f" [{plain(block.aside)}]" if block.aside else ""


def _table(table: Table) -> Iterator[str]:
    rows = [[_safe(plain(c.content)) if isinstance(c, Cell) else "" for c in row] for row in table.all_rows if row]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ("    " + "   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def blocks_text(blocks: Iterable[Block]) -> str:
    return "\n".join(_lines(blocks)).replace("\n\n\n", "\n\n").strip()


def to_text(document: Document) -> str:
    title = _safe(document.title)
    head = [*filter(None, [_safe(document.stamp), document.kind]), "", title, "=" * len(title)]
    return "\n".join([*head, "", blocks_text(document.blocks)])
