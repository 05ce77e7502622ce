"""The HTML that WeasyPrint is given: the browser's, with a picture for whatever would take many boxes."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from tutor.documents.printers.html import HtmlPrinter
from tutor.documents.printers.pdf.boxes import EM, LayoutBox, Look, column, row
from tutor.documents.printers.pdf.figures import figure
from tutor.documents.printers.pdf.maths import equation, is_plain, signed_forms
from tutor.documents.printers.pdf.panels import inner_width, panel
from tutor.documents.printers.pdf.pictures import Pictures
from tutor.documents.printers.pdf.sentences import with_names_attached
from tutor.documents.printers.pdf.tables import answer_box, table_rows
from tutor.documents.printers.pdf.ticks import option_rows
from tutor.documents.tree.maths import linear_chain
from tutor.documents.tree.nodes import Block, Document, Equation, Figure, Gap, Group, Inline, Math, Span, Table, Ticks

_KEPT_ON_A_PAGE = 26 * EM
_LINES_KEPT_TOGETHER = 6 * EM
_KEPT_ON_A_LINE = 12 * EM


class PdfPrinter(HtmlPrinter):
    def __init__(self, width: float) -> None:
        self.pictures = Pictures()
        self._width, self._look = width, Look()

    def head(self, document: Document) -> str:
        return ""

    def _picture(self, box: LayoutBox, kind: str) -> str:
        return f'<img class="{kind}" src="{self.pictures.add(box)}">'

    def blocks(self, blocks: Iterable[Block]) -> str:
        markup = ""
        for is_working, run in groupby(blocks, lambda block: isinstance(block, Equation)):
            markup += (self._working if is_working else super().blocks)(run)
        return markup

    def _working(self, run: Iterable[Block]) -> str:
        equations = (block for block in run if isinstance(block, Equation))
        lines = [line for each in equations for line in equation(each.name, each.chain, Look(), self._width)]
        return "".join(self._picture(column(part), "working") for part in _in_parts(lines, _LINES_KEPT_TOGETHER))

    def group(self, group: Group) -> str:
        outer = self._width
        if (box := panel(group, outer)) and box.height <= _KEPT_ON_A_PAGE:
            return self._picture(box, "close" if group.role == "turn" else "block")
        self._width = inner_width(group.role, outer)
        markup = super().group(group)
        self._width = outer
        return markup.replace("<div", f'<div data-id="{escape(group.id)}"', 1) if group.id else markup

    def ticks(self, ticks: Ticks) -> str:
        parts = _in_parts(option_rows(ticks, self._width), _KEPT_ON_A_PAGE)
        return "".join(self._picture(column(part), "close") for part in parts)

    def inlines(self, content: Iterable[Inline]) -> str:
        return super().inlines(with_names_attached(tuple(content)))

    def span(self, span: Span) -> str:
        outer = self._look
        if span.role == "strong":
            self._look = outer.bold
        markup = super().span(span)
        self._look = outer
        return markup

    def math(self, math: Math) -> str:
        line = linear_chain(math.chain)
        if len(line) * EM / 2 < _KEPT_ON_A_LINE and all(sign == "=" and is_plain(form) for sign, form in math.chain):
            return escape(line).replace(" ", "\u00a0")
        boxes = signed_forms(math.chain, self._look, self._width - 2 * EM)
        # A line of text may break between any two pictures.
        return "".join(
            f'<img style="vertical-align:{-box.descent / EM:.2f}em" src="{self.pictures.add(box)}">'
            for box in ([row(boxes)] if sum(box.width for box in boxes) < _KEPT_ON_A_LINE else boxes)
        )

    def gap(self, gap: Gap) -> str:
        return self._picture(answer_box(gap, self._width), "block")

    def figure(self, node: Figure) -> str:
        caption = f"<figcaption>{self.inlines(node.caption)}</figcaption>" * bool(node.caption)
        return f"<figure>{self._picture(figure(node.drawing), 'centred')}{caption}</figure>"

    def table(self, table: Table) -> str:
        if not (table.header or table.rows):
            return ""
        head, rows, foot = table_rows(table, self._width)
        if sum(box.height for box in rows) <= _KEPT_ON_A_PAGE:
            return self._picture(column([head, *rows, foot]), "block")
        # As a table of one column, it has its head repeated on each page.
        top, bottom, *parts = (
            f"<tr><td>{self._picture(box, 'centred')}"
            for box in (head, foot, *map(column, _in_parts(rows, _LINES_KEPT_TOGETHER)))
        )
        return f"<table><thead>{top}<tfoot>{bottom}<tbody>{''.join(parts)}</table>"


def _in_parts(boxes: Iterable[LayoutBox], tallest: float) -> list[list[LayoutBox]]:
    """The boxes gathered, in order, into parts no taller than `tallest`, between which a page may end."""
    parts: list[list[LayoutBox]] = []
    for box in boxes:
        if not parts or sum(each.height for each in parts[-1]) + box.height > tallest:
            parts.append([])
        parts[-1].append(box)
    return parts
