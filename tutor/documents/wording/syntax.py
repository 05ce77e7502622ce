"""The short form in which wording is written, spelt out as plain Jinja. `docs/architecture.md` describes it.

Each run of prose becomes one call of `_`, so that no sentence can miss the catalogues.
"""

import re
from collections.abc import Iterator

_EXPRESSION = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)
_OPENER = re.compile(r"(#{2,4}|-|1\.)(?: |$)")
_NAME = re.compile(r"""(["']).*?\1|\|\s*\w+|([a-z_]\w*)(?![\w(]|\s*=)""", re.IGNORECASE)
_ITEMS = {"-": "BULLET", "1.": "NUMBER"}


def _is_open(text: str) -> bool:
    if text.startswith("%"):
        return sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
    return text.count("{{") > text.count("}}") or text.count("{#") > text.count("#}")


def _is_prose(text: str) -> bool:
    return bool(text) and not text.startswith(("%", "{#")) and bool(_EXPRESSION.sub("", text, count=1).strip())


def _logical_lines(source: str) -> Iterator[str]:
    lines = iter(source.splitlines())
    for line in lines:
        text = line.strip()
        while _is_open(text):
            text += "\n" + next(lines).strip()
        yield text


def _units(source: str) -> list[str]:
    """The lines, with those of one run of prose joined."""
    units: list[str] = []
    for text in _logical_lines(source):
        before = units[-1] if units else ""
        goes_on = _is_prose(_OPENER.sub("", before, count=1)) and not before.startswith("#")
        if goes_on and _is_prose(text) and not _OPENER.match(text):
            units[-1] += "\n" + text
        else:
            units.append(text)
    return units


def _sentence(text: str) -> str:
    """The Jinja expression for a line. Prose becomes a call of `_`, with each field named after its last variable."""
    if not _is_prose(text):
        return text[2:-2] or "none"
    fields: dict[str, str] = {}

    def field(match: re.Match[str]) -> str:
        expression = " ".join(match[1].split())
        stem = next((name for _, name in reversed(_NAME.findall(expression)) if name), "value")
        names = (f"{stem}{number if number > 1 else ''}" for number in range(1, len(fields) + 2))
        name = next(name for name in names if fields.setdefault(name, expression) == expression)
        return f"{{{name}}}"

    message = " ".join(_EXPRESSION.sub(field, text).split())
    return f"_({message!r}{''.join(f', {name}=({expression})' for name, expression in fields.items())})"


def _spelt_out(unit: str) -> str:
    if unit.startswith("{#"):
        return ""
    if unit.startswith("%"):
        return f"{{%- {unit[1:]} -%}}"
    if not (opener := _OPENER.match(unit)):
        return f"{{{{- {_sentence(unit) if unit else 'PARAGRAPH'} -}}}}"
    rest = _sentence(unit[opener.end() :])
    if opener[1] in _ITEMS:
        return f"{{{{- {_ITEMS[opener[1]]} -}}}}{{{{- {rest} -}}}}"
    return f"{{{{- heading({len(opener[1])}, {rest}) -}}}}"


def spelt_out(source: str) -> str:
    """A file of wording as plain Jinja, in which every line keeps its number."""
    return "".join(
        " ".join(_spelt_out(unit).split("\n")) + "\n" * (unit.count("\n") + 1) for unit in _units(source)
    ).strip(" ")
