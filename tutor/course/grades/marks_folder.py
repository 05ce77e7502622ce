"""The files of a set's `marks/` folder."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import IO

from tutor import limits
from tutor.course.grades.attempts import senders_differ
from tutor.course.grades.feedback import student_feedback
from tutor.course.grades.grade import Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.handouts.delivery import participants, write_moodle_zip
from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student
from tutor.course.scripts.assembling import ScannedScript
from tutor.course.scripts.script_pdf import script_pdf
from tutor.course.sets.folders import spare_name
from tutor.course.sets.sheet_index import SheetIndex, participant_number
from tutor.course.submissions.submission import Notice
from tutor.files.output import write_into
from tutor.files.text import read_bytes
from tutor.marking.report import Report
from tutor.pages.files import as_files

FEEDBACK, SCRIPTS, REPORT, MOODLE_ZIP = "feedback", "scripts", "report.html", "moodle-feedback.zip"
GRADEBOOKS = ("brightspace.csv", "by-question.csv", "canvas.csv", "gradebook.csv", "moodle.csv")
_SUFFIXES = ("pdf", "html")


def write_returns(
    folder: Path,
    scratch: Path,
    formats: Collection[str],
    sheet_index: SheetIndex,
    script: ScannedScript | None,
    grade: Grade,
    report: Report | None,
) -> None:
    """Write a student's feedback and scanned script into `scratch`. The set in `folder` has the script's pictures."""
    name = grade.student.file_name
    if grade.marks:
        files, missing = as_files({name: student_feedback(folder, sheet_index, grade, report, script)}, formats)
        if missing:
            raise missing
        write_into(scratch / FEEDBACK, files)
    if script:
        write_into(scratch / SCRIPTS, {f"{name}.pdf": script_pdf(folder, script)})


def outdated_scripts(marks: Path, owners: Iterable[Student]) -> list[Path]:
    """The scripts that were written for students who have none now."""
    wanted = {f"{student.file_name}.pdf" for student in owners}
    return [path for path in (marks / SCRIPTS).glob("*.pdf") if path.name not in wanted]


def outdated_feedback(marks: Path, scratch: Path, students: Iterable[Student]) -> Iterator[Path]:
    """These students' feedback files from an earlier marking, which may show a mark that no longer stands."""
    for student in students:
        names = [f"{FEEDBACK}/{student.file_name}.{suffix}" for suffix in _SUFFIXES]
        left = [marks / name for name in names if (marks / name).is_file() and not (scratch / name).exists()]
        was, now = marks / names[1], scratch / names[1]
        if left and not (was.is_file() and now.is_file() and was.read_bytes() == now.read_bytes()):
            yield from left


def feedback_numbers(marked: MarkedClass, worksheet: Roster | None = None) -> dict[str, str]:
    """Moodle's participant numbers: from the worksheet or roster, or else from uploads that are surely their own."""
    numbers = {}
    for grade in marked.grades:
        sent = [submission for submission, _ in grade.attempts]
        if grade.counted and not grade.counted.is_strangers and not senders_differ(sent):
            numbers[grade.student.key] = participant_number(PurePosixPath(grade.counted.source.replace("\\", "/")))
    known = participants(marked.sheet_index.class_set, worksheet)
    taken = {"", *known.values()}
    return {key: number for key, number in numbers.items() if number not in taken} | known


def write_feedback_zip(marked: MarkedClass, marks: Path, numbers: Mapping[str, str], target: Path | IO[bytes]) -> None:
    def page(student: Student) -> dict[str, Path]:
        paths = (marks / FEEDBACK / f"{student.file_name}.{suffix}" for suffix in _SUFFIXES)
        return next(({f"feedback{path.suffix}": path} for path in paths if path.is_file()), {})

    write_moodle_zip(((g.student, page(g.student)) for g in marked.grades if g.status != "withdrawn"), numbers, target)


def file_digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def save_edits(marks: Path, scratch: Path, written: Mapping[str, str]) -> Iterator[Notice]:
    """Copy each gradebook that has been typed in, before it is written again, and yield a notice for each."""
    for path in (marks / name for name in GRADEBOOKS if (marks / name).is_file()):
        data = read_bytes(path, limits.TABLE_BYTES)
        if file_digest(data) != written.get(path.name):
            copy = spare_name(marks, f"{path.stem}-edited", path.suffix)
            write_into(scratch, {copy.name: data})
            cause = f"had been edited, and that version is now {copy.name}. Marks typed into it do not count" + (
                ": give that file as a table of marks." if path.name == "by-question.csv" else "."
            )
            yield Notice(cause, str(path))
