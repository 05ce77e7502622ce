"""A table as boxes, one for each row."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from tutor.documents.printers.columns import squeezed, stretched
from tutor.documents.printers.pdf.boxes import EM, UNLIMITED, LayoutBox, Look, bar, column, rule
from tutor.documents.printers.pdf.sentences import sentences
from tutor.documents.printers.pdf_paths import rgb
from tutor.documents.printers.text import plain
from tutor.documents.tree.colours import CELL_SHADES, QUIET, RULE, VERDICT_INKS
from tutor.documents.tree.nodes import Cell, Gap, Row, Span, Table

_WRITING_LINE = 2.1 * EM
_ACROSS, _DOWN = 0.6 * EM, 0.2 * EM
_NARROWEST = 4.8 * EM
_HEAVY, _LIGHT, _HAIR = 1.5, 0.75, 0.5
_NEVER_BROKEN = 8 * EM
_SHRINKING = 1.25
"""The most by which a table is scaled down to keep a point or a fraction in one piece."""


def table_rows(table: Table, width: float) -> tuple[LayoutBox, list[LayoutBox], LayoutBox]:
    """A table's head, its rows, and the rule that closes it."""
    rows = table.all_rows
    is_list = table.role == "answers" and not table.header
    look = Look(0.95 * EM if table.role == "answers" and not table.gaps else EM)
    looks = [
        [look.bold if (table.header and not down) or not (across or is_list) else look for across in range(len(cells))]
        for down, cells in enumerate(rows)
    ]
    aligns = [0 if table.role == "prose" or (is_list and not across) else 0.5 for across in range(max(map(len, rows)))]

    def contents(widths: Sequence[float]) -> list[list[LayoutBox]]:
        return [list(map(_content, cells, styles, widths, aligns)) for cells, styles in zip(rows, looks)]

    boxes = contents([UNLIMITED] * len(aligns))
    wanted = _widest(boxes)
    if is_wrapped := sum(wanted) > width:
        boxes = contents([share - 2 * _ACROSS for share in squeezed(wanted, width, _NARROWEST)])
        wanted = _widest(boxes)
    if is_list:
        wanted[0] += max(0, min(0.45 * width - wanted[0], width - sum(wanted)))
    fixed = {*table.narrow, *[0] * (table.role != "prose")}
    widths = _filling(wanted, fixed, width) if table.role else wanted

    is_ruled, first = table.role == "answers", int(bool(table.header))
    set_rows = [
        _row(cells, boxes[down], widths, aligns, is_ruled and down >= first, (is_ruled or is_wrapped) and down > first)
        for down, cells in enumerate(rows)
    ]
    heavy = rule(sum(widths), _HEAVY)
    return column([heavy, *[set_rows[0], rule(sum(widths), _LIGHT)] * first]), set_rows[first:], heavy


def answer_box(gap: Gap, width: float) -> LayoutBox:
    height = gap.lines * _WRITING_LINE
    frame = f"{rgb(RULE)} RG {_HAIR} w 0 0 {width:.2f} {height:.2f} re S"
    return LayoutBox(width, 0, height, [(0, 0, frame), (0, 0, gap)])


def _widest(boxes: Sequence[Sequence[LayoutBox]]) -> list[float]:
    count = max(map(len, boxes))
    return [max(row[across].width for row in boxes if across < len(row)) + 2 * _ACROSS for across in range(count)]


def _filling(wanted: Sequence[float], fixed: set[int], width: float) -> list[float]:
    """Widths that fill the line, in which even a `fixed` column grows to the narrowest usual width if there is room."""
    spare = max(width - sum(wanted), 0) / len(wanted)
    least = [min(max(each, _NARROWEST), each + spare) if at in fixed else each for at, each in enumerate(wanted)]
    return stretched(least, fixed, width)


def _row(
    cells: Row, boxes: Sequence[LayoutBox], widths: Sequence[float], aligns: Sequence[float], sides: bool, top: bool
) -> LayoutBox:
    height = max(box.height for box in boxes) + 2 * _DOWN
    shades: list[tuple[float, float, LayoutBox | str]] = []
    parts: list[tuple[float, float, LayoutBox | str]] = []
    rules = [bar(0, 0, sum(widths), _HAIR, RULE)] * top
    for cell, box, left, width, align in zip(cells, boxes, accumulate(widths, initial=0.0), widths, aligns):
        if isinstance(cell, Gap):
            parts.append((left, 0, LayoutBox(width, 0, height, [(0, 0, cell)])))
        else:
            x = left + _ACROSS + (width - 2 * _ACROSS - box.width) * align
            parts.append((x, (height - box.height) / 2 + box.ascent, box))
            if shade := CELL_SHADES.get(cell.role):
                shades.append((left, 0, bar(0, _HAIR, width, height - _HAIR, shade)))
        if sides and left:
            rules.append(bar(left, 0, _HAIR, height, RULE))
    return LayoutBox(sum(widths), 0, height, [*shades, *parts, *[(0, 0, " ".join(rules))] * bool(rules)])


def _content(cell: Cell | Gap, look: Look, width: float, align: float) -> LayoutBox:
    if isinstance(cell, Gap):
        return LayoutBox(_NARROWEST - 2 * _ACROSS, 0, cell.lines * _WRITING_LINE - 2 * _DOWN)
    return _set_cell(cell, look, width, align)


@lru_cache(maxsize=4096)
def _set_cell(cell: Cell, look: Look, width: float, align: float) -> LayoutBox:
    verdicts = [node for node in cell.content if isinstance(node, Span) and node.role == "verdict"]
    rest = tuple(node for node in cell.content if node not in verdicts)
    has_text = plain(rest).strip() or not verdicts
    stack = sentences(rest, look, width, max(width * _SHRINKING, _NEVER_BROKEN)) if has_text else []
    small = look.scaled(0.8).bold._replace(colour=VERDICT_INKS.get(cell.role, QUIET))
    return column([*stack, *(line for span in verdicts for line in sentences(span.content, small, width))], align)
