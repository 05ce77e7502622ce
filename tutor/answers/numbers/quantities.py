"""The shapes of a number and of a point. Typed text is read as every chain that it can mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tutor import limits
from tutor.answers.answer import ONE_ANSWER, Context, Unreadable
from tutor.answers.numbers.arithmetic import Calculator, NoValue
from tutor.answers.numbers.chains import Quantity, TypedChain
from tutor.answers.numbers.evaluating import Evaluation, Vector
from tutor.answers.numbers.names import coordinate_order, without_coordinate_names, without_leading_names
from tutor.answers.numbers.notation import in_plain_notation
from tutor.answers.numbers.spellings import rival, spellings
from tutor.answers.numbers.syntax import parse
from tutor.answers.shape import AnswerShape
from tutor.documents.language import N_, gettext, punctuated
from tutor.documents.tree.notation import LONGEST_EXACT
from tutor.maths.exact.decimals import decimal_text
from tutor.maths.exact.real import Point, Real
from tutor.maths.exact.text import exact_text

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_REFUSALS = [
    (r"±|\+/-", ONE_ANSWER),
    (
        rf"^\d\d?[- ](?:{_MONTH})|^(?:{_MONTH})[a-z]*[- ]\d|^\d\d?/\d\d?/20\d\d\b|^20\d\d-\d\d-\d\d\b",
        N_("A spreadsheet seems to have turned this into a date. Type it as a decimal, or with = before the fraction."),
    ),
    (r"\] ?\[", N_("Square brackets side by side cannot be read. Type * between them to multiply.")),
]
_IMPLIED_PRODUCT = N_("It is not clear how much is divided by. Add brackets, as in (1/2)(3 + 4) or 1/(2(3 + 4)).")
_STANDARD_FORM = r"(?:^|(?<=[=,;(])) ?(-?\d+(?:\.\d+)?) ?[*·] ?10\^(?:([-+]?\d+)|[({]([-+]?\d+)[)}]) ?(?=$|[=,;)])"
_EFFORT_A_CHARACTER = 25
_HOW_TO_TYPE_A_NUMBER = N_("Exact, using / and sqrt( ), or rounded to {places}. Working is welcome.")


def read_quantity(typed: str, is_point: bool, features: int | None, arithmetic: Calculator | None = None) -> Quantity:
    """The number or point typed. `features` is 1 for a number, and None for a point of any number of coordinates.

    Several quantities in one answer share an `arithmetic`, and so its limit on effort.
    """
    whole = in_plain_notation(typed)
    text, offers = re.subn(r"(?<=[\d)}…]),? or (?:=)?", "=", without_leading_names(whole))
    for pattern, message in _REFUSALS:
        if re.search(pattern, text):
            raise Unreadable(message)
    if text.count("=") >= limits.ANSWER_PARTS * (features or 1):
        raise Unreadable("A chain may have at most {most} parts. Type fewer steps.", most=limits.ANSWER_PARTS)
    if is_point:
        text = without_coordinate_names(text)
    arithmetic = arithmetic or Calculator()
    errors = []
    for group in spellings(text, is_point):
        chains = []
        for spelling in group:
            try:
                chains.append(_chain(spelling, whole, is_point, features, arithmetic))
            except Unreadable as error:
                errors.append(error.cause)
        if chains:
            return Quantity(tuple(chains), is_point, offers_a_choice=offers > 0)
    raise Unreadable(errors[0])


class NumberShape(AnswerShape):
    """A real number."""

    name, is_measured = "number", True

    def read_english(self, typed: str, context: Context) -> Quantity:
        return read_quantity(typed, False, 1)

    def text(self, value: Real, labels: Sequence[str]) -> str:
        text, longest = exact_text(value), LONGEST_EXACT * (1 + isinstance(value, Fraction))
        return text if len(text) <= longest else decimal_text(value, limits.PLACES)

    def translated(self, read_as: str) -> str:
        return punctuated(read_as)

    def numbers(self, value: Any) -> tuple[Real, ...]:
        return (value,)

    def of_numbers(self, numbers: Sequence[Real]) -> Real:
        return numbers[0]

    def how_to_type(self, features: int) -> str:
        return _HOW_TO_TYPE_A_NUMBER

    def lms_coordinates(self, value: Any) -> Sequence[int | None]:
        return [None]


class PointShape(AnswerShape):
    """A tuple of real numbers."""

    name, is_measured = "point", True

    def read_english(self, typed: str, context: Context) -> Quantity:
        """The point typed. A centre that lies on a point, as a medoid does, may be given by that point's label."""
        features = context.features or (len(context.points[0]) if context.points else None)
        try:
            return read_quantity(typed, True, features)
        except Unreadable:
            name, _, rest = typed.partition("(")
            named = [
                at for label, at in zip(context.labels, context.points) if label.casefold() == name.strip().casefold()
            ]
            if len(named) != 1:
                raise
            return read_quantity(f"({', '.join(map(str, named[0]))})" + (f" = ({rest}" if rest else ""), True, features)

    def text(self, value: Point, labels: Sequence[str]) -> str:
        return "(" + ", ".join(map(exact_text, value)) + ")" if len(value) > 1 else exact_text(value[0])

    def translated(self, read_as: str) -> str:
        return punctuated(read_as)

    def numbers(self, value: Point) -> Point:
        return value

    def how_to_type(self, features: int) -> str:
        if features > 1:
            return N_("Type its {features} coordinates with commas between them, exact or to {places}.")
        return _HOW_TO_TYPE_A_NUMBER

    def lms_coordinates(self, value: Point) -> Sequence[int]:
        return range(len(value))


def _chain(spelling: str, whole: str, is_point: bool, features: int | None, arithmetic: Calculator) -> TypedChain:
    readings = _readings(spelling, arithmetic)
    advice = _IMPLIED_PRODUCT if len(readings) > 1 else ""
    if other := rival(spelling):
        with suppress(NoValue):
            readings += _readings(other[0], arithmetic)
            advice = other[1]
    count = features or len(readings[0][0])
    if any(len(vector) != count for reading in readings for vector in reading):
        raise Unreadable(_wrong_count(count) if is_point else N_("Type one number, with no list or point."))
    if count > 1 and "=" in whole.replace(":", "="):
        order = coordinate_order(whole, count)
        readings = [[tuple(vector[index] for index in order) for vector in reading] for reading in readings]
    return TypedChain(tuple(zip(*readings)), advice)


def _readings(spelling: str, arithmetic: Calculator) -> list[list[Vector]]:
    arithmetic.spend(len(spelling) * _EFFORT_A_CHARACTER)
    if "10^" in spelling:
        spelling = re.sub(_STANDARD_FORM, r"\1e\2\3", spelling)
    items = parse(spelling.replace("·", "*")).children
    evaluation = Evaluation(arithmetic)
    readings = [evaluation.chain(items)]
    if evaluation.divides_a_product:
        # 1/3(5, 6) has one reading, since nothing can be divided by a point.
        with suppress(NoValue):
            readings.append(Evaluation(arithmetic, tight=True).chain(items))
    return readings


def _wrong_count(count: int) -> str:
    if count == 1:
        return gettext("The point has one coordinate. Type one number.")
    example = punctuated(", ".join(["1.5", "2", "7/3", "…"][:count]))
    message = gettext("The point has {count} coordinates. Type them like ({example}), with a full stop in any decimal.")
    return message.format(count=count, example=example)
