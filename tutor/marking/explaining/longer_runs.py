"""A student's run that goes on past the sheet's last round."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from tutor.marking.explaining.following import Following
from tutor.marking.explaining.search import followed
from tutor.marking.intake import Script, with_further_rounds
from tutor.steps.step import Step, Values, Working

_FURTHER_ROUNDS = (2, 10)
"""How far it is followed: at first, and at most."""


def to_its_end(script: Script, following: Following, always: bool = False) -> Following:
    """Unless `always`, only where an answer after the last round is wrong without it."""
    derivation = script.derivation
    for rounds in _FURTHER_ROUNDS:
        if derivation.longer and _is_cut_short(following, always):
            steps = {id: _from_either(step, derivation.steps.get(id)) for id, step in derivation.longer(rounds).items()}
            following = followed(with_further_rounds(script, steps), following.method, steps)
    return following


def _is_cut_short(following: Following, matters: bool) -> bool:
    for step in reversed(following.own.values()):
        if step.ends_round:
            return matters and not step.value
        found = following.findings.get(step.id)
        matters |= found is not None and found.outcome in ("slip", "habit")
    return False


def _from_either(longer: Step, on_sheet: Step | None) -> Step:
    """A result may be taken from the end of the student's run, or from the sheet's last round."""
    if on_sheet is None or on_sheet.inputs == longer.inputs:
        return on_sheet or longer

    def alternatives(values: Values) -> Iterator[Working]:
        return chain(longer.alternatives(values), [on_sheet.rule(values)], on_sheet.alternatives(values))

    return replace(
        on_sheet,
        rule=longer.rule,
        inputs=longer.inputs,
        rivals=lambda values: chain(longer.rivals(values), on_sheet.rivals(values)),
        alternatives=alternatives,
    )
