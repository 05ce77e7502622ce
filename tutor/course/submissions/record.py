"""`marks/submissions.json`: everything read so far, so that marking a late file keeps everyone else's marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from tutor import limits
from tutor.course.submissions.collecting import Delivery
from tutor.files.stored import read_stored

RECORD_FILE = "submissions.json"
AttemptRule = Literal["last", "first", "best"]


@dataclass(frozen=True)
class SubmissionRecord:
    format: Literal[1, 2, 3] = 3
    attempt: AttemptRule | None = None
    """Which of a student's submissions counts. Until the lecturer says, the best at a quiz and otherwise the last."""
    feedback_formats: tuple[str, ...] = ("html",)
    """Those that `tutor mark` was last asked for, which the desk keeps to."""
    written: Mapping[str, str] = field(default_factory=dict)
    """The digest of each gradebook as it was written, which tells whether it has since been typed in."""
    deliveries: tuple[Delivery, ...] = ()
    """What each file held, in the order in which the files were marked."""
    counted: Mapping[str, str] = field(default_factory=dict)
    overridden: Mapping[str, str] = field(default_factory=dict)
    """The digest of the answers that counted when each line of `overrides.csv` was written, as `counted` has each
    student's at the last marking. Only formats 1 and 2 have these two, and `decisions.upgrading` reads them."""


_STORED = TypeAdapter(SubmissionRecord)


def read_record(path: Path) -> SubmissionRecord:
    record = read_stored(path, _STORED, limits.ZIP_BYTES, "Delete it, and name all the submissions again.")
    return _from_format_1(record) if record.format == 1 else record


def record_bytes(record: SubmissionRecord) -> bytes:
    return _STORED.dump_json(replace(record, format=3), exclude={"counted", "overridden"})


def _from_format_1(record: SubmissionRecord) -> SubmissionRecord:
    """The record in format 2. Format 1 had "last" for no choice, and only its quizzes had a student and no sender."""
    deliveries = tuple(
        replace(
            delivery,
            submissions=tuple(replace(s, is_quiz=bool(s.student and not s.sender)) for s in delivery.submissions),
            notices=tuple(replace(n, is_unsubmitted="was never submitted" in n.cause) for n in delivery.notices),
        )
        for delivery in record.deliveries
    )
    return replace(
        record, format=2, attempt=None if record.attempt == "last" else record.attempt, deliveries=deliveries
    )
