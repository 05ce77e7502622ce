"""Paragraphs and the runs of text within them, as WordprocessingML."""

from html import escape

from tutor.documents.printers import fitting
from tutor.documents.printers.characters import printable, script_runs
from tutor.documents.printers.word.maths import equation
from tutor.documents.tree.maths import Form, grid_lines, linear
from tutor.documents.tree.nodes import Blank, Inline, Inlines, Math, Span

TAB = "<w:r><w:tab/></w:r>"
_STYLES = {"strong": "Strong", "verdict": "Strong", "emphasis": "Emphasis", "code": "Code", "quiet": "Aside"}
_ALIGNMENTS = {"raised": '<w:vertAlign w:val="superscript"/>', "lowered": '<w:vertAlign w:val="subscript"/>', "": ""}
_UNDERSCORES_ON_A_LINE = 84


def paragraph(style: str, content: str, properties: str = "", is_kept: bool = False) -> str:
    """A paragraph in the named style. `is_kept` keeps it on the same page as the next."""
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{"<w:keepNext/>" * is_kept}{properties}</w:pPr>{content}</w:p>'


def word_colour(colour: str) -> str:
    return colour[1:].upper()


def right_tab(position: int, leader: str = "none") -> str:
    return f'<w:tabs><w:tab w:val="right" w:leader="{leader}" w:pos="{position}"/></w:tabs>'


def runs(text: str, look: str = "") -> str:
    return "".join(
        f'<w:r><w:rPr>{look}{_ALIGNMENTS[place]}</w:rPr><w:t xml:space="preserve">{escape(run)}</w:t></w:r>'
        for place, run in script_runs(printable(text))
    )


def inlines(content: Inlines, widest: int = fitting.LINE, look: str = "") -> str:
    return "".join(_inline(node, widest, look) for node in content)


def _inline(node: Inline, widest: int, look: str) -> str:
    match node:
        case str():
            return runs(node, look)
        case Math(chain):
            # LibreOffice cannot break a formula, and clips one that outgrows its cell. So each form is its own.
            (sign, *first), *rest = (row for link in chain for row in fitting.rows((link,), widest))
            assert isinstance(sign, str)
            return runs(" ").join(_maths(row, look) for row in [(sign.removeprefix(" = "), *first), *rest])
        case Span(role, content):
            # A run has one style, so emphasis within another span is plain italic.
            style = f'<w:rStyle w:val="{_STYLES[role]}"/>' if role in _STYLES else ""
            look = (look if "<w:i/>" in look else look + "<w:i/>") if look and role == "emphasis" else style or look
            return "<w:r><w:br/></w:r>" * (role == "verdict") + inlines(content, widest, look)
        case Blank(share):
            return runs("_" * (share * _UNDERSCORES_ON_A_LINE // 100))


def _maths(form: Form, look: str) -> str:
    """A form as an equation, or as plain runs if it is a number, a point, or a root written along the line."""
    text = linear(form).strip()
    is_bare = all(isinstance(piece, str) for piece in form) and "√" in text
    if is_bare or not (text.strip("0123456789.,;()−=≈ ") or grid_lines(form)):
        return runs(text.replace("≈ ", "≈\u00a0"), look)
    return equation(form)
