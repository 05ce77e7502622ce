"""Marking the files that the lecturer names or drops on the desk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tutor.course.grades.attempts import senders_differ
from tutor.course.grades.editing import choice_of
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.student import Student
from tutor.course.submissions.collecting import Delivery
from tutor.course.submissions.record import AttemptRule
from tutor.course.submissions.submission import Submission
from tutor.errors import counted
from tutor.parallel import Progress, unwatched

NAMED_AGAIN = "a file that was marked again by itself"


class Received(NamedTuple):
    marked: MarkedClass
    outcome: str
    """What became of the files."""
    left_out: list[str]
    """What was not marked, and why."""
    is_whole: bool
    """Whether every file was marked."""
    owners: list[Student]
    """The students whose work the files are."""


def mark_submissions(
    book: Markbook,
    paths: Sequence[Path],
    attempt: AttemptRule | None = None,
    afresh: bool = False,
    progress: Progress = unwatched,
) -> Received:
    """Read these files and mark the class with them. `progress` counts the files read, then the students marked."""
    with book.held():
        deliveries = book.read(paths, progress)
        if not (attempt or afresh) and [one.source for one in deliveries] == list(map(str, paths[:1])):
            _choose_named_again(book, [one for delivery in deliveries for one in delivery.submissions])
        return _received(book.add(deliveries, attempt, afresh, progress), deliveries)


def _received(marked: MarkedClass, deliveries: Sequence[Delivery]) -> Received:
    on_record = {submission.key for grade in marked.grades for submission, _ in grade.attempts}
    read = [submission for delivery in deliveries for submission in delivery.submissions]
    keys = {one.key for one in read}
    count = len(keys & on_record)
    owners = [grade.student for grade in marked.grades if any(one.key in keys for one, _ in grade.attempts)]
    left_out = [
        f"{marked.naming.file(one.place)} was not marked, as you had discarded it. Undo that in the desk's History."
        for one in read
        if one.key in marked.decisions.discarded
    ]
    outcome = f"Read and marked {counted(count, 'submission')}." if count else "Nothing was marked."
    if unread := sum(not delivery.submissions for delivery in deliveries):
        outcome += f" {counted(unread, 'file')} held nothing that could be marked: the queue says why."
    return Received(marked, outcome, left_out, bool(count) and not (unread or left_out), owners)


def _choose_named_again(book: Markbook, named: Sequence[Submission]) -> None:
    """Make a student's file count when it is marked again by itself, unless it may be someone else's."""
    if len(named) != 1 or not named[0].answers or named[0].doubt or named[0].is_quiz:
        return
    rows, _ = book.candidates(book.record, book.log.read())
    for key, row in rows.items():
        keys = {one.key for one in row.attempts}
        is_one_of_several = named[0].key in keys and len(keys) > 1 and not senders_differ(row.attempts)
        if is_one_of_several and book.record.attempt in (None, "last") and row.chosen != named[0].key:
            with book.log.transaction() as transaction:
                transaction.decide(NAMED_AGAIN, choice_of(key, named[0], keys))
