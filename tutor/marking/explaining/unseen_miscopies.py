"""A miscopy in working that has no box, such as the distances behind a silhouette."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tutor.exact.datum import Datum, Source
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.matching import estimate, is_near, value_of
from tutor.marking.explaining.method import Miscopy
from tutor.marking.explaining.miscopies import miscopies_of
from tutor.marking.reader.shapes import is_measured
from tutor.steps.provenance import data_in
from tutor.steps.step import Step

_MOST_STEPS = 60
_MOST_TESTS = 8
_MOST_TRIED = 2
_CLOSE = Fraction(1, 100)


def unseen_miscopies(following: Following, slips: Sequence[Finding]) -> list[Miscopy]:
    """Those that account for the first two wrong numbers with little working behind them, and most others."""
    routes = ((slip, _unanswered_behind(following, slip.step)) for slip in slips if is_measured(slip.step))
    tests = [(slip, steps) for slip, steps in routes if 0 < len(steps) <= _MOST_STEPS][:_MOST_TESTS]
    if len(tests) < 2:
        return []
    slip, steps = tests[0]
    data: dict[Source, Datum] = {x.source: x for step in (*steps, slip.step) for x in data_in(step.working)}
    values = {id: step.value for id, step in following.own.items()}
    candidates = (miscopy for datum in data.values() for miscopy in miscopies_of(datum, data))
    fitting = (one for one in candidates if all(_accounts_for(one, *test, values) for test in tests[:2]))
    return sorted(fitting, key=lambda one: -sum(_accounts_for(one, *test, values) for test in tests[2:]))[:_MOST_TRIED]


def _unanswered_behind(following: Following, step: Step) -> list[Step]:
    needed, answers = set(step.inputs), following.script.answers
    for earlier in reversed(following.own.values()):
        needed.update(earlier.inputs if earlier.id in needed and earlier.id not in answers else ())
    return [earlier for id, earlier in following.own.items() if id in needed and id not in answers]


def _accounts_for(miscopy: Miscopy, slip: Finding, steps: Sequence[Step], values: dict[str, Any]) -> bool:
    assert slip.response
    changed: dict[str, Any] = {}
    theirs = ChainMap(changed, values)
    with suppress(ArithmeticError):
        for step in steps:
            if not changed.keys().isdisjoint(step.inputs) or any(map(miscopy.is_of, data_in(step.working))):
                changed[step.id] = value_of(miscopy.made_in(step.rule(theirs)))
        return is_near(estimate(miscopy.made_in(slip.step.rule(theirs))), slip.response.typed, _CLOSE)
    return False
