"""Finding a problem's points in typed text, by label or by coordinates. A label may be any text."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeAlias

from tutor.answers.answer import Context, Unreadable
from tutor.answers.characters import plain
from tutor.answers.numbers.arithmetic import Calculator
from tutor.answers.numbers.quantities import read_quantity
from tutor.answers.numbers.syntax import BRACKETS
from tutor.answers.precision import LEAST_PLACES, Precision
from tutor.documents.language import gettext
from tutor.errors import quoted

Mention: TypeAlias = tuple[str, ...]
"""The labels that one item of a list can mean: several, if it gives coordinates that several points share."""

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[^\s_]")
_SEPARATORS = {",", ";", "&", "+", "and"}
_LATIN_TWINS = str.maketrans("АВСЕНКМРТХасеΑΒΕΗΚΜΝ", "ABCEHKMPTXaceABEHKMN")
DOUBT = r"(?i)\b(?:or|not|maybe|either|except|without)\b|n't"
_FILLERS = {"point", "points", "the", "only", "just"}


class _Word(NamedTuple):
    text: str
    start: int
    end: int


def folded(text: str) -> str:
    """The text in plain characters. `x₁`, `x_1` and `$x_{1}$` then differ only by `_`, which matching ignores."""
    return re.sub(r"_\{(\w+)\}", r"_\1", plain(text))


class LabelFinder:
    """Finds a problem's points in text. With `open_ended`, text that looks like a label names a further point."""

    def __init__(self, context: Context, open_ended: bool = False) -> None:
        self._context = context
        self._open_ended = open_ended
        self._by_words: dict[tuple[str, ...], list[str]] = {}
        for label in context.labels:
            words = tuple(word.casefold() for word in _WORD.findall(folded(label)))
            self._by_words.setdefault(words, []).append(label)
        self._lengths = sorted({len(words) for words in self._by_words if words}, reverse=True)
        self._arithmetic = Calculator()
        self._by_value: dict[str, Mention] = {}

    def mentions(self, text: str) -> list[Mention]:
        """The points in a folded list that has no brackets round it."""
        words = [_Word(found[0].casefold(), *found.span()) for found in _WORD.finditer(text)]
        mentions: list[Mention] = []
        at = 0
        while at < len(words):
            # A(1, 2) and x1 = 8 give one point twice over.
            is_equated = bool(mentions) and words[at].text == "=" and at + 1 < len(words)
            is_bracketed = bool(mentions) and words[at].text == "(" and words[at - 1].text not in {*_SEPARATORS, ")"}
            found, after = self._item(text, words, at + is_equated)
            if not (is_equated or is_bracketed):
                mentions += found
            elif not any(mentions[-1][0] in mention for mention in found):
                raise Unreadable(
                    "Those are not the coordinates of {label}. Type the labels alone.", label=quoted(mentions[-1][0])
                )
            at = after
        return mentions

    def _item(self, text: str, words: list[_Word], at: int) -> tuple[list[Mention], int]:
        word = words[at]
        typed = text[word.start : word.end]
        for length in self._lengths:
            span = words[at : at + length]
            known = self._by_words.get(tuple(each.text for each in span)) if len(span) == length else None
            if known and not _runs_on(words, at + length):
                return [_one_of(known, text[word.start : span[-1].end])], at + length
        is_alone = len(words) == 1
        if word.text in _SEPARATORS | _FILLERS and not (is_alone and typed.isupper()):
            return [], at + 1
        if word.text.isalpha() and word.text != "sqrt":
            return self._letters(text, words, at)
        after = _end_of_value(words, at)
        return [self._at_coordinates(text[word.start : words[after - 1].end])], after

    def _letters(self, text: str, words: list[_Word], at: int) -> tuple[list[Mention], int]:
        """The points named by a run of letters (`ABC`) or by an unknown label, and the index of the next word."""
        word = words[at]
        numbered = (
            at + 1 < len(words) and words[at + 1].text.isdigit() and " " not in text[word.end : words[at + 1].end]
        )
        typed = text[word.start : words[at + numbered].end]
        if not numbered and len(set(typed)) == len(typed):
            if not all((letter.casefold(),) in self._by_words for letter in typed):
                typed = typed.translate(_LATIN_TWINS)
            known = [self._by_words.get((letter.casefold(),)) for letter in typed]
            one_letter = self._open_ended and all(len(label) == 1 for label in self._context.labels)
            if all(known) or (one_letter and (typed.isupper() or sum(map(bool, known)) * 2 > len(typed))):
                return [_one_of(labels or [letter], letter) for labels, letter in zip(known, typed)], at + 1
        is_wordy = any(re.search(r"[^\W\d_]{2}", label) for label in self._context.labels)
        if self._open_ended and (is_wordy or len(word.text) == 1) and not re.search(DOUBT, typed):
            return [(typed,)], at + 1 + numbered
        raise self._unknown(typed)

    def _at_coordinates(self, typed: str) -> Mention:
        if typed not in self._by_value:
            self._by_value[typed] = tuple(self._labels_at(typed))
        if self._by_value[typed]:
            return self._by_value[typed]
        if self._open_ended and re.fullmatch(r"-?\d+(?:[./]\d+)?", typed):
            return (typed,)
        raise self._unknown(typed)

    def _labels_at(self, typed: str) -> Iterator[str]:
        points = self._context.points
        if not points:
            return
        try:
            answer = read_quantity(typed, True, len(points[0]), self._arithmetic)
        except Unreadable:
            return
        value = answer.value(points[0])
        if value not in points:
            assert isinstance(value, tuple)
            near = {point for point in points if all(abs(a - b) < Fraction(1, 100) for a, b in zip(point, value))}
            fitting = [point for point in near if answer.judge([point], Precision(LEAST_PLACES)) == "correct"]
            value = fitting[0] if len(fitting) == 1 else None
        yield from (label for label, point in zip(self._context.labels, points) if point == value)

    def _unknown(self, typed: str) -> Unreadable:
        examples = _one_or_another(self._context.labels[:2] or ["A"])
        return Unreadable(
            "{typed} is not one of the points. Type labels such as {examples}.", typed=quoted(typed), examples=examples
        )


def _one_or_another(labels: Sequence[str]) -> str:
    return reduce(lambda one, other: gettext("{one} or {other}").format(one=one, other=other), map(quoted, labels))


def _runs_on(words: list[_Word], after: int) -> bool:
    """Whether a label is only the start of something else, as 1 is of 1/2 and A is of A1."""
    if after == len(words):
        return False
    last, following = words[after - 1], words[after]
    touches = following.start == last.end
    return following.text == "/" or (touches and last.text.isalpha() and following.text[0].isdigit())


def _one_of(labels: list[str], typed: str) -> Mention:
    """The only one of `labels` or, where several differ only in case or spacing, the one typed exactly."""
    exact = labels if len(labels) == 1 else [label for label in labels if folded(label) == typed]
    if len(exact) != 1:
        raise Unreadable(
            "{typed} could be {labels}. Type the label exactly.", typed=quoted(typed), labels=_one_or_another(labels)
        )
    return (exact[0],)


def _end_of_value(words: list[_Word], at: int) -> int:
    """The index after the value at `at`, which ends at its closing bracket, or else at a separator or a space."""
    depth = 0
    for index in range(at, len(words)):
        word = words[index]
        if index > at and not depth and (word.text in _SEPARATORS or word.start > words[index - 1].end):
            return index
        depth += (word.text in BRACKETS) - (word.text in BRACKETS.values())
        if not depth and word.text in BRACKETS.values() and words[at].text in BRACKETS:
            return index + 1
    return len(words)
