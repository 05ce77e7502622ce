"""A document as HTML. The printers for PDF and for an LMS change the methods that they need to."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files

from tutor.documents.language import speaking
from tutor.documents.printers.html_maths import spoken, typeset
from tutor.documents.printers.svg import to_svg
from tutor.documents.printers.text import plain
from tutor.documents.tree.colours import with_colours
from tutor.documents.tree.maths import linear, linear_chain
from tutor.documents.tree.nodes import (
    HANDWRITTEN_LINE_MM,
    ROWS_KEPT_TOGETHER,
    Blank,
    Block,
    Cell,
    Document,
    Equation,
    Figure,
    Gap,
    Group,
    Heading,
    Inline,
    Inlines,
    Items,
    Math,
    PageBreak,
    Paragraph,
    Photograph,
    Room,
    Span,
    Table,
    Ticks,
)

_FITS_ON_A_LINE = 100
_SPANS = {"strong": "strong", "emphasis": "em", "code": "code", "typed": "bdi"}
_LISTS = {"bullet": ("ul", ""), "number": ("ol", ""), "letter": ("ol", ' class="lettered"')}
_GROUPS = {"warning": "note warning", "rules": "note rules"}
_TABLES = {"": "", "wide": "full", "prose": "prose full", "answers": "answers full"}


def classes(*names: str | bool) -> str:
    listed = " ".join(name for name in names if name and isinstance(name, str))
    return f' class="{listed}"' if listed else ""


@cache
def stylesheet(paper: str, *, for_browser: bool = True) -> str:
    folder = files("tutor.templates") / "styles"
    names = ["page", "sheet", *(["maths", "tables", "browser"] if for_browser else ["pdf"])]
    sheets = [(folder / f"{name}.css").read_text(encoding="utf-8") for name in names]
    return "\n".join([*map(with_colours, sheets), f"@page {{ size: {paper}; }}"])


class HtmlPrinter:
    def page(self, document: Document) -> str:
        with speaking(document.language):
            body = self.body(document)
        return (
            f'<!DOCTYPE html>\n<html lang="{escape(document.language.code)}">\n<head>\n<meta charset="utf-8">\n'
            f"<title>{escape(document.title)}: {escape(document.kind)}</title>\n{self.head(document)}</head>\n"
            f"<body>\n{body}</body>\n</html>\n"
        )

    def head(self, document: Document) -> str:
        viewport = '<meta name="viewport" content="width=device-width, initial-scale=1">'
        return f'{viewport}\n<link rel="icon" href="data:,">\n<style>{stylesheet(document.paper)}</style>\n'

    def body(self, document: Document) -> str:
        stamp = f'<p class="stamp">{escape(document.stamp)}</p>\n' * bool(document.stamp)
        top = f'{stamp}<p class="kind">{escape(document.kind)}</p>\n<h1>{escape(document.title)}</h1>\n'
        style = classes(document.name, document.has_cover and "covered")
        return f"<main{style}>\n{top}{self.blocks(document.blocks)}</main>\n"

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join([self._node(block) + "\n" for block in blocks])

    def inlines(self, content: Iterable[Inline]) -> str:
        return "".join([self.text(node) if isinstance(node, str) else self._node(node) for node in content])

    def _node(self, node: Block | Inline) -> str:
        """A node's markup, from the method named after its class."""
        return str(getattr(self, type(node).__name__.lower())(node))

    def text(self, words: str) -> str:
        return escape(words)

    def span(self, span: Span) -> str:
        tag = _SPANS.get(span.role, "span")
        markup = f"<{tag}{classes(tag == 'span' and span.role)}>{self.inlines(span.content)}</{tag}>"
        return f" {markup}" if span.role == "verdict" else markup

    def blank(self, blank: Blank) -> str:
        return f'<span class="rule" style="width:{blank.share}%"></span>'

    def math(self, math: Math) -> str:
        body = " ".join(f"{sign} {typeset(form)}" for sign, form in math.chain)
        body = body.removeprefix("= ").replace("≈ ", "≈\u00a0")
        return f'<span class="math"{_read_aloud(linear_chain(math.chain))}>{body}</span>' if "<" in body else body

    def equation(self, equation: Equation) -> str:
        """A displayed line. A long one breaks before a sign, and a narrow screen wraps it only between forms."""
        texts = [f"{sign} {linear(form)}" for sign, form in equation.chain]
        widths, markup, used = [len(text) + 1 for text in texts], "", 0
        for place, ((sign, form), width) in enumerate(zip(equation.chain, widths)):
            if used and (used + width > _FITS_ON_A_LINE or (place == 1 and sum(widths) > _FITS_ON_A_LINE)):
                markup, used = markup + "<br>", 0
            markup += f' <span class="form">{sign} {typeset(form)}</span>'
            used += width
        name = f'<span class="name">{escape(equation.name)}</span>'
        return f'<div class="line"{_read_aloud(" ".join([equation.name, *texts]))}>{name}{markup}</div>'

    def aside(self, content: Inlines) -> str:
        return f'<span class="marks">{self.inlines(content)}</span> ' if content else ""

    def heading(self, heading: Heading) -> str:
        return f"<h{heading.level}>{self.aside(heading.aside)}{self.inlines(heading.content)}</h{heading.level}>"

    def paragraph(self, paragraph: Paragraph) -> str:
        body = self.aside(paragraph.aside) + self.inlines(paragraph.content)
        return f"<p{classes(paragraph.leads and 'lead')}>{body}</p>"

    def items(self, items: Items) -> str:
        tag, attributes = _LISTS[items.marker]
        return f"<{tag}{attributes}>{''.join(f'<li>{self.inlines(item)}</li>' for item in items.items)}</{tag}>"

    def ticks(self, ticks: Ticks) -> str:
        return f'<div class="to-tick">{self.items(ticks.options)}</div>'

    def group(self, group: Group) -> str:
        style = classes(_GROUPS.get(group.role, group.role), "whole" if group.is_whole else "long")
        return f"<div{style}>\n{self.blocks(group.blocks)}</div>"

    def photograph(self, node: Photograph) -> str:
        address = f"data:image/jpeg;base64,{b64encode(node.jpeg).decode()}"
        return f'<img class="photograph" src="{address}" alt="{escape(node.description)}">'

    def room(self, room: Room) -> str:
        return f'<div class="room" style="height:{HANDWRITTEN_LINE_MM * room.lines}mm">{escape(room.label)}</div>'

    def pagebreak(self, _: PageBreak) -> str:
        return '<div class="new-page"></div>'

    def gap(self, gap: Gap) -> str:
        """An answer box outside a table."""
        return self.room(Room(gap.lines))

    def figure(self, figure: Figure) -> str:
        caption = f"<figcaption>{self.inlines(figure.caption)}</figcaption>" * bool(figure.caption)
        return f"<figure>{to_svg(figure.drawing, figure.description)}{caption}</figure>"

    def table(self, table: Table) -> str:
        # It may be wider than a phone, so it scrolls by itself, and must then be reachable by keyboard.
        return f'<div class="scroll" tabindex="0">{self.grid(table)}</div>'

    def grid(self, table: Table) -> str:
        widths = dict.fromkeys(table.narrow, "narrow")
        if table.role in ("wide", "answers"):
            longest = max((len(plain(row[0].content)) for row in table.rows if isinstance(row[0], Cell)), default=0)
            widths[0] = "narrow" if longest <= 5 else "named" if longest <= 14 else "long-named"
        titles = (
            f"<th{classes(widths.get(at, ''))}>{self.inlines(title)}</th>" for at, title in enumerate(table.header)
        )
        head = f"<thead><tr>{''.join(titles)}</tr></thead>\n" * bool(table.header)
        rows = (
            f"<tr>{self.row_heading(first, table)}{''.join(map(self.cell, cells))}</tr>\n"
            for first, *cells in table.rows
        )
        style = classes(_TABLES[table.role], len(table.rows) <= ROWS_KEPT_TOGETHER and "short")
        return f"<table{style}>\n{head}<tbody>\n{''.join(rows)}</tbody>\n</table>"

    def row_heading(self, cell: Cell | Gap, table: Table) -> str:
        assert isinstance(cell, Cell)
        return f'<th scope="row"{classes(not table.header and "words", cell.role)}>{self.inlines(cell.content)}</th>'

    def cell(self, cell: Cell | Gap) -> str:
        if isinstance(cell, Gap):
            return '<td class="gap"></td>'
        return f"<td{classes(cell.role)}>{self.inlines(cell.content)}</td>"


def _read_aloud(line: str) -> str:
    return f' role="math" aria-label="{escape(spoken(line))}"'


def to_html(document: Document) -> str:
    return HtmlPrinter().page(document)
