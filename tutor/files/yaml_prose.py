"""A '#' in a title or other prose, which YAML would take for the start of a comment.

Before a number, as in `Homework #3`, it is text. Anywhere else it starts a comment, since a private remark must never
reach a handout; where that may surprise, a note says so.
"""

import re

PROSE_KEYS = frozenset(["title", "intro", "teaches", "course", "date", "instructions", "text", "answer"])
_NAME_KEYS = frozenset(["features", "columns", "choices", "label", "file"])

_KEPT_HASH = "\U000f0023"
"""A private-use character, which stands for '#' while the parser reads."""
_KEY = re.compile(r"( *+(?:- ++)*+)(\w++):(?= |$)")
_HASH = re.compile(r"(?<= )#")
_NUMBERED = re.compile(r"#[A-Za-z]?\d")
_VALUE_ENDED = re.compile(r"""(?:^|[\["',\]}|>])$""")


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def keep_hashes(text: str) -> tuple[str, dict[int, str]]:
    """The text with each '#' that is prose hidden from the parser, and by line each key that a comment may have cut."""
    if " #" not in text:
        return text, {}
    lines, doubtful = text.split("\n"), {}
    key, key_indent = "", 0
    for index, line in enumerate(lines):
        start = 0
        if entry := _KEY.match(line):
            key, key_indent, start = entry[2].casefold(), entry.end(1), entry.end()
        elif line.strip() and indent_of(line) + line.lstrip().startswith("- ") <= key_indent:
            key = ""
        if key not in PROSE_KEYS and key not in _NAME_KEYS:
            continue
        kept = list(line)
        for found in _HASH.finditer(line, start):
            place = found.start()
            before = line[max(start, place - 10) : place - 1]
            is_whole_value = bool(entry) and not before and key in PROSE_KEYS
            if before.endswith(" ") or (
                _VALUE_ENDED.search(before) and not is_whole_value and not _in_prose(line, start, key)
            ):
                break
            if not _NUMBERED.match(line, place) or (key == "file" and "." in before):
                if key in PROSE_KEYS and before:
                    doubtful[index + 1] = key
                break
            kept[place] = _KEPT_HASH
        lines[index] = "".join(kept)
    return "\n".join(lines), doubtful


def _in_prose(line: str, start: int, key: str) -> bool:
    """Whether the value on this line is unquoted prose, in which a comma or a bracket ends nothing."""
    return key in PROSE_KEYS and line[start : start + 80].lstrip()[:1] not in "\"'[{|>#"


def restore_hashes(text: str) -> str:
    return text.replace(_KEPT_HASH, "#")
