"""The way in: text goes to the reader for its shape."""

from contextlib import suppress
from fractions import Fraction
from typing import Literal

from tutor import limits
from tutor.errors import InputError
from tutor.exact.reading import as_fraction, read_number
from tutor.exact.real import Irrational, Point, Real
from tutor.exact.values import Shape
from tutor.marking.reader.answer import Answer, Context, Unreadable, Verdict
from tutor.marking.reader.characters import is_blank
from tutor.marking.reader.counts import read_cluster, read_k
from tutor.marking.reader.members import read_label, read_members
from tutor.marking.reader.precision import Precision
from tutor.marking.reader.quantities import read_quantity
from tutor.steps.step import Step


def is_measured(step: Step) -> bool:
    return step.kind is not None and step.shape in ("number", "point")


def read(text: str, shape: Shape, context: Context) -> Answer:
    """Raises Unreadable, with a message that says how to retype the text."""
    _check_length(text)
    match shape:
        case "number":
            return read_quantity(text, False, 1)
        case "point":
            return read_quantity(text, True, context.features or (len(context.points[0]) if context.points else None))
        case "cluster":
            return read_cluster(text, context)
        case "members":
            return read_members(text, context)
        case "label":
            return read_label(text, context)
        case "k":
            return read_k(text)


def verify(text: str, expected: object, places: int = 3) -> Verdict | Literal["blank"]:
    """Judge one typed answer against a number, a tuple (a point) or a frozenset (labels)."""
    text = str(text)
    if is_blank(text):
        return "blank"
    try:
        _check_length(text)
        if isinstance(expected, frozenset | set):
            labels = tuple(sorted(map(str, expected)))
            members = read_members(text, Context(labels, _values_of(labels)), open_ended=True)
            return members.judge([frozenset(labels)], Precision(places))
        if isinstance(expected, tuple | list):
            point = tuple(map(_fraction, expected))
            return read_quantity(text, True, len(point)).judge([point], Precision(places))
        number = _real(expected)
        return read_quantity(text, False, 1).judge([number], Precision(places))
    except Unreadable:
        return "unreadable"


def _check_length(text: str) -> None:
    if len(text) > limits.ANSWER_LENGTH:
        raise Unreadable(f"This is longer than {limits.ANSWER_LENGTH:,} characters. Type the result alone.")


def _real(value: object) -> Real:
    if isinstance(value, Irrational):
        return value
    if type(value).__module__.startswith("sympy."):
        from tutor.exact.symbolic import from_sympy

        return from_sympy(value)
    return as_fraction(value)


def _fraction(value: object) -> Fraction:
    number = _real(value)
    if isinstance(number, Irrational):
        raise InputError(f"The coordinates of a point must be fractions, and {value} is not one.")
    return number


def _values_of(labels: tuple[str, ...]) -> tuple[Point, ...]:
    """Labels that are all numbers are taken for the points' own values, so that 8.0 finds 8."""
    with suppress(InputError):
        return tuple((read_number(label),) for label in labels)
    return ()
