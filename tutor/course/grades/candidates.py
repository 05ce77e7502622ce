"""Everyone who gets a row in the gradebook, with all that their grade depends on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from tutor.course.decisions.overrides import Override
from tutor.course.decisions.record import Decisions
from tutor.course.decisions.scripts import as_submission
from tutor.course.grades.attempts import senders_differ
from tutor.course.rosters.student import Student
from tutor.course.scripts.as_submissions import found_in
from tutor.course.scripts.assembling import ClassScans, ScannedScript
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import SubmissionRecord
from tutor.course.submissions.submission import Found, Notice, Submission
from tutor.errors import quoted


@dataclass
class Candidate:
    student: Student
    code: str = ""
    """The code of the sheet that they were given."""
    is_enrolled: bool = True
    attempts: list[Submission] = field(default_factory=list)
    """Their submissions, the earliest first."""
    script: ScannedScript | None = None
    """Their scanned script, which is also one of their attempts."""
    chosen: str = ""
    """The key of the attempt that the lecturer picked, if any."""
    unmarked: list[Notice] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    may_have_sent: bool = False
    """Whether something that was not credited to them could be theirs."""
    fitted: Mapping[str, str] = field(default_factory=dict, compare=False)
    """`Grade.fitted` from an earlier grading, since searching every key is slow."""


def candidates(
    sheet_index: SheetIndex, record: SubmissionRecord, scans: ClassScans, decisions: Decisions
) -> tuple[dict[str, Candidate], list[Notice]]:
    """The gradebook's candidates by student's key, and the notices from reading their submissions."""
    class_set, found = sheet_index.class_set, [*_found(record, decisions), *found_in(scans, sheet_index, decisions)]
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
    choices = {slot.student: choice for slot, choice in decisions.of("choice")}
    for key, candidate in rows.items():
        sent = candidate.attempts
        sent.sort(key=attrgetter("time"))
        # A choice lapses when more work arrives.
        if key in choices and all(one.key in choices[key]["among"] for one in sent):
            candidate.chosen = choices[key]["submission"]
        if class_set.has_roster and sent and not (key in owners and candidate.is_enrolled):
            cause = f"is from {candidate.student.label}, who is not on the roster. It was marked all the same."
            notices.append(Notice(cause, sent[0].source, sent[0].line, candidate.student))
        candidate.script, candidate.may_have_sent = scans.by_owner.get(key), bool(scans.unowned)
        is_contested = senders_differ(sent)
        suspects += [student for one in sent if is_contested or one.is_strangers for student in one.suspects]
    for key in {sheet_index.enrolled_as(student).key for student in suspects} & rows.keys():
        rows[key].may_have_sent = True
    return rows, notices


def add_overrides(rows: dict[str, Candidate], overrides: Sequence[Override], sheet_index: SheetIndex) -> None:
    """Give each candidate the overrides for them, adding a row for a student who has left and has some."""
    for override in overrides:
        key = override.slot.student
        if key not in rows:
            gone = (sheet for sheet in sheet_index.with_id(key) if sheet.student.key == key and not sheet.enrolled)
            rows |= {sheet.student.key: Candidate(sheet.student, sheet.code, is_enrolled=False) for sheet in gone}
    for override in overrides:
        for key in rows if override.is_for_everyone else filter(rows.__contains__, [override.slot.student]):
            rows[key].overrides.append(override)


def _found(record: SubmissionRecord, decisions: Decisions) -> Iterator[Found]:
    for delivery in record.deliveries:
        yield from (one for one in delivery.submissions if not (decisions.discarded and one.key in decisions.discarded))
        yield from delivery.notices
    yield from (as_submission(script) for _, script in decisions.of("script"))


def _is_named(student: Student) -> bool:
    return bool(student.name or student.identity or not student.id.isdecimal())
