"""YAML with every scalar kept as text and every value's line remembered.

A usual loader would turn `0.1` into a float, `010` into 8 and `no` into False.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import yaml

from tutor import limits
from tutor.errors import InputError, InputErrors, quoted
from tutor.files.yaml_faults.fault import Fault
from tutor.files.yaml_faults.lines import find_faults
from tutor.files.yaml_prose import PROSE_KEYS, keep_hashes, restore_hashes

Location = tuple[str | int, ...]

_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f", "    ", "\ufeff")
_SPACED_NUMBERS = re.compile(r"[-−]?[\d.]++(?: ++[-−]?[\d.]++)++")
_LATEX_TAKEN_AS_ESCAPE = re.compile(r"\$[^$]*?[\a\b\t\v\f\r\x1b][a-z]")


@dataclass
class YamlText:
    value: Any = None
    lines: dict[Location, int] = field(default_factory=dict)
    uneven_commas: set[Location] = field(default_factory=set)
    """Where there are lists such as `[1,5, 2,5]`, in which some commas may be decimal marks."""
    faults: list[InputError] = field(default_factory=list)
    """Slips that leave the meaning plain. `value` is what was meant, and serves only to find the other faults."""
    notes: list[str] = field(default_factory=list)

    def line(self, location: Location) -> int | None:
        """The line of a value, or of the nearest thing round it. Keys match in any letter case."""
        for end in range(len(location), -1, -1):
            if line := self.lines.get(location[:end]) or self._folded_lines.get(_folded(location[:end])):
                return line
        return None

    @cached_property
    def _folded_lines(self) -> dict[tuple[str, ...], int]:
        return {_folded(known): line for known, line in self.lines.items()}


def _folded(location: Location) -> tuple[str, ...]:
    return tuple(str(part).casefold() for part in location)


def plain_spaces(text: str) -> str:
    return text.translate(_SPACES).expandtabs(4)


def unquote(text: str) -> str:
    """The text without the curly quotes round it that a word processor puts for straight ones."""
    curly = len(text) > 1 and text[0] in "“„‘‚" and text[-1] in "”“’‘" and not set(text[1:-1]) & set("“”„")
    return text[1:-1] if curly else text


def parse_yaml(text: str, source: str | None) -> YamlText:
    document = read_yaml(text, source)
    if document.faults:
        raise InputErrors(document.faults)
    return document


def read_yaml(text: str, source: str | None) -> YamlText:
    """The document, with its lesser `faults` listed and not raised, for a caller that reports them with its own."""
    text, doubtful = keep_hashes(re.sub("\r\n?", "\n", plain_spaces(text)))
    reader = _Reader(text, source, doubtful)
    try:
        document = reader.document()
    except yaml.MarkedYAMLError:
        return _read_mended(*find_faults(text), source)
    if reader.suspect_lines:
        slips, mended = find_faults(text)
        if any(slip.line in reader.suspect_lines for slip in slips):
            return _read_mended(slips, mended, source)
    return document


def _read_mended(slips: list[Fault], mended: str, source: str | None) -> YamlText:
    faults = [InputError(restore_hashes(slip.cause), source, slip.line) for slip in slips]
    try:
        document = _Reader(mended, source, {}).document()
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if re.search("flow|quoted|key", error.context or "") else error.problem_mark
        line = mark.line + 1 if mark else None
        if not any(slip.line == line or not slip.mended for slip in slips):
            faults.append(InputError(f"this is not valid YAML: {error.problem}.", source, line))
        raise InputErrors(faults) from error
    except InputError as error:
        raise InputErrors([*faults, error]) from error
    document.faults += faults
    if not all(slip.mended for slip in slips):
        raise InputErrors(document.faults)
    return document


class _Reader:
    def __init__(self, text: str, source: str | None, doubtful_comments: dict[int, str]) -> None:
        self._events: Iterator[Any] = yaml.parse(text, Loader=yaml.CBaseLoader)
        self._source = source
        self._doubtful_comments = doubtful_comments
        self._read = YamlText()
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._count = 0
        self.suspect_lines: set[int] = set()
        """The lines where valid YAML may not say what was meant: `ties:last` is one word, and `!Urgent` is no text."""

    def document(self) -> YamlText:
        try:
            for event in self._events:
                if isinstance(event, yaml.NodeEvent):
                    if self._read.value is not None and getattr(event, "value", None) != "":
                        raise self._refusal("a second document starts here; a file holds one.", event)
                    self._read.value = self._value(event, ()) or self._read.value
        except (yaml.reader.ReaderError, UnicodeError) as error:
            raise InputError("holds characters that are not text.", self._source) from error
        return self._read

    def _refusal(self, cause: str, event: Any) -> InputError:
        return InputError(cause, self._source, event.start_mark.line + 1)

    def _value(self, event: Any, location: Location) -> Any:
        self._read.lines.setdefault(location, event.start_mark.line + 1)
        if len(location) > limits.YAML_DEPTH:
            raise self._refusal(f"values are nested more than {limits.YAML_DEPTH} deep.", event)
        before = self._count
        self._count += 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                cause = f"nothing is named {quoted(str(event.anchor))} before this alias. Put quotes round text."
                self._read.faults.append(self._refusal(cause, event))
            value, size = self._anchors.get(str(event.anchor), (None, 0))
            self._count += size
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else self._text(event)
            self._check_prose(event, location)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(location, in_brackets=bool(event.flow_style))
        else:
            value = self._mapping(location)
        if self._count > limits.YAML_VALUES:
            raise self._refusal(f"there are more than {limits.YAML_VALUES:,} values, counting aliases.", event)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self._anchors[event.anchor] = (value, self._count - before)
        return value

    def _text(self, event: Any) -> str:
        if not event.style and (":" in event.value or event.tag or event.anchor):
            self.suspect_lines.update(range(event.start_mark.line + 1, event.end_mark.line + 2))
        return restore_hashes(unquote(event.value))

    def _check_prose(self, event: Any, location: Location) -> None:
        line = event.end_mark.line + 1
        if not event.style and (key := self._doubtful_comments.get(line)):
            self._read.notes.append(
                f"On line {line}, '#' starts a comment, so the {key} ends there. To keep the rest, put quotes round "
                "the whole text. If it is a comment, put two spaces before it."
            )
        if event.style == '"' and PROSE_KEYS.intersection(location[-1:]) and _LATEX_TAKEN_AS_ESCAPE.search(event.value):
            cause = "a backslash between double quotes is not kept. Use single quotes round this text."
            self._read.faults.append(self._refusal(cause, event))

    def _list(self, location: Location, in_brackets: bool) -> list[Any]:
        holds_numbers = in_brackets and ("centroids" in location or ("points" in location and "start" not in location))
        items: list[Any] = []
        scalars: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, (*location, len(items))))
            if isinstance(event, yaml.ScalarEvent):
                scalars.append(event)
                if holds_numbers and not event.style and _SPACED_NUMBERS.fullmatch(event.value):
                    items[-1:] = event.value.split()
                    cause = f"a comma is missing in {quoted(event.value)}, or a number holds a space."
                    self._read.faults.append(self._refusal(cause, event))
        tight = [
            after.start_mark.index - before.end_mark.index == 1
            for before, after in pairwise(scalars)
            if before.end_mark.line == after.start_mark.line
        ]
        if any(tight) and not all(tight) and not any(event.style or "." in event.value for event in scalars):
            self._read.uneven_commas.add(location)
        return items

    def _mapping(self, location: Location) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._refusal("a key must be plain text.", event)
            key = self._text(event)
            if key in entries:
                first = self._read.lines[(*location, key)]
                self._read.faults.append(self._refusal(f"{quoted(key)} is given twice (first on line {first}).", event))
            self._read.lines[(*location, key)] = event.start_mark.line + 1  # type: ignore[union-attr]
            entries[key] = self._value(next(self._events), (*location, key))
        return entries
