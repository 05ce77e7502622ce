"""What `build`, `solve` and `check` do with a class set. It is imported only then."""

from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import click

from tutor import limits
from tutor.course.decisions.policy import set_as_decided
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.sheet_index import SheetIndex
from tutor.errors import InputError, quoted
from tutor.files.text import read_bytes
from tutor.interfaces.cli.common import print_notes, print_written, progress, say_waiting
from tutor.marking.answers_file import TypedAnswers
from tutor.problem.model import Problem


def build_set(problem: Problem, folder: Path, roster: Path | None, encoding: str | None, **request: Any) -> None:
    from tutor.course.handouts.making import Request, make_set
    from tutor.course.rosters.roster import read_roster

    listed = read_roster(roster, encoding) if roster else None
    print_notes(listed.notes if listed else ())
    with progress("Building") as report:
        built = make_set(problem, folder, Request(listed, **request), report, partial(say_waiting, folder))
    print_notes(built.notes)
    print_written(built.written)
    click.echo(built.summary)
    if built.missing:
        raise built.missing


def sheet_of(folder: Path, student: str | None) -> Sheet:
    sheet_index = SheetIndex(set_as_decided(folder))
    if student is None:
        raise InputError("is a class set. Say whose sheet with --student ID.", folder)
    return sheet_index.sheet_of(student, str(folder))


def sheet_and_answers(folder: Path, path: Path, student: str | None) -> tuple[Sheet, TypedAnswers]:
    """The sheet to mark against (`student`'s, or else found by the file's code or name), and the file's answers."""
    from tutor.course.submissions.filled_pdf import NOT_FILLED, parse_filled_pdf
    from tutor.course.submissions.submission import Upload
    from tutor.course.submissions.typed_sheet import parse_typed_sheet

    sheet_index = SheetIndex(set_as_decided(folder))
    upload = Upload(str(path), PurePosixPath(path.name), read_bytes(path, limits.SUBMISSION_BYTES))
    typed = (parse_filled_pdf if upload.is_pdf else parse_typed_sheet)(upload.data, upload.source, sheet_index)
    if upload.is_pdf and not typed.answers:
        raise InputError(NOT_FILLED, path)
    coded = sheet_index.by_code.get(typed.code.upper())
    if typed.code and not coded:
        raise InputError(f"is for sheet {quoted(typed.code)}, which is not in {folder}.", path)
    named = sheet_index.with_id(typed.student) or sheet_index.named_by(upload.path) or sheet_index.codes_in(path.stem)
    sheet = sheet_index.sheet_of(student, str(folder)) if student else coded or (named[0] if len(named) == 1 else None)
    if sheet is None:
        raise InputError("has no sheet code. Say whose it is with --student ID.", path)
    if coded and coded.code != sheet.code:
        print_notes([f"{path} carries the code of {coded.owner}, but is marked against sheet {sheet.code}."])
    return sheet, TypedAnswers(sheet_index.in_present_words(typed.answers), typed.lines, typed.skipped)
