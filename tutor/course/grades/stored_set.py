"""What a set's files hold now. Each is read again only when it has changed, and none waits for the set's lock."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from tutor.course.decisions.log import DecisionLog
from tutor.course.decisions.policy import policy_of, under_policy
from tutor.course.decisions.record import Decisions
from tutor.course.grades.candidates import Candidate, candidates
from tutor.course.scans.record import PAGES_FILE, read_scan_record
from tutor.course.scripts.assembling import ClassScans, assembled
from tutor.course.sets.class_set import read_set
from tutor.course.sets.copies import COPIES_FILE, PrintedCopies, read_copies
from tutor.course.sets.folders import MARKS
from tutor.course.sets.manifest import CLASS_FILE
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import RECORD_FILE, SubmissionRecord, read_record
from tutor.course.submissions.submission import Notice

Loaded = TypeVar("Loaded")


class StoredSet:
    def __init__(self, folder: Path) -> None:
        self.folder, self.marks, self.log = folder, folder / MARKS, DecisionLog(folder)
        self._loaded: dict[Path, tuple[object, Any]] = {}
        self._index: tuple[object, SheetIndex] | None = None
        self._scans: tuple[object, ClassScans] | None = None

    @property
    def sheet_index(self) -> SheetIndex:
        return self.index_under(self.log.read())

    def index_under(self, decisions: Decisions) -> SheetIndex:
        filed = self._load(self.folder / CLASS_FILE, lambda path: read_set(path.parent))
        policy = policy_of(filed, decisions)
        if not self._index or self._index[0] != (filed, policy):
            self._index = (filed, policy), SheetIndex(under_policy(filed, policy))
        return self._index[1]

    @property
    def record(self) -> SubmissionRecord:
        return self._load(self.marks / RECORD_FILE, read_record)

    def scans(self, decisions: Decisions) -> ClassScans:
        """The scanned pages as these decisions place them. This waits for no lock."""
        record = self._load(self.folder / PAGES_FILE, read_scan_record)
        inputs = record, self.index_under(decisions), tuple(decisions.of("page", "owner"))
        if not (known := self._scans) or known[0] != inputs:
            copies = self._load(self.folder / COPIES_FILE, read_copies) if record.pages else PrintedCopies()
            self._scans = known = inputs, assembled(record, copies, inputs[1], decisions)
        return known[1]

    def candidates(self, record: SubmissionRecord, decisions: Decisions) -> tuple[dict[str, Candidate], list[Notice]]:
        return candidates(self.index_under(decisions), record, self.scans(decisions), decisions)

    def _load(self, path: Path, read: Callable[[Path], Loaded]) -> Loaded:
        stamp = stamp_of(path)
        if path not in self._loaded or self._loaded[path][0] != stamp:
            self._loaded[path] = stamp, read(path)
        return cast(Loaded, self._loaded[path][1])


def stamp_of(path: Path) -> object:
    """A value that changes when the file does, or None if the file cannot be found."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
