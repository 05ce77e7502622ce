"""How a piece of mathematics looks, in no format. A plain string is digits, signs and symbols, in Unicode."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Stacked:
    """A fraction."""

    top: Form
    bottom: Form


@dataclass(frozen=True, slots=True)
class Radical:
    body: Form


@dataclass(frozen=True, slots=True)
class Fenced:
    """Between brackets or bars that grow with it."""

    body: Form
    left: str = "("
    right: str = ")"


@dataclass(frozen=True, slots=True)
class Script:
    """What is written above or below the line after the piece before it. A square is the character ² instead."""

    body: Form
    is_raised: bool


@dataclass(frozen=True, slots=True)
class Braced:
    """Terms with a brace and a caption under them."""

    body: Form
    caption: str


@dataclass(frozen=True, slots=True)
class Words:
    """Upright text, such as `min` or a user's label."""

    text: str


Piece: TypeAlias = str | Stacked | Radical | Fenced | Script | Braced | Words
Form: TypeAlias = tuple[Piece, ...]
Chain: TypeAlias = tuple[tuple[str, Form], ...]
"""The forms of one value, each with the sign that leads to it: `=` or `≈`."""

_RAISED = str.maketrans("0123456789+−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾")
_LOWERED = str.maketrans("0123456789+−()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙ")


def subscript(number: int | str) -> str:
    return str(number).translate(_LOWERED)


def is_tall(form: Form) -> bool:
    """Whether it holds a fraction."""
    return any(
        isinstance(piece, Stacked) or (isinstance(piece, Radical | Fenced | Braced) and is_tall(piece.body))
        for piece in form
    )


def linear(form: Form) -> str:
    """On one line of plain Unicode: `√[(1 − 8)² + 49]`, `5/3`."""
    return "".join([piece if isinstance(piece, str) else _linear(piece) for piece in form])


def linear_chain(chain: Chain) -> str:
    """`5/3 ≈ 1.667`; a leading `=` is left out."""
    return " ".join(f"{sign} {linear(form)}" for sign, form in chain).removeprefix("= ")


def _linear(piece: Stacked | Radical | Fenced | Script | Braced | Words) -> str:
    if isinstance(piece, Words):
        return piece.text
    if isinstance(piece, Stacked):
        return f"{_operand(piece.top)}/{_operand(piece.bottom)}"
    body = linear(piece.body)
    match piece:
        case Fenced():
            return f"{piece.left}{body}{piece.right}"
        case Radical():
            return f"√[{body}]" if " " in body or "²" in body else f"√({body})" if "/" in body else f"√{body}"
        case Braced():
            return f"[{body}]" if " " in body else body
    table, sign = (_RAISED, "^") if piece.is_raised else (_LOWERED, "_")
    if all(ord(character) in table for character in body):
        return body.translate(table)
    return sign + (body if len(body) == 1 else f"({body})")


def _operand(form: Form) -> str:
    text = linear(form)
    is_call = len(form) == 2 and isinstance(form[0], Words) and isinstance(form[1], Fenced)
    return f"({text})" if (" " in text and not is_call) or "/" in text else text
