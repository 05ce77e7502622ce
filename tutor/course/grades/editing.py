"""The lecturer's decisions. Each is made under the set's lock, saved at once and logged. `saving.undo` reverses one.

`seen` is the `MarkedClass.revision` that the lecturer was looking at. If the same thing has been changed since, the
decision is refused with `Conflict`. Afterwards `Markbook.current` grades again those whom it affects.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tutor import limits
from tutor.course.grades.attempts import senders_differ
from tutor.course.grades.attention import NEED_A_MARK
from tutor.course.grades.candidates import candidates
from tutor.course.grades.changes import Change
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.grades.overrides import EVERYONE, Override
from tutor.course.grades.saving import Conflict, now, save
from tutor.course.rosters.student import Student
from tutor.course.sets.questions import completed
from tutor.course.sets.revising import POLICY, with_keys
from tutor.course.submissions.record import Attempt
from tutor.course.submissions.submission import Submission
from tutor.errors import InputError, counted, quoted, suggestion
from tutor.parallel import Progress, unwatched
from tutor.problem.policy import stored_policy


def set_override(
    book: Markbook, id: str, question: str, marks: str, comment: str = "", *, seen: int | None = None
) -> Change:
    """As a line of `overrides.csv`."""
    return set_overrides(book, [(id, question, marks, comment)], seen=seen)


def set_overrides(book: Markbook, lines: Sequence[Sequence[str]], *, seen: int | None = None) -> Change:
    """Several lines of id, question, marks and comment, as one change."""
    with book.held():
        overrides = _overrides(book, lines)
        if not overrides:
            raise InputError("there is no mark to set.")
        whom = _whom(book, overrides[0]) if len(overrides) == 1 else counted(len(overrides), "student")
        summary = f"Set {_what(overrides[0])} to {overrides[0].cells[2] or 'a comment'} for {whom}"
        return save(book, summary, {("override", json.dumps(one.slot)): list(one.cells) for one in overrides}, seen)


def remove_override(
    book: Markbook, id: str, question: str = "", *, deduction: bool = False, seen: int | None = None
) -> Change:
    with book.held():
        (override,) = _overrides(book, [(id, question, "-0" if deduction else "0", "")])
        summary = f"Removed the override of {_what(override)} for {_whom(book, override)}"
        return save(book, summary, {("override", json.dumps(override.slot)): None}, seen)


def settle(book: Markbook, *keys: str, seen: int | None = None) -> Change:
    """Take concerns out of the queue and the report, by their keys."""
    with book.held():
        waiting = {one.key: (group.student, one) for group in book.current().queue for one in group.concerns}
        if not keys or not waiting.keys() >= set(keys):
            raise Conflict("That is no longer in the queue.")
        if any(waiting[key][1].kind in NEED_A_MARK for key in keys):
            raise InputError("an answer that waits for a mark leaves the queue when it is given one.")
        student, concern = waiting[keys[0]]
        about = f"for {student.label}" if student else f"about {concern.place}"
        summary = f"Settled {counted(len(keys), 'notice')} {about}"
        return save(book, summary, {("settled", key): True for key in keys}, seen)


def enter_script(
    book: Markbook, id: str, differences: Mapping[str, str] | None, *, code: str = "", seen: int | None = None
) -> Change:
    """A paper script, by the answers that do not follow rightly from those before. An empty one is a blank.

    `code` is the sheet that was answered, if not the student's own. None for `differences` removes the script.
    """
    with book.held():
        grade = book.current().grade_of(id)
        if differences is None:
            summary = f"Removed the script of {grade.student.label}"
            return save(book, summary, {("script", grade.student.key): None}, seen)
        sheet, questions = book.sheet_index.by_code.get(code.upper() or grade.code), book.sheet_index.questions
        if sheet is None:
            raise InputError(f"say which of this set's sheets {grade.student.label} answered.")
        if unknown := [id for id in differences if id not in questions]:
            raise InputError(f"{quoted(unknown[0])} is not a question.{suggestion(unknown[0], questions)}")
        answers = {id: answer for id, answer in completed(sheet.problem, differences).items() if answer.strip()}
        script = asdict(grade.student) | {"code": sheet.code, "typed": dict(differences), "answers": answers}
        summary = f"Entered the script of {grade.student.label}"
        return save(book, summary, {("script", grade.student.key): script | {"time": now()}}, seen)


def choose_submission(book: Markbook, id: str, key: str, *, seen: int | None = None) -> Change:
    """Make one of a student's submissions count, until they send another."""
    with book.held():
        grade = book.current().grade_of(id)
        sent = {submission.key: submission for submission, _ in grade.attempts}
        if key not in sent:
            raise Conflict(f"That is no longer one of the submissions of {grade.student.label}.")
        return _choose(book, grade.student, sent[key], sent, seen)


def mark_submissions(
    book: Markbook,
    paths: Sequence[Path],
    attempt: Attempt | None = None,
    afresh: bool = False,
    progress: Progress = unwatched,
) -> MarkedClass:
    """`progress` counts the files read, and then the students marked."""
    with book.held():
        deliveries = book.read(paths, progress)
        if not (attempt or afresh) and [one.source for one in deliveries] == list(map(str, paths[:1])):
            _choose_named_again(book, [one for delivery in deliveries for one in delivery.submissions])
        return book.add(deliveries, attempt, afresh, progress)


def _choose_named_again(book: Markbook, named: Sequence[Submission]) -> None:
    """One student's file that is marked again by itself is the one meant, unless it may be someone else's."""
    if len(named) != 1 or not named[0].answers or named[0].doubt or named[0].is_quiz:
        return
    with book.held():
        rows, _ = candidates(book.sheet_index, book.record, book.changes)
        for row in rows.values():
            keys = {one.key for one in row.attempts}
            is_one_of_several = named[0].key in keys and len(keys) > 1 and not senders_differ(row.attempts)
            if is_one_of_several and book.record.attempt in (None, "last") and row.chosen != named[0].key:
                _choose(book, row.student, named[0], keys, None)


def _choose(book: Markbook, student: Student, chosen: Submission, among: Iterable[str], seen: int | None) -> Change:
    choice = {"submission": chosen.key, "among": sorted(among)}
    return save(book, f"Chose {chosen.place} for {student.label}", {("choice", student.key): choice}, seen)


def discard_submission(book: Markbook, key: str, *, seen: int | None = None) -> Change:
    """Leave a submission unmarked, even if its file is named again."""
    with book.held():
        found = [one for delivery in book.record.deliveries for one in delivery.submissions if one.key == key]
        if not found:
            raise Conflict("That submission is no longer on record.")
        return save(book, f"Discarded {found[0].place}", {("discarded", key): True}, seen)


def set_policy(book: Markbook, policy: Mapping[str, Any] | None, *, seen: int | None = None) -> Change:
    """The problem's `marking` key. Keys that were already written state the old policy until the set is built again."""
    with book.held():
        problem = with_keys(book.sheet_index.class_set.problem, [POLICY], {POLICY: policy} if policy else {})
        return save(book, "Changed the marking policy", {("policy", ""): stored_policy(problem.marking)}, seen)


def _overrides(book: Markbook, lines: Sequence[Sequence[str]]) -> list[Override]:
    reader, overrides = book.override_reader([grade.student.key for grade in book.current().grades]), []
    for cells in lines:
        if max(map(len, cells)) > limits.TEXT_LENGTH or "\0" in "".join(cells):
            raise InputError(f"a comment must be plain text of at most {limits.TEXT_LENGTH:,} characters.")
        if (override := reader.override([" ".join(cell.split()) for cell in cells])) is None:
            raise InputError(f"{quoted(cells[0])} is not one student in the gradebook.")
        overrides.append(override)
    return overrides


def _what(override: Override) -> str:
    return override.question.rstrip(".") if override.deduction is None else "the deduction"


def _whom(book: Markbook, override: Override) -> str:
    labels = (grade.student.label for grade in book.current().grades if grade.student.key == override.student)
    return "everyone" if override.student == EVERYONE else next(labels, override.cells[0])
