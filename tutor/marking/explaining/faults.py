"""How many faults an explanation needs: its slips, its habits, and each place where a habit was not kept to."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tutor.answers.precision import Precision
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.matching import is_near, value_of
from tutor.marking.explaining.method import MISCOPIED, ROUNDING
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Lookup
from tutor.marking.rounding.terms import numbers_in
from tutor.maths.exact.decimals import exact_places


def slips(following: Following) -> list[Finding]:
    on_sheet = following.script.derivation.steps
    return [found for id, found in following.findings.items() if found.outcome == "slip" and id in on_sheet]


def count_faults(following: Following) -> int | None:
    """The number of faults, or None if a supposed habit is made no more often than something else is in its place."""
    method, accepted = following.method, following.script.derivation.problem.marking.accept
    made = Counter(name for found in following.findings.values() for name in found.habits)
    lapses: Counter[str] = Counter()
    otherwise: Counter[str] = Counter()
    for found in following.findings.values():
        for name in _not_made(following, found):
            (lapses if found.is_right else otherwise)[name] += 1
    if method.miscopy:
        lapses[MISCOPIED] += sum(found.is_right for found in following.against_unshown())
    if method.rounding:
        lapses[ROUNDING] = _careful_answers(following, method.rounding)
    supposed = {*made, *lapses, *otherwise, *(name for name, _ in method.mistakes)}.difference(accepted)
    # Some miscopy or other fits a few answers by chance, so it must fit twice as many.
    if any(made[name] <= otherwise[name] * (1 + (name == MISCOPIED)) for name in supposed):
        return None
    return len(slips(following)) + bool(method.numbering) + sum(1 + lapses[name] for name in supposed)


def _not_made(following: Following, found: Finding) -> Iterator[str]:
    """The habits that would have shown in this answer, and do not."""
    if not found.response or found.outcome == "habit" or (found.outcome == "follows" and not found.is_direct):
        return
    precision = following.method.rounding or precision_of(following.script.derivation.problem)
    for way in following.method.ways(found.step)[1:]:
        with suppress(ArithmeticError):
            # Of the sound workings on a miscopied number, only the first says whether the number is used.
            workings = list(way.workings(Lookup(following.own)))[: 1 if way.habits == (MISCOPIED,) else None]
            wrong = [value for value in map(value_of, workings) if value != found.step.value]
            # A slip that comes close may be the habit with another fault on top.
            is_close = found.sound and found.step.is_measured and any(is_near(x, found.response.typed) for x in wrong)
            if len(way.habits) == 1 and wrong and not is_close and not found.response.fits(wrong, precision):
                yield way.habits[0]


def _careful_answers(following: Following, rounding: Precision) -> int:
    """The number of right answers that someone who rounds in this way would not have written."""
    measured = [
        (found, list(numbers_in(found.response.typed)))
        for found in following.findings.values()
        if found.response and found.step.is_measured
    ]
    # Keeping to so many significant digits is a way of rounding too.
    most = max((_digits(x) for found, typed in measured if ROUNDING in found.habits for x in typed), default=0)

    is_coarse = rounding.fewest < precision_of(following.script.derivation.problem).fewest

    def is_careful(typed: Any, *values: Any) -> bool:
        places = exact_places(typed)
        if places is None or (rounding.may_cut and all(abs(typed) > abs(value) for value in values)):
            return True
        return is_coarse and places > rounding.fewest and _digits(typed) > most

    return sum(
        found.is_right and any(map(is_careful, typed, *map(numbers_in, following.as_written(found.step))))
        for found, typed in measured
    )


def _digits(number: Any) -> int:
    places = exact_places(number)
    return 0 if places is None else len(str(abs(Fraction(number) * 10**places)))
