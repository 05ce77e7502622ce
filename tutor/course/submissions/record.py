"""`marks/submissions.json`: everything read so far, so that marking a late file keeps everyone else's marks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from tutor import limits
from tutor.course.submissions.collecting import Delivery
from tutor.course.submissions.submission import Notice, Submission
from tutor.errors import InputError
from tutor.files.text import read_bytes

RECORD_FILE = "submissions.json"
Attempt = Literal["last", "first", "best"]


@dataclass(frozen=True)
class SubmissionRecord:
    format: Literal[1] = 1
    attempt: Attempt = "last"
    """Which of a student's submissions counts."""
    written: Mapping[str, str] = field(default_factory=dict)
    """The digest of each gradebook as it was written, which tells whether it has since been typed in."""
    deliveries: tuple[Delivery, ...] = ()
    """The earliest first."""
    counted: Mapping[str, str] = field(default_factory=dict)
    """By student's key, the digest of the answers that counted at the last marking."""
    overridden: Mapping[str, str] = field(default_factory=dict)
    """By `Override.key`, the digest of the answers that counted when that override was made."""


def read_record(path: Path) -> SubmissionRecord:
    if not path.exists():
        return SubmissionRecord()
    try:
        return TypeAdapter(SubmissionRecord).validate_json(read_bytes(path, limits.ZIP_BYTES))
    except ValidationError as error:
        cause = "is damaged, or from a later release. Delete it, and name all the submissions again."
        raise InputError(cause, path) from error


def record_bytes(record: SubmissionRecord) -> bytes:
    return TypeAdapter(SubmissionRecord).dump_json(record)


def with_deliveries(record: SubmissionRecord, new: Sequence[Delivery]) -> SubmissionRecord:
    """An attempt that is met again keeps its place in the order, and one that changed within its file is replaced.

    One that has gone from its file stays on record, because each day's late work may be saved under one name.
    """
    sources, digests = {delivery.source for delivery in new}, {delivery.digest for delivery in new}
    unmet: dict[object, list[Submission]] = {}
    for submission in (submission for delivery in new for submission in delivery.submissions):
        unmet.setdefault(_content(submission), []).append(submission)
    renewed = {(_who(one), one.source): one for found in unmet.values() for one in found if one.answers}
    met: set[int] = set()
    remarks: dict[str, list[Notice]] = {}

    def still_standing(delivery: Delivery) -> Iterator[Submission]:
        for old in delivery.submissions:
            if same := unmet.get(_content(old)):
                again = same.pop(next((place for place, one in enumerate(same) if one.source == old.source), 0))
                met.add(id(again))
                yield again
            elif newer := renewed.get((_who(old), old.source)):
                cause = f"has changed since it was last marked. Its new answers to sheet {old.code} replace the old."
                remarks.setdefault(old.source, []).append(Notice(cause, old.source, newer.line))
            else:
                if old.source in sources:
                    cause = f"no longer holds the answers to sheet {old.code} that it did. They still count."
                    remarks.setdefault(old.source, []).append(Notice(cause, old.source))
                yield old

    def still_true(delivery: Delivery) -> Iterator[Notice]:
        for notice in delivery.notices:
            if delivery.source not in sources and (notice.student or delivery.digest not in digests):
                yield notice

    deliveries = [
        replace(one, submissions=tuple(still_standing(one)), notices=tuple(still_true(one)))
        for one in record.deliveries
    ]
    for one in new:
        submissions = tuple(submission for submission in one.submissions if id(submission) not in met)
        deliveries.append(replace(one, submissions=submissions, notices=(*one.notices, *remarks.get(one.source, ()))))
    return replace(record, deliveries=tuple(one for one in deliveries if one.submissions or one.notices))


def _who(submission: Submission) -> tuple[str, str]:
    return submission.code, submission.student.key if submission.student else ""


def _content(submission: Submission) -> object:
    return _who(submission), submission.sender, frozenset(submission.answers.items())
