"""Grading one student, from their submissions and overrides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tutor.course.decisions.overrides import applying_to
from tutor.course.grades.adjusting import Earned, adjusted
from tutor.course.grades.attempts import MarkedAttempt, attempt_that_counts, doubts, usual_attempt
from tutor.course.grades.candidates import Candidate
from tutor.course.grades.grade import BoxOutcome, Grade, Query, Status
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import AttemptRule
from tutor.course.submissions.submission import Notice, Submission
from tutor.documents.language import N_, gettext, speaking
from tutor.errors import InputError
from tutor.marking.report import Mark, Report, Verdict
from tutor.maths.exact.real import ZERO

_DATE_ADVICE = N_(
    "A spreadsheet turned this answer into a date. Type a fraction as '5/3, or format the column as text."
)


def grade(sheet_index: SheetIndex, attempt: AttemptRule | None, candidate: Candidate) -> tuple[Grade, Report | None]:
    student, marked, notices = candidate.student, [], []
    for submission in candidate.attempts:
        try:
            marked.append(_marked(submission, sheet_index, candidate.fitted.get(submission.key)))
        except InputError as error:
            notices.append(Notice(error.cause, submission.source, submission.line, student))
    is_troubled = bool(notices) or any(not notice.is_unsubmitted for notice in candidate.unmarked)
    if not marked:
        return _with_status(candidate, _without_answers(candidate, sheet_index, notices, is_troubled)), None
    attempt = attempt or usual_attempt(candidate.attempts)
    submission, report, _ = tried = attempt_that_counts(marked, attempt, candidate.chosen)
    notices += doubts(student, marked, submission, attempt, candidate.chosen)
    earned = _earned_by_box(tried)
    marks = adjusted(earned, sheet_index.parts, applying_to(submission, candidate.overrides))
    not_given = {id: one for id, one in report.marks.items() if id not in marks.set_by}
    status: Status = "review" if notices or is_troubled or report.is_suspect else "marked"
    graded = Grade(
        student,
        "blank" if tried.is_blank and (report.is_final or not marks.total) else status,
        submission.code,
        earned,
        marks,
        waiting=tuple(id for id, one in not_given.items() if one.verdict == "unmarked"),
        notices=tuple(notices),
        outcomes=tuple(BoxOutcome(id, x.verdict, x.mistake, x.earned, x.typed) for id, x in report.marks.items()),
        queries=tuple(
            Query(id, one.typed, one.advice)
            for id, one in not_given.items()
            if one.verdict in ("unreadable", "unmarked") and one.advice
        ),
        counted=submission,
        attempts=tuple((one.submission, one.earned) for one in marked),
        is_suspect=report.is_suspect,
        fitted={one.submission.key: one.fits for one in marked},
    )
    return _with_status(candidate, graded), report


def work_that_counts(sheet_index: SheetIndex, attempt: AttemptRule | None, candidate: Candidate) -> Submission | None:
    if len(candidate.attempts) < 2:
        return next(iter(candidate.attempts), None)
    return grade(sheet_index, attempt, candidate)[0].counted


def _earned_by_box(tried: MarkedAttempt) -> Earned:
    """Each box's marks. Where an LMS gave a higher grade, that is shared among the boxes, and is not rounded."""
    report = tried.report
    earned = {id: one.earned for id, one in report.marks.items()}
    if not tried.submission.floor or tried.earned == report.earned:
        return Earned(earned, report.derivation.problem.marking.round_to, tuple(tried.submission.by_hand))
    if (unrounded := sum(earned.values(), ZERO)) >= tried.earned:
        return Earned({id: marks * tried.earned / unrounded for id, marks in earned.items()})
    share = (tried.earned - unrounded) / (report.total - unrounded)
    return Earned({id: marks + share * (report.marks[id].step.marks - marks) for id, marks in earned.items()})


def _without_answers(candidate: Candidate, sheet_index: SheetIndex, notices: list[Notice], is_troubled: bool) -> Grade:
    """The grade of a student with no marked work. Once they have a mark of their own, other boxes wait for theirs."""
    status: Status = "unsubmitted" if candidate.unmarked else "unclear" if candidate.may_have_sent else "missing"
    graded = Grade(candidate.student, "unreadable" if is_troubled else status, candidate.code, notices=tuple(notices))
    overrides = applying_to(None, candidate.overrides)
    if all(one.marks is None or one.is_for_everyone for one in overrides):
        return graded
    marks = adjusted(graded.unadjusted, sheet_index.parts, overrides)
    return replace(graded, marks=marks, waiting=tuple(id for id in sheet_index.questions if id not in marks.set_by))


def _with_status(candidate: Candidate, graded: Grade) -> Grade:
    """The grade with its final status. Only a mark given to this student alone hides that their work needs a look."""
    if not candidate.is_enrolled:
        return replace(graded, status="withdrawn")
    if graded.waiting:
        return replace(graded, status="incomplete")
    if graded.is_hand_marked or (graded.is_overridden and graded.status == "marked"):
        return replace(graded, status="overridden")
    return graded


def _marked(submission: Submission, sheet_index: SheetIndex, fitted: str | None) -> MarkedAttempt:
    """Mark one submission. An answer that became a date is unreadable: as arithmetic, 2026-05-03 would be 2018."""
    typed = {id: answer for id, answer in submission.answers.items() if id not in submission.dates}
    report, fits = sheet_index.keys.marked(submission.code, sheet_index.in_present_words(typed), fitted)
    with speaking(report.language):
        advice = gettext(_DATE_ADVICE)
    dates = {
        id: replace(report.marks[id], verdict="unreadable", typed=submission.answers[id], advice=advice)
        for id in submission.dates
        if id in report.marks and report.marks[id].verdict == "blank"
    }
    unconfirmed = {id: Mark(report.marks[id].step, "unmarked", ZERO) for id in submission.unconfirmed}
    changed = dates | unconfirmed | dict(_marks_by_hand(submission, report))
    return MarkedAttempt(submission, _with_marks(report, changed) if changed else report, fits)


def _marks_by_hand(submission: Submission, report: Report) -> Iterator[tuple[str, Mark]]:
    """Each box's share of the mark that a marker gave to its part."""
    for part, (marks, _) in submission.by_hand.items():
        total = report.parts[part].total
        for box in report.derivation.boxes_by_part[part]:
            verdict: Verdict = "correct" if marks == total else "incorrect"
            yield box.id, Mark(box, verdict, total and box.marks * marks / total, report.marks[box.id].typed)


def _with_marks(report: Report, marks: Mapping[str, Mark]) -> Report:
    return replace(
        report,
        marks={id: marks.get(id, mark) for id, mark in report.marks.items()},
        habits=tuple(habit for habit in report.habits if marks.keys().isdisjoint(habit.boxes)),
        within=tuple(_with_marks(one, marks) for one in report.within),
    )
