"""The shapes of an answer that is one of a few named options, and of one that only a person can judge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tutor.answers.answer import Answer, Context, Unreadable, Verdict
from tutor.answers.characters import plain, trimmed
from tutor.answers.precision import Precision
from tutor.answers.shape import AnswerShape, PointNames, check_length
from tutor.answers.translating import typed_for, unaccented, with_english_words
from tutor.documents.language import N_, gettext
from tutor.documents.printers.text import plain as printed_text
from tutor.documents.tree.markdown import read_inline
from tutor.errors import quoted
from tutor.maths.exact.values import Value

_ALSO_CALLED = {"border": ("boundary", "edge"), "noise": ("outlier",)}
_ALONE = r"(?<![^\s(/,;:=]){}(?![^\s,;:.)/!-]|[.,]\d)"
_CLAUSE_END = r"[,;:] |(?:^| )\(|\)(?: |$)| but | - "
_REASON = r"\b(?:because|since|as|of|near|next to|within|neighbou?rs?)\b"
_LEADS_TO = r"\b(?:so|therefore|hence|thus)\b|→"
_HARMLESS = "a an the is it its it's this point points pt object type answer option i think and or has have with only"


@dataclass(frozen=True)
class OptionAnswer(Answer):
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
    """An option as the sheet shows it, without the lecturer's marks for formulas and emphasis."""
    return printed_text(read_inline(option))


def _unspaced(text: str) -> str:
    return "".join(_folded(text).split())


def _named_in(text: str, names: Sequence[tuple[str, str]]) -> tuple[set[str], str]:
    """The options that the text names, and the rest of the text."""
    found = set()
    for name, option in sorted(names, key=lambda pair: -len(pair[0])):
        text, count = re.subn(_ALONE.format(re.escape(name)), " ", text)
        found |= {option} if count else set()
    return found, text


def _asserted(text: str, names: Sequence[tuple[str, str]], labels: Sequence[str]) -> set[str]:
    """The options that a phrase puts forward. Outside a reason, one word that is not known leaves it with none."""
    known = {*_HARMLESS.split(), *map(_folded, labels)}
    text = with_english_words(text, ("so", "because"))
    if "or" in _words(text) and len(_named_in(re.sub(r"\bnot [^,;)]*", "", text), names)[0]) > 1:
        return set()
    asserted: set[str] = set()
    for clause in re.split(_CLAUSE_END, re.split(_LEADS_TO, text)[-1]):
        named, rest = _named_in(clause, names)
        if has_reason := re.search(_REASON, rest):
            named, rest = _named_in(re.split(_REASON, clause)[0], names)
            if asserted and not named:
                break
        words = _words(rest)
        is_denial = bool(words & {"not", "isn't"})
        if words - known - {"not", "isn't"} or (is_denial and (not named or named & asserted)):
            return set()
        asserted |= set() if is_denial else named
        if has_reason:
            break
    return asserted


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)?|[≠¬]", with_english_words(text)))


class OptionShape(AnswerShape):
    """One of the step's `options`."""

    name, is_guessable, is_markdown = "option", True, True

    def read(self, typed: str, context: Context) -> Answer:
        # Options are matched in the sheet's own language too, so the text is not put into English first.
        check_length(typed)
        return self.read_english(typed, context)

    def read_english(self, typed: str, context: Context) -> OptionAnswer:
        """The option that is typed whole, or by its start, or is alone named in a phrase such as `a core point`."""
        text, unspaced = _folded(typed), _unspaced(typed)
        names = [
            (_folded(name), option)
            for option in context.options
            for name in (option, gettext(option), *typed_for(option))
        ]
        printed = {option: _printed(gettext(option)) for option in context.options}
        synonyms = [(word, option) for option in context.options for word in _ALSO_CALLED.get(option, ())]
        for found in (
            {option for option in context.options if option == typed},
            {option for option in context.options if gettext(option) == typed},
            {option for name, option in names if name == text},
            {option for option, shown in printed.items() if _unspaced(shown) == unspaced},
            {option for name, option in names if text and name.startswith(text)},
            _asserted(text, names + synonyms, context.labels),
        ):
            if len(found) == 1:
                return OptionAnswer(option := found.pop(), _printed(option))
        listed = ", ".join(map(quoted, printed.values()))
        raise Unreadable("This does not name one of the options. Type one of {options}.", options=listed)

    def shown(self, value: str, names: PointNames) -> str:
        return gettext(value)

    def translated(self, read_as: str) -> str:
        return gettext(read_as)

    def how_to_type(self, features: int) -> str:
        return N_("Choose one.")


class WrittenShape(AnswerShape):
    """An answer in words, of any length and in any language. Its value is the model answer."""

    name, is_guessable, is_written = "written", True, True

    def read(self, typed: str, context: Context) -> Answer:
        return self.read_english(typed, context)

    def read_english(self, typed: str, context: Context) -> Answer:
        return OptionAnswer(typed, typed)

    def how_to_type(self, features: int) -> str:
        return N_("This part is not marked here. Write your answer, then set it beside the model answer.")
