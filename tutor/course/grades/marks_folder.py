"""Marking a class set, and writing its `marks/` folder."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from tutor import limits
from tutor.course.grades.class_report import class_report
from tutor.course.grades.cross_checks import foreign_work, outdated_overrides
from tutor.course.grades.gradebook import gradebooks
from tutor.course.grades.grading import Candidate, Grade, candidates, grade
from tutor.course.grades.overrides import NO_OVERRIDES, OVERRIDES_FILE, WHOLE_SHEET, read_overrides
from tutor.course.sets.class_set import read_set
from tutor.course.sets.folders import HANDOUT, MARKS, TEACHER, spare_name, updating
from tutor.course.sets.manifest import CLASS_FILE
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.collecting import READERS, collect
from tutor.course.submissions.record import (
    RECORD_FILE,
    Attempt,
    SubmissionRecord,
    read_record,
    record_bytes,
    with_deliveries,
)
from tutor.course.submissions.submission import Notice, Reader
from tutor.errors import InputError
from tutor.exact.real import ZERO
from tutor.files.output import write_into
from tutor.files.text import read_bytes
from tutor.pages.documents import Stamp
from tutor.pages.feedback import feedback
from tutor.pages.files import as_files
from tutor.pages.telling import solved
from tutor.parallel import Progress, in_parallel, unwatched
from tutor.tasks import derive

_FEEDBACK, _REPORT = "feedback", "report.html"


@dataclass(frozen=True)
class MarkedClass:
    grades: Sequence[Grade]
    notices: Sequence[Notice]
    written: Sequence[Path]


def read_submissions(
    folder: Path,
    paths: Sequence[Path],
    readers: Sequence[Reader] = READERS,
    *,
    afresh: bool = False,
    progress: Progress = unwatched,
) -> tuple[SheetIndex, SubmissionRecord]:
    """What is on record, with what these files add. `afresh` forgets the submissions on record."""
    sheet_index = SheetIndex(read_set(folder))
    record = read_record(folder / MARKS / RECORD_FILE)
    if afresh:
        record = replace(record, deliveries=())
    own = [folder / name for name in (CLASS_FILE, HANDOUT, TEACHER, MARKS)]
    deliveries = collect(paths, sheet_index, readers, own, progress)
    if len(deliveries) == 1 and deliveries[0].is_refused:
        notice = deliveries[0].notices[0]
        if not (notice.student or notice.suspects):
            raise InputError(notice.cause, notice.source, notice.line)
    return sheet_index, with_deliveries(record, deliveries)


def write_marks(
    folder: Path,
    sheet_index: SheetIndex,
    record: SubmissionRecord,
    formats: Sequence[str] = ("html",),
    progress: Progress = unwatched,
) -> MarkedClass:
    marks, class_set = folder / MARKS, sheet_index.class_set
    worth = {step.id: step.marks for step in derive(class_set.sheets[0].problem).questions}
    total = sum(worth.values(), ZERO)
    rows, notices = candidates(sheet_index, record)
    listed = {row.student.key for row in rows}
    gone = [sheet for sheet in class_set.sheets if not sheet.enrolled and sheet.student.key not in listed]
    students = [*(row.student for row in rows), *(sheet.student for sheet in gone)]
    overrides, unapplied = read_overrides(marks / OVERRIDES_FILE, sheet_index, students, worth | {WHOLE_SHEET: total})
    rows += [Candidate(one.student, is_enrolled=False, code=one.code) for one in gone if one.student.key in overrides]
    rows = [replace(row, overrides=overrides.get(row.student.key, {})) for row in rows]
    with updating(marks) as update:
        job = partial(_grade_and_tell, record.attempt, formats, update.scratch / _FEEDBACK)
        grades = list(in_parallel(job, rows, len(rows), progress))
        made_on, outdated = outdated_overrides(grades, overrides, record)
        notices += [*unapplied, *outdated, *(notice for one in grades for notice in one.notices), *foreign_work(grades)]
        record = replace(record, counted={one.student.key: one.work for one in grades}, overridden=made_on)
        books = gradebooks(grades, class_set.problem.title, total, class_set.has_roster)
        notices += _save_edits(marks, {*books, *record.written}, record, update.scratch)
        files = books | {_REPORT: class_report(sheet_index, grades, notices, total, formats[0])}
        record = replace(record, written={name: _digest(text.encode()) for name, text in books.items()})
        write_into(update.scratch, {**files, RECORD_FILE: record_bytes(record)})
        if not (marks / OVERRIDES_FILE).exists():
            write_into(update.scratch, {OVERRIDES_FILE: NO_OVERRIDES})
        update.stale += _old_feedback(marks, update.scratch, grades)
    has_feedback = any(one.outcomes for one in grades)
    return MarkedClass(grades, notices, [marks / name for name in [*files, *[_FEEDBACK] * has_feedback]])


def _grade_and_tell(attempt: Attempt, formats: Collection[str], folder: Path, candidate: Candidate) -> Grade:
    given, report = grade(candidate, attempt)
    if report is None:
        return given
    student = candidate.student
    stamp = Stamp(given.code, student.label)
    tell = solved(report.derivation, "course")
    opening, remarks = tell.opening(given), tell.remarks(report, candidate.overrides)
    page = feedback(report, stamp, opening=opening, remarks=remarks, earned=given.earned)
    files, missing = as_files({student.file_name: page}, formats)
    if missing:
        raise missing
    write_into(folder, files)
    return given


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _save_edits(marks: Path, names: Collection[str], record: SubmissionRecord, scratch: Path) -> list[Notice]:
    notices = []
    for path in (path for path in sorted(marks.glob("*.csv")) if path.name in names):
        data = read_bytes(path, limits.TABLE_BYTES)
        if _digest(data) != record.written.get(path.name):
            copy = spare_name(marks, f"{path.stem}-edited", path.suffix)
            write_into(scratch, {copy.name: data})
            cause = f"had been edited, and that version is now {copy.name}. Marks in {OVERRIDES_FILE} are kept."
            notices.append(Notice(cause, str(path)))
    return notices


def _old_feedback(marks: Path, scratch: Path, grades: Sequence[Grade]) -> list[Path]:
    """Pages from an earlier marking, which may show a mark that no longer stands."""
    names = (f"{_FEEDBACK}/{one.student.file_name}.{suffix}" for one in grades for suffix in ("html", "pdf"))
    return [marks / name for name in names if (marks / name).is_file() and not (scratch / name).exists()]
