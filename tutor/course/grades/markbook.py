"""A set's marks, kept up to date with its files. Only students whose work or overrides changed are graded again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from tutor.course.grades import marks_folder
from tutor.course.grades.candidates import Candidate, add_overrides, candidates
from tutor.course.grades.changes import CHANGES_FILE, Change, decided, read_changes
from tutor.course.grades.class_report import class_report
from tutor.course.grades.cross_checks import override_doubts, suspect_work, work_overridden
from tutor.course.grades.gradebook import gradebooks
from tutor.course.grades.grading import Grade, grade
from tutor.course.grades.marked_class import MarkedClass, marked_class
from tutor.course.grades.marks_folder import FEEDBACK, MOODLE_ZIP, REPORT
from tutor.course.grades.overrides import NO_OVERRIDES, OVERRIDES_FILE, OverrideReader, overrides_table
from tutor.course.handouts.delivery import MoodleZip
from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import read_set, refuse_unless_set
from tutor.course.sets.folders import HANDOUT, LOCK_FILE, MARKS, TEACHER, locked, updating
from tutor.course.sets.manifest import CLASS_FILE
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.collecting import READERS, Delivery, collect
from tutor.course.submissions.merging import merged
from tutor.course.submissions.record import RECORD_FILE, Attempt, SubmissionRecord, read_record, record_bytes
from tutor.course.submissions.submission import Notice, Reader
from tutor.errors import InputError
from tutor.files.output import FolderUpdate, write_into
from tutor.files.text import encoding_notes
from tutor.parallel import Progress, in_parallel, unwatched

Loaded = TypeVar("Loaded")


class Markbook:
    """Threads may share one. Every method but `latest` waits for the set's lock."""

    def __init__(
        self,
        folder: Path,
        readers: Sequence[Reader] = READERS,
        formats: Sequence[str] = ("html",),
        encoding: str | None = None,
        on_wait: Callable[[], None] = lambda: None,
    ) -> None:
        self.folder, self.marks, self.encoding = folder, folder / MARKS, encoding
        self.latest: MarkedClass | None = None
        """The last result, to show while long work holds the lock."""
        self._readers, self._formats, self._on_wait = readers, formats, on_wait
        self._loaded: dict[Path, tuple[object, Any]] = {}
        self._graded: dict[str, tuple[Candidate, Grade]] = {}
        self._graded_under: object = None
        self._inputs: object = None

    @contextmanager
    def held(self) -> Iterator[None]:
        refuse_unless_set(self.folder)
        with locked(self.folder, self._on_wait):
            yield

    @property
    def sheet_index(self) -> SheetIndex:
        return self._load(self.folder / CLASS_FILE, lambda path: SheetIndex(read_set(path.parent)))

    @property
    def record(self) -> SubmissionRecord:
        return self._load(self.marks / RECORD_FILE, read_record)

    @property
    def changes(self) -> list[Change]:
        return self._load(self.marks / CHANGES_FILE, read_changes)

    def _load(self, path: Path, read: Callable[[Path], Loaded]) -> Loaded:
        stamp = _stamp(path)
        if path not in self._loaded or self._loaded[path][0] != stamp:
            self._loaded[path] = stamp, read(path)
        return cast(Loaded, self._loaded[path][1])

    def read(self, paths: Sequence[Path], progress: Progress = unwatched) -> list[Delivery]:
        own = [self.folder / name for name in (CLASS_FILE, LOCK_FILE, HANDOUT, TEACHER, MARKS)]
        deliveries = collect(paths, self.sheet_index, self._readers, own, self.encoding, progress)
        if len(deliveries) == 1 and deliveries[0].is_refused:
            notice = deliveries[0].notices[0]
            if not (notice.student or notice.suspects):
                raise InputError(notice.cause, notice.source, notice.line)
        return deliveries

    def add(
        self,
        deliveries: Sequence[Delivery],
        attempt: Attempt | None = None,
        afresh: bool = False,
        progress: Progress = unwatched,
    ) -> MarkedClass:
        """Mark the whole class, with these added to what is on record or, `afresh`, in its place."""
        with self.held():
            record = self.record
            deliveries = merged(() if afresh else record.deliveries, deliveries, self.sheet_index)
            self._graded = {}
            return self._update(replace(record, deliveries=deliveries, attempt=attempt or record.attempt), progress)

    def mark(self, paths: Sequence[Path] = (), progress: Progress = unwatched) -> MarkedClass:
        with self.held():
            return self.add(self.read(paths, progress), progress=progress)

    def current(self, progress: Progress = unwatched) -> MarkedClass:
        """As the files now stand, whoever changed them."""
        with self.held():
            if self.latest and self._inputs == (self._stamps(), _stamp(self.marks / RECORD_FILE)):
                return self.latest
            return self._update(self.record, progress)

    def feedback_zip(self, worksheet: Roster | None = None) -> MoodleZip:
        with self.held():
            marked = self.current()
            return marks_folder.feedback_zip(marked, self.marks, marks_folder.feedback_numbers(marked, worksheet))

    def override_reader(self, students: Collection[str]) -> OverrideReader:
        gone = (sheet.student.key for sheet in self.sheet_index.class_set.sheets if not sheet.enrolled)
        return OverrideReader(self.sheet_index, {*students, *gone})

    def _stamps(self) -> object:
        return [*map(_stamp, (self.folder / CLASS_FILE, self.marks / CHANGES_FILE, self.marks / OVERRIDES_FILE))]

    def _update(self, record: SubmissionRecord, progress: Progress) -> MarkedClass:
        stamps, sheet_index, changes = self._stamps(), self.sheet_index, self.changes
        rows, read = candidates(sheet_index, record, changes)
        table = overrides_table(self.marks / OVERRIDES_FILE, self.encoding)
        overrides, unapplied = self.override_reader(rows).read(table)
        unapplied += [Notice(note, OVERRIDES_FILE) for note in encoding_notes(table.assumed_encoding, "--encoding")]
        add_overrides(rows, overrides, sheet_index)
        known = self._graded if self._graded_under == (sheet_index, record.attempt) else {}
        changed = [row for key, row in rows.items() if key not in known or known[key][0] != row]
        for row in changed:
            row.fitted = known[row.student.key][1].fitted if row.student.key in known else {}
        with updating(self.marks) as update:
            job = partial(_grade_and_tell, sheet_index, record.attempt, self._formats, update.scratch)
            fresh = {one.student.key: one for one in in_parallel(job, changed, len(changed), progress)}
            grades = {key: fresh.get(key) or known[key][1] for key in rows}
            made_on = work_overridden(grades, overrides.values(), record)
            logged = set(map(tuple, decided(changes, "override").values()))
            notices: list[tuple[Notice, Student | None]] = [(one, one.student) for one in (*read, *unapplied)]
            for key, one in grades.items():
                own = [*one.notices, *override_doubts(one, rows[key].overrides, made_on, logged)]
                notices += [(notice, one.student) for notice in own]
            notices += [(one, one.student) for one in suspect_work([*grades.values()], sheet_index)]
            notices += [(one, None) for one in marks_folder.save_edits(self.marks, update.scratch, record.written)]
            marked = marked_class(sheet_index, [*grades.values()], notices, decided(changes, "settled"), len(changes))
            record = replace(record, counted={key: one.work for key, one in grades.items()}, overridden=made_on)
            redone = [row.student for row in (*changed, *(known[key][0] for key in known.keys() - rows.keys()))]
            update.stale += marks_folder.outdated_feedback(self.marks, update.scratch, redone)
            record, names = self._write(update, marked, record, is_whole=not known, is_regraded=bool(redone))
        self._graded = {key: (rows[key], one) for key, one in grades.items()}
        recorded = _stamp(self.marks / RECORD_FILE)
        self._graded_under, self._inputs = (sheet_index, record.attempt), (stamps, recorded)
        self._loaded[self.marks / RECORD_FILE] = recorded, record
        self.latest = replace(marked, overrides=[*overrides.values()], written=[self.marks / name for name in names])
        return self.latest

    def _write(
        self, update: FolderUpdate, marked: MarkedClass, record: SubmissionRecord, is_whole: bool, is_regraded: bool
    ) -> tuple[SubmissionRecord, list[str]]:
        class_set = marked.sheet_index.class_set
        books = gradebooks(marked.grades, class_set.problem.title, marked.total, class_set.has_roster)
        files: dict[str, str | bytes] = {**books, REPORT: class_report(marked, self.marks, self._formats[0])}
        if is_whole and (numbers := marks_folder.feedback_numbers(marked)):
            files[MOODLE_ZIP] = marks_folder.feedback_zip(marked, update.scratch, numbers).data
        unwanted = [*record.written, *[MOODLE_ZIP] * is_regraded]
        update.stale += [path for path in self.marks.iterdir() if path.name in unwanted and path.name not in files]
        record = replace(
            record, written={name: marks_folder.file_digest(text.encode()) for name, text in books.items()}
        )
        write_into(update.scratch, {**files, RECORD_FILE: record_bytes(record)})
        if not (self.marks / OVERRIDES_FILE).exists():
            write_into(update.scratch, {OVERRIDES_FILE: NO_OVERRIDES})
        return record, [*files, *[FEEDBACK] * any(one.outcomes for one in marked.grades)]


def _stamp(path: Path) -> object:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _grade_and_tell(
    sheet_index: SheetIndex, attempt: Attempt | None, formats: Collection[str], scratch: Path, candidate: Candidate
) -> Grade:
    given, report = grade(sheet_index, attempt, candidate)
    if report:
        marks_folder.write_feedback(scratch, formats, sheet_index, given, report)
    return given
