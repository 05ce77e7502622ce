"""The widths of a table's columns. The PDF printer measures its cells, and for LaTeX and Word they are estimated."""

from collections.abc import Collection, Sequence

from tutor.documents.printers.fitting import LINE, opened, terms_of, text_length, width
from tutor.documents.tree.nodes import Cell, Inlines, Table, forms_in, leaves

_BOX, _SMALL_BOX = 12, 6


def stretched(wanted: Sequence[float], fixed: Collection[int], line: float) -> list[float]:
    """Widths that fill the line, with the columns that are not `fixed` as nearly equal as their contents allow."""
    widths, columns = list(wanted), range(len(wanted))
    free = sorted([at for at in columns if at not in fixed] or columns, key=lambda at: -widths[at])
    left = line - sum(widths) + sum(widths[at] for at in free)
    for done, at in enumerate(free):
        widths[at] = max(widths[at], left / (len(free) - done))
        left -= widths[at]
    return widths


def squeezed(wanted: Sequence[float], line: float, narrowest: float) -> list[float]:
    """Widths cut to fit the line: the widest columns share equally what the others leave, down to `narrowest`."""
    for done, least in enumerate(sorted(wanted)):
        if least > (share := line / (len(wanted) - done)):
            break
        line -= least
    return [min(each, max(share, narrowest)) for each in wanted]


def _longest_word(content: Inlines) -> int:
    """The length of the longest word or term of mathematics."""
    words = (word for node in leaves(content) if isinstance(node, str) for word in node.split())
    terms = (term for form in forms_in(content) for term in terms_of(opened(form, 20)))
    return max([0, *map(len, words), *(width(term) + 1 for term in terms)])


def column_shares(table: Table) -> list[float]:
    """Each column's share of the line, estimated from its characters. A plain table takes no more than it needs."""
    least, most = [], []
    for at, column in enumerate(zip(*table.all_rows)):
        texts = [cell.content for cell in column if isinstance(cell, Cell)]
        box = 0 if len(texts) == len(column) else _SMALL_BOX if at in table.narrow else _BOX
        least.append(max([min(box, _SMALL_BOX), *map(_longest_word, texts)]) + 2)
        most.append(max([box, *map(text_length, texts)]) + 3)
    if sum(most) > LINE:
        # Every column holds its longest word, and what is left goes to those with most to wrap.
        part = max(0, LINE - sum(least)) / (sum(most) - sum(least))
        widths = [low + part * (high - low) for low, high in zip(least, most)]
        return [size / sum(widths) for size in widths]
    exact = stretched(most, {*table.narrow, *[0] * bool(table.header)}, LINE) if table.role else most
    # In whole characters: those left over go to the first columns that were rounded down.
    rounded_up = [at for at, size in enumerate(exact) if size % 1][: LINE - sum(map(int, exact))]
    return [(int(size) + (at in rounded_up)) / LINE for at, size in enumerate(exact)]
