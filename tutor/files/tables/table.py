"""The one table reader: CSV, TSV and spreadsheets, as text cells under a header."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from tutor import limits
from tutor.errors import InputError, quoted, suggestion
from tutor.files.tables.cells import SAMPLE_ROWS, RawRows, Row, check_size
from tutor.files.tables.delimited import read_csv
from tutor.files.tables.layout import find_start
from tutor.files.tables.spreadsheet import is_spreadsheet, read_spreadsheet
from tutor.files.text import decode, read_bytes

_FOLDED = str.maketrans("‘’“”−–", "''\"\"--", "_\u200b\ufeff")


def fold(name: str) -> str:
    """A column's name without its case, spaces, underscores and typography."""
    return "".join(normalize("NFKC", name).casefold().translate(_FOLDED).split())


@dataclass(frozen=True)
class Table:
    """Stripped text cells. Empty rows are gone, and so are columns with neither a name nor a cell."""

    source: str
    header: tuple[str, ...]
    """One name for each column, empty where the file gives none."""
    header_line: int | None
    columns: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    """The line of the file, or row of the sheet, on which each row starts."""
    separator: str | None
    """None for a spreadsheet."""
    notes: tuple[str, ...]
    """Sentences on what was passed over: lines above the table, other sheets."""
    assumed_encoding: str | None = None

    def rows(self) -> Iterator[Row]:
        return map(Row, self.lines, zip(*self.columns))

    def name(self, index: int) -> str:
        return " ".join(self.header[index].split()) or f"Column {index + 1}"

    def find(self, *names: str) -> int | None:
        """The index of the column with the first of these names that the table has."""
        for name in filter(fold, names):
            found = [index for index, cell in enumerate(self.header) if cell == name]
            found = found or [index for index, cell in enumerate(self.header) if fold(cell) == fold(name)]
            if len(found) > 1:
                cause = f"columns {found[0] + 1} and {found[1] + 1} are both named {quoted(name)}. Rename one."
                raise InputError(cause, self.source, self.header_line)
            if found:
                return found[0]
        return None

    def index(self, name: str) -> int:
        """The index of the column that a user asked for, by its name or else by its number, counted from 1."""
        found = self.find(name)
        if found is not None:
            return found
        numbers = {str(index + 1): index for index in range(len(self.columns))}
        found = numbers.get(fold(name).removeprefix("column"))
        if found is not None:
            return found
        if self.header_line is None:
            advice = f" It has no header, so give a number from 1 to {len(self.columns)}."
        else:
            begun = [cell for cell in self.header if fold(name) and fold(name) in fold(cell)]
            advice = suggestion(begun[0] if len(begun) == 1 else name, filter(None, self.header))
            advice += f" Its columns are {self.listed(range(len(self.columns)))}."
        raise InputError(f"has no column {quoted(name)}.{advice}", self.source)

    def listed(self, indices: Sequence[int]) -> str:
        """The names of some columns, for a sentence."""
        names = [quoted(self.name(index)) for index in indices[:12]]
        names += [f"{len(indices) - 12} more"] if len(indices) > 12 else []
        return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]

    def without_header(self) -> "Table":
        """The header as a first row. Only the caller can tell that a table of text alone has no header."""
        if self.header_line is None:
            return self
        columns = tuple((name, *cells) for name, cells in zip(self.header, self.columns))
        lines = (self.header_line, *self.lines)
        return replace(self, header=("",) * len(columns), header_line=None, columns=columns, lines=lines)


def read_table(path: Path, encoding: str | None = None) -> Table:
    return parse_table(read_bytes(path, limits.TABLE_BYTES), str(path), encoding)


def parse_table(data: bytes, source: str, encoding: str | None = None) -> Table:
    """The content decides how a file is read, whatever its name."""
    if len(data) > limits.TABLE_BYTES:
        raise InputError(f"is larger than the limit of {limits.TABLE_BYTES // 1_000_000} MB.", source)
    if is_spreadsheet(data):
        return _tabulate(read_spreadsheet(data, source), source)
    text, assumed = decode(data, source, encoding)
    return replace(_tabulate(read_csv(text, source), source), assumed_encoding=assumed)


def _tabulate(raw: RawRows, source: str) -> Table:
    sample = [Row(*row) for row in islice(raw.rows, SAMPLE_ROWS)]
    if not sample:
        raise InputError("is empty.", source)
    start, has_header = find_start(sample)
    first = sample[start]
    width = len(first.cells)
    check_size(1, width, source)
    cells: list[str] = []
    lines: list[int] = []
    needed = max(index for index, cell in enumerate(first.cells) if cell) + 1
    for line, row in chain(sample[start + has_header :], raw.rows):
        if len(row) != width:
            if len(row) < needed or any(row[width:]):
                raise _ragged(Row(line, row), first.line, needed, raw.separator, source)
            check_size(len(lines), width, source)
            row = [*row[:width], *[""] * (width - len(row))]
        cells += row
        lines.append(line)
    header = first.cells if has_header else [""] * width
    columns = [tuple(cells[index::width]) for index in range(width)]
    kept = [index for index in range(width) if header[index] or any(columns[index])]
    return Table(
        source,
        tuple(header[index] for index in kept),
        first.line if has_header else None,
        tuple(columns[index] for index in kept),
        tuple(lines),
        raw.separator,
        raw.notes + _title_notes(sample[:start]),
    )


def _title_notes(titles: Sequence[Row]) -> tuple[str, ...]:
    if not titles:
        return ()
    place = f"lines {titles[0].line} to {titles[-1].line}" if len(titles) > 1 else f"line {titles[0].line}"
    return (f"Skipped {place} as a title: {quoted(' '.join(filter(None, titles[0].cells)))}.",)


def _ragged(row: Row, first_line: int, width: int, separator: str | None, source: str) -> InputError:
    count = len(row.cells)
    if count < width:
        advice = "Complete the row, or delete it if it is not part of the table."
    elif separator == ",":
        advice = 'Put quotes round a cell that holds a comma, like "1,5".'
    else:
        advice = "Look for a separator too many, or a column with no heading."
    cause = f"has {count} {'cell' if count == 1 else 'cells'}, but line {first_line} has {width}. {advice}"
    return InputError(cause, source, row.line)
