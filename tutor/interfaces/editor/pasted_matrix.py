"""Telling a matrix of distances, whole or either triangle, from a table of coordinates."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tutor import limits
from tutor.errors import InputError
from tutor.files.tables.cells import looks_missing, looks_numeric
from tutor.maths.exact.reading import read_number

Rows = Sequence[Sequence[str]]
Cells = dict[tuple[int, int], str]

_FEWEST_UNNAMED = 3
"""The fewest rows by whose shape alone a matrix is known. With fewer, coordinates could have it by chance."""


def matrix_in(rows: Rows) -> tuple[list[str], list[list[str | None]]] | None:
    """The labels (empty if it has none) and whole rows of a pasted matrix, if it is one. A missing cell is None."""
    if len(rows) > limits.TABLE_COLUMNS:
        return None
    while rows[1:] and not any(rows[0][1:]) and _is_heading(rows[1]):
        rows = rows[1:]
    across, down, body = _margins(rows)
    labels, named = _by_name(across, down, body)
    if named and _is_matrix(len(labels), named):
        return _whole(labels, named)
    for size, cells in _by_shape(body) if len(body) >= _FEWEST_UNNAMED else ():
        if _is_matrix(size, cells):
            return _whole(next((each for each in (labels, down, across) if len(each) == size), [""] * size), cells)
    # Where the rows and the columns have the same names it is a matrix, whatever its faults.
    return _whole(labels, named) if named else None


def _is_word(cell: str) -> bool:
    return not (looks_numeric(cell) or looks_missing(cell))


def _is_heading(row: Sequence[str]) -> bool:
    return any(map(_is_word, row[1:]))


def _margins(rows: Rows) -> tuple[list[str], list[str], Rows]:
    """The labels along the top and down the side, and the cells within."""
    top, side = list(filter(None, rows[0][1:])), [row[0] for row in rows[1:]]
    is_numbered = not rows[0][0] and len(top) > 1 and (top == side or top[1:] == side)
    is_headed = is_numbered or _is_heading(rows[0])
    body = rows[is_headed:]
    if not (is_numbered or (body and all(_is_word(row[0]) for row in body))):
        return list(filter(None, rows[0])) * is_headed, [], body
    down = [row[0] for row in body]
    # The corner may be empty, hold a heading, or be missing as R prints it.
    lacks_corner = rows[0][0] == down[0] or len(rows[0]) < max(map(len, body))
    return list(filter(None, rows[0][not lacks_corner :])) * is_headed, down, [row[1:] for row in body]


def _placed(body: Rows, first_row: int = 0, first_column: int = 0, slope: int = 0) -> Cells:
    return {
        (first_row + at, first_column + slope * at + column): cell
        for at, row in enumerate(body)
        for column, cell in enumerate(row)
        if not looks_missing(cell)
    }


def _by_name(across: list[str], down: list[str], body: Rows) -> tuple[list[str], Cells]:
    """The labels and cells, if the rows and columns name the same points, or else nothing. A triangle may lack one."""
    labels = list(dict.fromkeys([*across, *down] if across[1:2] == down[:1] else [*down, *across]))
    cells = _placed(body)
    are_alike = min(len(set(across)), len(set(down))) >= max(2, len(labels) - 1)
    if not are_alike or any(column >= len(across) for _, column in cells):
        return [], {}
    places = {label: at for at, label in enumerate(labels)}
    return labels, {(places[down[at]], places[across[column]]): cell for (at, column), cell in cells.items()}


def _by_shape(body: Rows) -> Iterator[tuple[int, Cells]]:
    """Each size and placing to try: as it stands, an upper triangle pushed left, or a triangle less its empty row."""
    size = len(body)
    yield size, _placed(body)
    yield size, _placed(body, slope=1)
    yield size, _placed(body, first_column=1, slope=1)
    yield size + 1, _placed(body, first_row=1)
    yield size + 1, _placed(body, first_column=1)
    yield size + 1, _placed(body, first_column=1, slope=1)


def _is_matrix(size: int, cells: Cells) -> bool:
    """Whether the cells are distances: zero or nothing on the diagonal, and one triangle or two that mostly agree."""
    if any(max(place) >= size or (place[0] == place[1] and _value(cell) != 0) for place, cell in cells.items()):
        return False
    pairs = [(cells.get((one, other)), cells.get((other, one))) for one, other in combinations(range(size), 2)]
    agreeing = sum(bool(upper and lower) and _value(upper) == _value(lower) for upper, lower in pairs)
    has_zeros = all((at, at) in cells for at in range(size))
    counts = sorted(sum(map(bool, side)) for side in zip(*pairs))
    is_triangle = counts[0] == 0 and (counts[1] == len(pairs) or (has_zeros and 2 * counts[1] > len(pairs)))
    return is_triangle or 2 * agreeing > len(pairs)


def _value(cell: str | None) -> object:
    try:
        return read_number((cell or "").replace(",", "."))
    except InputError:
        return cell


def _whole(labels: list[str], cells: Cells) -> tuple[list[str], list[list[str | None]]]:
    places = range(len(labels))
    return labels, [
        [cells.get((at, column)) or cells.get((column, at)) or ("0" if at == column else None) for column in places]
        for at in places
    ]
