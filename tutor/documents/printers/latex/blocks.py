"""The blocks of a document as LaTeX, in the commands that `templates/latex/macros.tex` defines."""

from collections.abc import Iterable, Iterator

from tutor.documents.printers import fitting
from tutor.documents.printers.columns import column_shares
from tutor.documents.printers.heights import WIDEST_PIECE, lines_of, matrix_lines, row_lines
from tutor.documents.printers.latex.maths import LatexMaths
from tutor.documents.printers.latex.text import LatexText
from tutor.documents.printers.pdf_paths import painted
from tutor.documents.tree.drawing import TEXT_SIZE, Drawing, Label
from tutor.documents.tree.maths import is_tall
from tutor.documents.tree.nodes import (
    HANDWRITTEN_LINE_MM,
    Blank,
    Block,
    Cell,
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
    Row,
    Span,
    Table,
    Ticks,
)

_SPANS = {"strong": r"\textbf", "verdict": r" \textbf", "emphasis": r"\emph", "code": r"\texttt"}
_MARKERS = {"bullet": r"$\bullet$", "number": r"\arabic{enumiv}.", "letter": r"\Alph{enumiv}."}
# In points: the text of a plain `article`, which is the narrowest page that a body is likely to be put on.
_WIDEST_FIGURE, _TALLEST_FIGURE = 345, 500
_LINES_ON_A_PAGE = 26


class LatexBlocks:
    def __init__(self, text: LatexText) -> None:
        self._text, self._maths = text, LatexMaths(text)

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(self._block(block) + "\n" for block in blocks)

    def _block(self, block: Block) -> str:
        match block:
            case Heading(level, content, aside):
                command = "tutorSection" if level == 2 else "tutorSubsection"
                return f"\\{command}{{{self._inlines(content)}{self._aside(aside)}}}"
            case Paragraph(content, leads, aside):
                return self._inlines(content) + self._aside(aside) + r"\tutorKeep" * leads
            case Equation(name, chain):
                forms = ((f"{sign} ", *fitting.opened(form, WIDEST_PIECE)) for sign, form in chain)
                links = "\\allowbreak\n  ".join(f"$\\displaystyle{{}}{self._maths.form(form)}$" for form in forms)
                return f"\\tutorLine{{{self._maths.form((name,))}}}{{{links}}}"
            case Items(items, marker):
                listed = "\n".join(f"\\item {self._inlines(item)}" for item in items)
                return _within("tutorList", listed, _MARKERS[marker]) if items else ""
            case Ticks(options=Items(items)):
                return _within("tutorTicks", "\n".join(f"\\item {self._inlines(item)}" for item in items))
            case Table():
                return "\n".join(self._table(block))
            case Gap(lines=lines):
                return "\\nobreak" + (r"\tutorRoom{7mm}{}" if lines == 1 else "\n\\tutorWritingLine" * lines)
            case Room(lines, label):
                height = HANDWRITTEN_LINE_MM * min(lines, _LINES_ON_A_PAGE)
                return f"\\tutorRoom{{{height:g}mm}}{{{self._text.escaped(label)}}}"
            case Photograph(description=words):
                return self._block(Paragraph((words,)))
            case PageBreak():
                return "\\tutorNewPage"
            case Figure(drawing, _, caption):
                words = f"\n\n{{\\small {self._inlines(caption)}\\par}}" if caption else ""
                return _within("tutorWhole", f"\\centering\n{self._picture(drawing)}{words}")
            case Group(role, blocks, is_whole):
                body = "\\small\n" * (role in ("quiet", "rules")) + self.blocks(blocks).rstrip()
                # A box cannot break, and what does not fit its page would be lost.
                if not is_whole or lines_of(block) > _LINES_ON_A_PAGE:
                    return f"\\begingroup\n{body}\n\\par\\endgroup"
                boxed = _within("tutorNote" if role in ("note", "warning", "rules") else "tutorWhole", body)
                # A box swallows the space above a heading that opens it.
                return "\\par\\bigskip\n" * (role in ("opening", "marks-grid")) + boxed

    def _aside(self, content: Inlines) -> str:
        return f"\\tutorMarks{{{self._inlines(content)}}}" if content else ""

    def _inlines(self, content: Inlines, widest: int = WIDEST_PIECE) -> str:
        return "".join(self._inline(node, widest) for node in content)

    def _inline(self, node: Inline, widest: int) -> str:
        match node:
            case str():
                return self._text.escaped(node)
            case Math(chain):
                pieces = [piece for sign, form in chain for piece in (f" {sign} ", *fitting.opened(form, widest))]
                return f"\\({self._maths.form(tuple(pieces[chain[0][0] == '=' :])).strip()} \\)"
            case Span("quiet", content):
                return f"{{\\small {self._inlines(content, widest)}}}"
            case Span(role, content):
                return f"{_SPANS.get(role, '')}{{{self._inlines(content, widest)}}}"
            case Blank(share):
                return f"\\tutorBlank{{{share / 100:g}}}"

    def _table(self, table: Table) -> Iterator[str]:
        """A table as one `tutorTable` or, since those cannot break across pages, as several, each with the header."""
        shares, is_ruled = column_shares(table), table.role == "answers"
        rule = "|" * is_ruled
        columns = rule + "".join(f"p{{\\tutorColumn{{{share:.3f}}}}}{rule}" for share in shares)
        header = tuple(Cell((Span("strong", title),)) for title in table.header)
        head = f"{self._row(header, table, shares)}\\hline\n" if header else ""
        size = "\\footnotesize\n" * (len(shares) > 7 or table.role == "prose")
        for rows in _pages(table, shares):
            body = ("\\hline\n" if is_ruled else "").join(self._row(row, table, shares) for row in rows)
            tabular = _within("tutorTable", f"\\hline\n{head}{body}\\hline", columns)
            yield f"{{{size}{tabular}}}" if size else tabular

    def _row(self, row: Row, table: Table, shares: list[float]) -> str:
        cells = []
        for place, (cell, share) in enumerate(zip(row, shares)):
            if isinstance(cell, Gap):
                cells.append(f"\\tutorBox{{{HANDWRITTEN_LINE_MM * cell.lines:g}mm}}")
                continue
            is_words = table.role == "prose" or not (place or table.header)
            words = self._inlines(cell.content, round(share * fitting.LINE * 1.2))
            words = {"chosen": f"\\bfseries\\boldmath {words}", "unused": words or "---"}.get(cell.role, words)
            strut = r"\tutorTall " * any(_has_fraction(node) for node in cell.content)
            if lines := matrix_lines(cell.content):
                strut = f"\\tutorDeep{{{1.25 * lines + 0.6:g}}}"
            cells.append(("\\raggedright " if is_words else "\\centering ") + strut + words)
        return " & ".join(cells) + " \\tabularnewline\n"

    def _picture(self, drawing: Drawing) -> str:
        scale = min(0.75, _WIDEST_FIGURE / drawing.width, _TALLEST_FIGURE / drawing.height)
        # TeX's faces are wider than the one that the labels were measured for.
        size = max(5, int(TEXT_SIZE * scale * 0.95))
        lines = [
            f"\\setlength\\unitlength{{{scale:.4f}bp}}\\begin{{picture}}({drawing.width},{drawing.height})"
            f"({drawing.left},{-drawing.top - drawing.height})\\fontsize{{{size}}}{{{size}}}\\selectfont"
        ]
        for shape in drawing.plain_shapes():
            if isinstance(shape, Label):
                side = {"start": "l", "middle": "c", "end": "r"}[shape.anchor]
                label = (
                    f"\\tutorLabel{{{side}}}{{" + "\\bfseries " * shape.is_bold + self._text.escaped(shape.text) + "}"
                )
                label = f"\\tutorTurned{{{label}}}" if shape.is_turned else label
                lines.append(f"\\put({shape.at[0]:.1f},{-shape.at[1]:.1f}){{{label}}}")
            else:
                lines.append(f"\\put(0,0){{\\tutorPDF{{{scale:.4f} 0 0 {-scale:.4f} 0 0 cm {painted(shape)}}}}}")
        return "\n".join([*lines, r"\end{picture}"])


def _within(environment: str, body: str, argument: str = "") -> str:
    return f"\\begin{{{environment}}}{f'{{{argument}}}' if argument else ''}\n{body}\n\\end{{{environment}}}"


def _has_fraction(node: Inline) -> bool:
    return isinstance(node, Math) and any(is_tall(form) for _, form in node.chain)


def _pages(table: Table, shares: list[float]) -> Iterator[list[Row]]:
    rows: list[Row] = []
    used, heights = 0, [row_lines(row, shares) for row in table.rows]
    for row, lines in zip(table.rows, heights):
        if rows and sum(heights) > _LINES_ON_A_PAGE and used + lines > _LINES_ON_A_PAGE / 2:
            yield rows
            rows, used = [], 0
        rows.append(row)
        used += lines
    yield rows
