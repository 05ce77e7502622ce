"""Every message that a student may see, and the catalogue that a translator starts from."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polib
from jinja2 import Environment, nodes

from tutor.documents.language.catalogue import DECIMAL_MARK, Catalogue
from tutor.documents.wording.macros import TEMPLATES
from tutor.documents.wording.syntax import spelt_out
from tutor.files.yaml_text import parse_yaml
from tutor.loading.bundled import bundled_papers, bundled_problems

_PACKAGE = Path(__file__).parents[1]
_TAKE_ONE = {"_", "gettext", "N_", "say", "Unreadable", "NoValue"}
_TAKE_TWO = {"ngettext", "counted"}
_FOR_LECTURERS = {"desk", "report.jinja"}
_WORDED_KEYS = {"title", "teaches", "intro", "course", "instructions", "features", "text", "answer", "choices", "says"}

_ABOUT = """\
What students see in kmeans-tutor. docs/languages.md says how to use this file.
Keep each {field} as it is. **This** is bold, *this* is italic, and ~ is a space at which no line breaks.
An entry that opens with "Typed for:" takes a list, with commas between, of the words that students may type."""


class Message(NamedTuple):
    singular: str
    plural: str = ""


def _message(function: str, arguments: list[Any]) -> Iterator[Message]:
    wanted = 1 if function in _TAKE_ONE else 2 if function in _TAKE_TWO else 0
    if wanted and len(arguments) >= wanted and all(isinstance(each, str) for each in arguments[:wanted]):
        yield Message(*arguments[:wanted])


def _in_python(source: str) -> Iterator[Message]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        arguments = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        yield from _message(getattr(call.func, "id", ""), arguments)


def _in_template(source: str) -> Iterator[Message]:
    for call in Environment().parse(source).find_all(nodes.Call):
        arguments = [each.value if isinstance(each, nodes.Const) else None for each in call.args]
        yield from _message(getattr(call.node, "name", ""), arguments)


def _in_keys(value: Any, is_worded: bool = False) -> Iterator[Message]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _in_keys(each, key in _WORDED_KEYS)
    elif isinstance(value, list):
        for each in value:
            yield from _in_keys(each, is_worded)
    elif is_worded and isinstance(value, str) and any(map(str.isalpha, value)):
        yield Message(value.strip())


def _in_file(path: Path) -> Iterator[Message]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".yaml":
        return _in_keys(parse_yaml(source, path.name).value)
    if path.suffix == ".py":
        return _in_python(source)
    return _in_template(spelt_out(source) if path.suffix == ".jinja" else source)


def messages() -> dict[Message, str]:
    """Each message and the first file that has it, from wording, page frames, code, mistakes and bundled problems."""
    files = {
        path: path.relative_to(root)
        for root, pattern in (
            (TEMPLATES, "*.jinja"),
            (TEMPLATES, "*.html"),
            (TEMPLATES, "mistakes.yaml"),
            (_PACKAGE, "*.py"),
        )
        for path in sorted(root.rglob(pattern))
    }
    files |= {path: Path("problems", path.name) for path in (bundled_problems() | bundled_papers()).values()}
    found: dict[Message, str] = {}
    for path, name in files.items():
        for message in () if _FOR_LECTURERS & set(name.parts) else _in_file(path):
            found.setdefault(message, name.as_posix())
    return found


def catalogue_file(catalogue: Catalogue) -> polib.POFile:
    """Every message, with the translations that the catalogue has. Those that match no message go last, as obsolete."""
    file = polib.POFile(wrapwidth=0)
    file.header = _ABOUT
    file.metadata = {
        **catalogue.headers,
        "Language": catalogue.code.replace("-", "_"),
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": catalogue.plural_forms,
        DECIMAL_MARK: catalogue.decimal_mark,
    }
    blank, unused = [""] * catalogue.forms, dict(catalogue.messages)
    for (singular, plural), place in messages().items():
        entry = polib.POEntry(msgid=singular, msgid_plural=plural, occurrences=[(place, "")])
        if plural:
            entry.msgstr_plural = dict(enumerate(catalogue.plurals.get(singular, blank)))
        else:
            entry.msgstr = unused.pop(singular, "")
        file.append(entry)
    file.extend(polib.POEntry(msgid=english, msgstr=own, obsolete=True) for english, own in unused.items())
    return file
