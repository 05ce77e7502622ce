"""What each mistake costs, by its weight in the lecturer's policy."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil

from tutor.exercise.parts.own_boxes import PART
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step
from tutor.marking.explaining.method import ARITHMETIC, ROUNDING
from tutor.marking.policy import by_part, rounded_score, weight_of
from tutor.marking.report import Habit, Mark
from tutor.maths.exact.real import ZERO
from tutor.problem.model import WEIGHTS, Marking

Losses = dict[str, Fraction]
"""The marks lost by each box that shows a mistake, by the box's id."""


def with_penalties(derivation: Derivation, marks: Mapping[str, Mark], earlier: Sequence[Mark]) -> dict[str, Mark]:
    """The marks with each mistake's cost taken off. `earlier` are those of the paper's questions before this one."""
    policy, weighed = derivation.problem.marking, dict(marks)
    for name, shown in _by_mistake(derivation, marks.values()).items():
        charged = [mark for mark in shown if not mark.is_charged_elsewhere] or shown
        weight, boxes = weight_of(policy, name), [mark.step for mark in charged]
        if weight == "method":
            losses = _for_method(derivation, charged)
        elif weight == "detail":
            losses = _for_detail(derivation, boxes)
        elif weight == "small":
            losses = _for_small(derivation, charged, [one for one in earlier if one.weight and name in one.likeliest])
        else:
            losses = {box.id: box.marks * policy.arithmetic for box in boxes}
        for mark in shown:
            lost = losses.get(mark.step.id, ZERO)
            if name != ARITHMETIC:
                lost = min(lost, _most_lost(policy, mark))
            lost = max(lost, mark.step.marks * policy.absurd * mark.after_absurd)
            weighed[mark.step.id] = replace(mark, earned=mark.step.marks - lost, weight=weight)
    return weighed


def _by_mistake(derivation: Derivation, marks: Iterable[Mark]) -> dict[str, list[Mark]]:
    """The marks to weigh, by mistake. A slip that several explain goes under rounding if it fits, else the heaviest."""
    policy, shown = derivation.problem.marking, defaultdict(list)
    for mark in marks:
        is_weighed = mark.is_habit or (policy.weigh_slips and mark.verdict == "incorrect" and _shows_work(mark))
        if is_weighed and (names := mark.likeliest):
            heaviest = min(names, key=lambda name: WEIGHTS.index(weight_of(policy, name)))
            shown[ROUNDING if ROUNDING in names else heaviest].append(mark)
    return shown


def _shows_work(mark: Mark) -> bool:
    """Whether an answer is evidence of a mistake. A pick may match one by chance, and a planted one may be copied."""
    is_planted = mark.step.stage == PART and not {ROUNDING, ARITHMETIC}.issuperset(mark.likeliest)
    return not (mark.step.shape.is_guessable or mark.step.offered or is_planted)


def _for_method(derivation: Derivation, shown: Sequence[Mark]) -> Losses:
    """The losses for a wrong method: for a habit, in the first part or iteration to show it; for a slip, in any.

    The first on the sheet may not be the first in the working, and then it is the dearer of the two.
    """

    def place(step: Step) -> object:
        return derivation.part_of[step.id], step.stage.is_round and step.stage

    letters = {id: part.letter for part in derivation.parts for id in part.boxes}
    by_id = {one.step.id: one.step for one in shown}
    on_the_sheet = by_id[min(by_id, key=lambda id: letters.get(id, ""))]
    firsts = place(on_the_sheet), place(next(by_id[id] for id in derivation.steps if id in by_id))
    first = max(firsts, key=lambda first: sum(one.step.marks for one in shown if place(one.step) == first))
    share = derivation.problem.marking.method
    return {one.step.id: one.step.marks * share for one in shown if place(one.step) == first or not one.is_habit}


def _for_detail(derivation: Derivation, boxes: Sequence[Step]) -> Losses:
    losses: Losses = {}
    for kind in {(box.kind_name, box.shape) for box in boxes}:
        worth = sum((step.marks for step in derivation.questions if (step.kind_name, step.shape) == kind), ZERO)
        of_kind = (box for box in boxes if (box.kind_name, box.shape) == kind)
        losses.update(_from_the_first(of_kind, worth * derivation.problem.marking.detail))
    return losses


def _for_small(derivation: Derivation, shown: Sequence[Mark], earlier: Sequence[Mark]) -> Losses:
    """The losses for a small mistake: one box. Under a limit it is the paper's dearest, so more never costs less."""
    policy = derivation.problem.marking
    if (limit := policy.small) is None:
        return dict(_from_the_first((one.step for one in shown), min(one.step.marks for one in shown)))
    losses = (one.step.marks - one.earned for one in earlier if one.weight == "small" and not one.after_absurd)
    paid = sum(
        (ceil(lost) - rounded_score(ceil(lost) - lost, Fraction(ceil(lost)), policy.round_to) for lost in losses), ZERO
    )
    costs = {one.step.id: min(limit, _most_lost(policy, one)) for one in shown}
    dearest = max(costs, key=costs.__getitem__)
    return {dearest: max(ZERO, costs[dearest] - paid)}


def _most_lost(policy: Marking, mark: Mark) -> Fraction:
    """The most that a box can lose. With right working, that is what a slip in the arithmetic would cost."""
    return mark.step.marks * (policy.arithmetic if mark.has_right_working and policy.weigh_slips else 1)


def _from_the_first(boxes: Iterable[Step], cost: Fraction) -> Iterator[tuple[str, Fraction]]:
    """Each box's id and share of a cost, which is taken from the boxes in order, as far as their marks go."""
    for box in boxes:
        yield box.id, (taken := min(cost, box.marks))
        cost -= taken


def habits_in(derivation: Derivation, marks: Mapping[str, Mark]) -> Iterator[Habit]:
    """The habits in the marks, each with what it and the answers that follow from it cost, once parts are rounded."""
    earned = {id: mark.earned for id, mark in marks.items()}

    def total(by_box: Mapping[str, Fraction]) -> Fraction:
        return sum((part.earned for part in by_part(derivation, by_box).values()), ZERO)

    for name in dict.fromkeys(mark.mistake for mark in marks.values() if mark.is_habit and mark.mistake):
        # A small mistake is charged once, so a case of it that stands alone shares the habit's cost.
        alike = (mark for mark in marks.values() if mark.is_habit or _is_charged_once(derivation, mark))
        cases = sorted((mark for mark in alike if mark.mistake == name), key=lambda mark: not mark.is_habit)
        boxes = {mark.step.id: mark.step.marks for mark in cases}
        halved = (one for one in marks.values() if one.after_absurd and one.verdict == "follows")
        later = {one.step.id: one.step.marks for one in halved if not boxes.keys().isdisjoint(one.after)}
        yield Habit(name, tuple(boxes), total(earned | boxes | later) - total(earned))


def _is_charged_once(derivation: Derivation, mark: Mark) -> bool:
    return mark.weight == "small" and derivation.problem.marking.small is not None


def habits_in_paper(derivation: Derivation, marks: Mapping[str, Mark], habits: Sequence[Habit]) -> tuple[Habit, ...]:
    """A paper's habits: its questions' `habits`, merged into one where a mistake is charged once in the paper."""
    shared = {one.mistake for one in habits if not one.miscopy and _is_charged_once(derivation, marks[one.boxes[0]])}
    whole = [one for one in habits_in(derivation, marks) if one.mistake in shared] if shared else []
    return (*(one for one in habits if one.mistake not in shared), *whole)
