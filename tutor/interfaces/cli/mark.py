from collections import Counter
from functools import partial
from pathlib import Path
from typing import get_args

import click

from tutor.course.grades.editing import give
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.grades.marks_table import marks_in
from tutor.course.grades.receiving import mark_submissions
from tutor.course.lms.moodle.grades import with_essay_marks
from tutor.course.scripts.tallying import what_waits
from tutor.course.submission_readers import ALL_READERS
from tutor.course.submissions.record import AttemptRule
from tutor.errors import counted
from tutor.files.tables.table import read_table
from tutor.interfaces.cli.common import Several, print_notes, print_written, progress, say_waiting

_MOST_PRINTED = 40


@click.command("mark")
@click.argument("folder", metavar="SET", type=click.Path(path_type=Path))
@click.argument("submissions", metavar="[SUBMISSION]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format", "formats", type=Several(["html", "pdf"]), default="html", help="Of the feedback; by default html."
)
@click.option(
    "--attempt",
    type=click.Choice(get_args(AttemptRule), case_sensitive=False),
    help="Which of a student's submissions counts; at first the last, or the best at a quiz. The choice is remembered.",
)
@click.option(
    "--marks",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="Marks given by hand: a table with ids and a column for any question or part, or Moodle's Grades download.",
)
@click.option("--afresh", is_flag=True, help="Forget the submissions marked before. Overrides and scans are kept.")
@click.option("--encoding", metavar="NAME", help="Of tables that are not Unicode, such as windows-1250.")
def command(
    folder: Path,
    submissions: tuple[Path, ...],
    formats: tuple[str, ...],
    attempt: AttemptRule | None,
    marks: Path | None,
    afresh: bool,
    encoding: str | None,
) -> None:
    """Mark a class, and write the gradebook, feedback and a report into SET/marks.

    A SUBMISSION is a filled worksheet PDF, an answers file, a table of the class's answers, a scan of papers from
    print.pdf, or a folder or zip of these. They add to those marked before, so late work can be marked by itself. With
    none, the class is marked again, with the overrides in SET/marks/overrides.csv.
    """
    if afresh and not submissions:
        raise click.UsageError("--afresh needs the submissions that are to replace those marked before.")
    book = Markbook(folder, ALL_READERS, formats, encoding, partial(say_waiting, folder))
    table = read_table(marks, encoding) if marks else None
    with progress("Marking") as report, book.held():
        received = mark_submissions(book, submissions, attempt, afresh, report)
        marked, notes = received.marked, received.left_out
        if marks and table:
            taken = marks_in(with_essay_marks(table, marked), marked)
            give(book, *taken.given, who=marks.name)
            notes += [*taken.notes, f"{marks}: {taken.summary}"]
            marked = book.mark_again(report) if taken.given else marked
    print_notes([*notes, *marked.remarks])
    _print_outcome(marked)
    if received.has_scans:
        click.echo(received.outcome)
    if what_waits(marked.scans):
        click.echo("Next, run `tutor desk` and open the class's Scans page.")
    elif any(grade.is_scanned and grade.waiting for grade in marked.grades):
        click.echo("Next, run `tutor desk` to mark the scanned scripts.")


def _print_outcome(marked: MarkedClass) -> None:
    print_notes(f"{notice.place}: " * bool(notice.source) + notice.text for notice in marked.notices[:_MOST_PRINTED])
    if len(marked.notices) > _MOST_PRINTED:
        print_notes([f"The report lists {len(marked.notices) - _MOST_PRINTED:,} more."])
    print_written(marked.written)
    statuses = ", ".join(
        f"{count} {status}" for status, count in Counter(g.status for g in marked.grades).most_common()
    )
    click.echo(f"{counted(len(marked.grades), 'student')}: {statuses}.")
    if unread := sum(len(grade.queries) for grade in marked.grades):
        click.echo(f"The report lists {counted(unread, 'answer')} that could not be read.")
