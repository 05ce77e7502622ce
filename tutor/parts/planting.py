"""Working with one mistake planted in it, and carried on."""

from collections.abc import Sequence
from random import Random

from tutor.parts.distractors import looks_alike
from tutor.steps.derivation import Derivation, Planted
from tutor.steps.step import Step


def plant(worked: Derivation, steps: Sequence[Step], random: Random) -> Planted | None:
    """The wrong line always has the shape of the first that can go wrong, so its box does not show where it is."""
    places, values = worked.problem.rules.places, worked.values
    slips = [
        (step, rival)
        for step in steps
        for rival in step.rivals(values)
        if not any(
            looks_alike(rival.working.evaluate(), right.evaluate(), places)
            for right in (step.working, *step.alternatives(values))
        )
    ]
    slips = [slip for slip in slips if slip[0].shape == slips[0][0].shape]
    if not slips:
        return None
    wrong, rival = random.choice([slip for slip in slips if slip[1].common] or slips)
    carried = worked.reworked(lambda step, values: rival.working if step.id == wrong.id else None)
    return Planted(wrong, rival.mistake, {step.id: carried[step.id] for step in steps})
