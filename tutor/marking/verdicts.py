"""Turning each box's finding into a `Mark`, with a verdict and a named mistake, which `penalties` then weighs."""

from collections import Counter
from dataclasses import replace

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.routes import right_values
from tutor.exercise.steps.step import Rival, Stated, Step, Working
from tutor.marking.absurd_values import absurd_or_trivial, is_implausible
from tutor.marking.excused_boxes import boxes_after_convergence, has_nothing_to_list, says_it_is_spare, spare_boxes
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following, followed
from tutor.marking.explaining.matching import value_of
from tutor.marking.explaining.method import RENUMBERED
from tutor.marking.explaining.numbering import boxes_for
from tutor.marking.intake import Script
from tutor.marking.policy import precision_of
from tutor.marking.report import Mark
from tutor.maths.exact.real import ZERO
from tutor.problem.mistakes import is_absurd


def verdicts(script: Script, following: Following) -> dict[str, Mark]:
    derivation, method = script.derivation, following.method
    box_for = boxes_for(derivation.steps, method.numbering) if method.numbering else {}
    findings = {box_for.get(id, id): found for id, found in following.findings.items()}
    chosen = [id for id, found in findings.items() if found.outcome == "slip" and found.step.stands_alone]
    if chosen and method.numbering and derivation.problem.marking.weigh_slips:
        # A choice may be read off the student's own table as it stands, whichever way its columns were meant.
        as_typed = followed(script, replace(method, numbering=())).findings
        findings |= {id: as_typed[id] for id in chosen if id in as_typed and as_typed[id].is_right}
    meant = {id: found.response.answer for id, found in findings.items() if found.step.unchanged and found.response}
    script = replace(script, answers=script.answers | meant)
    excused = set() if method.is_suspect else boxes_after_convergence(following)
    spare = spare_boxes(following)
    is_empty = bool(spare) and has_nothing_to_list(following)
    absurd, marks = set(absurd_or_trivial(following)), {}
    for step in derivation.questions:
        found = findings[step.id]
        if found.step.id in excused:
            found = Finding(found.step, "follows", following.behind.get(found.step.converged_before or "", ()))
        elif found.step.id in spare:
            found = replace(found, outcome="follows" if step.value or is_empty else "correct")
        elif says_it_is_spare(found):
            found = Finding(found.step, "blank")
        elif found.outcome == "follows" and found.after and _is_on_a_tied_route(derivation, step, found):
            found = Finding(step, "correct", response=found.response)
        elif method.numbering:
            found = _as_numbered(script, step, found)
        after = tuple(box_for.get(id, id) for id in found.after if id in derivation.steps)
        is_reduced = not absurd.isdisjoint((*found.after, found.charged_in)) or (is_empty and step.may_be_spare)
        if found.outcome == "follows" and step.is_number and found.response and following.slipped_before(found):
            is_reduced |= is_implausible(derivation.problem, step, found.response.typed)
        # An absurd habit that is not made in this kind of step was made in unasked working, which the answer follows.
        is_reduced |= found.step.id in absurd and not {*filter(is_absurd, found.habits)} <= {*method.mistakes_in(step)}
        marks[step.id] = _mark(script, step, replace(found, after=after) if found.after else found, is_reduced)
    _name_slips(marks)
    return marks


def _is_on_a_tied_route(derivation: Derivation, step: Step, found: Finding) -> bool:
    """Whether a choice that stands alone is right with no slip at all, by a tie that has no box."""
    if not (found.response and found.step.id == step.id and step.stands_alone):
        return False
    return found.response.typed in (right_values(derivation, [step]) or {}).get(step.id, ())


def _as_numbered(script: Script, step: Step, found: Finding) -> Finding:
    """A finding made in the sheet's numbering of the clusters, restated for the box where the student put it."""
    answer = script.answers.get(step.id)
    if found.response and answer and answer.judge([step.value], precision_of(script.derivation.problem)) == "correct":
        return Finding(step, "correct", response=found.response)
    if found.is_right and found.response and (found.step.id != step.id or found.response.answer != answer):
        return replace(
            found,
            outcome="habit",
            habits=(RENUMBERED,),
            explanations=(Rival(RENUMBERED, Stated(found.response.typed)),),
        )
    return found


def _mark(script: Script, step: Step, found: Finding, after_absurd: bool) -> Mark:
    problem, own = script.derivation.problem, found.step
    step = own if found.is_on_own_route and own.id == step.id else step
    answer = script.answers.get(step.id) if found.response else None
    read_as = answer.shown(step.value if found.outcome == "correct" else own.value) if answer else ""
    differs = found.outcome != "correct" and own.value != step.value
    mark = Mark(
        step,
        "incorrect" if found.outcome in ("slip", "habit") else found.outcome,
        ZERO,
        script.typed.get(step.id, ""),
        read_as,
        found.advice,
        tuple(rival._replace(working=_printable(rival.working)) for rival in found.explanations),
        _printable(own.working) if differs or (found.outcome == "follows" and found.response) else None,
        found.after,
        has_right_working=found.has_right_working,
        is_charged_elsewhere=bool(found.charged_in),
    )
    if found.outcome == "correct":
        return replace(mark, earned=step.marks)
    if charged := [name for name in found.habits if name not in problem.marking.accept]:
        told = tuple(rival for rival in mark.explanations if rival.mistake == charged[0])
        return replace(
            mark, earned=step.marks, explanations=told, mistake=charged[0], is_habit=True, after_absurd=after_absurd
        )
    if found.outcome in ("follows", "habit"):
        share = (problem.follow_through if found.after else 1) * (1 - problem.marking.absurd * after_absurd)
        accepted = next(iter(found.habits), None)
        return replace(mark, verdict="follows", earned=step.marks * share, mistake=accepted, after_absurd=after_absurd)
    return mark


def _printable(working: Working) -> Working:
    """The working, or just its value where it has a root under a root."""
    try:
        working.evaluate()
    except ArithmeticError:
        return Stated(value_of(working))
    return working


def _name_slips(marks: dict[str, Mark]) -> None:
    """Name each slip's mistake. Of several that give its answer, take the one that the sheet shows most, if any."""
    shown = Counter(name for mark in marks.values() for name in mark.likeliest)
    for id, mark in marks.items():
        if mark.explanations and not mark.mistake:
            first, *others = sorted(mark.likeliest, key=lambda name: -shown[name])
            if not others or shown[first] > shown[others[0]]:
                told = tuple(sorted(mark.explanations, key=lambda rival: rival.mistake != first))
                marks[id] = replace(mark, mistake=first, explanations=told)
