"""Reading two clusters, each a set of points: `{A, B} and {C}`, `AB + C`, `A, B`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from tutor.answers.answer import Answer, Context, Unreadable, Verdict
from tutor.answers.clusters.members import read_members
from tutor.answers.numbers.syntax import BRACKETS
from tutor.answers.precision import Precision
from tutor.maths.exact.values import Value

_JOINS = (
    r"(?i)\b(?:and|with|(?:in)?to|joins|vs)\b|[+&;|∪/→–—-]",
    ",",
    r"(?<=[)\]}]) *(?=[(\[{\w])|(?<=\w) *(?=[(\[{])| +",
)
"""What may stand between the two, the plainest first."""
_ASIDE = {r"(?i)^(?:merge|join) ": "", r"^d(?=\()": "", r"(?i)\bclusters? (?!\d)": "", r"(?i)\bu\b": "∪"}
_MOST_JOINS = 60


@dataclass(frozen=True)
class Pair(Answer):
    sides: frozenset[frozenset[str]]
    """Or a single set, where the student gave the cluster that the two make."""
    order: tuple[str, ...]

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        return "correct" if any(self.value(pair) == pair for pair in accepted) else "incorrect"

    def value(self, near: Any) -> Any:
        return near if self.sides == {frozenset().union(*near)} else self.sides

    def shown(self, near: Value) -> str:
        return pair_text(self.value(near), self.order)


def pair_text(pair: frozenset[frozenset[str]], labels: Sequence[str]) -> str:
    sides = sorted([index for index, label in enumerate(labels) if label in side] for side in pair)
    return " + ".join("{" + ", ".join(labels[index] for index in side) + "}" for side in sides)


def read_pair(typed: str, context: Context) -> Pair:
    def members(text: str) -> Any:
        with suppress(Unreadable):
            return read_members(text, context).value(None)
        # A cluster may be written as the merges that made it: ((A, B), C).
        return read_members(", ".join(re.findall(r"[^][(){},∪+-]+", text)) or text, context).value(None)

    text = _bare(typed.strip(), context.labels)
    if made := re.fullmatch(r"([^=→>]+?) *(?:=|→|->) *([^=→>]+)", text):
        with suppress(Unreadable):
            if frozenset().union(*(pair := read_pair(made[1], context)).sides) == members(made[2]):
                return pair
    for joins in _JOINS:
        found = set()
        for first, second in _splits(text, joins):
            with suppress(Unreadable):
                if (one := members(first)) and (other := members(second)) and not one & other:
                    found.add(frozenset([one, other]))
        if len(found) == 1:
            return Pair(found.pop(), context.labels)
    with suppress(Unreadable):
        if len(merged := members(text)) > 1:
            sides = [frozenset([label]) for label in merged] if len(merged) == 2 else [merged]
            return Pair(frozenset(sides), context.labels)
    raise Unreadable("This does not name two clusters. Type the members of each in braces, as in {…} + {…}.")


def _bare(text: str, labels: Sequence[str]) -> str:
    """Without the words round the clusters, and with ∪ for a U, unless a label could be meant."""
    for word, meaning in _ASIDE.items():
        if not any(re.search(word, f"{label}(") for label in labels):
            text = re.sub(word, meaning, text)
    return text


def _splits(text: str, joins: str) -> Iterator[tuple[str, str]]:
    """At each join that is outside all brackets, or inside just those round the whole."""
    depths = list(accumulate((letter in BRACKETS) - (letter in BRACKETS.values()) for letter in text))
    if len(text) > 1 and all(depths[:-1]) and not depths[-1]:
        text, depths = text[1:-1], [depth - 1 for depth in depths[1:-1]]
    for join in list(re.finditer(joins, text))[:_MOST_JOINS]:
        if join.start() and not depths[join.start() - 1]:
            yield text[: join.start()].strip(), text[join.end() :].strip()
