"""The scheme for marking by hand: the likeliest slips, each worked through and marked as a script would be."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from tutor.marking.marker import mark
from tutor.marking.reader.shapes import shape_of
from tutor.pages.sheet import Section
from tutor.parts.alike import looks_alike
from tutor.steps.derivation import Derivation
from tutor.steps.mistakes import is_frequent
from tutor.steps.step import Step, Values, Working

_SLIPS_SHOWN = 6
_SLIPS_TRIED = 24


class Outcome(NamedTuple):
    """One section of a script with a slip in it."""

    section: Section
    written: list[tuple[Step, Any]]
    """The answers that differ from the key."""
    award: Fraction


class Slip(NamedTuple):
    mistake: str
    outcomes: list[Outcome]
    """For each section that it reaches."""


def likeliest_slips(derivation: Derivation, sections: Sequence[Section]) -> list[Slip]:
    slips: dict[tuple[Any, ...], Slip] = {}
    kinds: dict[str, list[str]] = {}
    for kind, mistake in islice(_by_likelihood(derivation), _SLIPS_TRIED):
        kinds.setdefault(mistake, []).append(kind)
    for mistake, made_in in kinds.items():
        if len(slips) == _SLIPS_SHOWN:
            break
        # A mistake gets one row, for the kind of step from which it reaches farthest.
        if outcomes := max((_outcomes(derivation, sections, kind, mistake) for kind in made_in), key=len):
            script = tuple((step.id, value) for outcome in outcomes for step, value in outcome.written)
            slips.setdefault(script, Slip(mistake, outcomes))
    return list(slips.values())


def _by_likelihood(derivation: Derivation) -> Iterator[tuple[str, str]]:
    """The frequent ones; then each kind's first, each kind's second, and so on."""
    found: dict[str, dict[str, None]] = {}
    for step in derivation.steps.values():
        if step.kind and step.kind.name != "part":
            common = (rival.mistake for rival in step.rivals(derivation.values) if rival.common)
            found.setdefault(step.kind.name, {}).update(dict.fromkeys(common))
    ranked = [(rank, kind, mistake) for kind, mistakes in found.items() for rank, mistake in enumerate(mistakes)]
    return (
        (kind, mistake) for _, kind, mistake in sorted(ranked, key=lambda each: (not is_frequent(each[2]), each[0]))
    )


def _outcomes(derivation: Derivation, sections: Sequence[Section], kind: str, mistake: str) -> list[Outcome]:
    """With the mistake made wherever it can be. Choices are taken as right, since the slip may lead to no option."""

    def instead(step: Step, values: Values) -> Working | None:
        rivals = step.rivals(values) if step.kind and step.kind.name == kind else ()
        return next((rival.working for rival in rivals if rival.mistake == mistake and rival.common), None)

    problem, workings = derivation.problem, derivation.reworked(instead)
    values = {step.id: step.value if step.offered else workings[step.id].evaluate() for step in derivation.questions}
    differs = {
        id for id, value in values.items() if not looks_alike(value, derivation.values[id], problem.rules.places)
    }
    if not differs:
        return []
    report = mark(
        derivation, {step.id: shape_of(step).text(values[step.id], problem.labels) for step in derivation.questions}
    )
    outcomes = []
    for section in sections:
        ids = [gap.id for gap in section.gaps]
        if written := [(derivation.steps[id], values[id]) for id in ids if id in differs]:
            # Midway goes down, or a habit's quarter would cost a part of one mark nothing.
            award = min(section.marks, Fraction(ceil(2 * report.earned_on(ids) - Fraction(1, 2)), 2))
            outcomes.append(Outcome(section, written, award))
    return outcomes
