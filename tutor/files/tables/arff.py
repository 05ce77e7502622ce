"""Rows from Weka's ARFF. The Python libraries for it give floats, and our numbers must stay exact as written."""

import re
from collections.abc import Iterator

from tutor.errors import InputError
from tutor.files.tables.cells import RawRows, check_size
from tutor.files.tables.delimited import lines_of

_VALUE = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[^,\s{}%]++|[{}]""")
_START = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return _START.match(text[:500_000].replace("\r", "\n")) is not None


def read_arff(text: str, source: str) -> RawRows:
    check_size(text.count("\n"), 1, source)
    lines = _split(text)
    names: list[str] = []
    categories: set[int] = set()
    for line, words in lines:
        keyword = words[0].casefold()
        if keyword == "@data" and names:
            return RawRows(_rows(line, names, lines, source), "", categories=frozenset(categories), has_header=True)
        if keyword == "@attribute" and len(words) > 2:
            if not words[2].casefold().startswith(("numeric", "real", "integer")):
                categories.add(len(names))
            names.append(_unquoted(words[1]))
            check_size(1, len(names), source)
    raise InputError("is an ARFF file that lacks its @attribute or @data lines. It may have been cut short.", source)


def _split(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines_of(text), 1):
        if words := [word for word in _VALUE.findall(line) if word[0] != "%"]:
            yield number, words


def _rows(
    header_line: int, names: list[str], lines: Iterator[tuple[int, list[str]]], source: str
) -> Iterator[tuple[int, list[str]]]:
    yield header_line, names
    for count, (line, words) in enumerate(lines):
        if "{" in words:
            raise InputError("holds sparse or weighted rows, which cannot be read. Save it as CSV.", source, line)
        check_size(count, len(names), source)
        yield line, list(map(_unquoted, words))


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]).strip() if len(word) > 1 and word[0] == word[-1] in "'\"" else word
