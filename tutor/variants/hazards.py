"""Ties and close calls, read from the comparisons in the steps."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from math import isqrt
from typing import Any

from tutor.errors import InputError, first_few
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Choice
from tutor.exercise.task_interface.variation import CLOSE_CALL, TIE
from tutor.exercise.tasks import task_named
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Irrational, RootRatio, RootSum

UNITS = 10_000
HUNDREDTH = UNITS // 100
_FINE = 10**20
_DECIDED_TIE = "a tie that the later option wins"


def in_units(value: Fraction | Irrational, units: int = UNITS) -> int:
    """The value in whole `units`ths, to within one for each term, which is far quicker than exactly."""
    if not isinstance(value, Irrational):
        return value.numerator * units // value.denominator
    if isinstance(value, RootRatio):
        return sum(in_units(top, _FINE) * units // (in_units(bottom, _FINE) or 1) for top, bottom in value.ratios)
    assert isinstance(value, RootSum)
    return sum(isqrt(root * _FINE**2) * x.numerator // x.denominator for root, x in value.terms) * units // _FINE


def hazards_of(derivation: Derivation) -> Iterator[tuple[Stage, str]]:
    """Each tie and close call (won by a hundredth or less, or changed by rounding lines to 2 places), by stage."""
    doubtful = None
    for step in derivation.steps.values():
        if not isinstance(choice := step.working, Choice):
            continue
        if is_tied(choice):
            yield step.stage, _DECIDED_TIE if choice.value in choice.tied[1:] else TIE
        best, lead = _lead(choice)
        if lead is not None and lead <= (HUNDREDTH if choice.bar is None else HUNDREDTH // 2):
            yield step.stage, CLOSE_CALL
        elif lead is not None and lead <= HUNDREDTH * (4 + len(choice.options)) + abs(best) // 200:
            doubtful = step.stage
    if doubtful and not _survives_rounding(derivation):
        yield doubtful, CLOSE_CALL


def tied_options(derivation: Derivation) -> Counter[Stage]:
    """How many options tie for best in each stage."""
    steps = derivation.steps.values()
    return Counter(step.stage for step in steps if isinstance(step.working, Choice) for _ in step.working.tied)


def hazard_places(derivation: Derivation) -> dict[str, str]:
    """Each kind of hazard in a question, with where it is, in words."""
    names, found = Names(derivation.problem), list(hazards_of(derivation))
    with suppress(InputError):
        found += task_named(derivation.problem.task).variation(derivation).hazards(derivation)
    places: dict[str, dict[str, None]] = {}
    for stage, what in found:
        kind = TIE if what.startswith(TIE) else what
        places.setdefault(kind, {}).update(dict.fromkeys(_places(derivation, names, stage, kind)))
    return {kind: first_few(list(named)) for kind, named in places.items()}


def kept_hazards(derivation: Derivation) -> list[str]:
    """Any tie or empty cluster in a question, with its place. Every variant is drawn to have the same."""
    question = f" in question {derivation.problem.number}" * bool(derivation.problem.number)
    return [f"{kind}{question} ({where})" for kind, where in hazard_places(derivation).items() if kind != CLOSE_CALL]


def _places(derivation: Derivation, names: Names, stage: Stage, kind: str) -> list[str]:
    steps = [step for step in derivation.steps.values() if step.stage == stage and step.kind]
    title, joined = names.title(stage), {step.value for step in steps if step.is_assignment}
    if kind == TIE:
        tied = (step for step in steps if isinstance(step.working, Choice) and is_tied(step.working))
        named = list(map(names.in_question, tied))
    elif "empty" in kind and joined:
        named = [f"{title}: cluster {one + 1} is empty" for one in range(derivation.problem.k) if one not in joined]
    else:
        named = []
    return named or [title]


def is_tied(choice: Choice) -> bool:
    return bool(choice.tied) or (choice.bar is not None and choice.bar in choice.options)


def _lead(choice: Choice) -> tuple[int, int | None]:
    """The best option or the bar, and how near the nearest option comes that does not equal it."""
    sizes = list(map(in_units, choice.options))
    if choice.bar is None:
        best = (max if choice.greatest_wins else min)(sizes, default=0)
        equal = len(choice.tied) or 1
    else:
        best, equal = in_units(choice.bar), choice.options.count(choice.bar)
    leads = sorted([abs(size - best) for size in sizes])[equal:]
    return best, leads[0] if leads else None


def _survives_rounding(derivation: Derivation) -> bool:
    values: dict[str, Any] = {}
    for step in derivation.steps.values():
        working = step.rule(values)
        value = working.evaluate()
        if isinstance(step.working, Choice) and not is_tied(step.working):
            if not isinstance(working, Choice) or working.tied or value != step.value:
                return False
        elif isinstance(step.working, Choice):
            value = step.value
        if step.is_measured:
            value = step.shape.of_numbers([rounded(x, 2) for x in step.shape.numbers(value)])
        values[step.id] = value
    return True
