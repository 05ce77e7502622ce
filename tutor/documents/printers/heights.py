"""Roughly how tall blocks are, in lines of handwriting, before any program has laid them out."""

from math import ceil

from tutor.documents.printers import fitting
from tutor.documents.printers.columns import column_shares
from tutor.documents.tree.maths import grid_lines
from tutor.documents.tree.nodes import (
    Block,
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
    Row,
    Table,
    Ticks,
    forms_in,
)

WIDEST_PIECE = 52
"""The most characters of a formula that are kept on one line."""


def matrix_lines(content: Inlines) -> int:
    return max(map(grid_lines, forms_in(content)), default=0)


def row_lines(row: Row, shares: list[float]) -> int:
    return max(
        cell.lines
        if isinstance(cell, Gap)
        else max(ceil(fitting.text_length(cell.content) / (share * fitting.LINE)), matrix_lines(cell.content))
        for cell, share in zip(row, shares)
    )


def lines_of(block: Block) -> int:
    match block:
        case Group():
            return sum(map(lines_of, block.blocks))
        case Heading() | Paragraph():
            return 1 + fitting.text_length(block.content) // 120 + matrix_lines(block.content)
        case Equation():
            return len(fitting.rows(block.chain, WIDEST_PIECE))
        case Items():
            return sum(lines_of(Paragraph(item)) for item in block.items)
        case Ticks():
            return lines_of(block.options)
        case Table():
            shares = column_shares(block)
            return 2 + sum(row_lines(row, shares) for row in block.rows)
        case Figure():
            return 2 + block.drawing.height // 28
        case PageBreak() | Photograph():
            return 0
    return block.lines
