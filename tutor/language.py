"""The language that pages are being written in."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, NamedTuple, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


class Language(NamedTuple):
    code: str
    catalogue: NullTranslations
    decimal_mark: str


ENGLISH = Language("en", NullTranslations(), ".")

_current = ContextVar("language", default=ENGLISH)


def current() -> Language:
    return _current.get()


def gettext(message: str) -> str:
    return current().catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return current().catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message for the catalogues, to be translated when it is printed."""
    return message


def decimal_mark() -> str:
    return current().decimal_mark


def cached_by_language(size: int) -> Callable[[Function], Function]:
    """`lru_cache`, for a function whose result depends on the language as well as on its arguments."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(size)(lambda language, *arguments, **options: function(*arguments, **options))
        return cast(Function, wraps(function)(lambda *arguments, **options: cached(current(), *arguments, **options)))

    return decorate
