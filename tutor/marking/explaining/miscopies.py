"""Guesses that a student copied one of the problem's numbers wrongly, and worked with that throughout."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import inf
from typing import Any

from tutor.exercise.steps.provenance import data_of, sources_in
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.matching import estimate, gap, is_near
from tutor.marking.explaining.method import Miscopy
from tutor.marking.explaining.misreadings import miscopies_of
from tutor.maths.exact.datum import Datum, Source

_MOST_TRIED = 4
_CLOSE = Fraction(1, 50)


def likely_miscopies(following: Following, slips: Sequence[Finding]) -> list[Miscopy]:
    data = data_of(following.script.derivation.problem)

    def used_in(found: Finding) -> set[Source]:
        return set(sources_in(found.step.working))

    uses = [(slip, used) for slip in slips if (used := used_in(slip))]
    wrong = Counter(datum for _, used in uses for datum in used)
    suspects = [datum for datum in data if wrong[datum] > max(1, len(uses) / 2)]
    fitting = (found for found in following.findings.values() if suspects and found.is_right and found.is_direct)
    right = [(found, used) for found in fitting if (used := used_in(found))]

    def is_mostly_wrong(datum: Source) -> bool:
        diagnostic = (found for found, used in right if datum in used and _depends_on(found, data[datum]))
        return len(list(islice(diagnostic, wrong[datum]))) < wrong[datum]

    # A part may rest on steps that are not asked, where the miscopy is made too. Only a whole pass shows its fit.
    has_parts = bool(following.script.derivation.problem.parts)
    fits: list[tuple[int, Any, Miscopy]] = []
    # Where nothing at all fits the data, one number is not the cause.
    for datum in filter(is_mostly_wrong, suspects if right or has_parts else ()):
        showing = sorted((slip for slip, used in uses if datum in used), key=lambda slip: len(used_in(slip)))
        for miscopy in miscopies_of(data[datum], data):
            if _accounts_for(miscopy, showing[0]) or (len(showing) > 2 and _accounts_for(miscopy, showing[1])):
                score = sum(_accounts_for(miscopy, slip) for slip in showing)
                if score > 1 or has_parts:
                    fits.append((-score, _gap_after(miscopy, showing[-1]), miscopy))
    return [miscopy for *_, miscopy in sorted(fits, key=lambda fit: fit[:2])[:_MOST_TRIED]]


def _depends_on(found: Finding, datum: Datum) -> bool:
    """Whether the step's value changes with the datum. It may not, where the least of several things is taken."""
    with suppress(ArithmeticError):
        working = found.step.working
        return bool(estimate(Miscopy(datum, datum + _CLOSE).made_in(working)) != estimate(working))
    return True


def _accounts_for(miscopy: Miscopy, slip: Finding) -> bool:
    assert slip.response
    with suppress(ArithmeticError):
        result = estimate(miscopy.made_in(slip.step.working))
        return is_near(result, slip.response.typed, _CLOSE)
    return False


def _gap_after(miscopy: Miscopy, slip: Finding) -> Any:
    assert slip.response
    with suppress(ArithmeticError):
        return gap(estimate(miscopy.made_in(slip.step.working)), slip.response.typed)
    return inf
