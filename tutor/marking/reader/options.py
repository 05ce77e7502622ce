"""Reading the answers that are one of a few named options, and those that only a person can judge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tutor.document.markdown import read_inline
from tutor.errors import quoted
from tutor.exact.values import Value
from tutor.language import gettext
from tutor.marking.reader.answer import Answer, Context, Unreadable, Verdict
from tutor.marking.reader.characters import plain, trimmed
from tutor.marking.reader.precision import Precision
from tutor.marking.reader.translating import typed_for, unaccented
from tutor.printers.text import plain as printed_text

_ALSO_CALLED = {"border": ("boundary", "edge"), "noise": ("outlier",)}
_ALONE = r"(?<![^\s(/,;:=]){}(?![^\s,;:.)/!-]|[.,]\d)"
_CLAUSE_END = r"[,;:] |(?:^| )\(|\)(?: |$)| but "
_REASON = r"\b(?:because|since|as|of|near|next to|within|neighbou?rs?)\b"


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


@lru_cache(maxsize=256)
def _printed(option: str) -> str:
    """As the sheet shows it, without the lecturer's marks for formulas and emphasis."""
    return printed_text(read_inline(option))


def _unspaced(text: str) -> str:
    return "".join(_folded(text).split())


def _named_in(text: str, names: Sequence[tuple[str, str]]) -> set[str]:
    return {option for name, option in names if re.search(_ALONE.format(re.escape(name)), text)}


def _has_any(text: str, word: str) -> bool:
    return bool(_named_in(text, [(_folded(each), word) for each in (word, *typed_for(word))]))


def _asserted(text: str, names: Sequence[tuple[str, str]]) -> set[str]:
    """The options that a phrase names, but for those that it denies and those in its reason."""
    clauses = [each for each in re.split(_CLAUSE_END, text) if "n't" not in each and not _has_any(each, "not")]
    kept = " , ".join(clauses)
    claim = re.split(_REASON, kept)[0]
    if _has_any(kept, "or") and len(_named_in(kept, names)) > 1:
        return set()
    return _named_in(claim, names) or _named_in(kept, names)


def read_option(typed: str, context: Context) -> Words:
    """An option whole, or its start, or the only one named in a phrase such as `a core point`."""
    text, unspaced = _folded(typed), _unspaced(typed)
    names = [
        (_folded(name), option) for option in context.options for name in (option, gettext(option), *typed_for(option))
    ]
    printed = {option: _printed(gettext(option)) for option in context.options}
    synonyms = [(word, option) for option in context.options for word in _ALSO_CALLED.get(option, ())]
    for found in (
        {option for option in context.options if option == typed},
        {option for option in context.options if gettext(option) == typed},
        {option for name, option in names if name == text},
        {option for option, shown in printed.items() if _unspaced(shown) == unspaced},
        {option for name, option in names if text and name.startswith(text)},
        _asserted(text, names + synonyms),
    ):
        if len(found) == 1:
            return Words(option := found.pop(), _printed(option))
    listed = ", ".join(map(quoted, printed.values()))
    raise Unreadable("This does not name one of the options. Type one of {options}.", options=listed)


def read_written(typed: str, context: Context) -> Words:
    return Words(typed, typed)
