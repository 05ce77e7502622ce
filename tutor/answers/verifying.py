"""Judging one typed answer against a value given from Python."""

from contextlib import suppress
from typing import Literal

from tutor.answers.answer import Context, Unreadable, Verdict
from tutor.answers.characters import is_blank
from tutor.answers.clusters.members import read_members
from tutor.answers.numbers.quantities import read_quantity
from tutor.answers.precision import Precision
from tutor.answers.shape import check_length
from tutor.errors import InputError
from tutor.maths.exact.reading import as_fraction, read_number
from tutor.maths.exact.real import Irrational, Point, Real


def verify(text: str, expected: object, places: int = 3) -> Verdict | Literal["blank"]:
    """Judge one typed answer against a number, a tuple (a point) or a frozenset (labels)."""
    text = str(text)
    if is_blank(text):
        return "blank"
    try:
        check_length(text)
        if isinstance(expected, frozenset | set):
            labels = tuple(sorted(map(str, expected)))
            members = read_members(text, Context(labels, _values_of(labels)), open_ended=True)
            return members.judge([frozenset(labels)], Precision(places))
        if isinstance(expected, tuple | list):
            point = tuple(map(_real, expected))
            return read_quantity(text, True, len(point)).judge([point], Precision(places))
        number = _real(expected)
        return read_quantity(text, False, 1).judge([number], Precision(places))
    except Unreadable:
        return "unreadable"


def _real(value: object) -> Real:
    if isinstance(value, Irrational):
        return value
    if type(value).__module__.startswith("sympy."):
        from tutor.maths.exact.symbolic import from_sympy

        return from_sympy(value)
    return as_fraction(value)


def _values_of(labels: tuple[str, ...]) -> tuple[Point, ...]:
    """The labels as points' own values if they are all numbers, so that 8.0 finds 8; otherwise nothing."""
    with suppress(InputError):
        return tuple((read_number(label),) for label in labels)
    return ()
