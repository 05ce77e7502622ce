"""What `build`, `solve` and `check` do with a class set. It is imported only then."""

from collections.abc import Collection
from pathlib import Path, PurePosixPath

import click

from tutor import limits
from tutor.cli.common import print_notes, print_written, progress
from tutor.course.rosters.student import numbered
from tutor.course.sets.class_set import ClassSet, Sheet, read_set
from tutor.course.sets.drawing import draw_set, reworded
from tutor.course.sets.manifest import is_set
from tutor.course.sets.sheet_index import SheetIndex
from tutor.errors import InputError, counted, quoted
from tutor.files.text import read_bytes
from tutor.marking.answers_file import TypedAnswers
from tutor.problem.model import Problem
from tutor.variants import shared_hazards


def build_set(
    problem: Problem,
    folder: Path,
    roster: Path | None,
    variants: int | None,
    documents: Collection[str],
    formats: Collection[str],
    force: bool,
) -> None:
    """With neither a roster nor a number, the documents of the set in `folder` are written again."""
    from tutor.course.handouts.building import write_set
    from tutor.course.rosters.roster import read_roster

    found = read_set(folder) if is_set(folder) else None
    earlier = reworded(found, problem) if found and force else found
    if roster:
        listed = read_roster(roster)
        print_notes(listed.notes)
        students, has_roster = listed.students, True
    elif variants:
        students, has_roster = numbered(variants), False
    else:
        found = found or read_set(folder)
        students, has_roster = tuple(sheet.student for sheet in found.enrolled), found.has_roster
    if found and found.has_roster != has_roster and not force:
        made, asked = ("a roster", "--variants") if found.has_roster else ("--variants", "a roster")
        cause = f"was made with {made}, and {asked} would withdraw its students."
        raise InputError(f"{cause} Choose another folder with -o, or add --force.", folder)
    with progress("Drawing") as report:
        class_set = draw_set(problem, students, earlier, has_roster=has_roster, progress=report)
    with progress("Writing") as report:
        built = write_set(class_set, folder, documents, formats, replacing=bool(found and not earlier), progress=report)
    print_notes(built.notes)
    if hazards := " and ".join(shared_hazards(problem)):
        print_notes([f"The problem has {hazards}, so every sheet does too. If that is an accident, move a point."])
    print_written(built.written)
    click.echo(_changes(class_set, earlier))
    if built.missing:
        raise built.missing


def _changes(class_set: ClassSet, earlier: ClassSet | None) -> str:
    summary = counted(len(class_set.enrolled), "sheet")
    if earlier:
        summary += f", {len(class_set.sheets) - len(earlier.sheets)} of them new"
    if left := len(class_set.sheets) - len(class_set.enrolled):
        summary += f"; {left} more kept for students no longer listed"
    return f"{summary}."


def sheet_of(folder: Path, student: str | None) -> Sheet:
    sheet_index = SheetIndex(read_set(folder))
    if student is None:
        raise InputError("is a class set. Say whose sheet with --student ID.", folder)
    return sheet_index.sheet_of(student, str(folder))


def sheet_and_answers(folder: Path, path: Path, student: str | None) -> tuple[Sheet, TypedAnswers]:
    """The sheet is the student's or else, by the code in the file or the file's name, the one that was answered."""
    from tutor.course.submissions.filled_pdf import NOT_FILLED, parse_filled_pdf
    from tutor.course.submissions.submission import Upload
    from tutor.course.submissions.typed_sheet import parse_typed_sheet

    sheet_index = SheetIndex(read_set(folder))
    upload = Upload(str(path), PurePosixPath(path.name), read_bytes(path, limits.SUBMISSION_BYTES))
    typed = (parse_filled_pdf if upload.is_pdf else parse_typed_sheet)(upload.data, upload.source)
    if upload.is_pdf and not typed.answers:
        raise InputError(NOT_FILLED, path)
    coded = sheet_index.by_code.get(typed.code.upper())
    if typed.code and not coded:
        raise InputError(f"is for sheet {quoted(typed.code)}, which is not in {folder}.", path)
    named = sheet_index.with_id(typed.student) or sheet_index.named_by(upload.path) or sheet_index.codes_in(path.stem)
    sheet = sheet_index.sheet_of(student, str(folder)) if student else coded or (named[0] if len(named) == 1 else None)
    if sheet is None:
        raise InputError("has no sheet code. Say whose it is with --student ID.", path)
    if coded and coded is not sheet:
        print_notes([f"{path} carries the code of {coded.student.label}, but is marked against sheet {sheet.code}."])
    return sheet, TypedAnswers(typed.answers, typed.lines)
