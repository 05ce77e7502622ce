"""What a student should have written in one part, and what each likely slip gives there, after their own answers."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tutor.exercise.steps.derivation import Derivation
from tutor.marking.marker import worked_with
from tutor.pages.results import answers
from tutor.pages.scheme import frequent_mistakes

_MOST_SLIPS = 4
_KEPT = 1024


def question_with(sheet: Derivation, part: str) -> Derivation:
    return sheet.holding(sheet.boxes_by_part[part][0])


def expected_values(sheet: Derivation, part: str, given: Mapping[str, str], mistake: str = "") -> Mapping[str, Any]:
    """The value of each of the part's boxes that the student's own run reaches, with any `mistake` made on the way."""
    return _values(question_with(sheet, part), part, tuple(given.items()), mistake)


@lru_cache(maxsize=_KEPT)
def _values(question: Derivation, part: str, given: tuple[tuple[str, str], ...], mistake: str) -> dict[str, Any]:
    kinds = frequent_mistakes(question).get(mistake, ()) if mistake else ()
    own = worked_with(question, mistake, kinds, dict(given))
    # A choice has only its options to tick, whatever follows.
    return {
        box.id: box.value if box.offered and own[box.id] not in box.offered else own[box.id]
        for box in question.boxes_by_part[part]
        if box.id in own
    }


def expected(sheet: Derivation, part: str, given: Mapping[str, str], mistake: str = "") -> dict[str, str]:
    """`expected_values`, as a student would type them."""
    labels, values = question_with(sheet, part).problem.labels, expected_values(sheet, part, given, mistake)
    return {id: sheet.steps[id].shape.text(value, labels) for id, value in values.items()}


@lru_cache(maxsize=_KEPT)
def slips_in(sheet: Derivation, part: str) -> list[str]:
    """The scheme's mistakes that change this part's answers, for a student whose earlier answers are right.

    Those that are made in the part's own steps come first.
    """
    question = question_with(sheet, part)
    parts, key = list(question.boxes_by_part), answers(question)
    earlier = {id: text for id, text in key.items() if parts.index(question.part_of[id]) < parts.index(part)}
    found = [("", expected(sheet, part, earlier))]
    frequent, own = frequent_mistakes(question), {box.kind_name for box in question.boxes_by_part[part]}
    for mistake in sorted(frequent, key=lambda name: own.isdisjoint(frequent[name])):
        written = expected(sheet, part, earlier, mistake)
        found += [(mistake, written)] * all(written != other for _, other in found)
    return [mistake for mistake, _ in found[1 : _MOST_SLIPS + 1]]
