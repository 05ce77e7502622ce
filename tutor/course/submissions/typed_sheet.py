"""The answer sheet that carries its code: writing it, and reading it back."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from tutor import limits
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.attribution import attribute_file
from tutor.course.submissions.submission import Found, Submission, Upload
from tutor.documents.language import gettext, in_its_language, ngettext, speaking
from tutor.errors import InputError, quoted
from tutor.exercise.steps.derivation import Derivation
from tutor.files.tables.table import fold
from tutor.files.text import decode
from tutor.marking.answers_file import parse_answers
from tutor.pages.answer_sheet import answer_sheet

_CODE_COMMENT = re.compile(r"^#\s*\w+\s+([A-Z]\d[A-Z\d]{4})\s*$", re.MULTILINE)
_PAGES = (".html", ".htm")
"""The file endings of web pages. An LMS saves what was typed into its own text box as one."""
_BLOCKS = ("p", "div", "br", "li", "tr", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_MOST_REMARKS = 10


class TypedSheet(NamedTuple):
    answers: dict[str, str]
    lines: dict[str, int]
    code: str = ""
    student: str = ""
    skipped: Sequence[InputError] = ()


@in_its_language
def typed_sheet(derivation: Derivation, code: str) -> str:
    """A blank answer sheet with its code, as an entry too, since a program that loads and saves YAML drops comments."""
    note = " ".join(gettext("Keep this line: it says whose sheet this is.").split())
    return f"sheet: {code}  # {note}\n" + answer_sheet(derivation, code)


def parse_typed_sheet(data: bytes, source: str, sheet_index: SheetIndex | None = None) -> TypedSheet:
    if len(data) > limits.YAML_BYTES:
        raise InputError(f"is larger than the limit of {limits.YAML_BYTES // 1_000_000} MB.", source)
    text = decode(data, source).text
    is_written = {id: bool(asked.written) for id, asked in sheet_index.questions.items()} if sheet_index else {}
    entries = _lines_of(text) if source.casefold().endswith(_PAGES) else text
    answers, lines, skipped, _ = parse_answers(entries, source, is_written)
    about = {fold(id): answers.pop(id) for id in list(answers) if fold(id) in ("sheet", "id", "studentid", "name")}
    comment = _CODE_COMMENT.search(text)
    code = about.get("sheet") or (comment[1] if comment else "")
    return TypedSheet(answers, lines, code, about.get("id") or about.get("studentid", ""), skipped)


def _lines_of(page: str) -> str:
    from lxml import etree

    root = etree.HTML(page.encode(), etree.HTMLParser(encoding="utf-8"))
    if root is None:
        return ""
    etree.strip_elements(root, "head", "script", "style", etree.Comment, with_tail=False)
    for block in root.iter(_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    lines = etree.tostring(root, method="text", encoding="unicode").splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def read_typed_sheet(upload: Upload, sheet_index: SheetIndex) -> list[Found] | None:
    if upload.suffix not in (".yaml", ".yml", ".txt", ".text", ".json", ".md", "", *_PAGES):
        return None
    with speaking(sheet_index.class_set.problem.language):
        typed = parse_typed_sheet(upload.data, upload.source, sheet_index)
        remarks = tuple(_remarks(typed, sheet_index.questions))
    if not {id.casefold() for id in typed.answers} & {id.casefold() for id in sheet_index.questions}:
        raise InputError("names no question of this set, so it was not marked.", upload.source)
    named = sheet_index.with_id(typed.student) or sheet_index.named_by(upload.path)
    if typed.student and not (named or typed.code or sheet_index.sender(upload.path)):
        raise InputError(f"is from {quoted(typed.student)}, who is not in this set.", upload.source)
    found = attribute_file(typed.answers, typed.code, named, upload, sheet_index)
    if isinstance(found, Submission):
        found = replace(found, remarks=remarks)
    return [found]


def _remarks(typed: TypedSheet, questions: Collection[str]) -> Iterator[str]:
    for error in typed.skipped[:_MOST_REMARKS]:
        yield gettext("has a fault on line {line}: {cause}").format(line=error.line, cause=error.cause)
    if len(typed.skipped) > _MOST_REMARKS:
        yield gettext("has {count} more lines that were not marked.").format(count=len(typed.skipped) - _MOST_REMARKS)
    present = {id.casefold() for id in typed.answers}
    opening = list(takewhile(lambda id: id.casefold() in present, questions))
    if 0 < len(opening) == sum(id.casefold() in present for id in questions) < len(questions):
        lacking = len(questions) - len(opening)
        yield ngettext(
            "stops after {id}, with no line for the last {n} question. It may have been cut off.",
            "stops after {id}, with no line for the last {n} questions. It may have been cut off.",
            lacking,
        ).format(id=opening[-1], n=lacking)
