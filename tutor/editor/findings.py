"""What a lecturer would want to know of a sound problem before setting it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from tutor.errors import InputError
from tutor.pages.results import answer_text
from tutor.steps.derivation import Derivation
from tutor.steps.ids import Stage
from tutor.steps.names import Names
from tutor.steps.step import Choice, Step
from tutor.tasks import task_named
from tutor.tasks.variation import TIE
from tutor.variants.hazards import hazards_of, is_tied

_MOST_NAMED = 3
_PLAIN_COORDINATE, _PLAIN_NUMBER = 6, 100
"""The largest denominators that are pleasant by hand, besides those of short decimals."""


def findings(derivation: Derivation) -> list[str]:
    return [
        f"Question {one.problem.number}. " * bool(one.problem.number) + text
        for one in derivation.each
        if not one.summarised
        for text in (*_hazards(one), *_ugly_numbers(one))
    ]


def _hazards(derivation: Derivation) -> Iterator[str]:
    names, found = Names(derivation.problem), list(hazards_of(derivation))
    with suppress(InputError):
        found += task_named(derivation.problem.task).variation(derivation).hazards(derivation)
    places: dict[str, dict[str, None]] = {}
    for stage, what in found:
        kind = TIE if what.startswith(TIE) else what
        places.setdefault(kind, {}).update(dict.fromkeys(_places(derivation, names, stage, kind)))
    for kind, named in places.items():
        yield f"{kind.capitalize()}: {_listed(list(named))}"


def _places(derivation: Derivation, names: Names, stage: Stage, kind: str) -> list[str]:
    steps = [step for step in derivation.steps.values() if step.stage == stage and step.kind]
    title, joined = names.title(stage), {step.value for step in steps if step.shape == "cluster"}
    if kind == TIE:
        named = [
            names.in_question(step) for step in steps if isinstance(step.working, Choice) and is_tied(step.working)
        ]
    elif "empty" in kind and joined:
        named = [f"{title}: cluster {one + 1} is empty" for one in range(derivation.problem.k) if one not in joined]
    else:
        named = []
    return named or [title]


def _ugly_numbers(derivation: Derivation) -> Iterator[str]:
    names, labels = Names(derivation.problem), derivation.problem.labels
    ugly: dict[str, str] = {}
    for step in filter(_is_ugly, derivation.steps.values()):
        ugly.setdefault(answer_text(step, labels), names.in_question(step))
    if ugly:
        yield "Ugly arithmetic: " + _listed([f"{words} is {value}" for value, words in ugly.items()])


def _is_ugly(step: Step) -> bool:
    is_point = step.shape == "point" and isinstance(step.value, tuple)
    numbers, most = (step.value, _PLAIN_COORDINATE) if is_point else ((step.value,), _PLAIN_NUMBER)
    return bool(step.kind and (is_point or step.marks)) and any(
        isinstance(number, Fraction) and number.denominator > most and 10_000 % number.denominator for number in numbers
    )


def _listed(places: list[str]) -> str:
    more = len(places) - _MOST_NAMED
    named = [place.rstrip(".?") for place in places[:_MOST_NAMED]] + [f"and {more} more"] * (more > 0)
    return f"{'; '.join(named)}."
