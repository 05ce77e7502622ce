"""The one table reader: CSV, TSV, ARFF and spreadsheets, as text cells under a header."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from tutor import limits
from tutor.errors import InputError, quoted, suggestion
from tutor.files.tables.arff import is_arff, read_arff
from tutor.files.tables.cells import SAMPLE_ROWS, RawRows, TableRow, check_size, with_narrow_numbers
from tutor.files.tables.delimited import read_csv
from tutor.files.tables.headings import as_one_header, further_headings
from tutor.files.tables.layout import find_start, start_below_prose
from tutor.files.tables.spreadsheet import is_spreadsheet, read_spreadsheet
from tutor.files.tables.uneven_rows import has_row_names, uneven_row, without_doubled_tabs
from tutor.files.text import check_length, decode, read_bytes

_FOLDED = str.maketrans("‘’“”−–", "''\"\"--", "_\u200b\ufeff")


def fold(name: str) -> str:
    """A column's name without its case, spaces, underscores and typography."""
    return "".join(normalize("NFKC", name).casefold().translate(_FOLDED).split())


def in_a_list(names: Sequence[str]) -> str:
    shown = [*names[:12], *([f"{len(names) - 12:,} more"] if len(names) > 12 else [])]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else shown[0]


@dataclass(frozen=True)
class DataTable:
    """A table of stripped text cells, without empty rows, or columns that have neither a name nor a cell."""

    source: str
    header: tuple[str, ...]
    """One name for each column, empty where the file gives none."""
    header_line: int | None
    columns: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]
    """The line of the file, or row of the sheet, on which each row starts."""
    separator: str | None
    """The character between cells: empty for ARFF, and None for a spreadsheet."""
    notes: tuple[str, ...]
    """Sentences on what was passed over: lines above the table, other sheets."""
    assumed_encoding: str | None = None
    categories: frozenset[int] = frozenset()
    """The columns that the file itself declares not to be numbers."""

    def rows(self) -> Iterator[TableRow]:
        return map(TableRow, self.lines, zip(*self.columns))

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
        return in_a_list([quoted(self.name(index)) for index in indices])

    def cell_error(self, index: int, row: int, cause: str) -> InputError:
        return InputError(f"in column {quoted(self.name(index))}, {cause}", self.source, self.lines[row])

    def head(self, rows: int) -> "DataTable":
        return replace(self, columns=tuple(cells[:rows] for cells in self.columns), lines=self.lines[:rows])

    def without_header(self) -> "DataTable":
        """The table with its header made a first row. Only the caller can tell that a table of text has no header."""
        if self.header_line is None:
            return self
        columns = tuple((name, *cells) for name, cells in zip(self.header, self.columns))
        lines = (self.header_line, *self.lines)
        return replace(self, header=("",) * len(columns), header_line=None, columns=columns, lines=lines)


def read_table(path: Path, encoding: str | None = None, *, of_numbers: bool = False) -> DataTable:
    return parse_table(read_bytes(path, limits.TABLE_BYTES), str(path), encoding, of_numbers=of_numbers)


def parse_table(data: bytes, source: str, encoding: str | None = None, *, of_numbers: bool = False) -> DataTable:
    """The table in a file's bytes, whose content decides how it is read, whatever its name.

    Only in a table `of_numbers` can prose above it, a second row of headings, and row names with no heading, be told
    from faulty rows.
    """
    check_length(len(data), limits.TABLE_BYTES, source)
    if is_spreadsheet(data):
        return _tabulate(read_spreadsheet(data, source), source, of_numbers)
    text, assumed = decode(data, source, encoding)
    raw = read_arff(text, source) if is_arff(text) else read_csv(text, source)
    return replace(_tabulate(raw, source, of_numbers), assumed_encoding=assumed)


def _tabulate(raw: RawRows, source: str, of_numbers: bool) -> DataTable:
    raw = with_narrow_numbers(raw) if of_numbers else raw
    sample = [TableRow(*row) for row in islice(raw.rows, SAMPLE_ROWS)]
    if not sample:
        raise InputError("is empty.", source)
    if raw.separator == "\t":
        shortest = min(len(row.cells) for row in sample[len(sample) // 2 :])
        if all(sum(map(bool, row.cells)) <= shortest for row in sample):
            sample = [TableRow(row.line, without_doubled_tabs(row.cells, shortest)) for row in sample]
    start, has_header = (0, True) if raw.has_header else find_start(sample)
    if of_numbers and not raw.has_header:
        start, has_header = start_below_prose(sample, start, raw.separator == " ") or (start, has_header)
    first, body = sample[start], sample[start + has_header :]
    notes = raw.notes + _title_notes(sample[:start])
    if of_numbers and has_header and not raw.has_header:
        if more := further_headings(body):
            notes += (f"Read lines {first.line} to {more[-1].line} as the header.",)
            body = body[len(more) :]
            first = as_one_header([first, *more], body)
        if has_row_names(first, body, raw.separator):
            first = TableRow(first.line, ["", *first.cells])
    width = len(first.cells)
    check_size(1, width, source)
    cells: list[str] = []
    lines: list[int] = []
    needed = max(index for index, cell in enumerate(first.cells) if cell) + 1
    for line, row in chain(body, raw.rows):
        if len(row) != width:
            if raw.separator == "\t" and any(row[width:]):
                row = without_doubled_tabs(row, needed)
            if len(row) < needed or any(row[width:]):
                raise uneven_row(TableRow(line, row), first, needed, body, raw.separator, source)
            check_size(len(lines), width, source)
            row = [*row[:width], *[""] * (width - len(row))]
        cells += row
        lines.append(line)
    header = first.cells if has_header else [""] * width
    columns = [tuple(cells[index::width]) for index in range(width)]
    kept = [index for index in range(width) if header[index] or any(columns[index])]
    return DataTable(
        source,
        tuple(header[index] for index in kept),
        first.line if has_header else None,
        tuple(columns[index] for index in kept),
        tuple(lines),
        raw.separator,
        notes,
        categories=raw.categories,
    )


def _title_notes(titles: Sequence[TableRow]) -> tuple[str, ...]:
    if not titles:
        return ()
    place = f"lines {titles[0].line} to {titles[-1].line}" if len(titles) > 1 else f"line {titles[0].line}"
    return (f"Skipped {place} as a title: {quoted(' '.join(filter(None, titles[0].cells)))}.",)
