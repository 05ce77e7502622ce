"""Students simulated on random problems under all rules."""

import random
from fractions import Fraction

import pytest
from support import box_for_box, random_derivation, typed, work

from tutor.answers.verifying import verify
from tutor.marking.marker import mark
from tutor.maths.exact.decimals import rounded
from tutor.pages.results import answers

SEEDS = range(24)


def lost(report):
    return {id: given.verdict for id, given in report.marks.items() if given.earned != given.step.marks}


def is_visibly_wrong(step, value, places):
    if step.shape.name in ("number", "point"):
        sound = [step.value, *(each.parts[0].evaluate() for each in [step.working] if hasattr(each, "places"))]
        return all(verify(typed(step, value), right, places) == "incorrect" for right in sound) and not is_close(
            step, value, places
        )
    return value != step.value


def is_close(step, value, places):
    pairs = zip(value, step.value) if step.shape.name == "point" else [(value, step.value)]
    return all(abs(one - other) < Fraction(1, 10) + abs(other) / (100 if places else 10) for one, other in pairs)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_keys_own_answers_are_all_correct(seed):
    derivation = random_derivation(seed)
    report = mark(derivation, answers(derivation))
    assert {given.verdict for given in report.marks.values()} == {"correct"}
    assert report.earned == len(derivation.questions)


@pytest.mark.parametrize("seed", SEEDS[:15])
def test_a_planted_mistake_costs_one_mark_and_is_named(seed):
    derivation = box_for_box(random_derivation(seed))
    planted = [
        (step, rival)
        for step in derivation.questions
        for rival in step.rivals(derivation.values)
        if is_visibly_wrong(step, rival.working.evaluate(), derivation.problem.rules.places)
    ]
    draw = random.Random(seed)
    draw.shuffle(planted)
    one_of_each_kind = {(step.kind, rival.mistake): (step, rival) for step, rival in planted}
    for step, rival in one_of_each_kind.values():
        report = mark(derivation, work(derivation, {step.id: rival.working.evaluate()}))
        given = report.marks[step.id]
        assert lost(report) == {step.id: "incorrect"}, rival.mistake
        assert rival.mistake in [found.mistake for found in given.explanations]
        assert given.mistake == rival.mistake or len(given.explanations) > 1


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_an_unexplained_slip_at_any_place_costs_one_mark(seed):
    derivation = box_for_box(random_derivation(seed))
    problem = derivation.problem
    for step in derivation.questions:
        slip = {
            "number": lambda value: rounded(value, 0) * 2 + 17,
            "point": lambda value: (value[0] + Fraction(52, 3), *value[1:]),
            "cluster": lambda value: (value + 1) % problem.k,
            "members": lambda value: value ^ {"A"},
            "label": lambda value: "B" if value == "A" else "A",
            "k": lambda value: value + 1,
        }[step.shape.name](step.value)
        is_refounding = step.kind.name == "cluster" and slip in [w.value for w in step.alternatives(derivation.values)]
        report = mark(derivation, work(derivation, {step.id: slip}))
        assert lost(report) == ({} if is_refounding else {step.id: "incorrect"})


@pytest.mark.parametrize("places", [2, 3, 4])
@pytest.mark.parametrize("seed", SEEDS[:15])
def test_carrying_rounded_values_costs_nothing(seed, places):
    derivation = random_derivation(seed)
    values, given = {}, {}
    for id, step in derivation.steps.items():
        value = step.rule(values).evaluate()
        if step.marks:
            given[id] = typed(step, value, places)
            if step.shape.name in ("number", "point"):
                value = (
                    tuple(rounded(x, places) for x in value) if step.shape.name == "point" else rounded(value, places)
                )
        values[id] = value
    assert lost(mark(derivation, given)) == {}


@pytest.mark.parametrize("filler", ["0", "1"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_sheet_of_one_value_earns_no_follow_through(seed, filler):
    derivation = random_derivation(seed)
    point = "(" + ", ".join([filler] * len(derivation.problem.features)) + ")"
    sheet = {step.id: point if step.shape.name == "point" else filler for step in derivation.questions}
    report = mark(derivation, sheet)
    assert [id for id, given in report.marks.items() if given.verdict == "follows" and given.after] == []
    assert not report.habits


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_blank_and_unreadable_answers_cost_only_themselves(seed):
    derivation = random_derivation(seed)
    draw = random.Random(seed)
    spoilt = {step.id: draw.choice(["", "??"]) for step in derivation.questions if draw.random() < 0.3}
    report = mark(derivation, answers(derivation) | spoilt)
    assert lost(report) == {id: "unreadable" if text else "blank" for id, text in spoilt.items()}
