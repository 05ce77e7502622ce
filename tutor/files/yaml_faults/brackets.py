"""Slips in a value written between brackets: commas, colons, and the brackets themselves."""

import re
from dataclasses import dataclass, field

from tutor.errors import quoted
from tutor.files.yaml_faults.fault import QUOTED, Fault, hash_in_text, no_space_after_colon
from tutor.files.yaml_prose import PROSE_KEYS

_TOKEN = re.compile(
    rf"""\s++|(?<!\S)\#.*|[&!][^\s,\[\]{{}}]*+|
    (?P<token>{QUOTED}|[\[\]{{}},:]|(?:[^\s\[\]{{}},:]|:(?![\s\[\]{{}},]|$)|\ ++(?![\#\[\]{{}},:]|$))++)""",
    re.VERBOSE,
)
_CLOSERS = {"[": "]", "{": "}"}


@dataclass
class _OpenBracket:
    bracket: str
    line: int
    text: str
    key: str | None = None
    """The key of the entry being read, once its colon is passed."""


@dataclass
class Brackets:
    """Reads one bracketed value, a line at a time."""

    faults: list[Fault] = field(default_factory=list)
    rest: str | None = None
    """What follows the last bracket on its line, once that is closed."""
    _open: list[_OpenBracket] = field(default_factory=list)
    _last: str = ","
    _last_line: int = 0

    @property
    def expects_more(self) -> bool:
        return self._last in (",", "[", "{")

    def read(self, text: str, line: int) -> str:
        """Reads one more line of the value, and returns it with its slips mended."""
        mended = []
        for match in _TOKEN.finditer(text):
            if token := match["token"]:
                mended.append(self._token(token, text, match.start(), line))
                self._last, self._last_line = token, line
                if not self._open:
                    self.rest = text[match.end() :]
                    break
            elif match[0].startswith("#") and _closes(match[0]) and not self.expects_more:
                self._give_up(hash_in_text(line, text))
                break
            else:
                mended.append(match[0])
        return "".join(mended)

    def end(self) -> None:
        """Report the innermost bracket that is still open."""
        bracket = self._open[-1]
        cause = f"the '{bracket.bracket}' of {quoted(bracket.text)} is never closed. Add '{_CLOSERS[bracket.bracket]}'."
        self._give_up(Fault(bracket.line, cause, mended=False))

    def _give_up(self, fault: Fault) -> None:
        self.faults, self._open, self.rest = [fault], [], ""

    def _token(self, token: str, text: str, start: int, line: int) -> str:
        after = text[start + len(token) : start + len(token) + 60]
        if token in ("]", "}"):
            if _CLOSERS[self._open[-1].bracket] == token:
                self._open.pop()
            else:
                self.end()
            return token
        if token == ",":
            return self._comma(line)
        if token == ":":
            return self._colon(after, line)
        mended = self._missing_before(token, after, line)
        if token in _CLOSERS:
            self._open.append(_OpenBracket(token, line, (token + after[:15]).strip()))
        elif self._open[-1].bracket == "{" and token[0] not in "\"'":
            return mended + self._words(token, after, line)
        return mended + token

    def _comma(self, line: int) -> str:
        self._open[-1].key = None
        if not self.expects_more:
            return ","
        self.faults.append(Fault(line, "there is a comma too many, or a value is missing before it.", mended=False))
        return ""

    def _colon(self, after: str, line: int) -> str:
        self._open[-1].key = self._last
        if after[:1] not in _CLOSERS or self._last[-1] in "\"'":
            return ":"
        self.faults.append(no_space_after_colon(line, self._last, _first_value(after)))
        return ": "

    def _missing_before(self, token: str, after: str, line: int) -> str:
        """What is missing between the last token and this one, which starts a value."""
        last, inside = self._last, self._open[-1] if self._open else None
        if inside is None or self.expects_more or last == ":":
            return ""
        text_runs_on = self._last_line != line and last[-1] not in "]}" and token not in _CLOSERS
        if text_runs_on and not after.startswith(":"):
            return ""
        if inside.key in PROSE_KEYS:
            if self._last_line == line:
                self.faults.append(Fault(line, f"put quotes round the whole of the {inside.key}.", mended=False))
            return ""
        if inside.bracket == "{" and inside.key is None and last not in ("]", "}"):
            self.faults.append(Fault(self._last_line, f"a colon is missing after {quoted(last)}."))
            inside.key = last
            return ": "
        place = f"before {quoted(token)}" if self._last_line == line else "at the end of this line"
        self.faults.append(Fault(self._last_line, f"a comma is missing {place}.", mended=token[0] != ";"))
        inside.key = None
        return ", "

    def _words(self, token: str, after: str, line: int) -> str:
        inside, before_colon = self._open[-1], after.lstrip().startswith(":")
        if inside.key is None and ":" in token and not before_colon:
            inside.key, _, value = token.partition(":")
            self.faults.append(no_space_after_colon(line, inside.key, value))
            return f"{inside.key}: {value}"
        if inside.key is None or not before_colon:
            return token
        value, _, key = token.rpartition(" ")
        if inside.key in PROSE_KEYS or not value:
            cause = f"{quoted(inside.key)} is followed by a second colon. Put quotes round text that holds a colon."
            self.faults.append(Fault(line, cause, mended=False))
            return token
        self.faults.append(Fault(line, f"a comma is missing before {quoted(key)}."))
        return f"{value}, {key}"


def _closes(text: str) -> bool:
    """Whether a text closes more brackets than it opens."""
    return sum((character in "]}") - (character in "[{") for character in text) > 0


def _first_value(text: str) -> str:
    return text[: text.find(_CLOSERS[text[0]]) + 1] or text
