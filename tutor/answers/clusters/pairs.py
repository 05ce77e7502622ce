"""The shape of two clusters, each a set of points: `{A, B} and {C}`, `AB + C`, `A, B`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Any

from tutor.answers.answer import Answer, Context, Unreadable, Verdict
from tutor.answers.clusters.members import read_members
from tutor.answers.numbers.syntax import BRACKETS
from tutor.answers.precision import Precision
from tutor.answers.shape import AnswerShape, Dropdown, PointNames
from tutor.documents.language import N_
from tutor.maths.exact.values import Value

_JOINS = (
    r"(?i)\b(?:and|with|(?:in)?to|joins|vs)\b|[+&;|∪/→–—-]",
    ",",
    r"(?<=[)\]}]) *(?=[(\[{\w])|(?<=\w) *(?=[(\[{])| +",
)
"""Patterns for what may stand between the two clusters, the plainest first."""
_ASIDE = {r"(?i)^(?:merge|join) ": "", r"^d(?=\()": "", r"(?i)\bclusters? (?!\d)": "", r"(?i)\bu\b": "∪"}
_MOST_JOINS = 60


@dataclass(frozen=True)
class PairAnswer(Answer):
    sides: frozenset[frozenset[str]]
    """The labels of each cluster; or a single set, where the student gave the cluster that the two make."""
    order: tuple[str, ...]

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        return "correct" if any(self.value(pair) == pair for pair in accepted) else "incorrect"

    def value(self, near: Any) -> Any:
        return near if self.sides == {frozenset().union(*near)} else self.sides

    def shown(self, near: Value) -> str:
        return _pair_text(self.value(near), self.order)


class PairShape(AnswerShape):
    """Two clusters that merge, as a frozenset of two frozensets of labels."""

    name, is_set = "pair", True
    how_to_tick = N_("Here, tick every point of both clusters.")
    how_to_pick = N_("Here, choose a point from each of the two clusters.")

    def read_english(self, typed: str, context: Context) -> PairAnswer:
        return _read_pair(typed, context)

    def meant(self, answer: Answer, near: Any, earlier: Iterable[Any], is_possible: Callable[[Any], bool]) -> Any:
        """The pair meant. A merge given as the cluster it makes stands for the two that the student then has."""
        typed: Any = answer.value(near)
        if len(typed) > 1:
            return typed
        pairs = (frozenset([side, self.merged(typed) - side]) for side in map(self.merged, earlier))
        return next((pair for pair in pairs if answer.value(pair) == pair and is_possible(pair)), typed)

    def text(self, value: Any, labels: Sequence[str]) -> str:
        return _pair_text(value, labels)

    def shown(self, value: Any, names: PointNames) -> str:
        return " + ".join(map(names.members, sorted(value, key=lambda side: min(map(names.position, side), default=0))))

    def clusters(self, value: frozenset[frozenset[str]]) -> frozenset[frozenset[str]]:
        return value

    def merged(self, value: Any) -> frozenset[str]:
        return frozenset().union(*value)

    def how_to_type(self, features: int) -> str:
        return N_("List the points of each, with a plus sign between the two, as in {example}.")

    def lms_ticks(self, right: Sequence[Any]) -> frozenset[str]:
        return self.merged(right[0]) if len(set(right)) == 1 else frozenset()

    def lms_choices(self, box: Dropdown) -> dict[str, Any]:
        """A choice for every two points, each standing for its cluster, as ticks cannot hold several right pairs."""
        choices = {}
        for two in combinations(box.labels, 2):
            found = (pair for pair in box.right if all(len(side.intersection(two)) == 1 for side in pair))
            apart = frozenset(frozenset([label]) for label in two)
            choices[" + ".join(box.labels[label] for label in two)] = next(found, apart)
        return choices


def _pair_text(pair: frozenset[frozenset[str]], labels: Sequence[str]) -> str:
    sides = sorted([index for index, label in enumerate(labels) if label in side] for side in pair)
    return " + ".join("{" + ", ".join(labels[index] for index in side) + "}" for side in sides)


def _read_pair(typed: str, context: Context) -> PairAnswer:
    def members(text: str) -> Any:
        with suppress(Unreadable):
            return read_members(text, context).value(None)
        # A cluster may be written as the merges that made it: ((A, B), C).
        return read_members(", ".join(re.findall(r"[^][(){},∪+-]+", text)) or text, context).value(None)

    text = _bare(typed.strip(), context.labels)
    if made := re.fullmatch(r"([^=→>]+?) *(?:=|→|->) *([^=→>]+)", text):
        with suppress(Unreadable):
            if frozenset().union(*(pair := _read_pair(made[1], context)).sides) == members(made[2]):
                return pair
    for joins in _JOINS:
        found = set()
        for first, second in _splits(text, joins):
            with suppress(Unreadable):
                if (one := members(first)) and (other := members(second)) and not one & other:
                    found.add(frozenset([one, other]))
        if len(found) == 1:
            return PairAnswer(found.pop(), context.labels)
    with suppress(Unreadable):
        if len(merged := members(text)) > 1:
            sides = [frozenset([label]) for label in merged] if len(merged) == 2 else [merged]
            return PairAnswer(frozenset(sides), context.labels)
    raise Unreadable("This does not name two clusters. Type the members of each in braces, as in {…} + {…}.")


def _bare(text: str, labels: Sequence[str]) -> str:
    """The text without the words round the clusters, and with ∪ for a U, unless a label could be meant."""
    for word, meaning in _ASIDE.items():
        if not any(re.search(word, f"{label}(") for label in labels):
            text = re.sub(word, meaning, text)
    return text


def _splits(text: str, joins: str) -> Iterator[tuple[str, str]]:
    """The text cut in two at each join that is outside all brackets, or inside just those round the whole."""
    depths = list(accumulate((letter in BRACKETS) - (letter in BRACKETS.values()) for letter in text))
    if len(text) > 1 and all(depths[:-1]) and not depths[-1]:
        text, depths = text[1:-1], [depth - 1 for depth in depths[1:-1]]
    for join in list(re.finditer(joins, text))[:_MOST_JOINS]:
        if join.start() and not depths[join.start() - 1]:
            yield text[: join.start()].strip(), text[join.end() :].strip()
