"""Reading the answers that are one of a few named options, and those that only a person can judge."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.errors import quoted
from tutor.exact.values import Value
from tutor.language import gettext
from tutor.marking.reader.answer import Answer, Context, Unreadable, Verdict
from tutor.marking.reader.characters import plain, trimmed
from tutor.marking.reader.precision import Precision
from tutor.marking.reader.translating import typed_for, unaccented


@dataclass(frozen=True)
class Words(Answer):
    meaning: str
    text: str

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        return "correct" if self.meaning in accepted else "incorrect"

    def value(self, near: Value) -> Value:
        return self.meaning

    def shown(self, near: Value) -> str:
        return self.text


def _folded(text: str) -> str:
    return unaccented(trimmed(plain(text)).casefold())


def read_option(typed: str, context: Context) -> Words:
    """An option whole, or its start, or the only one named in a phrase such as `a core point`."""
    text = _folded(typed)
    names = [
        (_folded(name), option) for option in context.options for name in (option, gettext(option), *typed_for(option))
    ]
    words = f" {text} "
    is_denied = "n't" in text or any(f" {_folded(word)} " in words for word in ("not", *typed_for("not")))
    for found in (
        {option for option in context.options if option == typed},
        {option for option in context.options if gettext(option) == typed},
        {option for name, option in names if name == text},
        {option for name, option in names if text and name.startswith(text)},
        {option for name, option in names if f" {name} " in words and not is_denied},
    ):
        if len(found) == 1:
            return Words(option := found.pop(), option)
    listed = ", ".join(quoted(gettext(option)) for option in context.options)
    raise Unreadable("This does not name one of the options. Type one of {options}.", options=listed)


def read_written(typed: str, context: Context) -> Words:
    return Words(typed, typed)
