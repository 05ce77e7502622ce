"""Rows from delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import methodcaller

from tutor.errors import InputError, quoted
from tutor.files.tables.cells import SAMPLE_ROWS, RawRows, check_size, looks_missing, looks_numeric, narrowed

# On a tie the earlier wins: commas are common inside the cells of the other kinds.
_SEPARATORS = "\t;|,"
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*(?=\n|$)', re.IGNORECASE)
_SAMPLE_LENGTH = 500_000
_ONE_NUMBER = {
    ",": re.compile(r"[-−]?(?:(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)"),
    " ": re.compile(r"[-−]?\d{1,3}(?: \d{3})*(?:[.,]\d+)?"),
}


def read_csv(text: str, source: str) -> RawRows:
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    _refuse_other_formats(text, source)
    check_size(text.count("\n"), 1, source)
    if text.startswith("```"):
        text = text[text.find("\n") :].rstrip().removesuffix("```")
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:_SAMPLE_LENGTH].lstrip(), source)
    # A row of very many cells is built whole before anything can count them.
    counts = list(map(methodcaller("count", separator), lines_of(text)))
    check_size(1, max(counts, default=0), source, cells=sum(counts))
    return RawRows(_rows(_tidy_quotes(text, separator), separator, source), separator)


def _refuse_other_formats(text: str, source: str) -> None:
    if re.match(r'\s*(?:%PDF-|\{\\rtf|<\?xml|<!doctype|<html|<table|[\[{]\s*[\[{"])', text[:200], re.IGNORECASE):
        raise InputError("is not a table that can be read. Save it as CSV or xlsx.", source)
    if control := re.search(r"[\x01-\x08\x0e-\x1a]", text[:_SAMPLE_LENGTH]):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError("holds binary data, not text. Save it as CSV or xlsx.", source, line)


def _tidy_quotes(text: str, separator: str) -> str:
    """Straighten curly quotes round whole cells, and drop the spaces that would hide a quote from `csv`."""
    edge = re.escape(separator) + r"\n"
    if '"' not in text and ("“" in text or "„" in text):
        text = re.sub(rf"(?<![^{edge}]) *+[“„]([^“”„\n]*+)[”“](?= *+(?![^{edge}]))", r'"\1"', text)
    if separator != " " and ('" ' in text or '"\xa0' in text or '\xa0"' in text):
        text = re.sub(rf'"[ \xa0]++(?![^{edge}])|(?<![^{edge}])[ \xa0]++"', '"', text)
    return text


def lines_of(text: str) -> Iterator[str]:
    # StringIO would hold four bytes for each character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def _rows(text: str, separator: str, source: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines_of(text), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            cells = list(map(str.strip, row))
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if not strict:
            return
        if "limit" in str(error):
            cause = f"has a cell of more than {csv.field_size_limit():,} characters, or a quote that is never closed."
        elif "end of data" in str(error):
            cause = "has a quote that is never closed. The file may have been cut short."
        else:
            cause = 'has a stray quote. Put quotes round the whole cell, and write a quote inside it as "".'
        raise InputError(cause, source, line) from error


def _find_separator(sample: str, source: str) -> str:
    """The separator that splits the most rows into the same number of cells."""
    lines = list(islice(filter(None, map(str.strip, sample.split("\n"))), SAMPLE_ROWS))
    scores = {separator: _agreement(sample, separator, source) for separator in _SEPARATORS if separator in sample}
    if sum(map(bool, scores.values())) > 1:
        # Quoted cells may hold another separator more often than the rows hold their own.
        quoting = {separator: score for separator, score in scores.items() if _quotes_cells(sample, separator, source)}
        scores = quoting if any(quoting.values()) else scores
    best = max(scores, key=scores.__getitem__, default=",")
    # The last lines decide, since prose above a table may hold commas.
    if not scores.get(best) or not any(best in line for line in lines[-2:]):
        best = " " if _is_spaced(lines[-3:], source) else best if scores.get(best) else ","
    return ";" if best in _ONE_NUMBER and _is_one_column(lines, best, source) else best


def _quotes_cells(sample: str, separator: str, source: str) -> bool:
    """Whether the separator stands between two quoted cells, and no quote is then astray."""
    if f'"{separator}"' not in sample:
        return False
    try:
        return bool(list(islice(_rows(sample, separator, source), 2)))
    except InputError:
        return False


def _is_spaced(lines: list[str], source: str) -> bool:
    """Whether these lines are numbers between spaces, with at most a name before them and a class after."""
    rows = [cells for line in lines[1:] or lines for _, cells in _rows(line, " ", source, strict=False)]
    numbers = [sum(looks_numeric(narrowed(cell)) or looks_missing(cell) for cell in row) for row in rows]
    return bool(rows) and all(count >= max(2, len(row) - 2) for count, row in zip(numbers, rows))


def _agreement(sample: str, separator: str, source: str) -> int:
    rows = islice(_rows(sample, separator, source, strict=False), SAMPLE_ROWS)
    widths = Counter(len(cells) for _, cells in rows)
    alone = widths.pop(1, 0)
    agreed = max(widths.values(), default=0)
    return agreed if separator == "," or 4 * agreed >= alone else 0


def _is_one_column(lines: list[str], separator: str, source: str) -> bool:
    """Whether lines like `1,5` or `1 500` are single numbers, under a heading that has no separator."""
    start = next((index for index, line in enumerate(lines) if looks_numeric(line)), len(lines))
    body = lines[start:]
    split = [line for line in body if separator in line]
    if not split or not all(map(_ONE_NUMBER[separator].fullmatch, body)):
        return False
    if separator == "," and (not start or "," in lines[start - 1]):
        return False
    if len({line.count(separator) for line in body}) > 1:
        return True
    raise InputError(
        f"{quoted(split[0])} may be one number or several. If the table has one column, add a first line 'sep=;'. "
        f"If it has more, add a first line 'sep={separator}'.",
        source,
    )
