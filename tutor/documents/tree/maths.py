"""How a piece of mathematics looks, in no format. A plain string is digits, signs and symbols, in Unicode."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

Part = TypeVar("Part")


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
    """A form between brackets or bars that grow with it. Either may be empty."""

    body: Form
    left: str = "("
    right: str = ")"


@dataclass(frozen=True, slots=True)
class SubSuperscript:
    """What is written above or below the line after the piece before it. A square is the character ² instead."""

    body: Form
    is_raised: bool


@dataclass(frozen=True, slots=True)
class Scripts:
    """A subscript and a superscript, one over the other, after the piece before them."""

    below: Form
    above: Form

    @property
    def apart(self) -> tuple[SubSuperscript, SubSuperscript]:
        return SubSuperscript(self.below, is_raised=False), SubSuperscript(self.above, is_raised=True)


ALIGN_NAMES = {"l": "left", "c": "center", "r": "right"}
GridKind: TypeAlias = Literal["matrix", "cases", "binomial", "aligned"]


@dataclass(frozen=True, slots=True)
class Grid:
    """Forms in rows and columns. Any brackets are those of a `Fenced` round the grid."""

    rows: tuple[tuple[Form, ...], ...]
    aligns: str
    """`l`, `c` or `r` for each column. Every row has that many cells."""
    kind: GridKind = "matrix"

    def cells(self) -> Iterator[list[tuple[Form, str, str]]]:
        """Each row as its cells, each with its alignment and the `, ` or `; ` that follows it in copied text."""
        for down, row in enumerate(self.rows, 1):
            yield list(zip(row, self.aligns, [*[", "] * (len(row) - 1), "; " * (down < len(self.rows))]))


@dataclass(frozen=True, slots=True)
class Braced:
    """Terms with a brace and a caption under them."""

    body: Form
    caption: str


@dataclass(frozen=True, slots=True)
class Words:
    """Upright text, such as `min` or a user's label."""

    text: str


Piece: TypeAlias = str | Stacked | Radical | Fenced | SubSuperscript | Scripts | Grid | Braced | Words
Form: TypeAlias = tuple[Piece, ...]
Chain: TypeAlias = tuple[tuple[str, Form], ...]
"""The forms of one value, each with the sign that leads to it: `=` or `≈`."""

_RAISED = str.maketrans("0123456789+−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾")
_LOWERED = str.maketrans("0123456789+−()ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙ")
_OPENS_A_TERM = re.compile(r"[\w(\[{∑∏∫√⟨]")


def subscript(number: int | str) -> str:
    return str(number).translate(_LOWERED)


def merged(parts: Iterable[str | Part]) -> tuple[str | Part, ...]:
    """The parts, with neighbouring strings made one."""
    done: list[str | Part] = []
    for part in parts:
        if isinstance(part, str) and done and isinstance(last := done[-1], str):
            done[-1] = last + part
        else:
            done.append(part)
    return tuple(done)


def is_tall(form: Form) -> bool:
    """Whether a form holds a fraction or a grid."""
    return any(
        isinstance(piece, Stacked | Grid) or (isinstance(piece, Radical | Fenced | Braced) and is_tall(piece.body))
        for piece in form
    )


def grid_lines(form: Form) -> int:
    """Roughly how many lines tall a form's grids make it, or 0 if it has none."""
    return max((_grid_lines(piece) for piece in form if not isinstance(piece, str | Words)), default=0)


def _grid_lines(piece: Stacked | Radical | Fenced | SubSuperscript | Scripts | Grid | Braced) -> int:
    match piece:
        case Grid(rows):
            return sum(max(grid_lines(cell) or 1 + is_tall(cell) for cell in row) for row in rows)
        case Stacked(first, second) | Scripts(first, second):
            return grid_lines(first) + grid_lines(second)
    return grid_lines(piece.body)


def grid_of(piece: Piece) -> Grid | None:
    """The grid, if the piece is one, with or without brackets."""
    match piece:
        case Fenced((Grid() as grid,)) | (Grid() as grid):
            return grid
    return None


def along_the_line(piece: Piece) -> Form:
    """A grid written row after row, as `[1, 2; 3, 4]`. Any other piece is left as it is."""
    if not (grid := grid_of(piece)):
        return (piece,)
    left, right = (piece.left, piece.right) if isinstance(piece, Fenced) else ("", "")
    if grid.kind == "binomial":
        return Words("binom"), "(", *_entry(grid.rows[0][0]), ", ", *_entry(grid.rows[1][0]), ")"
    if left == "{" and not right:
        right = "}"
    elif grid.kind == "matrix":
        left, right = {("|", "|"): ("det[", "]"), ("", ""): ("[", "]")}.get((left, right), (left, right))
    pieces: list[Piece] = []
    for row in grid.rows:
        for place, cell in enumerate(row):
            pieces.append(_between(grid, row[place - 1], cell) if place else "; ")
            pieces += _entry(cell) if grid.kind == "matrix" else cell
    return tuple(filter(None, (left, *pieces[1:], right)))


def _between(grid: Grid, before: Form, after: Form) -> str:
    if grid.kind == "matrix":
        return ", "
    if not (before and after) or (isinstance(after[0], str) and after[0].startswith(" ")):
        return ""
    has_comma = isinstance(before[-1], str) and before[-1].endswith(",")
    return " " if has_comma or grid.kind == "aligned" else ", "


def _entry(cell: Form) -> Form:
    """A matrix's cell, in brackets if a comma of its own would pass for its end."""
    text = "".join(piece for piece in cell if isinstance(piece, str))
    return (Fenced(cell),) if re.search("[,;] ", re.sub(r"\([^()]*\)", "", text)) else cell


def linear(form: Form) -> str:
    """A form on one line of plain Unicode: `√[(1 − 8)² + 49]`, `5/3`."""
    line, is_open = "", False
    for piece in form:
        text = piece if isinstance(piece, str) else _linear(piece)
        # Nothing else shows where the script of `∑^n x`, or the fraction of `1/2 x`, ends.
        line += " " + text if is_open and _opens_a_term(text, line) else text
        is_open = isinstance(piece, Stacked) or (
            isinstance(piece, SubSuperscript | Scripts) and ("^" in text or "_" in text)
        )
    return line


def _opens_a_term(text: str, before: str) -> bool:
    return before.count(text[0]) % 2 == 0 if text.startswith(("|", "‖")) else bool(_OPENS_A_TERM.match(text))


def linear_chain(chain: Chain) -> str:
    """A chain on one line, without a leading `=`: `5/3 ≈ 1.667`."""
    return " ".join(f"{sign} {linear(form)}" for sign, form in chain).removeprefix("= ")


def _linear(piece: Stacked | Radical | Fenced | SubSuperscript | Scripts | Grid | Braced | Words) -> str:
    if isinstance(piece, Words):
        return piece.text
    if isinstance(piece, Grid) or grid_of(piece):
        return linear(along_the_line(piece))
    if isinstance(piece, Scripts):
        below = _script(linear(piece.below), is_raised=False)
        # `x_c²` would pass for x with the subscript c².
        return below + _script(linear(piece.above), is_raised=True, may_be_small=not below.startswith("_"))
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
    return _script(body, piece.is_raised)


def _script(body: str, is_raised: bool, may_be_small: bool = True) -> str:
    table, sign = (_RAISED, "^") if is_raised else (_LOWERED, "_")
    if may_be_small and all(ord(character) in table for character in body):
        return body.translate(table)
    return sign + (body if len(body) == 1 else f"({body})")


def _operand(form: Form) -> str:
    text = linear(form)
    is_call = len(form) == 2 and isinstance(form[0], Words) and isinstance(form[1], Fenced)
    is_call |= len(form) == 1 and isinstance(form[0], Fenced) and grid_of(form[0]) is not None
    return f"({text})" if (" " in text and not is_call) or "/" in text else text
