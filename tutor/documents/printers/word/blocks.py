"""The blocks of a document as WordprocessingML."""

from collections.abc import Callable
from html import escape
from itertools import zip_longest

from docx.shared import Mm

from tutor.documents.printers import fitting
from tutor.documents.printers.characters import printable
from tutor.documents.printers.columns import column_shares
from tutor.documents.printers.word.maths import equation
from tutor.documents.printers.word.text import TAB, inlines, paragraph, right_tab, runs, word_colour
from tutor.documents.tree.colours import CELL_SHADES
from tutor.documents.tree.drawing import Bounds, Drawing, Rectangle
from tutor.documents.tree.nodes import (
    HANDWRITTEN_LINE_MM,
    ROWS_KEPT_TOGETHER,
    TICK_BOX_MM,
    Blank,
    Block,
    Blocks,
    Cell,
    Equation,
    Figure,
    Gap,
    Group,
    Heading,
    Inlines,
    Items,
    PageBreak,
    Paragraph,
    Photograph,
    Room,
    Row,
    Table,
    Ticks,
)

_GROUPS = {"note": "Note", "warning": "Warning", "rules": "Rules", "quiet": "Quiet"}
_MARKERS = {"bullet": ("bullet", "•"), "number": ("decimal", "%1."), "letter": ("upperLetter", "%1.")}
# These go on each table, since Word ignores those of the default table style.
_CELL_MARGINS = '<w:tblCellMar><w:left w:w="70" w:type="dxa"/><w:right w:w="70" w:type="dxa"/></w:tblCellMar>'
_HANDWRITTEN_LINE = Mm(HANDWRITTEN_LINE_MM).twips
_EMUS_IN_A_PIXEL, _TWIPS_IN_A_PIXEL = 9525, 15
_TALLEST_FIGURE = 800
_SIDE = round(Mm(TICK_BOX_MM) / _EMUS_IN_A_PIXEL)
# A picture, since the size of a ballot box's character depends on the fonts that the reader has.
_TICK_BOX = Figure(
    Drawing((Rectangle(Bounds(0.5, 0.5, _SIDE - 0.5, _SIDE - 0.5), rounding=0),), 0, 0, _SIDE, _SIDE, ""), "☐"
)


class Body:
    """Prints blocks in text that is `line` wide. `embed` stores a picture in the file, and gives its id."""

    def __init__(self, line: int, embed: Callable[[Drawing], str]) -> None:
        self._line, self._embed = line, embed
        self._lists: list[str] = []
        self._figures = 0

    def blocks(self, blocks: Blocks, style: str = "Normal", is_whole: bool = False, is_kept: bool = False) -> str:
        parts = []
        for block, after in zip_longest(blocks, blocks[1:]):
            leads = isinstance(block, Paragraph) and isinstance(after, Table)
            parts.append(self._block(block, style, is_kept or leads or (is_whole and after is not None)))
        return "".join(parts)

    def numbering(self) -> str:
        """The numbering definitions of the lists printed so far, one for each, so that each counts from 1."""
        levels = (
            f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
            f'<w:numFmt w:val="{_MARKERS[marker][0]}"/><w:lvlText w:val="{_MARKERS[marker][1]}"/>'
            '<w:pPr><w:ind w:left="520" w:hanging="360"/></w:pPr></w:lvl></w:abstractNum>'
            for number, marker in enumerate(self._lists, 1)
        )
        numbers = range(1, len(self._lists) + 1)
        return "".join([*levels, *(f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>' for n in numbers)])

    def _block(self, block: Block, style: str, is_kept: bool) -> str:
        match block:
            case Heading(level, content, aside):
                return self._with_aside(f"Heading{level - 1}", content, aside, is_kept=True)
            case Paragraph(content, leads, aside):
                return self._with_aside(style, content, aside, leads or is_kept)
            case Equation():
                return self._equation(block, "Equation" if style == "Normal" else style, is_kept)
            case Items(items, marker):
                self._lists.append(marker)
                number = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{len(self._lists)}"/></w:numPr>'
                style = "ListParagraph" if style == "Normal" else style
                return "".join(
                    paragraph(style, inlines(item), number, is_kept or at < len(items) <= ROWS_KEPT_TOGETHER)
                    for at, item in enumerate(items, 1)
                )
            case Ticks(by_letter=options):
                return "".join(
                    paragraph(
                        "Option",
                        self._picture(_TICK_BOX) + TAB + runs(f"{letter}.") + TAB + inlines(option),
                        is_kept=is_kept or at < len(options),
                    )
                    for at, (letter, option) in enumerate(options.items(), 1)
                )
            case Table():
                return self._table(block, is_kept)
            case Gap(lines=1):
                return self._block(Room(1), style, is_kept)
            case Gap(lines=lines):
                dots = right_tab(self._line, "dot")
                return "".join(
                    paragraph("WritingLine", TAB, dots, is_kept or at < min(lines - 1, 3)) for at in range(lines)
                )
            case Room(lines, label):
                cell = _cell(self._line, paragraph("Quiet", runs(label), is_kept=is_kept), '<w:vAlign w:val="top"/>')
                return _table("AnswerTable", [self._line], _row(cell, lines), has_header=False, is_kept=is_kept)
            case Photograph(description=words):
                return self._block(Paragraph((words,)), style, is_kept)
            case PageBreak():
                # A break within a paragraph would leave an empty page after one that is exactly full.
                return paragraph("AfterTable", "", "<w:pageBreakBefore/>", is_kept=True)
            case Figure(caption=caption):
                words = paragraph("Caption", inlines(caption), is_kept=is_kept) if caption else ""
                return paragraph("Figure", self._picture(block), is_kept=is_kept or bool(caption)) + words
            case Group(role, blocks, is_whole):
                return self.blocks(blocks, _GROUPS.get(role, style), is_whole, is_kept)

    def _with_aside(self, style: str, content: Inlines, aside: Inlines, is_kept: bool) -> str:
        marks = TAB + inlines(aside, look='<w:rStyle w:val="Aside"/><w:b w:val="0"/>') if aside else ""
        needs_room = style == "Normal" and (bool(aside) or any(isinstance(node, Blank) for node in content))
        room = '<w:spacing w:before="200"/>' * needs_room
        return paragraph(style, inlines(content) + marks, right_tab(self._line) * bool(aside) + room, is_kept)

    def _equation(self, line: Equation, style: str, is_kept: bool) -> str:
        first, *rest = fitting.rows(line.chain, fitting.LINE - 8 - min(len(line.name), 30))
        left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
        return "".join(
            paragraph(
                style,
                f"<m:oMathPara>{left}{equation(row)}</m:oMathPara>",
                '<w:ind w:left="1100"/>' * bool(at),
                is_kept or at < len(rest),
            )
            for at, row in enumerate([(line.name, *first), *rest])
        )

    def _table(self, table: Table, is_kept: bool) -> str:
        widths = [round(share * self._line) for share in column_shares(table)]
        is_short = len(table.rows) <= ROWS_KEPT_TOGETHER
        rows = (
            self._row(row, table, widths, not at, not at or (is_short and (is_kept or at < len(table.rows))))
            for at, row in enumerate(table.all_rows, 0 if table.header else 1)
        )
        style = "AnswerTable" if table.role == "answers" else "DataTable"
        return _table(style, widths, "".join(rows), bool(table.header), is_kept)

    def _row(self, row: Row, table: Table, widths: list[int], is_header: bool, is_kept: bool) -> str:
        cells = []
        for place, (cell, width) in enumerate(zip(row, widths)):
            content, role = (cell.content, cell.role) if isinstance(cell, Cell) else ((), "")
            body = "TableProse" if table.role == "prose" else "TableText"
            style = "TableHeading" if is_header or (table.header and not place and body == "TableText") else body
            flush = '<w:jc w:val="left"/>' * (table.role == "prose" or not (place or table.header))
            text = paragraph(style, inlines(content, max(8, fitting.LINE * width // self._line + 1)), flush, is_kept)
            fill = word_colour(CELL_SHADES.get(role, ""))
            shade = f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>' * bool(fill)
            cells.append(_cell(width, text, shade + '<w:vAlign w:val="center"/>'))
        return _row("".join(cells), max((cell.lines for cell in row if isinstance(cell, Gap)), default=0), is_header)

    def _picture(self, figure: Figure) -> str:
        drawing = figure.drawing
        scale = min(1, self._line / _TWIPS_IN_A_PIXEL / drawing.width, _TALLEST_FIGURE / drawing.height)
        width, height = (round(side * scale * _EMUS_IN_A_PIXEL) for side in (drawing.width, drawing.height))
        self._figures += 1
        size, name = f'cx="{width}" cy="{height}"', f'id="{self._figures}" name="Figure {self._figures}"'
        description = escape(printable(figure.description or drawing.description))
        return (
            f'<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr {name} descr="{description}"/>'
            '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>'
            f"<pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{self._embed(drawing)}"/>'
            "<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )


def _table(style: str, widths: list[int], rows: str, has_header: bool, is_kept: bool) -> str:
    """A table, and a thin paragraph after it, since Word joins tables that touch."""
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:jc w:val="center"/>'
        f'<w:tblLayout w:type="fixed"/>{_CELL_MARGINS}<w:tblLook w:val="{"0020" if has_header else "0000"}"'
        f' w:firstRow="{int(has_header)}"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>'
    ) + paragraph("AfterTable", "", is_kept=is_kept)


def _row(cells: str, lines: int, is_header: bool = False) -> str:
    height = f'<w:trHeight w:val="{lines * _HANDWRITTEN_LINE}"/>' * bool(lines)
    return f"<w:tr><w:trPr><w:cantSplit/>{height}{'<w:tblHeader/>' * is_header}</w:trPr>{cells}</w:tr>"


def _cell(width: int, content: str, properties: str) -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{properties}</w:tcPr>{content}</w:tc>'
