"""The `.jinja` files of `templates/`, whose macros give pieces of a document and never markup."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.nativetypes import NativeEnvironment

from tutor.documents.language import grouped, ngettext, punctuated
from tutor.documents.printers.text import plain
from tutor.documents.template_cache import compiled_templates
from tutor.documents.tree.drawing import Drawing
from tutor.documents.tree.flow import Break, Flow, blocks, filled, flow, inlines, items_of, listed, run_together, say
from tutor.documents.tree.nodes import (
    Blank,
    Blocks,
    Cell,
    Figure,
    Gap,
    Group,
    Heading,
    PageBreak,
    Paragraph,
    Room,
    Span,
    Table,
)
from tutor.documents.tree.notation import marks_text, written
from tutor.documents.wording.syntax import spelt_out

TEMPLATES = Path(str(files("tutor.templates")))

_MACRO = re.compile(r"^% macro (\w+)\(", re.MULTILINE)


def counted(singular: str, plural: str, count: int, /, **fields: Any) -> Flow:
    """A sentence that depends on a count, which is its field `n`."""
    return filled(ngettext(singular, plural, count), {"n": grouped(count)} | fields)


def _cell(content: Any, role: Any = "") -> Cell | Gap:
    return content if isinstance(content, Cell | Gap) else Cell(inlines(content), role)


def _table(
    header: Iterable[Any] = (), role: Any = "", narrow: Sequence[int] = (), *, caller: Callable[[], Flow]
) -> Table:
    rows = tuple(tuple(row) for row in caller() if isinstance(row, list))
    return Table(tuple(map(inlines, header)), rows, role, tuple(narrow))


def _row(*cells: Any, role: Any = "") -> list[Cell | Gap]:
    """A row of a table. A list among the cells stands for several."""
    return [_cell(cell, role) for each in cells for cell in (each if isinstance(each, list) else [each])]


def _heading(level: Literal[2, 3, 4], content: Any, aside: Any = ()) -> Heading:
    return Heading(level, inlines(content), inlines(aside))


def _lettered(letter: str, words: Blocks, aside: Any, leads: bool = True) -> Blocks:
    """A part's blocks, with its letter opening the first paragraph and `aside`, the marks, beside that."""
    first, *rest = words if words and isinstance(words[0], Paragraph) else (Paragraph(()), *words)
    assert isinstance(first, Paragraph)
    return (Paragraph((Span("strong", (letter,)), " ", *first.content), leads, aside=inlines(aside)), *rest)


def _figure(drawing: Drawing, caption: Any = ()) -> Figure:
    return Figure(drawing, plain(inlines(caption)) or drawing.description, inlines(caption))


def _group(role: str = "whole", whole: bool = True, id: str = "", *, caller: Callable[[], Flow]) -> Group | None:
    return Group(role, within, whole, id) if (within := blocks(caller())) else None


class _Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        return spelt_out(source), path, is_current


class _Environment(NativeEnvironment):
    concat = staticmethod(flow)  # type: ignore[assignment]


@cache
def environment() -> NativeEnvironment:
    jinja = _Environment(
        loader=_Loader(TEMPLATES), undefined=StrictUndefined, auto_reload=False, bytecode_cache=compiled_templates()
    )
    jinja.globals |= {each.name: each for each in Break} | {"_": say, "ngettext": counted, "listed": listed}
    jinja.globals |= {"lettered": _lettered, "heading": _heading, "group": _group, "figure": _figure, "room": Room}
    jinja.globals |= {"table": _table, "row": _row, "cell": _cell, "span": lambda role, text: Span(role, inlines(text))}
    jinja.globals |= {"blank": Blank, "page_break": PageBreak, "gap": Gap}
    jinja.globals |= {each.__name__: each for each in (marks_text, written, grouped, punctuated)}
    jinja.filters |= {"plain": lambda part: plain(inlines(part)), "through": lambda item, make: make(item)}
    jinja.filters |= {"items_of": items_of, "run_together": run_together}
    return jinja


@cache
def _files_of_macros(folders: tuple[str, ...]) -> dict[str, str]:
    """The file that holds each macro. An earlier folder's stands in for a later one's of the same name."""
    return {
        macro: f"{folder}/{path.name}"
        for folder in reversed(folders)
        for path in (TEMPLATES / folder).glob("*.jinja")
        for macro in _MACRO.findall(path.read_text(encoding="utf-8"))
    }


class Wording:
    """The macros of some folders, which call one another as `tell.name`. A file is compiled when first needed."""

    def __init__(self, folders: Iterable[str], context: Mapping[str, Any]) -> None:
        self._files = _files_of_macros(tuple(folders))
        self._context = {**context, "tell": self}
        self._modules: dict[str, Any] = {}

    def __contains__(self, macro: str) -> bool:
        return macro in self._files

    def __getattr__(self, macro: str) -> Callable[..., Flow]:
        if macro.startswith("_") or macro not in self._files:
            raise AttributeError(macro)
        setattr(self, macro, found := self[macro])
        return found

    def __getitem__(self, macro: str) -> Callable[..., Flow]:
        file = self._files[macro]
        if file not in self._modules:
            self._modules[file] = environment().get_template(file).make_module(self._context)
        found: Callable[..., Flow] = getattr(self._modules[file], macro)
        return found
