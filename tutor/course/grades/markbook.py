"""A set's marks, kept up to date with its files. Only students whose work or overrides changed are graded again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import IO

from tutor.course.decisions.overrides import Override, overrides_in
from tutor.course.decisions.overrides_file import (
    NO_OVERRIDES,
    OVERRIDES_FILE,
    LinesBySlot,
    as_kept,
    overrides_table,
    read_lines,
    standing_lines,
    take_lines,
)
from tutor.course.decisions.record import Slot
from tutor.course.decisions.targets import Targets
from tutor.course.decisions.upgrading import upgrade
from tutor.course.grades import marks_folder
from tutor.course.grades.candidates import Candidate, add_overrides
from tutor.course.grades.class_report import class_report
from tutor.course.grades.cross_checks import marks_left_behind, override_doubts, suspect_work
from tutor.course.grades.grade import Grade
from tutor.course.grades.gradebook import gradebooks
from tutor.course.grades.grading import grade, work_that_counts
from tutor.course.grades.marked_class import MarkedClass, marked_class
from tutor.course.grades.marks_folder import FEEDBACK, MOODLE_ZIP, REPORT, SCRIPTS
from tutor.course.grades.stored_set import StoredSet, stamp_of
from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student
from tutor.course.scans.record import PAGES_FILE, picture_path
from tutor.course.sets.class_set import refuse_unless_set
from tutor.course.sets.copies import COPIES_FILE
from tutor.course.sets.folders import HANDOUT, LOCK_FILE, MARKS, TEACHER, locked, updating
from tutor.course.sets.manifest import CLASS_FILE
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.collecting import READERS, Delivery, collect
from tutor.course.submissions.merging import merged
from tutor.course.submissions.record import RECORD_FILE, AttemptRule, SubmissionRecord, record_bytes
from tutor.course.submissions.submission import SCANNED, Notice, Reader, Submission
from tutor.errors import InputError, counted, first_few
from tutor.files.output import FolderUpdate, write_into
from tutor.files.text import encoding_notes
from tutor.parallel import Progress, in_parallel, unwatched


class Markbook(StoredSet):
    """A class set's marks, which threads may share. Marking waits for the set's lock; `latest` and `log` do not."""

    def __init__(
        self,
        folder: Path,
        readers: Sequence[Reader] = READERS,
        formats: Sequence[str] = (),
        encoding: str | None = None,
        on_wait: Callable[[], None] = lambda: None,
    ) -> None:
        """`formats` are those of the feedback: by default, the ones last asked for."""
        super().__init__(folder)
        self.encoding = encoding
        self.latest: MarkedClass | None = None
        """The last result, to show while long work holds the lock."""
        self._readers, self._formats, self._on_wait = readers, formats, on_wait
        self._graded: dict[str, tuple[Candidate, Grade]] = {}
        self._graded_under: object = None
        self._inputs: object = None

    @contextmanager
    def held(self) -> Iterator[None]:
        refuse_unless_set(self.folder)
        with locked(self.folder, self._on_wait):
            upgrade(self.log, self.folder, self.record, self.encoding)
            yield

    @property
    def own_files(self) -> list[Path]:
        """What is no submission, where the set's folder is among those that are named."""
        return [self.folder / name for name in (CLASS_FILE, COPIES_FILE, LOCK_FILE, HANDOUT, TEACHER, MARKS)]

    def read(
        self, paths: Sequence[Path], progress: Progress = unwatched, scans: Collection[str] = ()
    ) -> list[Delivery]:
        """What these files hold, but for those that have been taken as `scans`."""
        deliveries = collect(paths, self.sheet_index, self._readers, self.own_files, self.encoding, progress, scans)
        if len(deliveries) == 1 and not scans and deliveries[0].is_refused:
            notice = deliveries[0].notices[0]
            if not (notice.student or notice.suspects):
                raise InputError(notice.cause, notice.source, notice.line)
        return deliveries

    def add(
        self,
        deliveries: Sequence[Delivery],
        attempt: AttemptRule | None = None,
        afresh: bool = False,
        progress: Progress = unwatched,
    ) -> MarkedClass:
        """Mark the whole class, with these added to what is on record or, `afresh`, in its place."""
        with self.held():
            record = self.record
            deliveries = merged(() if afresh else record.deliveries, deliveries, self.sheet_index)
            self._graded = {}
            record = replace(record, feedback_formats=tuple(self._formats) or record.feedback_formats)
            return self._update(replace(record, deliveries=deliveries, attempt=attempt or record.attempt), progress)

    def mark_again(self, progress: Progress = unwatched) -> MarkedClass:
        return self.add((), progress=progress)

    def current(self, progress: Progress = unwatched) -> MarkedClass:
        """The marked class, brought up to date with the files, whoever changed them."""
        with self.held():
            if self.latest and self._inputs == (self._stamps(), stamp_of(self.marks / RECORD_FILE), self.log.read()):
                return self.latest
            return self._update(self.record, progress)

    def write_feedback_zip(self, worksheet: Roster | None, target: IO[bytes]) -> None:
        with self.held():
            marked = self.current()
            marks_folder.write_feedback_zip(
                marked, self.marks, marks_folder.feedback_numbers(marked, worksheet), target
            )

    def _stamps(self) -> object:
        return (
            stamp_of(self.folder / CLASS_FILE),
            stamp_of(self.marks / OVERRIDES_FILE),
            stamp_of(self.folder / PAGES_FILE),
        )

    def _take_overrides(self, record: SubmissionRecord) -> tuple[LinesBySlot, list[Notice]]:
        """Record what has changed in `overrides.csv`, and return its lines and notices."""
        table, sheet_index = overrides_table(self.marks / OVERRIDES_FILE, self.encoding), self.sheet_index
        rows = cache(lambda is_new: self.candidates(record if is_new else self.record, self.log.read())[0])
        gone = (sheet.student.key for sheet in sheet_index.class_set.sheets if not sheet.enrolled)
        lines, notices = read_lines(table, sheet_index, {*rows(True), *gone} if table.lines else ())

        def work_of(slot: Slot) -> Submission | None:
            # A new line is about the work that was last marked or, where there was none, the work in `record`.
            found = (rows(is_new).get(slot.student) for is_new in (False, True))
            return next((work_that_counts(sheet_index, record.attempt, x) for x in found if x and x.attempts), None)

        if (earlier := self.log.lines()) != (kept := as_kept(lines)):
            work = {slot: work_of(slot) for slot in lines if earlier.get(slot) != kept[slot]}
            with self.log.transaction() as transaction:
                take_lines(transaction, lines, earlier, work.__getitem__, Targets(sheet_index))
        notices += [Notice(note, OVERRIDES_FILE) for note in encoding_notes(table.assumed_encoding, "--encoding")]
        return lines, notices

    def _update(self, record: SubmissionRecord, progress: Progress) -> MarkedClass:
        stamps, (lines, unapplied), decisions = self._stamps(), self._take_overrides(record), self.log.read()
        sheet_index, scans = self.index_under(decisions), self.scans(decisions)
        rows, read = self.candidates(record, decisions)
        found = list(overrides_in(decisions, Targets(sheet_index)))
        overrides = [one for one in found if isinstance(one, Override)]
        add_overrides(rows, overrides, sheet_index)
        unfit = [one for one in found if not isinstance(one, Override)]
        unapplied += [_unapplied(*one, rows) for one in unfit]
        terms = sheet_index, record.attempt, record.feedback_formats
        known = self._graded if self._graded_under == terms else {}
        changed = [row for key, row in rows.items() if key not in known or known[key][0] != row]
        for row in changed:
            row.fitted = known[row.student.key][1].fitted if row.student.key in known else {}
        with updating(self.marks) as update:
            job = partial(_grade_with_feedback, *terms, self.folder, update.scratch)
            fresh = {one.student.key: one for one in in_parallel(job, changed, len(changed), progress)}
            grades = {key: fresh.get(key) or known[key][1] for key in rows}
            standing, suspect = standing_lines(lines, decisions), list(suspect_work([*grades.values()], sheet_index))
            notices: list[tuple[Notice, Student | None]] = [(one, one.student) for one in (*read, *unapplied)]
            for key, one in grades.items():
                own = [*one.notices, *override_doubts(one, rows[key].overrides, standing)]
                notices += [(notice, one.student) for notice in own]
            notices += [(one, one.student) for one in (*suspect, *marks_left_behind(overrides, grades, scans))]
            notices += [(one, None) for one in marks_folder.save_edits(self.marks, update.scratch, record.written)]
            marked = marked_class(sheet_index, [*grades.values()], notices, scans, decisions)
            remarks = _remarks_on_replaced(lines, standing)
            marked = replace(marked, suspect_work=suspect, overrides=overrides, unfit=unfit, remarks=remarks)
            if record is self.record:
                # These marks hold even if a spreadsheet has the gradebook open, so that marking can go on.
                self.latest = marked
            redone = [row.student for row in (*changed, *(known[key][0] for key in known.keys() - rows.keys()))]
            update.stale += marks_folder.outdated_feedback(self.marks, update.scratch, redone)
            if scans.record.pages:
                update.stale += marks_folder.outdated_scripts(
                    self.marks, (x.student for x in rows.values() if x.script)
                )
            record, names = self._write(update, marked, record, is_whole=not known, is_regraded=bool(redone))
        self._graded = {key: (rows[key], one) for key, one in grades.items()}
        recorded = stamp_of(self.marks / RECORD_FILE)
        self._graded_under, self._inputs = terms, (stamps, recorded, decisions)
        self._loaded[self.marks / RECORD_FILE] = recorded, record
        self.latest = replace(marked, written=[self.marks / name for name in names])
        return self.latest

    def _write(
        self, update: FolderUpdate, marked: MarkedClass, record: SubmissionRecord, is_whole: bool, is_regraded: bool
    ) -> tuple[SubmissionRecord, list[str]]:
        books = gradebooks(marked.grades, marked.sheet_index, marked.total)
        files: dict[str, str | bytes] = {**books, REPORT: class_report(marked, self.marks, record.feedback_formats[0])}
        names = [*files]
        if is_whole and (numbers := marks_folder.feedback_numbers(marked)):
            marks_folder.write_feedback_zip(marked, update.scratch, numbers, update.scratch / MOODLE_ZIP)
            names.append(MOODLE_ZIP)
        unwanted = [*record.written, *[MOODLE_ZIP] * is_regraded]
        update.stale += [path for path in self.marks.iterdir() if path.name in unwanted and path.name not in names]
        digests = {name: marks_folder.file_digest(text.encode()) for name, text in books.items()}
        record = replace(record, written=digests, overridden={})
        write_into(update.scratch, {**files, RECORD_FILE: record_bytes(record)})
        if not (self.marks / OVERRIDES_FILE).exists():
            write_into(update.scratch, {OVERRIDES_FILE: NO_OVERRIDES})
        return record, [
            *names,
            *[FEEDBACK] * any(one.marks for one in marked.grades),
            *[SCRIPTS] * bool(marked.scans.by_owner),
        ]


def _unapplied(slot: Slot, cause: str, rows: dict[str, Candidate]) -> Notice:
    return Notice(cause, "", None, rows[slot.student].student if slot.student in rows else None)


def _remarks_on_replaced(lines: LinesBySlot, standing: Collection[Slot]) -> list[str]:
    numbers = sorted({line.number for slot, line in lines.items() if slot not in standing})
    listed = f"{counted(len(numbers), 'line')} of {OVERRIDES_FILE} ({first_few(list(map(str, numbers)))})"
    return [f"A later decision has replaced {listed}. Change a line to give it again."] * bool(numbers)


def _grade_with_feedback(
    sheet_index: SheetIndex,
    attempt: AttemptRule | None,
    formats: Collection[str],
    folder: Path,
    scratch: Path,
    candidate: Candidate,
) -> Grade:
    given, report = grade(sheet_index, attempt, candidate)
    script = candidate.script
    if script and not all(picture_path(folder, page.key).is_file() for page in script.in_order):
        lost = Notice("has lost the picture of a page, so it cannot be returned. Name its scan again.", SCANNED)
        given, script = replace(given, notices=(*given.notices, replace(lost, student=given.student))), None
    marks_folder.write_returns(folder, scratch, formats, sheet_index, script, given, report)
    return given
