"""Importing WeasyPrint, without the two thirds of that time which go on things that we never use."""

import contextlib
import ctypes.util
import io
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from tutor.errors import SetupError

_INSTALL = (
    "PDFs need the Pango library, which was not found. HTML does not: use --format html.\n"
    "  Debian or Ubuntu: sudo apt-get install libpangoft2-1.0-0 libharfbuzz-subset0 fonts-linuxlibertine\n"
    "  macOS: brew install pango\n"
    "  Windows: install MSYS2, then pacman -S mingw-w64-x86_64-pango"
)
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")


@cache
def weasyprint() -> Any:
    try:
        # When a library is missing, WeasyPrint prints advice of its own to standard output.
        with contextlib.redirect_stdout(io.StringIO()), _no_search_for_libraries(), _deferring(_SELDOM_USED):
            return import_module("weasyprint")
    except OSError as error:
        raise SetupError(_INSTALL) from error


@cache
def font_configuration() -> Any:
    return weasyprint().text.fonts.FontConfiguration()


@contextlib.contextmanager
def _no_search_for_libraries() -> Iterator[None]:
    """WeasyPrint tries each library's Windows names first, and on Linux each miss would start a C compiler."""
    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


class _Deferred(ModuleType):
    """Stands for a module, and imports it when one of its functions or classes is called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *arguments, **options: getattr(import_module(self.__name__), name)(*arguments, **options)


@contextlib.contextmanager
def _deferring(names: tuple[str, ...]) -> Iterator[None]:
    deferred = {name: _Deferred(name) for name in names if name not in sys.modules}
    sys.modules.update(deferred)
    try:
        yield
    finally:
        for name in deferred:
            del sys.modules[name]
