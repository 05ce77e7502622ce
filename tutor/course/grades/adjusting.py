"""What a student's overrides do to the marks that they earned."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.course.grades.overrides import EVERYONE, Override
from tutor.course.sets.questions import PartAsked
from tutor.document.notation import is_plain
from tutor.exact.real import ZERO
from tutor.marking.policy import rounded_score


class Effect(NamedTuple):
    override: Override
    before: Fraction
    """What the boxes that it covers had come to."""
    after: Fraction
    is_of_parts: bool = False
    """Whether those two are of the parts that hold the boxes, since the boxes' own are awkward fractions."""


class Adjusted(NamedTuple):
    total: Fraction
    by_part: dict[str, Fraction]
    effects: list[Effect]


def adjusted(
    earned: Mapping[str, Fraction], parts: Mapping[str, PartAsked], unit: Fraction, overrides: Sequence[Override]
) -> Adjusted:
    """Lines for everyone apply before the student's own, a box before a group that holds it, and a deduction last.

    Each part is rounded to the `unit`, unless the lecturer has given a mark in it and the sum can be printed as it is.
    """
    worth = {id: marks for part in parts.values() for id, marks in part.boxes.items()}
    marks, effects = {id: earned.get(id, ZERO) for id in worth}, []

    def summed(ids: Iterable[str], of: Mapping[str, Fraction] = marks) -> Fraction:
        return sum((of[id] for id in ids), ZERO)

    by_part = {id: rounded_score(summed(part.boxes), part.marks, unit) for id, part in parts.items()}
    total = summed(parts, by_part)
    for override in sorted(overrides, key=_order):
        if override.deduction is not None:
            effects.append(Effect(override, total, total := max(ZERO, total - override.deduction)))
            continue
        covered, most = set(override.boxes), summed(override.boxes, worth)
        touched = [id for id, part in parts.items() if not covered.isdisjoint(part.boxes)]
        whole = [id for id in touched if covered.issuperset(parts[id].boxes)]
        before, parts_before = summed(covered), summed(touched, by_part)
        if override.marks is not None:
            marks |= {id: most and override.marks * worth[id] / most for id in covered}
            for id in touched:
                exact = summed(parts[id].boxes)
                by_part[id] = exact if id in whole or is_plain(exact) else rounded_score(exact, parts[id].marks, unit)
        parts_after, total = summed(touched, by_part), summed(parts, by_part)
        if whole != touched and all(map(is_plain, (before, summed(covered)))):
            effects.append(Effect(override, before, summed(covered)))
        else:
            effects.append(Effect(override, parts_before, parts_after, whole != touched))
    return Adjusted(total, by_part, effects)


def _order(override: Override) -> tuple[bool, bool, int]:
    return override.deduction is not None, override.student != EVERYONE, len(override.boxes)
