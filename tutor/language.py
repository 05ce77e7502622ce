"""The language that pages are being written in."""

from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple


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
