"""The language that pages are being written in. English reads no catalogue."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from tutor.documents.language.catalogue import Catalogue

Function = TypeVar("Function", bound=Callable[..., Any])

CATALOGUES = Path(__file__).with_name("catalogues")


@dataclass(frozen=True, eq=False)
class Language:
    """A language for pages. Only `language_of` makes one, so that equal ones are one object."""

    code: str
    own: str = field(default="", repr=False)
    """The text of a lecturer's catalogue, which lies over any that is shipped for the code."""

    @cached_property
    def catalogue(self) -> "Catalogue":
        from tutor.documents.language.catalogue import catalogue_of

        return catalogue_of(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return language_of, (self.code, self.own)


@cache
def language_of(code: str, own: str, /) -> Language:
    return Language(code, own)


ENGLISH = language_of("en", "")

_current = ContextVar("language", default=ENGLISH)

current = _current.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Puts a language in force, in this thread alone, so whatever makes a page must enter it for itself."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def in_its_language(function: Function) -> Function:
    """Decorates a function to run in the `language` of its first argument."""

    @wraps(function)
    def spoken(subject: Any, /, *arguments: Any, **options: Any) -> Any:
        with speaking(subject.language):
            return function(subject, *arguments, **options)

    return cast(Function, spoken)


def gettext(message: str) -> str:
    language = current()
    return message if language is ENGLISH else language.catalogue.messages.get(message, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    language = current()
    form = None if language is ENGLISH else language.catalogue.form(singular, count)
    return form or (singular if count == 1 else plural)


def N_(message: str) -> str:
    """Marks a message for the catalogues, to be translated when it is printed."""
    return message


def decimal_mark() -> str:
    language = current()
    return "." if language is ENGLISH else language.catalogue.decimal_mark


def grouped(count: int) -> str:
    """A count with its thousands set apart, in the way of the language in force."""
    return f"{count:,}".replace(",", "," if decimal_mark() == "." else "\u00a0")


def punctuated(numbers: str) -> str:
    """A number or a point, from English to the punctuation in force: `(1,67; 2)` from `(1.67, 2)`."""
    return numbers if decimal_mark() == "." else numbers.replace(", ", "; ").replace(".", ",")


def cached_by_language(size: int) -> Callable[[Function], Function]:
    """`lru_cache`, for a function whose result depends on the language as well as on its arguments."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(size)(lambda language, *arguments, **options: function(*arguments, **options))
        return cast(Function, wraps(function)(lambda *arguments, **options: cached(current(), *arguments, **options)))

    return decorate
