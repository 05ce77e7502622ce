"""One student's submissions and overrides, to a grade."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import Literal, NamedTuple

from tutor.course.grades.adjusting import Effect, adjusted
from tutor.course.grades.attempts import Tried, counted, doubts, usual_attempt
from tutor.course.grades.candidates import Candidate
from tutor.course.grades.overrides import EVERYONE, WHOLE_SHEET, Override
from tutor.course.rosters.student import Student
from tutor.course.sets.questions import PartAsked
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import Attempt
from tutor.course.submissions.submission import Notice, Submission
from tutor.errors import InputError
from tutor.exact.real import ZERO
from tutor.language import N_, gettext, speaking
from tutor.marking.report import Report, Verdict

Status = Literal[
    "marked",
    "overridden",
    "review",
    "incomplete",
    "blank",
    "unreadable",
    "unsubmitted",
    "unclear",
    "missing",
    "withdrawn",
]

_DATE_ADVICE = N_(
    "A spreadsheet turned this answer into a date. Type a fraction as '5/3, or format the column as text."
)


class BoxOutcome(NamedTuple):
    question: str
    verdict: Verdict
    mistake: str | None
    earned: Fraction
    """Before any override."""
    typed: str


class Query(NamedTuple):
    """An answer for a person to judge."""

    question: str
    typed: str
    advice: str


@dataclass(frozen=True)
class Grade:
    student: Student
    status: Status
    so_far: Fraction | None = None
    """The total, with nothing yet for the parts that are `waiting`."""
    code: str = ""
    outcomes: tuple[BoxOutcome, ...] = ()
    queries: tuple[Query, ...] = ()
    notices: tuple[Notice, ...] = ()
    counted: Submission | None = None
    attempts: tuple[tuple[Submission, Fraction], ...] = ()
    """Each with what it would earn, the earliest first."""
    effects: tuple[Effect, ...] = ()
    is_suspect: bool = False
    """Whether the work seems copied or invented."""
    fitted: Mapping[str, str] = field(default_factory=dict)
    """By submission's key, the code of another sheet that its answers fit, or nothing."""
    waiting: tuple[str, ...] = ()
    """The written parts, and the answers that cannot be verified, that nobody has marked."""
    by_part: Mapping[str, Fraction] = field(default_factory=dict)
    """After any override, and before any deduction."""

    @property
    def earned(self) -> Fraction | None:
        """The final mark, if there is one."""
        return None if self.waiting else self.so_far

    def typed(self, question: str) -> str:
        return next((one.typed for one in self.outcomes if one.question == question), "")

    @cached_property
    def written(self) -> frozenset[str]:
        """The boxes that only a person can mark."""
        return frozenset(one.question for one in self.outcomes if one.verdict == "unmarked")

    @property
    def _overruling(self) -> list[Override]:
        """The mark of a written part overrules nothing."""
        return [
            one.override
            for one in self.effects
            if not self.written.issuperset(one.override.boxes) or one.override.deduction
        ]

    @cached_property
    def work(self) -> str:
        """A digest of the answers that count."""
        answers = sorted(self.counted.answers.items()) if self.counted else []
        return sha256(ascii(answers).encode()).hexdigest()[:16]

    @property
    def is_hand_marked(self) -> bool:
        """Whether the lecturer gave a mark to this student in particular."""
        return any(one.marks is not None and one.student != EVERYONE for one in self._overruling)

    @property
    def is_overridden(self) -> bool:
        return any(one.marks is not None or one.deduction for one in self._overruling)


def grade(sheet_index: SheetIndex, attempt: Attempt | None, candidate: Candidate) -> tuple[Grade, Report | None]:
    student, marked, notices = candidate.student, [], []
    for submission in candidate.attempts:
        try:
            marked.append(_marked(submission, sheet_index, candidate.fitted.get(submission.key)))
        except InputError as error:
            notices.append(Notice(error.cause, submission.source, submission.line, student))
    is_troubled = bool(notices) or any(not notice.is_unsubmitted for notice in candidate.unmarked)
    if not marked:
        return _with_status(candidate, _without_answers(candidate, sheet_index.parts, notices, is_troubled)), None
    attempt = attempt or usual_attempt(candidate.attempts)
    submission, report, _ = tried = counted(marked, attempt, candidate.chosen)
    notices += doubts(student, marked, submission, attempt, candidate.chosen)
    by_box, unit = _earned_by_box(tried)
    earned, by_part, effects = adjusted(by_box, sheet_index.parts, unit, candidate.overrides)
    given = {id for one in candidate.overrides if one.marks is not None for id in one.boxes}
    graded = Grade(
        student,
        "blank"
        if tried.is_blank and (report.is_final or not earned)
        else "review"
        if notices or is_troubled or report.is_suspect
        else "marked",
        earned,
        submission.code,
        tuple(BoxOutcome(id, one.verdict, one.mistake, one.earned, one.typed) for id, one in report.marks.items()),
        tuple(
            Query(id, one.typed, one.advice)
            for id, one in report.marks.items()
            if one.verdict in ("unreadable", "unmarked") and one.advice and id not in given
        ),
        tuple(notices),
        submission,
        tuple((one.submission, one.earned) for one in marked),
        tuple(effects),
        report.is_suspect,
        {one.submission.key: one.fits for one in marked},
        tuple(id for id, one in report.marks.items() if one.verdict == "unmarked" and id not in given),
        by_part,
    )
    return _with_status(candidate, graded), report


def _earned_by_box(tried: Tried) -> tuple[dict[str, Fraction], Fraction]:
    """With the unit that parts are rounded to. An LMS's higher grade is shared among the boxes, and is not rounded."""
    report = tried.report
    earned = {id: one.earned for id, one in report.marks.items()}
    if not tried.submission.floor or tried.earned == report.earned:
        return earned, report.derivation.problem.marking.round_to
    if (unrounded := sum(earned.values(), ZERO)) >= tried.earned:
        return {id: marks * tried.earned / unrounded for id, marks in earned.items()}, ZERO
    share = (tried.earned - unrounded) / (report.total - unrounded)
    return {id: marks + share * (report.marks[id].step.marks - marks) for id, marks in earned.items()}, ZERO


def _without_answers(
    candidate: Candidate, parts: Mapping[str, PartAsked], notices: list[Notice], is_troubled: bool
) -> Grade:
    """Only a total of their own gives such a student a mark. A deduction waits for one."""
    student, own = candidate.student, [one for one in candidate.overrides if one.student != EVERYONE]
    totals = [one for one in own if one.question == WHOLE_SHEET and one.marks is not None]
    deductions = [one for one in candidate.overrides if one.deduction is not None]
    earned, _, effects = adjusted({}, parts, ZERO, [*totals, *deductions]) if totals else (None, {}, [])
    status: Status = "unsubmitted" if candidate.unmarked else "unclear" if candidate.may_have_sent else "missing"
    status = "unreadable" if is_troubled else status
    return Grade(student, status, earned, candidate.code, notices=tuple(notices), effects=tuple(effects))


def _with_status(candidate: Candidate, graded: Grade) -> Grade:
    """Only a mark given to this student in person hides that their work needs a look."""
    if not candidate.is_enrolled:
        return replace(graded, status="withdrawn")
    if graded.waiting:
        return replace(graded, status="incomplete")
    if graded.is_hand_marked or (graded.is_overridden and graded.status == "marked"):
        return replace(graded, status="overridden")
    return graded


def _marked(submission: Submission, sheet_index: SheetIndex, fitted: str | None) -> Tried:
    """A date is not read as arithmetic: 2026-05-03 would be 2018, and a slip."""
    typed = {id: answer for id, answer in submission.answers.items() if id not in submission.dates}
    report, fits = sheet_index.keys.marked(submission.code, typed, fitted)
    with speaking(report.language):
        advice = gettext(_DATE_ADVICE)
    dates = {
        id: replace(report.marks[id], verdict="unreadable", typed=submission.answers[id], advice=advice)
        for id in submission.dates
        if id in report.marks and report.marks[id].verdict == "blank"
    }
    return Tried(submission, replace(report, marks={**report.marks, **dates}), fits)
