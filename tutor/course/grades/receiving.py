"""Marking the files that the lecturer names or drops on the desk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tutor.course.grades.attempts import senders_differ
from tutor.course.grades.editing import choice_of
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.student import Student
from tutor.course.scans.taking import TakenScans, take_scans
from tutor.course.scripts.tallying import what_became_of, what_waits
from tutor.course.submissions.collecting import Delivery
from tutor.course.submissions.record import AttemptRule
from tutor.course.submissions.submission import Submission
from tutor.errors import counted
from tutor.parallel import Progress, unwatched

NAMED_AGAIN = "a file that was marked again by itself"


class Received(NamedTuple):
    marked: MarkedClass
    outcome: str
    """What became of the files, and of each page of any scans."""
    left_out: list[str]
    """What was not marked, and why."""
    is_whole: bool
    """Whether every file was marked, and no scan waits to be put right."""
    owners: list[Student]
    """The students whose work the files are."""
    has_scans: bool


def mark_submissions(
    book: Markbook,
    paths: Sequence[Path],
    attempt: AttemptRule | None = None,
    afresh: bool = False,
    progress: Progress = unwatched,
) -> Received:
    """Read these files and mark the class with them. `progress` counts pages, then files, then students."""
    with book.held():
        taken = take_scans(book.folder, paths, book.own_files, book.sheet_index, progress)
        deliveries = book.read(paths, progress, taken.sources)
        if not (attempt or afresh or taken.sources) and [one.source for one in deliveries] == list(map(str, paths[:1])):
            _choose_named_again(book, [one for delivery in deliveries for one in delivery.submissions])
        return _received(book.add(deliveries, attempt, afresh, progress), deliveries, taken)


def _received(marked: MarkedClass, deliveries: Sequence[Delivery], taken: TakenScans) -> Received:
    on_record = {submission.key for grade in marked.grades for submission, _ in grade.attempts}
    read = [submission for delivery in deliveries for submission in delivery.submissions]
    keys = {one.key for one in read}
    count = len(keys & on_record)
    owners = [grade.student for grade in marked.grades if any(one.key in keys for one, _ in grade.attempts)]
    scripts = filter(None, (marked.scans.by_page.get(page.key) for page in taken.pages))
    owners += {one.id: one.owner for one in scripts if one.owner and one.owner not in owners}.values()
    left_out = [
        f"{marked.naming.file(one.place)} was not marked, as you had discarded it. Undo that in the desk's History."
        for one in read
        if one.key in marked.decisions.discarded
    ]
    told = [f"Read and marked {counted(count, 'submission')}."] if count else []
    waiting = what_waits(marked.scans) if taken.sources else ""
    told += [what_became_of(taken, marked.scans), waiting] if taken.sources else []
    is_any_read = bool(told)
    told = told or ["Nothing was marked."]
    if unread := sum(not delivery.submissions for delivery in deliveries):
        told.append(f"{counted(unread, 'file')} held nothing that could be marked: the queue says why.")
    is_whole = is_any_read and not (unread or left_out or waiting)
    return Received(marked, " ".join(filter(None, told)), left_out, is_whole, owners, bool(taken.sources))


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
