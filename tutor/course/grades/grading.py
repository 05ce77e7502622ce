"""One student's submissions and overrides, to a grade."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from hashlib import sha256
from typing import Literal, NamedTuple

from tutor.course.grades.attempts import Tried, counted, doubts, senders_differ
from tutor.course.grades.overrides import OVERRIDES_FILE, WHOLE_SHEET, Override
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import Attempt, SubmissionRecord
from tutor.course.submissions.submission import Found, Notice, Submission
from tutor.document.notation import marks_text
from tutor.errors import InputError, quoted
from tutor.exact.real import ZERO
from tutor.marking.marker import mark
from tutor.marking.report import Report, Verdict
from tutor.tasks import derive

Status = Literal["marked", "overridden", "review", "blank", "unreadable", "unclear", "missing", "withdrawn"]

_DATE_ADVICE = "A spreadsheet turned this answer into a date. Type a fraction as '5/3, or format the column as text."


@dataclass(frozen=True)
class Candidate:
    student: Student
    attempts: list[tuple[Submission, Sheet]] = field(default_factory=list)
    unmarked: list[Notice] = field(default_factory=list)
    is_enrolled: bool = True
    overrides: Mapping[str, Override] = field(default_factory=dict)
    code: str = ""
    """Of the sheet that they were given."""
    may_have_sent: bool = False
    """Whether something that was not credited to them could be theirs."""


class BoxOutcome(NamedTuple):
    question: str
    verdict: Verdict
    mistake: str | None


class Query(NamedTuple):
    """An answer for a person to judge."""

    question: str
    typed: str
    advice: str


@dataclass(frozen=True)
class Grade:
    student: Student
    status: Status
    earned: Fraction | None = None
    code: str = ""
    outcomes: tuple[BoxOutcome, ...] = ()
    queries: tuple[Query, ...] = ()
    notices: tuple[Notice, ...] = ()
    counted: Submission | None = None
    is_foreign: bool = False

    @property
    def work(self) -> str:
        """A digest of the answers that count."""
        answers = sorted(self.counted.answers.items()) if self.counted else []
        return sha256(ascii(answers).encode()).hexdigest()[:16]


def candidates(sheet_index: SheetIndex, record: SubmissionRecord) -> tuple[list[Candidate], list[Notice]]:
    """Everyone who gets a row, and the notices from reading."""
    class_set = sheet_index.class_set
    found: list[Found] = []
    for delivery in record.deliveries:
        found += [*delivery.submissions, *delivery.notices]
    owners = {sheet.student.key: sheet for sheet in class_set.sheets}
    # Where an LMS names the students, the stand-ins of a set with no roster are not people who sent nothing.
    is_bank = not class_set.has_roster and any(item.student and _is_named(item.student) for item in found)
    rows = {} if is_bank else {s.student.key: Candidate(s.student, code=s.code) for s in class_set.enrolled}
    notices = []

    def row(student: Student) -> Candidate:
        student = sheet_index.enrolled_as(student)
        has_left = class_set.has_roster and student.key in owners and not owners[student.key].enrolled
        return rows.setdefault(student.key, Candidate(student, is_enrolled=not has_left))

    for item in found:
        if isinstance(item, Notice):
            notices.append(item)
            if item.student:
                row(item.student).unmarked.append(item)
        elif sheet := sheet_index.by_code.get(item.code):
            row(item.student or sheet.student).attempts.append((item, sheet))
        else:
            notices.append(Notice(f"is for sheet {quoted(item.code)}, which is not in this set.", item.source))
    for key, candidate in rows.items():
        if class_set.has_roster and candidate.attempts and not (key in owners and candidate.is_enrolled):
            first, _ = candidate.attempts[0]
            cause = f"is from {candidate.student.label}, who is not on the roster. It was marked all the same."
            notices.append(Notice(cause, first.source, first.line))
    suspects = [student for notice in notices for student in notice.suspects]
    for candidate in rows.values():
        sent = [submission for submission, _ in candidate.attempts]
        is_contested = senders_differ(sent)
        suspects += [student for one in sent if is_contested or one.is_strangers for student in one.suspects]
    unclear = {sheet_index.enrolled_as(student).key for student in suspects}
    return [replace(candidate, may_have_sent=key in unclear) for key, candidate in rows.items()], notices


def _is_named(student: Student) -> bool:
    return bool(student.name or student.identity or not student.id.isdecimal())


def grade(candidate: Candidate, attempt: Attempt) -> tuple[Grade, Report | None]:
    student, overrides = candidate.student, candidate.overrides
    marked: list[Tried] = []
    notices: list[Notice] = []
    for submission, sheet in candidate.attempts:
        try:
            marked.append(Tried(submission, _marked(submission, sheet)))
        except InputError as error:
            notices.append(Notice(error.cause, submission.source, submission.line, student))
    is_troubled = bool(notices or candidate.unmarked)
    given = {id: override.marks for id, override in overrides.items() if override.marks is not None}
    whole = given.get(WHOLE_SHEET)
    if not marked:
        cause = f"{student.label} has no marked answers, so this line was not applied. Only a total can be given."
        unused = [override for id, override in overrides.items() if id != WHOLE_SHEET or whole is None]
        notices += [Notice(cause, OVERRIDES_FILE, override.line) for override in unused]
        status: Status = "unreadable" if is_troubled else "unclear" if candidate.may_have_sent else "missing"
        status = _status(candidate, whole is not None, status)
        return Grade(student, status, whole, candidate.code, notices=tuple(notices)), None
    submission, report = counted(marked, attempt)
    notices += doubts(student, marked, submission, attempt)
    status = (
        "blank" if not submission.answers else "review" if notices or is_troubled or report.is_foreign else "marked"
    )
    earned = sum((given.get(id, one.earned) for id, one in report.marks.items()), ZERO)
    return Grade(
        student,
        _status(candidate, bool(given), status),
        earned if whole is None else whole,
        submission.code,
        tuple(BoxOutcome(id, one.verdict, one.mistake) for id, one in report.marks.items()),
        tuple(
            Query(id, one.typed, one.advice)
            for id, one in report.marks.items()
            if one.verdict == "unreadable" and id not in given and whole is None
        ),
        (*notices, *_lowered(candidate, report, earned)),
        submission,
        report.is_foreign,
    ), report


def _status(candidate: Candidate, is_overridden: bool, otherwise: Status) -> Status:
    return "withdrawn" if not candidate.is_enrolled else "overridden" if is_overridden else otherwise


def _lowered(candidate: Candidate, report: Report, total: Fraction) -> Iterator[Notice]:
    for id, override in candidate.overrides.items():
        earned = total if id == WHOLE_SHEET else report.marks[id].earned
        if override.marks is not None and override.marks < earned:
            change = f"from the {marks_text(earned)} earned to {marks_text(override.marks)}"
            yield Notice(f"lowers {id} for {candidate.student.label} {change}.", OVERRIDES_FILE, override.line)


def _marked(submission: Submission, sheet: Sheet) -> Report:
    """A date is not read as arithmetic: 2026-05-03 would be 2018, and a slip."""
    report = mark(derive(sheet.problem), {id: a for id, a in submission.answers.items() if id not in submission.dates})
    dates = {
        id: replace(report.marks[id], verdict="unreadable", typed=submission.answers[id], advice=_DATE_ADVICE)
        for id in submission.dates
        if id in report.marks and report.marks[id].verdict == "blank"
    }
    return replace(report, marks={**report.marks, **dates})
