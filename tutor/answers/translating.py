"""Reading an answer in the sheet's language: its words are put into English, which the rest of the reader knows."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

from tutor.answers.answer import ONE_ANSWER, Answer, Unreadable, Verdict
from tutor.answers.precision import Precision
from tutor.documents.language import ENGLISH, N_, cached_by_language, current, gettext
from tutor.maths.exact.values import Value

_TYPED_FOR = "Typed for: "
_GENERAL = (
    N_("Typed for: and"),
    N_("Typed for: or"),
    N_("Typed for: not"),
    N_("Typed for: the"),
    N_("Typed for: is"),
    N_("Typed for: in"),
    N_("Typed for: with"),
    N_("Typed for: so"),
    N_("Typed for: because"),
    N_("Typed for: cluster"),
    N_("Typed for: centroid"),
    N_("Typed for: point"),
    N_("Typed for: only"),
    N_("Typed for: none"),
    N_("Typed for: elbow"),
    N_("Typed for: no elbow"),
    N_("Typed for: same"),
    N_("Typed for: about"),
    N_("Typed for: root"),
    N_("Typed for: mean"),
    N_("Typed for: median"),
    N_("Typed for: first"),
    N_("Typed for: second"),
    N_("Typed for: third"),
    N_("Typed for: fourth"),
    N_("Typed for: one"),
    N_("Typed for: two"),
    N_("Typed for: three"),
    N_("Typed for: four"),
    N_("Typed for: five"),
)
_OPTIONS = (
    N_("Typed for: a"),
    N_("Typed for: True"),
    N_("Typed for: False"),
    N_("Typed for: core"),
    N_("Typed for: border"),
    N_("Typed for: noise"),
)
_HEDGES = re.compile(r"\b(?:or|not)\b")


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def typed_for(english: str) -> list[str]:
    """The words of the sheet's language that students may type for an English one, as the catalogue lists them."""
    listed = gettext(message := _TYPED_FOR + english)
    return [] if listed == message else [word for each in listed.split(",") if (word := " ".join(each.lower().split()))]


@cached_by_language(8)
def _meanings() -> dict[str, str]:
    """The English for each word of the sheet's language, also without its accents unless that makes it another."""
    english = [message.removeprefix(_TYPED_FOR) for message in _GENERAL]
    exact = {word: meaning for meaning in english for word in typed_for(meaning)}
    exact[gettext("no elbow").lower()] = "no elbow"
    return {unaccented(word): meaning for word, meaning in exact.items()} | exact


@cached_by_language(64)
def _words(labels: tuple[str, ...]) -> re.Pattern[str]:
    """A pattern for the words to translate. It matches labels too, so that a word within one is left alone."""
    known = sorted(chain(_meanings(), labels), key=len, reverse=True)
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, known))})(?:(?<=')|(?![^\W\d]))", re.IGNORECASE)


def with_english_words(folded: str, only: Sequence[str] = ()) -> str:
    """Lower-case, unaccented text with its known words in English, or just those that mean one of `only`."""
    meanings = _meanings() | {unaccented(word): "a" for word in typed_for("a")}
    wanted = sorted((word for word in meanings if not only or meanings[word] in only), key=len, reverse=True)
    if current() is ENGLISH or not wanted:
        return folded
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, wanted))})(?:(?<=')|(?!\w))"
    return re.sub(pattern, lambda found: f"{meanings[found[0]]} ", folded)


def in_english(typed: str, labels: tuple[str, ...] = ()) -> list[str]:
    """The text in English: one reading, or two where a word may be a label, as the Portuguese `e` in `a e c`."""
    if current() is ENGLISH or not any(map(str.isalpha, typed)):
        return [typed]
    text = " ".join(unicodedata.normalize("NFC", typed).replace("’", "'").split())
    folded = {label.lower() for label in labels}

    def reading(prefers_words: bool) -> str:
        def english(found: re.Match[str]) -> str:
            word, before, after = found[0], text[: found.start()], text[found.end() :]
            meaning = _meanings().get(word.lower())
            if meaning and word.lower() in folded:
                is_between = before.endswith(" ") and re.match(r" [\w({\[]", after)
                is_plainly_a_word = word not in labels and ("," in text or not text.islower())
                meaning = meaning if is_between and (prefers_words or is_plainly_a_word) else None
            # The 2e5 of a number holds no word.
            if not meaning or (len(word) == 1 and (before[-1:].isdigit() or after[:1].isdigit())):
                return word
            return meaning + " " * word.endswith("'")

        return _words(labels).sub(english, text)

    return list(dict.fromkeys([reading(True), reading(False)]))


@dataclass(frozen=True)
class _Either(Answer):
    readings: tuple[Answer, ...]

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        verdicts = [each.judge(accepted, precision) for each in self.readings]
        return "correct" if "correct" in verdicts else verdicts[0]

    @property
    def working(self) -> Answer | None:
        return self.readings[0].working

    def _meant(self, near: Value) -> Answer:
        return next((each for each in self.readings if each.value(near) == near), self.readings[0])

    def value(self, near: Value) -> Value:
        return self._meant(near).value(near)

    def shown(self, near: Value) -> str:
        return self._meant(near).shown(near)


def read_translated(typed: str, labels: tuple[str, ...], read: Callable[[str], Answer]) -> Answer:
    """The answer that `read` finds in the text once put into English or, failing that, in the text as typed."""
    readings = in_english(typed, labels)
    if readings == [typed]:
        return read(typed)
    answers, errors = [], []
    for reading in readings:
        try:
            answers.append(read(reading))
        except Unreadable as error:
            errors.append(error)
    if answers:
        return _Either(tuple(answers)) if answers[1:] else answers[0]
    if _HEDGES.search(readings[0]):
        raise Unreadable(ONE_ANSWER)
    return read(typed)
