"""Reading a student's answers file.

The file looks like flat YAML, but answers are mathematics: `{A, B} or {C}` and `|1 - 8|` are not valid YAML, and
`{A, B}` means something else there. So each entry is taken apart from the rest, and one odd line costs no other.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor import limits
from tutor.errors import InputError, quoted
from tutor.files.text import decode, read_bytes
from tutor.files.yaml_text import parse_yaml, plain_spaces, unquote
from tutor.language import gettext
from tutor.problem.model import EDITION

_ENTRY = re.compile(r"""(?P<id>"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^:：=]++)\s*+[:：=](?P<answer>.*)""")
_INDENTED_ENTRY = re.compile(r" +[\w\"'][^:=]*:")
_ID_WITHOUT_COLON = re.compile(r"\s*(\w+\.\w|(wcss|bcss|tss|mean|elbow|silhouette)\s+[-(\d√])", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?![A-Z/0]+[!?]|\d).*")
_SEAL = re.compile(r"^#.{0,200} \((?:(?P<edition>\d)-)?[0-9a-f]{8}\)[ \r]*$", re.MULTILINE)
_BLOCK = re.compile(r"[|>][-+]?\n|\n\s*- |[\"']|!!")


class TypedAnswers(NamedTuple):
    answers: dict[str, str]
    lines: dict[str, int]
    skipped: Sequence[InputError] = ()
    """The lines that were not taken as answers, each with its cause."""
    edition: int = EDITION
    """That of the blank sheet that was filled in, by its last line."""


def read_answers(path: Path) -> TypedAnswers:
    return parse_answers(decode(read_bytes(path, limits.YAML_BYTES), path).text, str(path))


def parse_answers(text: str, source: str) -> TypedAnswers:
    skipped: list[InputError] = []
    seal = _SEAL.search(text)
    typed = TypedAnswers({}, {}, skipped, int(seal["edition"] or 2) if seal else EDITION)
    for id, answer, line in _entries(plain_spaces(text), source):
        if id is None:
            cause = gettext("{typed} is not an answer, so it was not marked. Write id: answer, like wcss: 16/3.")
            skipped.append(InputError(cause.format(typed=quoted(answer)), source, line))
        elif not typed.answers.get(id) and (answer or id not in typed.answers):
            typed.answers[id], typed.lines[id] = answer, line
        elif answer not in ("", typed.answers[id]):
            cause = gettext("{id} is answered twice. The first answer, on line {line}, was marked.")
            skipped.append(InputError(cause.format(id=quoted(id), line=typed.lines[id]), source, line))
    if not typed.answers:
        raise InputError("holds no answers. Write one on each line, like wcss: 16/3.", source)
    return typed


def as_typed(value: Any) -> str:
    """A value that a program wrote, as a student would type it."""
    if isinstance(value, set | frozenset | dict):
        return "{" + ", ".join(sorted(map(as_typed, value))) + "}"
    if isinstance(value, list | tuple):
        return "(" + ", ".join(map(as_typed, value)) + ")" if value else "{}"
    return "" if value is None else str(value)


def _entries(text: str, source: str) -> Iterator[tuple[str | None, str, int]]:
    """Each id with its answer and line. A stray line has no id."""
    lines = [
        (number, line)
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip() not in ("", "---", "...") and not line.lstrip().startswith("#")
    ]
    if lines and lines[0][1].lstrip().startswith("{"):
        document = parse_yaml(text, source)
        yield from ((id, as_typed(value), document.lines[id,]) for id, value in (document.value or {}).items())
        return
    entries: list[tuple[str | None, list[str], int]] = []
    for number, line in lines:
        match = _ENTRY.match(line.strip())
        is_entry = match and (not line.startswith((" ", "- ")) or _INDENTED_ENTRY.match(line))
        if match and is_entry:
            entries.append((_scalar(match["id"].strip()), [match["answer"].strip()], number))
        elif entries and line.startswith((" ", "- ")):
            entries[-1][1].append(line)
        elif entries or _ID_WITHOUT_COLON.match(line):
            entries.append((None, [line], number))
    for id, parts, number in entries:
        yield id, " ".join(parts).strip() if id is None else _scalar("\n".join(parts)), number


def _scalar(text: str) -> str:
    if _BLOCK.match(text):
        try:
            return as_typed(parse_yaml(f"answer: {text}", None).value["answer"]).strip()
        except InputError:
            pass
    plain = " ".join(_COMMENT.sub("", text).split())
    return "" if plain in ("~", "null") else unquote(plain)
