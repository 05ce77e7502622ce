"""The blank answers file."""

import json
import re
from pathlib import Path
from zlib import crc32

from tutor import limits
from tutor.documents.language import gettext, in_its_language
from tutor.documents.printers.text import blocks_text, plain
from tutor.documents.tree.flow import blocks, inlines
from tutor.exercise.audit import audit
from tutor.exercise.steps.derivation import Derivation
from tutor.files.text import read_bytes
from tutor.pages.layout import lay_out
from tutor.pages.template_context import setting
from tutor.problem.model import EDITION


def _seal(body: bytes, edition: int) -> str:
    """The edition and checksum that end a sheet, for `marking.answers_file`. Edition 2 did not name itself."""
    return f" ({f'{edition}-' * (edition > 2)}{crc32(body):08x})\n"


def _comment(text: str) -> str:
    return " ".join(["#", *text.split()])


def _yaml_key(id: str) -> str:
    return id if re.fullmatch(r"[\w.+-]+", id) else json.dumps(id, ensure_ascii=False)


@in_its_language
def answer_sheet(derivation: Derivation, code: str = "") -> str:
    notes, sections = blocks(setting(derivation).answer_sheet_notes(code)), lay_out(derivation)
    audit(derivation, notes, stages=())
    lines = [f"# {line}".rstrip() for line in blocks_text(notes).splitlines()]
    for section in sections:
        lines += ["", _comment(plain(inlines(setting(derivation).spare_boxes())))] if section.has_spare_boxes else []
        lines += ["", *(f"{_comment(gap.question)}\n{_yaml_key(gap.id)}:" for gap in section.gaps)] * bool(section.gaps)
    body = "\n".join([*lines, "", ""])
    return body + _comment(gettext("End of the sheet")) + _seal(body.encode(), derivation.problem.edition)


def is_untouched(path: Path) -> bool:
    """Whether this is a blank sheet exactly as it was written, so that replacing it loses nothing."""
    sheet = read_bytes(path, limits.TABLE_BYTES)
    last_line = sheet.rfind(b"\n", 0, -1) + 1
    seals = tuple(_seal(sheet[:last_line], edition).encode() for edition in range(2, EDITION + 1))
    return sheet.startswith(b"#", last_line) and sheet.endswith(seals)
