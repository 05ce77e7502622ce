"""Simulated students on every bundled problem, and so on every task. `benchmarks/marking.py` runs them on variants."""

from functools import cache

import pytest
from marking import simulated
from support import box_for_box, family_of, solved

from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import load
from tutor.marking.fit import whose_key
from tutor.marking.marker import completed, mark

pytestmark = pytest.mark.parametrize("name", bundled_problems())
bundled = cache(solved)


def test_exact_rounded_and_calculator_work_earns_every_mark(name):
    derivation = bundled(name)
    for write, carries in [
        (simulated.exactly, False),
        (simulated.to_places(2), True),
        (simulated.to_places(derivation.problem.rules.places), False),
        (simulated.from_a_calculator, True),
    ]:
        assert mark(derivation, simulated.worked(derivation, write, carries)).earned == derivation.total


def test_slips_cost_no_more_than_their_boxes_and_raise_no_suspicion(name):
    derivation = box_for_box(bundled(name))
    for number, count in enumerate([1, 1, 1, 2, 3]):
        sheet, slips = simulated.with_slips(derivation, count, simulated.draws(name, number))
        report, worth = mark(derivation, sheet), sum(derivation.steps[id].marks for id in slips)
        assert report.total - report.earned == worth if count == 1 else report.total - report.earned <= worth
        assert not report.is_suspect


def test_a_wrong_detail_costs_at_most_a_quarter_of_its_kind_and_a_wrong_method_one_part(name):
    derivation = box_for_box(bundled(name))
    for kind, mistake in simulated.habits_of(derivation):
        report = mark(derivation, simulated.worked(derivation, habit=(kind, mistake)))
        boxes, lost = [step for step in derivation.questions if step.kind.name == kind], report.total - report.earned
        assert lost > 0 and not report.is_suspect
        if any(given.weight == "method" for given in report.marks.values()):
            assert len([part for part in report.parts.values() if part.earned < part.total]) == 1, (kind, mistake)
        else:
            assert lost <= max(sum(box.marks for box in boxes) / 4, *(box.marks for box in boxes)), (kind, mistake)


def test_a_small_habit_costs_at_most_one_box(name):
    derivation = bundled(name)
    sheets = [
        simulated.worked(derivation, simulated.to_places(1), carries=True),
        simulated.worked(derivation, simulated.cut_to(2)),
        simulated.renumbered(derivation),
        simulated.miscopied(derivation, simulated.draws(name, 0)),
    ]
    for number, sheet in enumerate(sheets):
        if sheet:
            report = mark(derivation, sheet)
            assert report.total - report.earned <= max(step.marks for step in derivation.questions), number


def test_copied_and_invented_work_is_not_followed(name):
    family, copies = family_of(load(name)), []
    derivation = derive(family.draw("a").problem)
    for key in "bcde":
        theirs = derive(family.draw(key).problem)
        report = mark(derivation, sheet := simulated.worked(theirs))
        copies.append(mark(derivation, sheet, copied=True) if whose_key(report, [(key, theirs)]) else report)
    # Two short sheets may share so many answers by chance that a copy looks like a slip. The benchmark has the rate.
    flagged = [report for report in copies if report.is_suspect]
    assert len(flagged) >= 3
    for report in (*flagged, mark(bundled(name), simulated.invented(bundled(name), simulated.draws(name, 0)))):
        assert report.is_suspect and not report.habits
        assert not any(given.after or given.mistake for given in report.marks.values())


def test_a_script_completed_from_one_slip_loses_that_box_alone(name):
    derivation = box_for_box(bundled(name))
    sheet, slips = simulated.with_slips(derivation, 1, simulated.draws(name, 0))
    report = mark(derivation, completed(derivation, {id: sheet[id] for id in slips}))
    assert [id for id, given in report.marks.items() if given.earned < given.step.marks] == slips


def test_a_jumble_of_answers_is_marked_and_a_blank_earns_nothing(name):
    derivation = bundled(name)
    right = simulated.worked(derivation)
    for number in range(3):
        draw = simulated.draws(name, number)
        sources = [right, simulated.invented(derivation, draw), simulated.with_slips(derivation, 5, draw)[0], {}]
        sheet = {id: text for id in right if (text := draw.choice(sources).get(id))}
        marks = mark(derivation, sheet).marks
        assert all(0 <= given.earned <= given.step.marks for given in marks.values())
        assert not any(given.earned for given in marks.values() if given.verdict == "blank")


def test_a_sheet_with_answers_in_the_wrong_boxes_is_marked(name):
    derivation, draw = bundled(name), simulated.draws(name, 0)
    key = simulated.worked(derivation)
    for share in (0.1, 0.4):
        sheet = dict(key)
        for step in derivation.questions:
            if draw.random() < share:
                sheet[step.id] = key[draw.choice([like.id for like in derivation.questions if like.kind is step.kind])]
        marks = mark(derivation, sheet).marks
        assert [id for id in key if sheet[id] == key[id] and marks[id].verdict != "correct"] == []
