"""Which of a student's submissions counts, and what the lecturer is told about them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.course.rosters.student import Student
from tutor.course.submissions.record import AttemptRule
from tutor.course.submissions.submission import Notice, Submission
from tutor.documents.tree.notation import marks_text
from tutor.errors import quoted
from tutor.marking.report import Report


class MarkedAttempt(NamedTuple):
    submission: Submission
    report: Report
    fits: str
    """The code of another sheet whose key the answers fit, if any."""

    @property
    def earned(self) -> Fraction:
        """The marks earned, or the LMS's grade if higher. That has been rounded, so it is taken to two places."""
        return max(self.report.earned, round(self.submission.floor * self.report.total, 2))

    @property
    def is_blank(self) -> bool:
        sent = self.submission
        return not (sent.answers or sent.remarks or sent.unconfirmed or any(x.marks for x in sent.by_hand.values()))


def usual_attempt(submissions: Sequence[Submission]) -> AttemptRule:
    """Which attempt counts by default: the last or, at a quiz, the best, so that an import lowers no Moodle grade."""
    return "best" if any(one.is_quiz for one in submissions) else "last"


def senders_differ(submissions: Sequence[Submission]) -> bool:
    return len({one.sender for one in submissions} - {""}) > 1 or len({one.is_strangers for one in submissions}) > 1


def attempt_that_counts(marked: Sequence[MarkedAttempt], attempt: AttemptRule, picked: str = "") -> MarkedAttempt:
    """The submission that counts. Neither a blank sheet nor another student's displaces the student's own answers."""
    if picked and (found := [one for one in marked if one.submission.key == picked]):
        return found[-1]
    answered = [one for one in marked if one.submission.answers or one.submission.floor] or marked
    own = [one for one in answered if not one.submission.is_strangers] or answered
    sound = [one for one in own if not one.submission.doubt] or own
    # Where it cannot be told which of several senders owns the sheet, none of them lowers its mark.
    is_contested = senders_differ([one.submission for one in sound])
    by_sender: dict[str, list[MarkedAttempt]] = {}
    for one in sound:
        by_sender.setdefault(one.submission.sender if is_contested else "", []).append(one)
    chosen = sound if attempt == "best" else [sent[0 if attempt == "first" else -1] for sent in by_sender.values()]
    return max(chosen, key=lambda one: one.earned)


def doubts(
    student: Student, marked: Sequence[MarkedAttempt], chosen: Submission, attempt: AttemptRule, picked: str
) -> Iterator[Notice]:
    relation, rule = "from", f"the {attempt}"
    if senders_differ([one.submission for one in marked]):
        relation, rule = "on the sheet of", "the owner's own, or else the best sender's"
        senders = dict.fromkeys(quoted(one.submission.sender or one.submission.place) for one in marked)
        cause = f"The senders of the work on sheet {chosen.code} differ: {', '.join(senders)}. Check whose each is."
        others = dict.fromkeys(other.label for one in marked for other in one.submission.suspects)
        cause += f" One may be from {' or '.join(others)}." if others else ""
        yield Notice(f"counts for {student.label}. {cause}", chosen.source, chosen.line, student)
    rule = "your choice" if picked == chosen.key else rule
    for tried in marked:
        submission, report, _ = tried
        causes = [*filter(None, [submission.doubt]), *submission.remarks]
        if submission is not chosen:
            causes += [
                f"is one of {len(marked)} submissions {relation} {student.label}, "
                f"and would earn {marks_text(tried.earned)}. The one that counts ({rule}) is {chosen.short_place}."
            ]
        elif tried.is_blank:
            causes += [f"is from {student.label} and holds no answers."]
        if report.unknown:
            causes += [f"has answers to no question, which earn nothing: {', '.join(map(quoted, report.unknown[:6]))}."]
        if submission.dates:
            causes += [f"has answers that a spreadsheet turned into dates: {', '.join(submission.dates)}."]
        sender = None if submission.is_strangers else student
        suspects = submission.suspects if submission.is_strangers else ()
        yield from (Notice(cause, submission.source, submission.line, sender, suspects) for cause in causes)
