"""One wrong number in working that has no box, such as the distances behind a silhouette: a miscopy, or a slip."""

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from tutor.answers import shapes
from tutor.exercise.steps.provenance import data_in
from tutor.exercise.steps.step import Choice, Stated, Step
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.matching import estimate, gap, is_near, value_of
from tutor.marking.explaining.method import ROUNDING, Miscopy, UnseenSlip
from tutor.marking.explaining.misreadings import is_contradicted, miscopies_of
from tutor.marking.explaining.unseen_working import unanswered_behind, working_after
from tutor.marking.rounding.terms import as_fractions

_MOST_TESTS = 8
_MOST_TRIED = 2
_MOST_ROUNDS = 4
_CLOSE = Fraction(1, 100)

_Test = tuple[Finding, list[Step]]


def unseen_miscopies(following: Following, slips: Sequence[Finding]) -> list[Miscopy]:
    """The miscopies that explain the first two wrong numbers with little working behind them, and most others."""
    tests = _test_cases(following, slips)
    # The search is slow, and a starting centroid that is given is no working.
    unasked = (step for _, steps in tests[:2] for step in steps if step.kind)
    if len(tests) < 2 or not any(step.inputs or step.shape is not shapes.POINT for step in unasked):
        return []
    data, others = (
        {x.source: x for step in (*steps, slip.step) for x in data_in(step.working)} for slip, steps in tests[:2]
    )
    candidates = (miscopy for source in data if source in others for miscopy in miscopies_of(data[source], data))

    def accounts_for(miscopy: Miscopy, slip: Finding, steps: Sequence[Step]) -> bool:
        return _fits(miscopy, slip, steps, following.own) and not is_contradicted(
            following.script, slip.step, working_after(miscopy, slip.step, steps, following.own)
        )

    fitting = (one for one in candidates if all(accounts_for(one, *test) for test in tests[:2]))
    return sorted(fitting, key=lambda one: -sum(_fits(one, *test, following.own) for test in tests[2:]))[:_MOST_TRIED]


def unseen_slips(following: Following, slips: Sequence[Finding]) -> list[UnseenSlip]:
    """Values of one unasked step that give a wrong answer, and may give a later one too."""
    tests = _test_cases(following, [slip for slip in slips if _may_show_a_number(slip)])
    behind_choices = chain(_past_threshold(following, slips), _behind_a_choice(following, slips[0], tests))
    return [*_behind_numbers(following, tests), *islice(behind_choices, _MOST_TRIED)]


def _behind_numbers(following: Following, tests: Sequence[_Test]) -> list[UnseenSlip]:
    """The unseen slips that give several wrong numbers. Those that fit the most answers, right ones too, go first."""
    uses = Counter(step.id for _, steps in tests for step in steps)
    found: dict[UnseenSlip, list[Any]] = {}
    for slip, steps in tests[: _MOST_TRIED + 1]:
        for step in (one for one in steps if uses[one.id] > 1 and _is_number(one) and not one.marks):
            with suppress(ArithmeticError):
                value = _value_giving(slip, steps, step, following.own)
                gaps = {test[0].step.id: _gap({step.id: value}, *test, following.own) for test in tests}
                fitting = {id: size for id, size in gaps.items() if size is not None}
                if slip.step.id in fitting and len(fitting) > 1:
                    found[UnseenSlip(step.id, value, next(iter(fitting)))] = list(fitting.values())
    rights = [one for one in following.findings.values() if one.is_right and _is_number(one.step)]
    checks = _test_cases(following, rights) if len(found) > _MOST_TRIED else []

    def rank(one: UnseenSlip) -> tuple[int, Any, UnseenSlip]:
        agreeing = sum(_fits({one.step: one.value}, *check, following.own) for check in checks)
        # Among small numbers, such as probabilities, many guesses come close to all the answers.
        return -len(found[one]) - agreeing, round(sum(found[one]), 3), one

    return sorted(found, key=rank)[:_MOST_TRIED]


def _past_threshold(following: Following, slips: Sequence[Finding]) -> Iterator[UnseenSlip]:
    """The unseen slips that give a wrong choice by putting a number on the wrong side of a threshold, such as ε."""
    values = {id: step.value for id, step in following.own.items()}
    for slip in slips:
        if slip.response and isinstance(choice := slip.step.working, Choice) and choice.bar is not None:
            for step in (following.own[id] for id in slip.step.inputs):
                if _is_number(step) and not step.marks:
                    value = as_fractions(estimate(Stated(choice.bar))) * (
                        2 if step.value <= choice.bar else Fraction(1, 2)
                    )
                    if value_of(slip.step.rule(ChainMap({step.id: value}, values))) == slip.response.typed:
                        yield UnseenSlip(step.id, value, slip.step.id, slip.explanations)


def _behind_a_choice(following: Following, first: Finding, tests: Sequence[_Test]) -> Iterator[UnseenSlip]:
    """The unseen slips that give the first wrong answer, where it is a choice and a later number shows them."""
    own = following.own
    if not (first.response and isinstance(first.step.working, Choice)):
        return
    compared = unanswered_behind(first.step, own, following.script.answers)
    for slip, steps in tests[:_MOST_TRIED]:
        for step in (one for one in reversed(steps) if one in compared and _is_number(one) and not one.marks):
            with suppress(ArithmeticError):
                wrong = {step.id: _value_giving(slip, steps, step, own)}
                chosen = value_of(working_after(wrong, first.step, compared, own))
                if chosen == first.response.typed and _fits(wrong, slip, steps, own):
                    yield UnseenSlip(step.id, wrong[step.id], first.step.id)


def _may_show_a_number(slip: Finding) -> bool:
    """Whether it is a wrong number, and by more than rounding. A named mistake may fit it only by chance."""
    return _is_number(slip.step) and all(rival.mistake != ROUNDING for rival in slip.explanations)


def _is_number(step: Step) -> bool:
    return step.is_number and (step.is_measured or isinstance(step.value, Fraction))


def _value_giving(slip: Finding, steps: Sequence[Step], step: Step, own: Mapping[str, Step]) -> Fraction:
    """The step's value that gives the answer, by Newton's method. A sum or a mean needs only the first round."""
    assert slip.response
    value, typed = as_fractions(estimate(step.working)), as_fractions(estimate(Stated(slip.response.typed)))
    for _ in range(_MOST_ROUNDS):
        at, beside = (
            as_fractions(estimate(working_after({step.id: x}, slip.step, steps, own))) for x in (value, value + _CLOSE)
        )
        if abs(typed - at) < _CLOSE**3:
            break
        value += round((typed - at) * _CLOSE / (beside - at), 6)
    # A whole number is far likelier than the value that the answer's rounding points to.
    return Fraction(round(value) if abs(value - round(value)) < 3 * _CLOSE else round(value, 4))


def _fits(wrong: Miscopy | dict[str, Any], slip: Finding, steps: Sequence[Step], own: Mapping[str, Step]) -> bool:
    return _gap(wrong, slip, steps, own) is not None


def _gap(wrong: Miscopy | dict[str, Any], slip: Finding, steps: Sequence[Step], own: Mapping[str, Step]) -> Any:
    """How far the answer is from what the wrong number leads to, or None if it is not close."""
    assert slip.response
    with suppress(ArithmeticError):
        result, typed = estimate(working_after(wrong, slip.step, steps, own)), slip.response.typed
        return as_fractions(gap(result, typed)) if is_near(result, typed, _CLOSE) else None
    return None


def _test_cases(following: Following, slips: Sequence[Finding]) -> list[_Test]:
    """The first findings for numbers or points with little unanswered working behind them, each with that working."""
    own, answers = following.own, following.script.answers
    routes = ((slip, unanswered_behind(slip.step, own, answers)) for slip in slips if slip.step.is_measured)
    return list(islice(((slip, steps) for slip, steps in routes if steps), _MOST_TESTS))
