"""What a student's overrides do to the marks that they earned."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.course.decisions.overrides import Override
from tutor.course.sets.questions import PartAsked
from tutor.documents.tree.notation import is_plain
from tutor.marking.policy import rounded_score
from tutor.maths.exact.real import ZERO


class Earned(NamedTuple):
    """The marks that a student earned, before any override."""

    by_box: Mapping[str, Fraction]
    unit: Fraction = ZERO
    """What each part is rounded to."""
    by_hand: Collection[str] = ()
    """The parts whose marks a marker gave, which stand as they are."""


class Effect(NamedTuple):
    override: Override
    before: Fraction
    """The marks of the override's boxes before it applied or, for a deduction, the total."""
    after: Fraction
    is_of_parts: bool = False
    """Whether `before` and `after` are the marks of whole parts, since the boxes' own are awkward fractions."""


class Adjusted(NamedTuple):
    total: Fraction
    by_part: Mapping[str, Fraction]
    """Each part's mark, before any deduction."""
    effects: Sequence[Effect]
    set_by: Mapping[str, Override]
    """For each box that the lecturer gave a mark, the override that decides it."""


def adjusted(earned: Earned, parts: Mapping[str, PartAsked], overrides: Sequence[Override]) -> Adjusted:
    """A student's marks with the overrides applied: everyone's, then their own, narrowest first, then deductions.

    Each part is rounded, unless the lecturer has given a mark in it and the sum can be printed as it is.
    """
    worth, unit = {id: marks for part in parts.values() for id, marks in part.boxes.items()}, earned.unit
    marks, effects, ordered = {id: earned.by_box.get(id, ZERO) for id in worth}, [], sorted(overrides, key=_order)
    set_by = {id: one for one in ordered if one.marks is not None for id in one.target.boxes}

    def summed(ids: Iterable[str], of: Mapping[str, Fraction] = marks) -> Fraction:
        return sum((of[id] for id in ids), ZERO)

    by_part = {id: rounded_score(summed(part.boxes), part.marks, unit) for id, part in parts.items()}
    by_part |= {id: summed(parts[id].boxes) for id in earned.by_hand}
    total = summed(parts, by_part)
    for override in ordered:
        if override.deduction is not None:
            effects.append(Effect(override, total, total := max(ZERO, total - override.deduction)))
            continue
        covered, most = set(override.target.boxes), override.target.worth
        touched = [id for id, part in parts.items() if not covered.isdisjoint(part.boxes)]
        whole = [id for id in touched if covered.issuperset(parts[id].boxes)]
        before, parts_before = summed(covered), summed(touched, by_part)
        if override.marks is not None and any(set_by[id] is override for id in covered):
            marks |= {id: most and override.marks * worth[id] / most for id in covered}
            for id in touched:
                exact = summed(parts[id].boxes)
                by_part[id] = exact if id in whole or is_plain(exact) else rounded_score(exact, parts[id].marks, unit)
        parts_after, total = summed(touched, by_part), summed(parts, by_part)
        if whole != touched and all(map(is_plain, (before, summed(covered)))):
            effects.append(Effect(override, before, summed(covered)))
        else:
            effects.append(Effect(override, parts_before, parts_after, whole != touched))
    return Adjusted(total, by_part, effects, set_by)


def _order(override: Override) -> tuple[bool, bool, int]:
    return override.deduction is not None, not override.is_for_everyone, len(override.target.boxes)
