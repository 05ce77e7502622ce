"""Boxes of text and ink, put together into rows and lines. Lengths are CSS pixels, and y runs down."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.documents.printers.characters import printable
from tutor.documents.printers.pdf.internals import SHAPED_SIZE, Face, TextRun, fitting, shaped
from tutor.documents.printers.pdf_paths import rgb
from tutor.documents.tree.nodes import Gap

EM = 11 * 4 / 3
"""The size of the body text, in pixels. A picture is scaled where it stands in text of another size."""
MILLIMETRE = 96 / 25.4
UNLIMITED = 20_000
"""A width far greater than any page's, and within what Pango can count."""
_MOST_LETTERS_TO_THE_EM = 3


class Look(NamedTuple):
    size: float = EM
    face: Face = Face()
    colour: str = ""
    """`#rrggbb`, or empty for the colour of the text round the picture."""

    @property
    def bold(self) -> Look:
        return self._replace(face=self.face._replace(is_bold=True))

    def scaled(self, factor: float) -> Look:
        return Look(self.size * factor, self.face, self.colour)


class Glyphs(NamedTuple):
    run: TextRun
    matrix: str
    """The four numbers of the PDF matrix that scales and turns the run."""


class TickBox(NamedTuple):
    id: str
    letter: str
    length: float
    """How many millimetres its option's words end after the box begins."""


class LayoutBox(NamedTuple):
    """A rectangle of text and ink, whose origin is the left end of its baseline."""

    width: float
    ascent: float
    descent: float
    parts: Sequence[tuple[float, float, LayoutBox | Glyphs | Gap | TickBox | str]] = ()
    """What the box holds, each after its x and y. A string is PDF operators, and a gap or a tick box fills it."""
    opening: str = ""
    closing: str = ""

    @property
    def height(self) -> float:
        return self.ascent + self.descent


@lru_cache(maxsize=8192)
def text(words: str, look: Look, wider: float = 1, taller: float = 1) -> LayoutBox:
    run, scale = shaped(_on_one_line(words), look.face), look.size / SHAPED_SIZE
    glyphs = Glyphs(run, f"{scale * wider:.4f} 0 0 {-scale * taller:.4f}")
    box = LayoutBox(run.width * scale * wider, 0.74 * look.size * taller, 0.2 * look.size * taller, [(0, 0, glyphs)])
    return within(box, f"q {rgb(look.colour)} rg", "Q") if look.colour else box


def _on_one_line(words: str) -> str:
    return printable(words).replace("\u2028", " ").replace("\u2029", " ")


def first_line(words: str, look: Look, width: float, is_line_start: bool = True) -> tuple[str, str]:
    """The words that fit on one line of this width, and the rest."""
    if len(words) < width / look.size * _MOST_LETTERS_TO_THE_EM and text(words, look).width <= width:
        return words, ""
    line = fitting(_on_one_line(words), look.face, max(width, 1) * SHAPED_SIZE / look.size, is_line_start)
    rest = words[len(line) :]
    return line.rstrip(" ") if rest else line, rest


def wrapped_text(words: str, look: Look, width: float) -> list[LayoutBox]:
    boxes: list[LayoutBox] = []
    while words or not boxes:
        line, words = first_line(words, look, width)
        boxes.append(text(line + " " * bool(words), look))
    return boxes


def row(boxes: Sequence[LayoutBox]) -> LayoutBox:
    if len(boxes) == 1:
        return boxes[0]
    parts, x, ascent, descent = [], 0.0, 0.0, 0.0
    for box in boxes:
        parts.append((x, 0.0, box))
        x, ascent, descent = x + box.width, max(ascent, box.ascent), max(descent, box.descent)
    return LayoutBox(x, ascent, descent, parts)


def column(boxes: Sequence[LayoutBox], align: float = 0) -> LayoutBox:
    """The boxes one under another, on the first one's baseline. `align` is 0 for flush left and 0.5 for centred."""
    if len(boxes) == 1:
        return boxes[0]
    width, parts, y = max(box.width for box in boxes), [], -boxes[0].ascent
    for box in boxes:
        parts.append(((width - box.width) * align, y + box.ascent, box))
        y += box.height
    return LayoutBox(width, boxes[0].ascent, y, parts)


def lines(boxes: Iterable[LayoutBox], width: float) -> list[LayoutBox]:
    """The boxes in rows, each of as many as fit the width."""
    filled: list[list[LayoutBox]] = [[]]
    used = 0.0
    for box in boxes:
        if used and used + box.width > width + 0.01:
            filled.append([])
            used = 0
        filled[-1].append(box)
        used += box.width
    return [row(line) for line in filled]


def leaded(line: LayoutBox, look: Look, extra: float = 0) -> LayoutBox:
    """The line with the space above and below that text has, and `extra` ems more of each."""
    ascent, descent = max(line.ascent / look.size + 0.14, 0.98), max(line.descent / look.size + 0.14, 0.34)
    return LayoutBox(line.width, (ascent + extra) * look.size, (descent + extra) * look.size, *line[3:])


def raised(box: LayoutBox, by: float) -> LayoutBox:
    return LayoutBox(box.width, box.ascent + by, box.descent - by, [(0, -by, box)])


def within(box: LayoutBox, opening: str, closing: str) -> LayoutBox:
    return LayoutBox(box.width, box.ascent, box.descent, [(0, 0, box)], opening, closing)


def rule(width: float, thickness: float) -> LayoutBox:
    return LayoutBox(width, 0, thickness, [(0, 0, bar(0, 0, width, thickness))])


def bar(x: float, y: float, width: float, height: float, colour: str = "") -> str:
    """The PDF operators for a filled rectangle, by default in the colour of the text."""
    return f"{f'{rgb(colour)} rg ' if colour else ''}{x:.2f} {y:.2f} {width:.2f} {height:.2f} re f"
