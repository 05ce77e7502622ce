"""Guesses at a mistake in working that the sheet has no box for, such as the deviation behind a z-score."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.method import ROUNDING, Method
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Lookup


def unseen_habits(following: Following, slips: Sequence[Finding]) -> Iterator[Method]:
    """A method for each likely mistake in a kind of step that is never asked, where a wrong answer rests on it."""
    numbers = [slip for slip in slips if slip.step.is_measured and _may_rest_on_a_habit(following, slip)]
    kinds = _mistakes_behind(following, numbers, through_choices=False)
    kinds |= _mistakes_behind(following, _beyond_chance(following, slips), through_choices=True)
    return _methods(following, kinds)


def rare_unseen_habits(following: Following, slips: Sequence[Finding]) -> Iterator[Method]:
    """The same for the mistakes that are not common, behind wrong numbers."""
    numbers = [slip for slip in slips if slip.step.is_measured]
    return _methods(following, _mistakes_behind(following, numbers, through_choices=False, common=False))


def _methods(following: Following, kinds: Mapping[str, set[str]]) -> Iterator[Method]:
    for mistake, made_in in kinds.items():
        yield replace(following.method, mistakes=following.method.mistakes | {(mistake, kind) for kind in made_in})


def _may_rest_on_a_habit(following: Following, slip: Finding) -> bool:
    """Whether nothing explains a slip, or only too few places do, since a mistake may give that very decimal."""
    fewest = precision_of(following.script.derivation.problem).fewest
    is_short = bool(slip.response and 0 < (slip.response.answer.places or 0) < fewest)
    return all(is_short and rival.mistake == ROUNDING for rival in slip.explanations)


def _beyond_chance(following: Following, slips: Sequence[Finding]) -> list[Finding]:
    """The wrong choices, if several. Some mistake gives any one alone, or one answer that is put in every box."""
    typed: defaultdict[str, set[Any]] = defaultdict(set)
    for found in following.findings.values():
        if found.response and not found.step.is_measured:
            typed[found.step.kind_name].add(found.response.typed)
    choices = [slip for slip in slips if len(typed[slip.step.kind_name]) > 1 and not slip.after]
    return choices if choices[1:] else []


def _mistakes_behind(
    following: Following, slips: Sequence[Finding], through_choices: bool, common: bool = True
) -> dict[str, set[str]]:
    """The common or the rare mistakes in unasked steps behind the slips, with their kinds. For a choice, both."""
    if not slips:
        return {}
    own, is_several = following.own, len(slips) > 1
    # A kind that is asked elsewhere shows its mistakes there, so it is looked into only for several wrong numbers.
    asked = {step.kind_name for step in following.script.derivation.questions if through_choices or not is_several}
    waiting, seen, kinds = [id for slip in slips for id in slip.step.inputs], set[str](), dict[str, set[str]]()
    for id in waiting:
        step = own[id]
        if id in seen or (
            step.kind and (step.marks or step.kind_name in asked or not (through_choices or step.is_measured))
        ):
            continue
        seen.add(id)
        waiting += step.inputs
        if not any(step.kind_name in made_in for made_in in kinds.values()):
            for rival in (one for one in step.rivals(Lookup(own)) if one.common == common or not step.is_measured):
                kinds.setdefault(rival.mistake, set()).add(step.kind_name)
    return kinds
