"""Guesses at a mistake in working that the sheet has no box for, such as the deviation behind a z-score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.method import Method
from tutor.marking.reader.shapes import is_measured
from tutor.marking.rounding.carried import Lookup


def unseen_habits(following: Following, slips: Sequence[Finding]) -> Iterator[Method]:
    """Each common mistake in a kind of step that is never asked, where a number that is wrong rests on it."""
    derivation, own, method = following.script.derivation, following.own, following.method
    asked = {step.kind_name for step in derivation.questions}
    waiting = [id for slip in slips if is_measured(slip.step) and not slip.explanations for id in slip.step.inputs]
    seen, kinds = set[str](), dict[str, set[str]]()
    for id in waiting:
        step = own[id]
        if id in seen or (step.kind and (step.kind_name in asked or not is_measured(step))):
            continue
        seen.add(id)
        waiting += step.inputs
        if not any(step.kind_name in made_in for made_in in kinds.values()):
            for rival in filter(lambda rival: rival.common, step.rivals(Lookup(own))):
                kinds.setdefault(rival.mistake, set()).add(step.kind_name)
    for mistake, made_in in kinds.items():
        yield replace(method, mistakes=method.mistakes | {(mistake, kind) for kind in made_in})
