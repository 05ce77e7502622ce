"""Reading a student's answers file.

The file looks like flat YAML, but answers are mathematics: `{A, B} or {C}` and `|1 - 8|` are not valid YAML, and
`{A, B}` means something else there. So each entry is taken apart from the rest, and one odd line costs no other.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from tutor import limits
from tutor.documents.language import gettext
from tutor.errors import InputError, quoted
from tutor.exercise.tasks import derive
from tutor.files.text import decode, read_bytes
from tutor.files.yaml_text import parse_yaml, plain_spaces, unquote
from tutor.problem.model import EDITION, Problem, in_edition

_ENTRY = re.compile(r"""(?P<id>"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^:：=]++)\s*+[:：=](?P<answer>.*)""")
_INDENTED_ENTRY = re.compile(r" +[\w\"'][^:=]*:")
_ID_WITHOUT_COLON = re.compile(r"\s*(\w+\.\w|(wcss|bcss|tss|mean|elbow|silhouette)\s+[-(\d√])", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?![A-Z/0]+[!?]|\d).*")
_FOOTER = re.compile(r"^#.{0,200} \((?:(?P<edition>\d)-)?[0-9a-f]{8}\)[ \r]*$", re.MULTILINE)
_BLOCK = re.compile(r"[|>][-+]?\n|\n\s*- |[\"']|!!")
_WHOLE_SCALAR = re.compile(r"""[|>][-+]?(?:\n(?: .*)?)+|"(?:[^"\\]|\\[\s\S])*"|'(?:[^']|'')*'""")
_ABOUT_THE_SHEET = ("sheet", "id", "student id", "name")


class TypedAnswers(NamedTuple):
    answers: dict[str, str]
    lines: dict[str, int]
    skipped: Sequence[InputError] = ()
    """The lines that were not taken as answers, each with its cause."""
    edition: int = EDITION
    """The edition of the blank sheet that was filled in, as its last line gives it."""


def read_answers(path: Path, problem: Problem | None = None) -> TypedAnswers:
    text = decode(read_bytes(path, limits.YAML_BYTES), path).text
    has_words = problem and any(not (part.ask or part.choices) for one in problem.each for part in one.parts)
    boxes = derive(in_edition(problem, _edition(text))).questions if problem and has_words else []
    return parse_answers(text, str(path), {box.id: box.shape.is_written for box in boxes})


def _edition(text: str) -> int:
    footer = _FOOTER.search(text)
    return int(footer["edition"] or 2) if footer else EDITION


def parse_answers(text: str, source: str, is_written: Mapping[str, bool] | None = None) -> TypedAnswers:
    """The answers in a file's text. `is_written` says which ids are answered in words, which are kept whole."""
    skipped: list[InputError] = []
    typed = TypedAnswers({}, {}, skipped, _edition(text))
    folded = {id.casefold(): value for id, value in (is_written or {}).items()}
    for id, answer, line in _entries(plain_spaces(text), source, folded):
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


def _entries(text: str, source: str, is_written: Mapping[str, bool]) -> Iterator[tuple[str | None, str, int]]:
    """The id, answer and line number of each entry in the file. A stray line has no id."""
    lines = text.splitlines()
    if next((line for line in lines if not _is_filler(line)), "").lstrip().startswith("{"):
        document = parse_yaml(text, source)
        yield from ((id, as_typed(value), document.lines[id,]) for id, value in (document.value or {}).items())
        return
    matches = list(map(_as_entry, lines))
    ids = [match and _scalar(match["id"].strip()) for match in matches]
    ends_words = _ends_words(lines, ids, is_written) if any(is_written.values()) else set()
    entries: list[tuple[str | None, list[str], int]] = []
    is_in_words = False
    for number, (line, match, id) in enumerate(zip(lines, matches, ids), 1):
        if is_in_words and number not in ends_words:
            entries[-1][1].append(line)
        elif match and id is not None:
            entries.append((id, [match["answer"].strip()], number))
            is_in_words = is_written.get(id.casefold(), False)
        elif _is_filler(line):
            continue
        elif entries and line.startswith((" ", "- ")):
            entries[-1][1].append(line)
        elif entries or _ID_WITHOUT_COLON.match(line):
            entries.append((None, [line], number))
    for id, parts, number in entries:
        if id is None:
            yield id, " ".join(parts).strip(), number
        elif is_written.get(id.casefold()):
            yield id, _words(parts, is_last=number == entries[-1][2]), number
        else:
            yield id, _scalar("\n".join(parts)), number


def _is_filler(line: str) -> bool:
    return line.strip() in ("", "---", "...") or line.lstrip().startswith("#")


def _as_entry(line: str) -> re.Match[str] | None:
    is_inside = line.startswith((" ", "- ")) and not _INDENTED_ENTRY.match(line)
    return None if is_inside or _is_filler(line) else _ENTRY.match(line.strip())


def _ends_words(lines: Sequence[str], ids: Sequence[str | None], questions: Collection[str]) -> set[int]:
    """The lines that end a written answer. "Note: …" does not, nor "WCSS: it falls" if `wcss` has its own line."""
    folded = [id and id.casefold() for id in ids]
    counts, stems = Counter(folded), {id.partition(".")[0] for id in questions if "." in id}
    ends = set()
    for number, id in enumerate(folded, 1):
        if not id:
            continue
        if id in questions or id in _ABOUT_THE_SHEET:
            if counts[id] == 1 or "." in id or _is_comment(lines[number - 2]):
                ends.add(number)
        elif "." in id and id.partition(".")[0] in stems:
            ends.add(number)
    return ends


def _is_comment(line: str) -> bool:
    return line.startswith("#")


def _words(lines: Sequence[str], is_last: bool) -> str:
    """The whole text of a written answer, without the blank sheet's own comments that follow it."""
    first, *rest = (line.rstrip() for line in lines if not _FOOTER.match(line))
    below = list(takewhile(_is_filler, reversed(rest)))[::-1]
    sheets_own = len(below) - below.index("") if "" in below else int(bool(below) and not is_last)
    kept = rest[: len(rest) - sheets_own]
    text = "\n".join([first, *kept]).strip()
    if _WHOLE_SCALAR.fullmatch(text):
        with suppress(InputError):
            return as_typed(parse_yaml(f"answer: {text}", None).value["answer"]).strip()
    return "" if text in ("~", "null") else "\n".join(line.strip() for line in text.splitlines())


def _scalar(text: str) -> str:
    if _BLOCK.match(text):
        try:
            return as_typed(parse_yaml(f"answer: {text}", None).value["answer"]).strip()
        except InputError:
            pass
    plain = " ".join(_COMMENT.sub("", text).split())
    return "" if plain in ("~", "null") else unquote(plain)
