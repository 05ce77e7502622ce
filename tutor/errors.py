"""The exceptions that users meet. The command line prints each as one message and exits with status 2."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from os import PathLike

_FAULTS_SHOWN = 20
_PLACES_NAMED = 3

_is_for_the_form = ContextVar("is_for_the_form", default=False)


@contextmanager
def for_the_form() -> Iterator[None]:
    """Has messages worded for the editor's form: they name no key, id or command, and `location` gives their place."""
    token = _is_for_the_form.set(True)
    try:
        yield
    finally:
        _is_for_the_form.reset(token)


def worded(for_a_file: str, for_the_form: str) -> str:
    return for_the_form if _is_for_the_form.get() else for_a_file


class TutorError(Exception):
    """The job cannot be done, for a reason that the user can act on."""


class InputError(TutorError, ValueError):
    """Bad input, with the file and line where they are known."""

    def __init__(
        self,
        cause: str,
        source: str | PathLike[str] | None = None,
        line: int | None = None,
        location: tuple[str | int, ...] = (),
    ) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line
        self.location = location
        """The keys and positions that lead to the fault in a problem file."""

    def within(self, *outer: str | int) -> "InputError":
        """The same faults, with `outer` put before each one's location."""
        moved = [InputError(each.cause, each.source, each.line, (*outer, *each.location)) for each in self.faults]
        return InputErrors(moved) if moved[1:] else moved[0]

    def __str__(self) -> str:
        place = [str(self.source)] if self.source else []
        place += [f"line {self.line}"] if self.line else []
        return f"{', '.join(place)}: {self.cause}" if place else self.cause

    @property
    def faults(self) -> Sequence["InputError"]:
        """Each separate fault, with its own cause and line."""
        return (self,)


class InputErrors(InputError):
    """Several faults, in the order of their lines. Its own cause and line are the first one's."""

    def __init__(self, errors: Iterable[InputError]) -> None:
        distinct = {worded(str(each), f"{each} {each.location}"): each for error in errors for each in error.faults}
        self._faults = tuple(sorted(distinct.values(), key=lambda fault: fault.line or 0))
        first = self._faults[0]
        super().__init__(first.cause, first.source, first.line, first.location)
        self.args = (self._faults,)

    def __str__(self) -> str:
        lines = [str(fault) for fault in self._faults[:_FAULTS_SHOWN]]
        hidden = len(self._faults) - len(lines)
        return "\n".join([*lines, f"… and {hidden:,} more."] if hidden else lines)

    @property
    def faults(self) -> Sequence[InputError]:
        return self._faults


class Disagreement(TutorError):
    """Two ways of working the same thing gave different results, so neither is trusted."""

    def __str__(self) -> str:
        problem, ways, subject = self.args
        return (
            f"{problem}: {ways} disagree on {subject}, so nothing was made. "
            "This is a fault in kmeans-tutor, and not in your file: please report it, with the file."
        )


class SetupError(TutorError):
    """Something that the machine needs is not installed."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The sentence " Did you mean …?" to append to a message, or nothing if no known name is close."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(typed[:100].casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[close[0]]}'?" if close else ""


def quoted(text: str) -> str:
    """A user's text in quotes, made short and plain enough for a one-line message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f"'{shown}…'" if len(text) > 60 else f"'{shown}'"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def first_few(places: Sequence[str]) -> str:
    more = len(places) - _PLACES_NAMED
    return "; ".join([place.rstrip(".?") for place in places[:_PLACES_NAMED]] + [f"and {more} more"] * (more > 0))
