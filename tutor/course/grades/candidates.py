"""Everyone who gets a row in the gradebook, with all that their grade depends on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from tutor.course.grades.attempts import senders_differ
from tutor.course.grades.changes import Change, decided
from tutor.course.grades.overrides import EVERYONE, Override
from tutor.course.rosters.student import Student
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import SubmissionRecord
from tutor.course.submissions.submission import Found, Notice, Submission
from tutor.errors import quoted

SCRIPT = "paper script"
"""The source of answers that the lecturer typed in."""


@dataclass
class Candidate:
    student: Student
    code: str = ""
    """Of the sheet that they were given."""
    is_enrolled: bool = True
    attempts: list[Submission] = field(default_factory=list)
    """The earliest first."""
    chosen: str = ""
    """The key of the attempt that the lecturer picked, if any."""
    unmarked: list[Notice] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    may_have_sent: bool = False
    """Whether something that was not credited to them could be theirs."""
    fitted: Mapping[str, str] = field(default_factory=dict, compare=False)
    """`Grade.fitted` from an earlier grading, since searching every key is slow."""


def candidates(
    sheet_index: SheetIndex, record: SubmissionRecord, changes: Sequence[Change]
) -> tuple[dict[str, Candidate], list[Notice]]:
    """By student's key; and the notices from reading."""
    class_set, found = sheet_index.class_set, list(_found(record, changes))
    owners = {sheet.student.key: sheet for sheet in class_set.sheets}
    # Where an LMS names the students, the stand-ins of a set with no roster are not people who sent nothing.
    is_bank = not class_set.has_roster and any(item.student and _is_named(item.student) for item in found)
    rows = {} if is_bank else {key: Candidate(s.student, s.code) for key, s in owners.items() if s.enrolled}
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
            row(item.student or sheet.student).attempts.append(item)
        else:
            notices.append(Notice(f"is for sheet {quoted(item.code)}, which is not in this set.", item.source))
    suspects = [student for notice in notices for student in notice.suspects]
    choices = decided(changes, "choice")
    for key, candidate in rows.items():
        sent = candidate.attempts
        sent.sort(key=attrgetter("time"))
        # A choice lapses when more work arrives.
        if key in choices and all(one.key in choices[key]["among"] for one in sent):
            candidate.chosen = choices[key]["submission"]
        if class_set.has_roster and sent and not (key in owners and candidate.is_enrolled):
            cause = f"is from {candidate.student.label}, who is not on the roster. It was marked all the same."
            notices.append(Notice(cause, sent[0].source, sent[0].line, candidate.student))
        is_contested = senders_differ(sent)
        suspects += [student for one in sent if is_contested or one.is_strangers for student in one.suspects]
    for key in {sheet_index.enrolled_as(student).key for student in suspects} & rows.keys():
        rows[key].may_have_sent = True
    return rows, notices


def add_overrides(
    rows: dict[str, Candidate], overrides: Mapping[tuple[str, str], Override], sheet_index: SheetIndex
) -> None:
    """A student's own line takes the place of one for everyone. One who has left gets a row for theirs."""
    for (key, _), override in overrides.items():
        if key != EVERYONE:
            if key not in rows:
                sheet = sheet_index.with_id(key)[0]
                rows[key] = Candidate(sheet.student, sheet.code, is_enrolled=False)
            rows[key].overrides.append(override)
    shared = {part: override for (key, part), override in overrides.items() if key == EVERYONE}
    for key, candidate in rows.items():
        candidate.overrides += [one for part, one in shared.items() if not _replaces(overrides.get((key, part)))]


def _replaces(own: Override | None) -> bool:
    return own is not None and (own.marks is not None or own.deduction is not None)


def _found(record: SubmissionRecord, changes: Sequence[Change]) -> Iterator[Found]:
    discarded = decided(changes, "discarded")
    for delivery in record.deliveries:
        yield from (one for one in delivery.submissions if not discarded or one.key not in discarded)
        yield from delivery.notices
    for script in decided(changes, "script").values():
        student = Student(script["id"], script["name"], script["identity"])
        yield Submission(script["code"], script["answers"], SCRIPT, student=student, time=script["time"])


def _is_named(student: Student) -> bool:
    return bool(student.name or student.identity or not student.id.isdecimal())
