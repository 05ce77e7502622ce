"""What a student's overrides do to the marks that they earned."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.course.grades.overrides import EVERYONE, Override
from tutor.exact.real import ZERO


class Effect(NamedTuple):
    override: Override
    before: Fraction
    """What the boxes that it covers had come to."""
    after: Fraction


def adjusted(
    earned: Mapping[str, Fraction], worth: Mapping[str, Fraction], overrides: Sequence[Override]
) -> tuple[Fraction, list[Effect]]:
    """Lines for everyone apply before the student's own, a box before a group that holds it, and a deduction last."""
    marks, effects = {id: earned.get(id, ZERO) for id in worth}, []
    ordered = sorted(overrides, key=lambda one: (one.deduction is not None, one.student != EVERYONE, len(one.boxes)))
    total = sum(marks.values(), ZERO)
    for override in ordered:
        if override.deduction is not None:
            before, after = total, max(ZERO, total - override.deduction)
        else:
            before = after = sum((marks[id] for id in override.boxes), ZERO)
            if override.marks is not None:
                after, most = override.marks, sum((worth[id] for id in override.boxes), ZERO)
                marks |= {id: most and after * worth[id] / most for id in override.boxes}
        total += after - before
        effects.append(Effect(override, before, after))
    return total, effects
