"""The answer sheet that carries its code: writing it, and reading it back."""

import re
from typing import NamedTuple

from tutor import limits
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.attribution import attribute_file
from tutor.course.submissions.submission import Found, Upload
from tutor.errors import InputError, quoted
from tutor.files.tables.table import fold
from tutor.files.text import decode
from tutor.marking.answers_file import parse_answers
from tutor.pages.answer_sheet import answer_sheet
from tutor.steps.derivation import Derivation

_CODE_COMMENT = re.compile(r"^#\s*Sheet\s+([A-Z]\d[A-Z\d]{4})\s*$", re.MULTILINE)


class TypedSheet(NamedTuple):
    answers: dict[str, str]
    lines: dict[str, int]
    code: str = ""
    student: str = ""


def typed_sheet(derivation: Derivation, code: str) -> str:
    """The code is an entry as well as a comment, since a program that loads and saves YAML drops comments."""
    return f"sheet: {code}  # Keep this line: it says whose sheet this is.\n" + answer_sheet(derivation, code)


def parse_typed_sheet(data: bytes, source: str) -> TypedSheet:
    if len(data) > limits.YAML_BYTES:
        raise InputError(f"is larger than the limit of {limits.YAML_BYTES // 1_000_000} MB.", source)
    text = decode(data, source).text
    answers, lines = parse_answers(text, source)
    about = {fold(id): answers.pop(id) for id in list(answers) if fold(id) in ("sheet", "id", "studentid", "name")}
    comment = _CODE_COMMENT.search(text)
    code = about.get("sheet") or (comment[1] if comment else "")
    return TypedSheet(answers, lines, code, about.get("id") or about.get("studentid", ""))


def read_typed_sheet(upload: Upload, sheet_index: SheetIndex) -> list[Found] | None:
    if upload.suffix not in (".yaml", ".yml", ".txt", ".text", ".json", ".md", ""):
        return None
    typed = parse_typed_sheet(upload.data, upload.source)
    if not {id.casefold() for id in typed.answers} & {id.casefold() for id in sheet_index.questions}:
        raise InputError("names no question of this set, so it was not marked.", upload.source)
    named = sheet_index.with_id(typed.student) or sheet_index.named_by(upload.path)
    if typed.student and not (named or typed.code or sheet_index.sender(upload.path)):
        raise InputError(f"is from {quoted(typed.student)}, who is not in this set.", upload.source)
    return [attribute_file(typed.answers, typed.code, named, upload, sheet_index)]
