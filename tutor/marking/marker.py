"""Marking a sheet: read it, explain it by the fewest slips and habits, and weigh those."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from tutor.answers.characters import is_blank
from tutor.documents.language import in_its_language
from tutor.errors import InputError, quoted, suggestion
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import question_of
from tutor.exercise.steps.step import Stated, Step, Values, Working
from tutor.marking.authenticity import is_suspect
from tutor.marking.explaining.following import followed
from tutor.marking.explaining.longer_runs import to_its_end
from tutor.marking.explaining.matching import value_of
from tutor.marking.explaining.method import MISCOPIED, Method
from tutor.marking.explaining.search import best_explanation
from tutor.marking.intake import Script, read_script
from tutor.marking.penalties import habits_in, habits_in_paper, with_penalties
from tutor.marking.report import Report
from tutor.marking.verdicts import verdicts

_UNEARNED = Method(is_followed=False, is_suspect=True)


@in_its_language
def mark(derivation: Derivation, answers: Mapping[str, str], copied: bool = False) -> Report:
    """Mark typed answers, keyed by question id in any letter case. `copied` says that they fit another sheet."""
    if not derivation.within:
        return _mark_one(derivation, answers, copied, ())
    each: tuple[Report, ...] = ()
    for one, own in _by_question(derivation, answers):
        each += (_mark_one(one, own, copied, each),)
    prefixes = {one.problem.prefix for one in derivation.within}
    strays = (id for id, text in answers.items() if question_of(id) not in prefixes and not is_blank(text))
    marks = {id: given for one in each for id, given in one.marks.items()}
    return Report(
        derivation,
        marks,
        (*strays, *(id for one in each for id in one.unknown)),
        tuple(id for one in each for id in one.beyond),
        any(one.is_suspect for one in each),
        habits_in_paper(derivation, marks, [habit for one in each for habit in one.habits]),
        each,
    )


def _by_question(derivation: Derivation, answers: Mapping[str, str]) -> Iterator[tuple[Derivation, Mapping[str, str]]]:
    for one in derivation.each:
        prefix = one.problem.prefix
        yield one, {id: text for id, text in answers.items() if not prefix or question_of(id) == prefix}


def _mark_one(derivation: Derivation, answers: Mapping[str, str], copied: bool, earlier: Sequence[Report]) -> Report:
    """Mark one question. `earlier` are the reports of the questions before it in its paper."""
    script = read_script(derivation, answers)
    explained = best_explanation(script)
    suspect = copied or is_suspect(explained)
    following = followed(script, _UNEARNED) if suspect else to_its_end(script, explained)
    marks = with_penalties(derivation, verdicts(script, following), [x for one in earlier for x in one.marks.values()])
    miscopy = following.method.miscopy
    habits = tuple(
        habit._replace(miscopy=miscopy[:2]) if miscopy and habit.mistake == MISCOPIED else habit
        for habit in habits_in(derivation, marks)
    )
    needed = {id: derivation.past_last_round(id) for id in script.unknown}
    # With no follow-through, further rounds still show how the student's own run went.
    own = followed(script, Method()).own if needed and not explained.method.is_followed else explained.own
    beyond = tuple(id for id, ended in needed.items() if ended and not own[ended].value)
    return Report(derivation, marks, tuple(id for id in needed if id not in beyond), beyond, suspect, habits)


def mark_strictly(
    derivation: Derivation,
    answers: Mapping[str, str],
    source: str | None = None,
    lines: Mapping[str, int] | None = None,
) -> Report:
    """Mark one sheet whose owner is there to mend it: an answer to no question is an error."""
    try:
        report = mark(derivation, answers)
    except InputError as error:
        raise InputError(error.cause, source) from None
    if report.unknown:
        first, *others = report.unknown
        more = f" Nor are: {', '.join(map(quoted, others[:10]))}{', …' * (len(others) > 10)}" if others else ""
        cause = f"{quoted(first)} is not a question of this problem.{suggestion(first, report.marks)}{more}"
        raise InputError(cause, source, (lines or {}).get(first))
    return report


@in_its_language
def completed(derivation: Derivation, typed: Mapping[str, str]) -> dict[str, str]:
    """The typed answers, and what follows from them in each other box that their run reaches."""
    return {id: text for one, own in _by_question(derivation, typed) for id, text in _completed(one, own).items()}


def _completed(derivation: Derivation, typed: Mapping[str, str]) -> dict[str, str]:
    script, labels = read_script(derivation, typed), derivation.problem.labels
    values = _own_values(script)
    return {
        step.id: script.typed.get(step.id) or step.shape.text(values[step.id], labels)
        for step in derivation.questions
        if step.id in script.typed or step.id in values
    }


@in_its_language
def worked_with(
    derivation: Derivation, mistake: str, kinds: Collection[str], typed: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The answers of a student who goes on from those `typed`, and makes one mistake in every step of these kinds."""
    own = _own_values(read_script(derivation, typed or {}), frozenset((mistake, kind) for kind in kinds))
    numbers = [step for step in derivation.questions if step.is_number and step.id in own]
    if all(own[step.id] == step.value for step in numbers):
        # A wrong list of clusters reaches no number by the key's own rules, but the student goes on from it.
        for step in numbers:
            way = next(step.alternatives({**derivation.values, **own}), None)
            if way and value_of(way) not in map(value_of, step.alternatives(derivation.values)):
                own[step.id] = value_of(way)
    return own


def _own_values(script: Script, mistakes: frozenset[tuple[str, str]] = frozenset()) -> dict[str, Any]:
    """The value of each calculated box that the student's run reaches, with these habits and any that they show."""
    shown = best_explanation(script).method if script.answers else Method()
    method = Method(shown.mistakes | mistakes, miscopy=shown.miscopy, ties=shown.ties)
    following = to_its_end(script, followed(script, method), always=True)
    reached = (step for step in script.derivation.questions if not following.is_after_convergence(step))
    return {step.id: following.own[step.id].value for step in reached if not step.shape.is_written}


def on_own_route(derivation: Derivation, answers: Mapping[str, str]) -> Derivation:
    """One question's key as it stands after right answers that are not the key's, such as the other side of a tie."""
    own = best_explanation(read_script(derivation, answers)).own

    def instead(step: Step, values: Values) -> Working | None:
        ways = chain([step.rule(values)], step.alternatives(values), (rival.working for rival in step.rivals(values)))
        return next((way for way in ways if value_of(way) == own[step.id].value), Stated(own[step.id].value))

    workings = derivation.reworked(instead)
    steps = {
        id: step
        if step.offered
        else replace(step, working=workings[id], value=own[id].value, inputs=own[id].inputs or step.inputs)
        for id, step in derivation.steps.items()
    }
    route = replace(derivation, steps=steps)
    return replace(route, findings=derivation.findings_on(route.values)) if derivation.findings_on else route
