"""Every shape that an answer can have. A new one is an entry in `SHAPES`."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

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
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.maths.exact.decimals import decimal_text
from tutor.maths.exact.real import Point, Real
from tutor.maths.exact.text import exact_text


class Shape(NamedTuple):
    read: Callable[[str, Context], Answer]
    text: Callable[[Any, Sequence[str]], str] = lambda value, labels: str(value)
    """A value as text that `read` accepts, given the problem's labels."""
    shown: Callable[[Any, Names], str] = lambda value, names: str(value)
    """A value as a page prints it, where it is not made of numbers."""
    is_measured: bool = False
    """Whether it is made of numbers, which may be rounded."""
    is_guessable: bool = False
    """Whether it has so few values that a right one is no sign of work."""
    is_written: bool = False
    """Whether a person must mark it."""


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


def _pair_shown(pair: frozenset[frozenset[str]], names: Names) -> str:
    return " + ".join(map(names.members, sorted(pair, key=lambda side: min(map(names.position, side), default=0))))


def _k_shown(k: int | None, names: Names) -> str:
    return gettext("no elbow") if k is None else f"K = {k}"


SHAPES = {
    # A real.
    "number": Shape(lambda text, context: read_quantity(text, False, 1), _number_text, is_measured=True),
    # A tuple of reals.
    "point": Shape(read_point, _point_text, is_measured=True),
    # A cluster's number, counted from 0.
    "cluster": Shape(read_cluster, _cluster_text, _cluster_text, is_guessable=True),
    # A frozenset of labels.
    "members": Shape(read_members, _members_text, lambda members, names: names.members(members)),
    # A frozenset of two of those.
    "pair": Shape(read_pair, pair_text, _pair_shown),
    # One point's label.
    "label": Shape(read_label, shown=lambda label, names: names.label(label), is_guessable=True),
    # A whole number, or None for no elbow.
    "k": Shape(lambda text, context: read_k(text), shown=_k_shown, is_guessable=True),
    # One of the step's `options`.
    "option": Shape(read_option, shown=lambda option, names: gettext(option), is_guessable=True),
    # The model answer.
    "written": Shape(read_written, is_guessable=True, is_written=True),
}


def shape_of(step: Step) -> Shape:
    return SHAPES[step.shape]


def is_measured(step: Step) -> bool:
    return step.kind is not None and SHAPES[step.shape].is_measured


def read(text: str, shape: str, context: Context) -> Answer:
    """Raises Unreadable, with a message that says how to retype the text."""
    if not SHAPES[shape].is_written:
        check_length(text)
    if shape in ("option", "written"):
        return SHAPES[shape].read(text, context)
    return read_translated(text, context.labels, lambda english: SHAPES[shape].read(english, context))


def check_length(text: str) -> None:
    if len(text) > limits.ANSWER_LENGTH:
        raise Unreadable(
            "This is longer than {most} characters. Type the result alone.", most=grouped(limits.ANSWER_LENGTH)
        )
