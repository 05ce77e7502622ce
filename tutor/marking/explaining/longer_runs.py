"""A student's run that goes on past the sheet's last round."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Values, Working
from tutor.marking.explaining.following import Following, followed
from tutor.marking.intake import Script, with_further_rounds

_FURTHER_ROUNDS = (2, 10)
"""How many rounds past the sheet's last a run is followed for: at first, and at most."""


def to_its_end(script: Script, following: Following, always: bool = False) -> Following:
    """The following, carried to the end of the student's run: `always`, or if an answer after the rounds is wrong."""
    derivation = script.derivation
    for rounds in _FURTHER_ROUNDS:
        if derivation.longer and _is_cut_short(following, always) and derivation.longer(rounds).keys() - following.own:
            steps = _extended(derivation.steps, derivation.longer(rounds))
            following = followed(with_further_rounds(script, steps), following.method, steps)
    return following


def at_its_longest(derivation: Derivation) -> Mapping[str, Step]:
    longer = derivation.longer
    return _extended(derivation.steps, longer(_FURTHER_ROUNDS[-1])) if longer else derivation.steps


def _is_cut_short(following: Following, matters: bool) -> bool:
    for step in reversed(following.own.values()):
        if step.ends_round:
            return matters and not step.value
        found = following.findings.get(step.id)
        matters |= found is not None and found.outcome in ("slip", "habit")
    return False


def _extended(on_sheet: Mapping[str, Step], longer: Mapping[str, Step]) -> dict[str, Step]:
    steps, is_past = {}, False
    for id, step in longer.items():
        is_past |= id not in on_sheet and step.stage.is_round
        steps[id] = step if id not in on_sheet else _from_either(step, on_sheet[id]) if is_past else on_sheet[id]
    return steps | {id: step for id, step in on_sheet.items() if id not in steps}


def _from_either(longer: Step, on_sheet: Step) -> Step:
    """A result's step that accepts the value from the end of the student's run, or from the sheet's last round."""

    def alternatives(values: Values) -> Iterator[Working]:
        return chain(longer.alternatives(values), [on_sheet.rule(values)], on_sheet.alternatives(values))

    return replace(
        on_sheet,
        rule=longer.rule,
        inputs=longer.inputs,
        rivals=lambda values: chain(longer.rivals(values), on_sheet.rivals(values)),
        alternatives=alternatives,
    )
