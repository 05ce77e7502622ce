"""The nodes of a document. A string is always plain text, which each printer escapes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from tutor.documents.language import ENGLISH, Language
from tutor.documents.tree.maths import Chain, Form

if TYPE_CHECKING:
    from tutor.documents.tree.drawing import Drawing

HANDWRITTEN_LINE_MM = 7.5
TICK_BOX_MM, TICK_CLEARANCE_MM = 4.5, 3.0
"""The side of a box to tick, and the blank paper round it, which lets a scan tell a tick from the print."""
ROWS_KEPT_TOGETHER = 14
"""The most rows of a table that are kept on one page."""


@dataclass(frozen=True, slots=True)
class Math:
    """Mathematics within a sentence or a cell. A leading `=` is not printed."""

    chain: Chain


@dataclass(frozen=True, slots=True)
class Span:
    role: Literal["strong", "emphasis", "quiet", "code", "typed", "verdict"]
    """How it is shown. `typed` is a student's own text, in any direction, and a `verdict` stands under its cell."""
    content: Inlines


@dataclass(frozen=True, slots=True)
class Blank:
    """A rule to write on, such as the one for a name."""

    share: int = 36
    """The rule's length, as a percentage of the line's width."""


Inline: TypeAlias = str | Math | Span | Blank
Inlines: TypeAlias = tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Heading:
    level: Literal[2, 3, 4]
    content: Inlines
    aside: Inlines = ()
    """Small text at the right margin, such as the marks."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    content: Inlines
    leads: bool = False
    """Whether it introduces the next block, and so stays on the same page."""
    aside: Inlines = ()


@dataclass(frozen=True, slots=True)
class Equation:
    """A displayed line: its name, then each form. The first signs of neighbouring lines stand under one another."""

    name: str
    chain: Chain


@dataclass(frozen=True, slots=True)
class Items:
    items: tuple[Inlines, ...]
    marker: Literal["bullet", "number", "letter"] = "bullet"


@dataclass(frozen=True, slots=True)
class Gap:
    """A box for one answer. It never holds the answer, so a page made of gaps cannot leak one."""

    id: str
    question: str
    marks: Fraction
    lines: int = 1
    """How tall it is, in lines of handwriting."""


@dataclass(frozen=True, slots=True)
class Ticks:
    """Lettered options, each after a box to tick. The boxes together stand in place of `gap`."""

    gap: Gap
    options: Items

    @property
    def by_letter(self) -> dict[str, Inlines]:
        return dict(zip(ascii_uppercase, self.options.items))


CellRole = Literal["", "chosen", "unused", "correct", "follows", "incorrect", "unreadable", "blank", "unmarked"]


@dataclass(frozen=True, slots=True)
class Cell:
    content: Inlines
    role: CellRole = ""


Row: TypeAlias = tuple[Cell | Gap, ...]


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[Inlines, ...]
    """The title of each column, or empty where the table has no header."""
    rows: tuple[Row, ...]
    """The rows below the header. The first cell of each is its heading."""
    role: Literal["", "wide", "prose", "answers"] = ""
    """The kind of table. All but "" fill the line; `prose` is set flush left, and `answers` is ruled into boxes."""
    narrow: tuple[int, ...] = ()
    """The columns of a full-width table that hold only a few characters."""

    @property
    def all_rows(self) -> tuple[Row, ...]:
        """The header, if there is one, and then the rows."""
        return (tuple(map(Cell, self.header)), *self.rows) if self.header else self.rows

    @property
    def gaps(self) -> list[Gap]:
        return [cell for row in self.rows for cell in row if isinstance(cell, Gap)]

    def filled(self, fill: Callable[[Gap], Sequence[Cell] | Inlines]) -> Table:
        """The table with each gap's place taken by what `fill` gives: its content, or one whole cell."""

        def cell_for(gap: Gap) -> Cell:
            content: Any = tuple(fill(gap))
            return content[0] if content and isinstance(content[0], Cell) else Cell(content)

        rows = tuple(tuple(cell_for(cell) if isinstance(cell, Gap) else cell for cell in row) for row in self.rows)
        return replace(self, rows=rows)


@dataclass(frozen=True, slots=True)
class Figure:
    drawing: Drawing
    description: str
    """Words for a reader who cannot see the figure."""
    caption: Inlines = ()


@dataclass(frozen=True, slots=True)
class Photograph:
    """A scanned page, or a piece of one, as wide as the text. LaTeX and Word print its description."""

    jpeg: bytes
    description: str


@dataclass(frozen=True, slots=True)
class Room:
    """Framed space for working."""

    lines: int
    label: str = ""


@dataclass(frozen=True, slots=True)
class PageBreak:
    """What follows starts a new page."""


@dataclass(frozen=True, slots=True)
class Group:
    role: str
    """The group's look: `note`, `warning` and `rules` are shaded, `turn` is ruled at the left, and `quiet` is small.

    Any other is not seen in print, and a page's own styles may pick it out.
    """
    blocks: Blocks
    is_whole: bool = True
    """Whether it is kept on one page."""
    id: str = ""
    """If it has one, the PDF printer can say where the group fell."""


Block: TypeAlias = (
    Heading | Paragraph | Equation | Items | Ticks | Table | Gap | Figure | Photograph | Room | PageBreak | Group
)
Blocks: TypeAlias = tuple[Block, ...]


@dataclass(frozen=True)
class Document:
    name: str
    """Which page it is, as in the name of its file: worksheet, key, solution, feedback, …"""
    kind: str
    """The page's name in words, printed small above the title."""
    title: str
    blocks: Blocks
    stamp: str = ""
    """What tells one student's sheet from another's. It stands at the top right, and in each page's foot."""
    paper: Literal["a4", "letter"] = "a4"
    language: Language = ENGLISH
    folio: str = "Page {page} of {pages}"
    has_cover: bool = False
    """Whether the title is set as on a cover: centred, and lower on the page."""


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block in reading order, those within others too."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)
        elif isinstance(block, Ticks):
            yield from (block.options, block.gap)


def leaves(content: Inlines) -> Iterator[Inline]:
    """Every inline in reading order, with each span replaced by what it holds."""
    for node in content:
        yield from leaves(node.content) if isinstance(node, Span) else (node,)


def forms_in(content: Inlines) -> Iterator[Form]:
    return (form for node in leaves(content) if isinstance(node, Math) for _, form in node.chain)


def gaps_in(blocks: Iterable[Block]) -> list[Gap]:
    found: list[Gap] = []
    for block in walk(blocks):
        found += block.gaps if isinstance(block, Table) else [block] if isinstance(block, Gap) else []
    return found
