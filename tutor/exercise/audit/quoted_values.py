"""The values that stand in a text: fractions, roots, long decimals, points and clusters."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tutor.exercise.parts.leaks import Answers
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Irrational, Real, sqrt
from tutor.problem.model import Problem

_PLAIN = r"\d{1,70}(?:(?:\.|,(?=\d+[;)]|\d\d))\d{1,70})?(?:/[1-9]\d{0,70})?"
_NUMBER = rf"[-−]?(?:\d{{0,9}}(?:√|sqrt)(?:\({_PLAIN}\)|\d{{1,70}})|{_PLAIN})"
_NAME = r"[^\s,+{}.]+"
_QUOTED = re.compile(
    rf"\({_NUMBER}(?:[,;]\s?{_NUMBER})+\)|\{{[^{{}}]{{1,500}}\}}|(?<![\w/.,√]){_NUMBER}(?![\w/√]|[.,]\d)"
    rf"|(?<!\S){_NAME}(?:, {_NAME}){{1,60}} \+ {_NAME}(?:, {_NAME}){{0,60}}"
)
_FEWEST_PLACES = 2


def quoted_in(text: str) -> set[str]:
    """The values in a text, but for whole numbers, since any page is full of them."""
    return {found for found in _QUOTED.findall(text) if not found.lstrip("-−").isdecimal()}


def answered_by(quoted: str, problem: Problem, answers: Answers) -> Step | None:
    """The box whose answer this is, exactly or rounded."""
    if quoted[0] == "{" or " + " in quoted:
        names = Names(problem)
        known = {name: label for label in problem.labels for name in (label, names.label(label))}
        sides = [frozenset(map(known.get, re.split(r",\s*", side.strip("{ }")))) for side in quoted.split(" + ")]
        value = sides[0] if len(sides) == 1 else frozenset(sides)
        return next((step for known, step in answers.distinctive_values if known == value), None)
    is_point = quoted[0] == "("
    readings = list(_coordinates(quoted[1:-1])) if is_point else [[quoted]]
    for value, step in answers.distinctive_values:
        numbers = value if isinstance(value, tuple) else (value,)
        counts = isinstance(numbers[0], Fraction | Irrational) and (is_point or answers.is_distinctive(numbers[0]))
        if counts and any(len(each) == len(numbers) and all(map(_is_written_as, numbers, each)) for each in readings):
            return step
    return None


def _coordinates(text: str) -> Iterator[list[str]]:
    """Both ways to split a point's text into coordinates, as a comma may part them or be a decimal mark."""
    yield from (re.split(between, text) for between in (r";\s?|,\s", r",\s?"))


def _is_written_as(number: Real, text: str) -> bool:
    text = text.replace("−", "-").replace(",", ".").replace("sqrt", "√")
    times, root, radicand = text.partition("√")
    try:
        value: Any = _read(times + "1" * (times in ("", "-"))) * (sqrt(_read(radicand.strip("()"))) if root else 1)
    except ValueError:
        return False
    places = 0 if root or "/" in text else len(text.partition(".")[2])
    return bool(number == value or (places >= _FEWEST_PLACES and rounded(number, places) == value))


def _read(text: str) -> Fraction:
    top, _, bottom = text.partition("/")
    return Fraction(top) / Fraction(bottom or 1)
