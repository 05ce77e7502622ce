"""What the lecturer's `marking` key means for an answer, a mistake and a part."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from tutor.answers.precision import Precision
from tutor.exercise.steps.derivation import Derivation
from tutor.maths.exact.real import ZERO
from tutor.problem.mistakes import wording
from tutor.problem.model import Marking, Problem


class Score(NamedTuple):
    earned: Fraction
    total: Fraction


def precision_of(problem: Problem) -> Precision:
    return Precision(problem.rules.places, problem.marking.places)


def weight_of(policy: Marking, mistake: str) -> str:
    """A mistake's weight under the policy, which may change it for that mistake or for all of its usual weight."""
    usual, moved = wording()[mistake]["weight"], dict(policy.weights)
    return moved.get(mistake) or moved.get(usual, usual)


def rounded_score(earned: Fraction, total: Fraction, unit: Fraction) -> Fraction:
    """`earned` to the nearest unit, with midway going up, but never up to the total. A unit of 0 rounds nothing."""
    if not unit or earned == total:
        return earned
    return unit * min(floor(earned / unit + Fraction(1, 2)), ceil(total / unit) - 1)


def by_part(derivation: Derivation, by_box: Mapping[str, Fraction]) -> dict[str, Score]:
    """Each part's mark, from what its boxes earn."""
    scores, unit = {}, derivation.problem.marking.round_to
    for id, boxes in derivation.boxes_by_part.items():
        earned, total = sum((by_box[box.id] for box in boxes), ZERO), sum((box.marks for box in boxes), ZERO)
        scores[id] = Score(rounded_score(earned, total, unit), total)
    return scores
