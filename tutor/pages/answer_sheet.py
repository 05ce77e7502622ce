"""The blank answers file."""

import json
import re
from pathlib import Path
from zlib import crc32

from tutor import limits
from tutor.document.flow import blocks
from tutor.files.text import read_bytes
from tutor.language import gettext, in_its_language
from tutor.pages.layout import lay_out
from tutor.pages.telling import setting
from tutor.printers.text import blocks_text
from tutor.steps.derivation import Derivation

_SEAL = " ({:08x})\n"


def _comment(text: str) -> str:
    return " ".join(["#", *text.split()])


def _yaml_key(id: str) -> str:
    return id if re.fullmatch(r"[\w.+-]+", id) else json.dumps(id, ensure_ascii=False)


@in_its_language
def answer_sheet(derivation: Derivation, code: str = "") -> str:
    notes = setting(derivation).answer_sheet_notes(code)
    lines = [f"# {line}".rstrip() for line in blocks_text(blocks(notes)).splitlines()]
    for section in lay_out(derivation):
        lines += ["", *(f"{_comment(gap.question)}\n{_yaml_key(gap.id)}:" for gap in section.gaps)] * bool(section.gaps)
    body = "\n".join([*lines, "", ""])
    return body + _comment(gettext("End of the sheet")) + _SEAL.format(crc32(body.encode()))


def is_untouched(path: Path) -> bool:
    """Whether this is a blank sheet exactly as it was written, so that replacing it loses nothing."""
    sheet = read_bytes(path, limits.TABLE_BYTES)
    last_line = sheet.rfind(b"\n", 0, -1) + 1
    return sheet.startswith(b"#", last_line) and sheet.endswith(_SEAL.format(crc32(sheet[:last_line])).encode())
