"""Fits mathematics to a page that another program will lay out. Widths are in characters."""

import re
from collections.abc import Iterator

from tutor.documents.tree.maths import (
    Braced,
    Chain,
    Fenced,
    Form,
    Grid,
    Piece,
    Radical,
    Scripts,
    Stacked,
    SubSuperscript,
    Words,
    along_the_line,
    grid_of,
    merged,
)
from tutor.documents.tree.nodes import Inlines, Math, leaves

LINE = 76
_BREAK = re.compile(r"(?= [+=≈] )|(?<=[,;] )")


def width(form: Form) -> int:
    return sum(map(_width, form))


def _width(piece: Piece) -> int:
    match piece:
        case str():
            return len(piece) - piece.count(" ") // 2
        case Words():
            return len(piece.text)
        case Stacked():
            return max(width(piece.top), width(piece.bottom)) + 1
        case Scripts():
            return max(width(piece.below), width(piece.above))
        case Grid():
            return sum(max(map(width, column)) + 3 for column in zip(*piece.rows))
    return width(piece.body) + 2 * isinstance(piece, Radical | Fenced)


def opened(form: Form, widest: int) -> Form:
    """The form with each root, fraction or bracket wider than `widest` written along the line, so that it can break."""
    return merged(part for piece in form for part in (_open(piece, widest) if _width(piece) > widest else (piece,)))


def _open(piece: Piece, widest: int) -> Form:
    if grid_of(piece):
        # A matrix is hard to read along the line, so it is kept whole wherever the page has room for it.
        return opened(along_the_line(piece), widest) if _width(piece) > LINE else (piece,)
    match piece:
        case Stacked(top, bottom):
            return opened((_operand(top), "/", _operand(bottom)), widest)
        case Radical(body):
            return "√[", *opened(body, widest), "]"
        case Fenced(body, left, right):
            return left, *opened(body, widest), right
        case Braced(body, caption):
            return "[", *opened(body, widest), "]", SubSuperscript((Words(caption),), is_raised=False)
    return (piece,)


def _operand(form: Form) -> Piece:
    return form[0] if len(form) == 1 and isinstance(form[0], str) and form[0].isdigit() else Fenced(form)


def rows(chain: Chain, widest: int) -> list[Form]:
    """The chain in rows that fit. A row breaks before a sign if it can, and otherwise between terms."""
    filled: list[list[Piece]] = [[]]
    for sign, form in chain:
        link = (f" {sign} ", *opened(form, widest - 3))
        for part in [link] if width(link) <= widest else terms_of(link):
            if filled[-1] and width((*filled[-1], *part)) > widest:
                filled.append([])
            filled[-1] += part
    return [merged(row) for row in filled]


def terms_of(form: Form) -> Iterator[Form]:
    """The parts of a form between which a line may break."""
    term: list[Piece] = []
    for piece in form:
        first, *rest = _BREAK.split(piece) if isinstance(piece, str) else [piece]
        term += [first] if first else []
        for part in rest:
            if term:
                yield tuple(term)
            term = [part] if part else []
    yield tuple(term)


def text_length(content: Inlines) -> int:
    chains = (node.chain for node in leaves(content) if isinstance(node, Math))
    maths = sum(sum(width(form) + 3 for _, form in chain) - 3 * (chain[0][0] == "=") for chain in chains)
    return maths + sum(len(node) for node in leaves(content) if isinstance(node, str))
