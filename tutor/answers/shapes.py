"""Every shape that an answer can have. A new one is an entry in `SHAPES`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from tutor import limits
from tutor.answers.answer import Answer, Context, Unreadable
from tutor.answers.clusters.counts import read_cluster, read_k
from tutor.answers.clusters.members import read_label, read_members
from tutor.answers.clusters.pairs import pair_text, read_pair
from tutor.answers.numbers.quantities import read_point, read_quantity
from tutor.answers.options import read_option, read_written
from tutor.answers.translating import read_translated
from tutor.documents.language import gettext, grouped
from tutor.documents.tree.notation import LONGEST_EXACT
from tutor.maths.exact.decimals import decimal_text
from tutor.maths.exact.real import Point, Real
from tutor.maths.exact.text import exact_text


class Labels(Protocol):
    """How a page names the problem's points."""

    def label(self, label: str) -> str: ...
    def members(self, labels: Iterable[str]) -> str: ...
    def position(self, label: str) -> int: ...


@dataclass(frozen=True, eq=False)
class AnswerShape:
    name: str
    reader: Callable[[str, Context], Answer]
    text: Callable[[Any, Sequence[str]], str] = lambda value, labels: str(value)
    shown: Callable[[Any, Labels], str] = lambda value, names: str(value)
    is_measured: bool = False
    is_guessable: bool = False
    is_written: bool = False

    def read(self, text: str, context: Context) -> Answer:
        if not self.is_written:
            check_length(text)
        if self.name in ("option", "written"):
            return self.reader(text, context)
        return read_translated(text, context.labels, lambda english: self.reader(english, context))


def _number_text(value: Real, labels: Sequence[str] = ()) -> str:
    text = exact_text(value)
    return (
        text if len(text) <= LONGEST_EXACT * (1 + isinstance(value, Fraction)) else decimal_text(value, limits.PLACES)
    )


def _point_text(point: Point, labels: Sequence[str]) -> str:
    return "(" + ", ".join(map(exact_text, point)) + ")" if len(point) > 1 else exact_text(point[0])


def _members_text(members: frozenset[str], labels: Sequence[str]) -> str:
    return "{" + ", ".join(label for label in labels if label in members) + "}"


def _cluster_text(cluster: int, context: object) -> str:
    return str(cluster + 1)


def _pair_shown(pair: frozenset[frozenset[str]], names: Labels) -> str:
    return " + ".join(map(names.members, sorted(pair, key=lambda side: min(map(names.position, side), default=0))))


def _k_shown(k: int | None, names: Labels) -> str:
    return gettext("no elbow") if k is None else f"K = {k}"


NUMBER = AnswerShape("number", lambda text, context: read_quantity(text, False, 1), _number_text, is_measured=True)
POINT = AnswerShape("point", read_point, _point_text, is_measured=True)
CLUSTER = AnswerShape("cluster", read_cluster, _cluster_text, _cluster_text, is_guessable=True)
MEMBERS = AnswerShape("members", read_members, _members_text, lambda members, names: names.members(members))
PAIR = AnswerShape("pair", read_pair, pair_text, _pair_shown)
LABEL = AnswerShape("label", read_label, shown=lambda label, names: names.label(label), is_guessable=True)
K = AnswerShape("k", lambda text, context: read_k(text), shown=_k_shown, is_guessable=True)
OPTION = AnswerShape("option", read_option, shown=lambda option, names: gettext(option), is_guessable=True)
WRITTEN = AnswerShape("written", read_written, is_guessable=True, is_written=True)


def check_length(text: str) -> None:
    if len(text) > limits.ANSWER_LENGTH:
        raise Unreadable(
            "This is longer than {most} characters. Type the result alone.", most=grouped(limits.ANSWER_LENGTH)
        )
