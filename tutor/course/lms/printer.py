"""A document's blocks as HTML that stands in someone else's page, with no stylesheet and no MathJax."""

import re
from abc import ABC, abstractmethod
from fractions import Fraction
from functools import lru_cache
from html import escape
from itertools import groupby

from tutor.documents.printers.html import HtmlPrinter
from tutor.documents.tree.colours import ACCENT, FAINT_RULE
from tutor.documents.tree.drawing import Drawing
from tutor.documents.tree.maths import ALIGN_NAMES, Fenced, Form, Piece, grid_of, linear
from tutor.documents.tree.nodes import (
    Blank,
    Cell,
    Equation,
    Figure,
    Gap,
    Group,
    Heading,
    Inlines,
    Items,
    Math,
    Paragraph,
    Room,
    Span,
    Table,
)
from tutor.documents.tree.notation import marks_text

_LONGEST_NAME = 120
_HEADINGS = {2: "margin:1.2em 0 .4em;font-size:1.2em", 3: "margin:1em 0 .3em;font-size:1.05em", 4: "font-size:1em"}
_SHADED = f"margin:.7em 0;padding:.3em .9em;border-left:3px solid {ACCENT}"
_GROUPS = dict.fromkeys(("note", "warning", "rules"), _SHADED) | {
    "turn": f"margin:.6em 0;padding-left:.7em;border-left:2px solid {FAINT_RULE}",
    "quiet": "font-size:.85em",
}
_SPANS = {"strong": "strong", "emphasis": "em", "code": "code", "quiet": "small"}
_LISTS = {"bullet": ("ul", ""), "number": ("ol", ""), "letter": ("ol", "list-style-type:upper-alpha")}
_MATRIX_CELL = "display:table-cell;padding:0 .3em;text-align:"
_BRACKETS = {
    "(": "border-left:1px solid;border-radius:100% 0 0 100%/50% 0 0 50%",
    ")": "border-right:1px solid;border-radius:0 100% 100% 0/0 50% 50% 0",
    "[": "border:1px solid;border-right:0",
    "]": "border:1px solid;border-left:0",
    "|": "border-left:1px solid",
    "‖": "border-left:3px double",
}
_OPENS_MATHS_OR_A_LINK = re.compile(r"[\\$]|@(?=@)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
JOINER = "\u2060"


def inert(text: str) -> str:
    """Text that XML can hold, in which an unseen word joiner keeps a label from opening MathJax or a file link."""
    return _OPENS_MATHS_OR_A_LINK.sub(f"\\g<0>{JOINER}", _NOT_XML.sub("\ufffd", text))


def marks_field(marks: Fraction) -> str:
    """Marks as a number for the LMS itself to read, so with a decimal point in any language."""
    return marks_text(marks).replace(",", ".")


def short_title(title: str) -> str:
    """The title, cut short enough to leave room for the sheet code in the 255 characters that both LMSs allow."""
    return inert(title if len(title) <= _LONGEST_NAME else f"{title[:_LONGEST_NAME]}…")


@lru_cache(maxsize=4096)
def _escaped(words: str) -> str:
    """Text as HTML, with `{` escaped too, since it could open a Cloze gap."""
    return escape(inert(words), quote=False).replace("{", "&#123;")


def tagged(tag: str, style: str, markup: str) -> str:
    return f'<{tag} style="{style}">{markup}</{tag}>' if style else f"<{tag}>{markup}</{tag}>"


def _typeset(form: Form) -> str:
    """A form as HTML on one line, but for the rows of a matrix."""
    runs = groupby(form, lambda piece: grid_of(piece) is not None)
    return "".join("".join(map(_matrix, run)) if is_grid else _escaped(linear(tuple(run))) for is_grid, run in runs)


def _matrix(piece: Piece) -> str:
    """A grid and its brackets as styled spans. If the LMS drops the styles, it still reads `[1, 2; 3, 4]`."""
    grid = grid_of(piece)
    assert grid
    rows = ""
    for row in grid.cells():
        cells = (tagged("span", _MATRIX_CELL + ALIGN_NAMES[at], _typeset(cell) + _unseen(end)) for cell, at, end in row)
        rows += tagged("span", "display:table-row", "".join(cells))
    fences = (piece.left, piece.right) if isinstance(piece, Fenced) else ("", "")
    left, right = (_bracket(fence, len(grid.rows)) for fence in fences)
    body = left + tagged("span", "display:table", rows) + right
    return tagged("span", "display:inline-flex;margin:.15em;vertical-align:middle", body)


def _bracket(bracket: str, rows: int) -> str:
    if bracket in _BRACKETS:
        return tagged("span", f"width:{'0' if bracket in '|‖' else '.35em'};{_BRACKETS[bracket]}", _unseen(bracket))
    style = f"align-self:center;font-size:{1.2 * min(rows, 4):g}em;font-weight:100;line-height:1"
    return tagged("span", style, _escaped(bracket)) if bracket else ""


def _unseen(text: str) -> str:
    return tagged("span", "font-size:0", text) if text else ""


class LmsPrinter(HtmlPrinter, ABC):
    """The base of each LMS's printer. It writes no CSS class, since an LMS's theme has its own meaning for many."""

    table_attributes = ""
    cell_style = ""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    @abstractmethod
    def attach(self, drawing: Drawing) -> str:
        """Add a drawing to `files`, and give its address. Neither LMS is sure to keep one that is written inline."""

    def text(self, words: str) -> str:
        return _escaped(words)

    def span(self, span: Span) -> str:
        return tagged(_SPANS.get(span.role, "span"), "", self.inlines(span.content))

    def blank(self, blank: Blank) -> str:
        return ""

    def room(self, room: Room) -> str:
        return ""

    def math(self, math: Math) -> str:
        return " ".join(f"{self.text(sign)} {_typeset(form)}" for sign, form in math.chain).removeprefix("= ")

    def equation(self, equation: Equation) -> str:
        line = " ".join([equation.name, *[f"{sign} {linear(form)}" for sign, form in equation.chain]])
        return tagged("div", "margin:.2em 0 .2em 1em", self.text(line))

    def aside(self, content: Inlines) -> str:
        return tagged("small", "float:right", self.inlines(content)) + " " if content else ""

    def heading(self, heading: Heading) -> str:
        # The LMS's own page holds the higher levels.
        markup = self.aside(heading.aside) + self.inlines(heading.content)
        return tagged(f"h{heading.level + 2}", _HEADINGS[heading.level], markup)

    def paragraph(self, paragraph: Paragraph) -> str:
        return f"<p>{self.aside(paragraph.aside)}{self.inlines(paragraph.content)}</p>"

    def items(self, items: Items) -> str:
        return tagged(*_LISTS[items.marker], "".join(f"<li>{self.inlines(item)}</li>" for item in items.items))

    def group(self, group: Group) -> str:
        return tagged("div", _GROUPS.get(group.role, ""), self.blocks(group.blocks))

    def figure(self, figure: Figure) -> str:
        drawing, words = figure.drawing, self.text(figure.description).replace('"', "&quot;")
        size = f'width="{drawing.width}" height="{drawing.height}" style="max-width:100%;height:auto;background:#fff"'
        caption = f"<br><small>{self.inlines(figure.caption)}</small>" * bool(figure.caption)
        return f'<p><img src="{self.attach(drawing)}" alt="{words}" {size}>{caption}</p>'

    def table(self, table: Table) -> str:
        titles = "".join([tagged("th", self.cell_style, self.inlines(title)) for title in table.header])
        rows = [self.row_heading(first, table) + "".join(map(self.cell, cells)) for first, *cells in table.rows]
        body = f"<thead><tr>{titles}</tr></thead>" * bool(titles) + "".join([f"<tr>{row}</tr>" for row in rows])
        style = f"border-collapse:collapse;margin:.7em 0;text-align:{'left' if table.role == 'prose' else 'center'}"
        return tagged("div", "overflow-x:auto", f'<table{self.table_attributes} style="{style}">{body}</table>')

    def row_heading(self, cell: Cell | Gap, table: Table) -> str:
        assert isinstance(cell, Cell)
        return tagged("th", self.cell_style, self.inlines(cell.content)) if table.header else self.cell(cell)

    def cell(self, cell: Cell | Gap) -> str:
        assert isinstance(cell, Cell)
        markup = self.inlines(cell.content)
        return tagged("td", self.cell_style, f"<strong>{markup}</strong>" if cell.role == "chosen" else markup)
