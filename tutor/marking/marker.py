"""Marking a sheet: read it, explain it by the fewest slips and habits, and charge for those."""

from collections.abc import Iterator, Mapping

from tutor.errors import InputError, quoted, suggestion
from tutor.language import in_its_language
from tutor.marking.authenticity import is_suspect
from tutor.marking.awarding import charge
from tutor.marking.explaining.following import followed
from tutor.marking.explaining.longer_runs import to_its_end
from tutor.marking.explaining.method import Method
from tutor.marking.explaining.search import best_explanation
from tutor.marking.intake import read_script
from tutor.marking.reader.characters import is_blank
from tutor.marking.reader.shapes import shape_of
from tutor.marking.report import Report
from tutor.steps.derivation import Derivation
from tutor.steps.ids import question_of

_UNEARNED = Method(is_followed=False, is_suspect=True)


@in_its_language
def mark(derivation: Derivation, answers: Mapping[str, str], copied: bool = False) -> Report:
    """Mark typed answers, keyed by question id in any letter case. `copied` says that they fit another sheet."""
    if not derivation.within:
        return _mark_one(derivation, answers, copied)
    each = tuple(_mark_one(one, own, copied) for one, own in _by_question(derivation, answers))
    prefixes = {one.problem.prefix for one in derivation.within}
    strays = (id for id, text in answers.items() if question_of(id) not in prefixes and not is_blank(text))
    return Report(
        derivation,
        {id: given for one in each for id, given in one.marks.items()},
        (*strays, *(id for one in each for id in one.unknown)),
        tuple(id for one in each for id in one.beyond),
        any(one.is_suspect for one in each),
        tuple(habit for one in each for habit in one.habits),
        each,
    )


def _by_question(derivation: Derivation, answers: Mapping[str, str]) -> Iterator[tuple[Derivation, Mapping[str, str]]]:
    for one in derivation.each:
        prefix = one.problem.prefix
        yield one, {id: text for id, text in answers.items() if not prefix or question_of(id) == prefix}


def _mark_one(derivation: Derivation, answers: Mapping[str, str], copied: bool) -> Report:
    script = read_script(derivation, answers)
    explained = best_explanation(script)
    suspect = copied or is_suspect(explained)
    following = followed(script, _UNEARNED) if suspect else to_its_end(script, explained)
    marks, habits = charge(script, following)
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
    script = read_script(derivation, typed)
    following = to_its_end(script, followed(script, Method()), always=True)
    labels = derivation.problem.labels
    return {
        step.id: script.typed.get(step.id) or shape_of(step).text(following.own[step.id].value, labels)
        for step in derivation.questions
        if step.id in script.typed or not (following.is_after_convergence(step) or shape_of(step).is_written)
    }
