"""Putting pieces of wording together: sentences run into paragraphs, and items into lists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any, Literal

from tutor.documents.language import gettext
from tutor.documents.tree.nodes import (
    Blank,
    Block,
    Blocks,
    Figure,
    Heading,
    Inline,
    Inlines,
    Items,
    Math,
    Paragraph,
    Span,
)

_INLINE = (str, Math, Span, Blank)
_MARKUP = re.compile(r"(\*\*?|\{\w+\})")
_ROLES: dict[str, Literal["strong", "emphasis"]] = {"**": "strong", "*": "emphasis"}


class Break(Enum):
    """The end of a paragraph or an item, which says what kind follows."""

    PARAGRAPH = None
    BULLET = "bullet"
    NUMBER = "number"


class Flow(tuple[Any, ...]):
    """Inlines, blocks and breaks, in reading order."""

    __slots__ = ()


def flow(parts: Iterable[Any]) -> Flow:
    """The parts as one flow, with a space between two sentences."""
    pieces: list[Any] = []
    for part in parts:
        more = _pieces(part)
        if more and pieces and isinstance(pieces[-1], _INLINE) and isinstance(more[0], _INLINE):
            pieces.append(" ")
        pieces += more
    return Flow(pieces)


def _pieces(part: Any) -> Sequence[Any]:
    if isinstance(part, int) and not isinstance(part, bool):
        return (str(part),)
    if type(part) is tuple:
        return [piece for each in part for piece in _pieces(each)]
    return part if type(part) is Flow else (part,) if part else ()


def inlines(part: Any) -> Inlines:
    return tuple(piece for piece in _pieces(part) if not isinstance(piece, Break))


def blocks(part: Any) -> Blocks:
    made: list[Block] = []
    run: list[Inline] = []
    opener = Break.PARAGRAPH
    for piece in (*_pieces(part), Break.PARAGRAPH):
        if isinstance(piece, _INLINE):
            run.append(piece)
            continue
        if run and opener is Break.PARAGRAPH:
            made.append(Paragraph(tuple(run), leads=not isinstance(piece, Heading | Figure) and piece is not opener))
        elif run:
            earlier = made.pop() if made and isinstance(made[-1], Items) and made[-1].marker == opener.value else None
            made.append(Items((*(earlier.items if isinstance(earlier, Items) else ()), tuple(run)), opener.value))
        run, opener = [], piece if isinstance(piece, Break) else Break.PARAGRAPH
        if not isinstance(piece, Break):
            made.append(piece)
    return tuple(made)


def run_together(part: Any) -> Flow:
    """Paragraphs and items as one run of text, for a cell."""
    runs = ((b.content,) if isinstance(b, Paragraph) else b.items if isinstance(b, Items) else () for b in blocks(part))
    return flow(run for each in runs for run in each)


def items_of(part: Any) -> list[Inlines]:
    return [item for block in blocks(part) if isinstance(block, Items) for item in block.items]


@lru_cache(maxsize=4096)
def _tokens(message: str) -> tuple[str, ...]:
    return tuple(filter(None, _MARKUP.split(message.replace("~", "\u00a0"))))


def _filled(tokens: Iterator[str], fields: Mapping[str, Any], until: str = "") -> list[Inline]:
    pieces: list[Inline] = []
    for token in tokens:
        if token == until:
            break
        if token in _ROLES:
            pieces.append(Span(_ROLES[token], tuple(_filled(tokens, fields, token))))
        elif token[0] == "{" and token[1:-1] in fields:
            pieces += inlines(fields[token[1:-1]])
        else:
            pieces.append(token)
    return pieces


def filled(message: str, fields: Mapping[str, Any]) -> Flow:
    """A message with each `{field}` filled in. `**strong**`, `*emphasis*` and `~` are read in it, but not in fields."""
    return Flow(_filled(iter(_tokens(message)), fields))


def say(message: str, /, **fields: Any) -> Flow:
    """A sentence in the page's language."""
    return filled(gettext(message), fields)


def listed(items: Iterable[Any], between: str | None = None) -> Flow:
    """The items as a list in words, `A, B and C`, or with `between` after each but the last."""
    every = list(items)
    if between is None and len(every) > 1:
        return say("{first} and {last}", first=listed(every[:-1], ", "), last=every[-1])
    return Flow(piece for place, item in enumerate(every) for piece in (between,) * bool(place) + inlines(item))
