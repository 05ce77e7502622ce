from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from tutor.cli.common import Several, print_notes, print_written, progress
from tutor.course.grades.marks_folder import MarkedClass, read_submissions, write_marks
from tutor.course.submissions.collecting import READERS
from tutor.course.submissions.record import Attempt
from tutor.course.submissions.submission import Reader
from tutor.errors import counted
from tutor.lms.moodle_responses import read_moodle_responses

_READERS: tuple[Reader, ...] = (read_moodle_responses, *READERS)
"""Each file goes to the first of these that knows its kind, so a reader of one kind of table goes in front."""
_MOST_PRINTED = 40


@click.command("mark")
@click.argument("folder", metavar="SET", type=click.Path(path_type=Path))
@click.argument("submissions", metavar="[SUBMISSION]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--format", "formats", type=Several(["html", "pdf"]), default="html", help="Of the feedback; by default html."
)
@click.option(
    "--attempt",
    type=click.Choice(get_args(Attempt), case_sensitive=False),
    help="Which of a student's submissions counts; at first the last. The choice is remembered.",
)
@click.option("--afresh", is_flag=True, help="Forget the submissions marked before. Overrides are kept.")
def command(
    folder: Path, submissions: tuple[Path, ...], formats: tuple[str, ...], attempt: Attempt | None, afresh: bool
) -> None:
    """Mark a class, and write the gradebook, feedback and a report into SET/marks.

    A SUBMISSION is a filled worksheet PDF, an answers file, a table of the class's answers, or a folder or zip of
    these. They add to those marked before, so late work can be marked by itself. With none, the class is marked
    again, with the overrides in SET/marks/overrides.csv.
    """
    if afresh and not submissions:
        raise click.UsageError("--afresh needs the submissions that are to replace those marked before.")
    with progress("Reading") as report:
        sheet_index, record = read_submissions(folder, submissions, _READERS, afresh=afresh, progress=report)
    with progress("Marking") as report:
        marked = write_marks(folder, sheet_index, replace(record, attempt=attempt or record.attempt), formats, report)
    _print_outcome(marked)


def _print_outcome(marked: MarkedClass) -> None:
    print_notes(f"{notice.place}: {notice.text}" for notice in marked.notices[:_MOST_PRINTED])
    if len(marked.notices) > _MOST_PRINTED:
        print_notes([f"The report lists {len(marked.notices) - _MOST_PRINTED:,} more."])
    print_written(marked.written)
    statuses = ", ".join(
        f"{count} {status}" for status, count in Counter(g.status for g in marked.grades).most_common()
    )
    click.echo(f"{counted(len(marked.grades), 'student')}: {statuses}.")
    if unread := sum(len(grade.queries) for grade in marked.grades):
        click.echo(f"The report lists {counted(unread, 'answer')} that could not be read.")
