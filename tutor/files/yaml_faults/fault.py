"""One slip, and the wording that lines and brackets share."""

import re
from typing import NamedTuple

from tutor.errors import quoted

QUOTED = r""""(?:[^"\\]|\\[\s\S])*+"|'(?:[^']|'')*+'"""
COMMENT = re.compile(r"(?<!\S)#.*")


class Fault(NamedTuple):
    line: int
    cause: str
    mended: bool = True
    """Whether what was meant is plain, so that the rest of the file can be checked as if it stood there."""


def no_space_after_colon(line: int, key: str, value: str) -> Fault:
    return Fault(line, f"a space is missing after the colon. Write {quoted(f'{key}: {value}'.strip())}.")


def hash_in_text(line: int, text: str) -> Fault:
    cause = f"the '#' in {quoted(text.strip())} starts a comment. Put quotes round the text that holds it."
    return Fault(line, cause, mended=False)
