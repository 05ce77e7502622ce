"""Slips in how a line starts, and in a value that is text."""

import re

from tutor.errors import quoted
from tutor.files.yaml_faults.brackets import Brackets
from tutor.files.yaml_faults.fault import COMMENT, QUOTED, Fault, hash_in_text, no_space_after_colon
from tutor.files.yaml_prose import PROSE_KEYS, indent_of

_MOST_FAULTS = 100
_BLANK = re.compile(r" *+(?:#|$)|%|(?:---|\.\.\.) *+(?:#|$)")
_KEY = re.compile(rf"""({QUOTED}|[^\s\[\]{{}}"'#](?:[^:\[{{ ]| (?!#)|:(?![ \[{{]|$)|(?<!:)[\[{{])*?) ?:(?: ++|$)""")
_TIGHT_KEY = re.compile(r"(\w[^:#\[{]*+):(?=\S)")
_DASHES = re.compile(r"(?:-(?: ++|$))*+")
_PROPERTIES = re.compile(r"(?:(?:&|!!)\S++ *+)*+")
_BLOCK_TEXT = re.compile(r"[|>][-+\d]{0,2}(?: ++#.*| *+)")
_BAD_ESCAPE = re.compile(r'(?<!\\)(?:\\\\)*+(\\(?![0abtnvfre "/N_LP\n]|x[\da-fA-F]{2}|[uU][\da-fA-F]{4})[^\\])')


def find_faults(text: str) -> tuple[list[Fault], str]:
    """The slips in a text, and the text with those mended that can be, on the same lines."""
    checker = _LineChecker(text)
    while checker.index < len(checker.lines) and len(checker.faults) < _MOST_FAULTS:
        if not _BLANK.match(checker.lines[checker.index]):
            checker.entry()
        checker.index += 1
    return checker.faults, "\n".join(checker.lines)


class _LineChecker:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.faults: list[Fault] = []
        self.index = 0
        self._aliases = set(re.findall(r"\*([\w-]+)", text))
        self._levels = [min((indent_of(line) for line in self.lines if not _BLANK.match(line)), default=0)]
        self._awaits_value: str | None = None
        """The key or dash above, if its value is still to come."""

    def entry(self) -> None:
        line = self.lines[self.index]
        indent, parent = indent_of(line), self._awaits_value
        dashes = _prefix(_DASHES, line[indent:])
        body = line[indent + len(dashes) :]
        is_value = bool(dashes) or (parent is not None and indent > self._levels[-1])
        key, value = self._key_and_value(body, is_value, may_be_tight=not dashes and parent not in PROSE_KEYS)
        if key is None and not dashes:
            self._value(parent or "", line[:indent], body, self._levels[-1])
            return
        start = " " * self._aligned(indent, key or "-") + dashes
        if key is None:
            self._value("-", start, value, indent)
            return
        if dashes:
            self._levels.append(len(start))
        self._value(key, f"{start}{key}: ", value, indent + len(dashes))

    def _fault(self, cause: str, mended: bool = True) -> None:
        self.faults.append(Fault(self.index + 1, cause, mended))

    def _key_and_value(self, body: str, is_value: bool, may_be_tight: bool) -> tuple[str | None, str]:
        key, tight = _KEY.match(body), _TIGHT_KEY.match(body)
        if key and not (tight and tight[1] in PROSE_KEYS):
            return key[1], body[key.end() :]
        if tight and may_be_tight:
            self.faults.append(no_space_after_colon(self.index + 1, tight[1], _without_comment(body[tight.end() :])))
            return tight[1], body[tight.end() :]
        if re.match(r"[^#\[{]+ #\S+:(?: |$)", body) and may_be_tight:
            self.faults.append(hash_in_text(self.index + 1, body.partition(":")[0]))
            return f"line {self.index}", ""
        if is_value or body[0] in "[{":
            return None, body
        self._fault(f"{quoted(_without_comment(body))} needs a key, a colon and a space, as in 'k: 2'.", mended=False)
        return f"line {self.index}", ""

    def _aligned(self, indent: int, key: str) -> int:
        levels = self._levels
        if self._awaits_value is not None and indent > levels[-1]:
            levels.append(indent)
        nearest = min(levels, key=lambda level: abs(level - indent))
        if nearest != indent:
            spaces = "a space" if abs(nearest - indent) == 1 else f"{abs(nearest - indent)} spaces"
            advice = f"{'Remove' if indent > nearest else 'Add'} {spaces} at the start of the line"
            section = ", or put the name of its section above it" if indent > levels[-1] + 1 else ""
            self._fault(f"{quoted(key)} does not line up with the other keys. {advice}{section}.")
        del levels[levels.index(nearest) + 1 :]
        return nearest

    def _value(self, key: str, start: str, value: str, indent: int) -> None:
        properties = _prefix(_PROPERTIES, value)
        if key in PROSE_KEYS and properties.startswith("&") and properties[1:].split()[0] not in self._aliases:
            properties = ""
        start, value = start + properties, value[len(properties) :]
        self.lines[self.index] = start + value
        self._awaits_value = None if _without_comment(value) else key
        if _BLOCK_TEXT.fullmatch(value):
            self.index = self._last_line(indent, keys_too=True)
        elif value[:1] in ("[", "{") and key not in PROSE_KEYS:
            self._brackets(start, value, indent)
        elif _without_comment(value):
            self._text(key, start, value, indent)

    def _last_line(self, indent: int, keys_too: bool = False) -> int:
        """The index of the last line of a text. Unless `keys_too`, a line that starts like a key ends it."""
        last = self.index
        for index in range(self.index + 1, len(self.lines)):
            line = self.lines[index]
            if _BLANK.match(line):
                continue
            if indent_of(line) <= indent or (not keys_too and re.match(r" *[a-z_]+:( |$)| *\w+: +[\[\d]", line)):
                break
            last = index
        return last

    def _text(self, key: str, start: str, value: str, indent: int) -> None:
        last = self._last_line(indent, keys_too=value[0] in "\"'" and not re.match(QUOTED, value))
        text = "\n".join([value, *self.lines[self.index + 1 : last + 1]])
        if cause := self._text_fault(text):
            self._fault(cause, mended=key in PROSE_KEYS)
            self.lines[self.index : last + 1] = [f"{start}text", *[""] * (last - self.index)]
        self.index = last

    def _text_fault(self, text: str) -> str | None:
        if whole := re.match(QUOTED, text):
            if text[0] == '"' and (escape := _BAD_ESCAPE.search(whole[0])):
                return f"{quoted(escape[1])} has no meaning between double quotes. Use single quotes round this text."
            if _without_comment(text[whole.end() :]):
                return "the quotes end before the text does. Put the other kind of quotes round the whole text."
            return None
        if text[0] in "\"'":
            return f"the quote that opens {quoted(text)} is never closed."
        if re.fullmatch(r"\*[\w-]+", _without_comment(text)):
            return None
        if re.match(r"[\[\]{},&*!|>%@`]|[-?](?: |$)", text):
            example = quoted(_without_comment(text))[1:-1]
            return f"text that starts with '{text[0]}' needs quotes round it, as in \"{example}\"."
        if re.search(r":(?:\s|$)", _without_comment(text)):
            return "there is a second colon here. Give each key a line, and put quotes round text that holds a colon."
        return None

    def _brackets(self, start: str, value: str, indent: int) -> None:
        brackets, first = Brackets(), self.index
        self.lines[first] = start + brackets.read(value, first + 1)
        while brackets.rest is None:
            following = self.lines[self.index + 1] if self.index + 1 < len(self.lines) else None
            if following is None or (self._starts_entry(following, indent) and not brackets.expects_more):
                brackets.end()
            else:
                self.index += 1
                self.lines[self.index] = brackets.read(following, self.index + 1)
        self.faults += brackets.faults
        if not all(fault.mended for fault in brackets.faults):
            self.index = self._last_line(indent, keys_too=True)
            self.lines[first : self.index + 1] = [start, *[""] * (self.index - first)]
        elif (rest := _without_comment(brackets.rest)) in (",", ";", ".", "]", "}"):
            self._fault(f"remove the '{rest}' after the closing bracket.")
        elif rest:
            advice = "Give each key a line, or put one pair of brackets round the whole."
            self._fault(f"{quoted(rest)} stands after the closing bracket. {advice}", mended=False)

    @staticmethod
    def _starts_entry(line: str, indent: int) -> bool:
        body = line.lstrip()
        return indent_of(line) <= indent and bool(_KEY.match(body) or _TIGHT_KEY.match(body) or body.startswith("- "))


def _without_comment(text: str) -> str:
    return COMMENT.sub("", text).strip()


def _prefix(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""
