"""What a lecturer would want to know of a sound problem before setting it."""

from collections.abc import Iterator
from fractions import Fraction

from tutor.errors import InputError, first_few
from tutor.exercise.parts.refusals import refusal
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.pages.remarks import located_remarks
from tutor.pages.results import answer_text
from tutor.variants.hazards import hazard_places

_PLAIN_COORDINATE, _PLAIN_NUMBER = 6, 100
"""The largest denominators that are pleasant by hand, besides those of short decimals."""


def findings(derivation: Derivation) -> Iterator[InputError]:
    """Remarks on ties, ugly numbers and the like. They stop nothing, but are errors so as to have a place."""
    problem = derivation.problem
    for one in derivation.each:
        for text in () if one.summarised else (*_hazards(one), *_ugly_numbers(one)):
            yield refusal(one.problem, "", text)
    yield from located_remarks(problem)
    of_questions = {note: one for one in problem.each for note in one.notes}
    yield from (refusal(of_questions.get(note, problem), "", note) for note in problem.notes)


def _hazards(derivation: Derivation) -> Iterator[str]:
    return (f"{kind.capitalize()}: {where}." for kind, where in hazard_places(derivation).items())


def _ugly_numbers(derivation: Derivation) -> Iterator[str]:
    names, labels = Names(derivation.problem), derivation.problem.labels
    ugly: dict[str, str] = {}
    for step in filter(_is_ugly, derivation.steps.values()):
        ugly.setdefault(answer_text(step, labels), names.in_question(step))
    if ugly:
        yield f"Ugly arithmetic: {first_few([f'{words} is {value}' for value, words in ugly.items()])}."


def _is_ugly(step: Step) -> bool:
    most = _PLAIN_NUMBER if step.is_number else _PLAIN_COORDINATE
    numbers = step.shape.numbers(step.value) if step.kind and (step.marks or not step.is_number) else ()
    return any(
        isinstance(number, Fraction) and number.denominator > most and 10_000 % number.denominator for number in numbers
    )
