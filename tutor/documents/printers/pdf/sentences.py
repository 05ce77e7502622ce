"""Text with mathematics in it, as lines of boxes."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tutor.documents.printers.pdf.boxes import EM, LayoutBox, Look, first_line, leaded, row, rule, text
from tutor.documents.printers.pdf.maths import signed_forms
from tutor.documents.tree.colours import QUIET
from tutor.documents.tree.maths import merged
from tutor.documents.tree.nodes import Blank, Inline, Inlines, Math, Span

_NAME_BEFORE = re.compile(r"\S{1,12}\s=\s$")


def with_names_attached(content: Inlines) -> Iterator[Inline]:
    """The content with each name, such as `C₁ = `, moved into the mathematics after it, so that no line parts them."""
    # A line may end only where the text allows it, and not wherever a sentence was pieced together.
    name, content = "", merged(content)
    for node, following in zip(content, [*content[1:], None]):
        if isinstance(node, str) and isinstance(following, Math) and (found := _NAME_BEFORE.search(node)):
            name = found[0] if following.chain[:1] and following.chain[0][0] == "=" else ""
            yield node.removesuffix(name)
        elif isinstance(node, Math) and name:
            (sign, form), *rest = node.chain
            yield Math(((sign, (name, *form)), *rest))
            name = ""
        else:
            yield node


@lru_cache(maxsize=1024)
def sentences(content: Inlines, look: Look, width: float, widest: float = 0) -> list[LayoutBox]:
    """The content as lines of this width. Mathematics may run over, up to `widest`, to stay in one piece."""
    lines: list[list[LayoutBox]] = [[]]
    room = width
    for item, style in _items(content, look, max(width, widest)):
        rest = item
        while rest:
            if isinstance(rest, str):
                words, after = first_line(rest, style, room, is_line_start=room == width)
                box, is_punctuation = text(words, style), len(words) == 1 and not words.isalnum()
            else:
                box, after, is_punctuation = rest, "", False
            if room < width and box.width > room and not is_punctuation:
                rest = rest.lstrip(" ") if isinstance(rest, str) else rest
            else:
                lines[-1].append(box)
                room, rest = room - box.width, after
            if rest:
                lines.append([])
                room = width
    return [leaded(row(line), look) for line in lines]


def _items(content: Inlines, look: Look, width: float) -> Iterator[tuple[str | LayoutBox, Look]]:
    for node in with_names_attached(content):
        match node:
            case str():
                yield node, look
            case Math():
                yield from ((box, look) for box in signed_forms(node.chain, look, width))
            case Blank():
                yield rule(min(width, node.share * 0.44 * EM), 0.75), look
            case Span():
                yield from _items(node.content, _look_of(node, look), width)


def _look_of(span: Span, look: Look) -> Look:
    match span.role:
        case "strong":
            return look.bold
        case "emphasis":
            return look._replace(face=look.face._replace(is_italic=True))
        case "code":
            return look.scaled(0.85)._replace(face=look.face._replace(families="monospace"))
        case "quiet":
            return look.scaled(0.9)._replace(colour=QUIET)
    return look
