"""From the paths that a lecturer names to submissions and notices. No file stops the rest, or passes in silence."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from hashlib import sha256
from pathlib import Path

from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.attribution import likely_senders
from tutor.course.submissions.class_table import read_class_table
from tutor.course.submissions.filled_pdf import read_filled_pdf
from tutor.course.submissions.scan_kinds import HEIC_ADVICE, scan_kind
from tutor.course.submissions.submission import Notice, Reader, Submission, Upload, notice_from
from tutor.course.submissions.times import file_time
from tutor.course.submissions.typed_sheet import read_typed_sheet
from tutor.course.submissions.uploads import Entry, entries
from tutor.errors import InputError
from tutor.files.text import encoding_notes
from tutor.parallel import Progress, in_parallel, unwatched

READERS: tuple[Reader, ...] = (read_filled_pdf, read_class_table, read_typed_sheet)
_NO_CODES = "is a picture with none of this set's corner codes, so it was not marked. Mark it by eye."


@dataclass(frozen=True)
class Delivery:
    """What one file held."""

    source: str
    digest: str
    submissions: tuple[Submission, ...]
    notices: tuple[Notice, ...]
    is_refused: bool = False


def collect(
    paths: Sequence[Path],
    sheet_index: SheetIndex,
    readers: Sequence[Reader] = READERS,
    skipped: Collection[Path] = (),
    encoding: str | None = None,
    progress: Progress = unwatched,
    taken: Container[str] = (),
) -> list[Delivery]:
    """What each file holds, but for those whose sources are `taken` as scans."""

    def wanted() -> Iterator[Entry]:
        return (entry for entry in entries(paths, skipped) if entry.source not in taken)

    total = sum(1 for _ in wanted())
    uploads = map(partial(_fetched, encoding, datetime.now()), wanted())
    return list(in_parallel(partial(_read, readers, sheet_index), uploads, total, progress))


def _fetched(encoding: str | None, now: datetime, entry: Entry) -> tuple[Upload, str, InputError | None]:
    time = file_time(entry.time or now)
    try:
        return Upload(entry.source, entry.path, entry.read(), encoding), time, None
    except InputError as error:
        return Upload(entry.source, entry.path, b""), time, error


def _read(
    readers: Sequence[Reader], sheet_index: SheetIndex, fetched: tuple[Upload, str, InputError | None]
) -> Delivery:
    upload, time, failure = fetched
    digest = sha256(upload.data or upload.source.encode()).hexdigest()[:24]
    try:
        if failure or not upload.data:
            raise failure or InputError("is empty.")
        if (kind := scan_kind(upload.data)) and kind != "PDF":
            raise InputError(HEIC_ADVICE if kind == "HEIC" else _NO_CODES)
        found = next((found for reader in readers if (found := reader(upload, sheet_index)) is not None), None)
        if found is None:
            raise InputError("is not a worksheet PDF, a scan, an answers file or a table, so it was not marked.")
    except InputError as error:
        notice = notice_from(likely_senders(upload, sheet_index), error.cause, upload.source, error.line)
        return Delivery(upload.source, digest, (), (notice,), is_refused=True)
    submissions = tuple(replace(item, time=item.time or time) for item in found if isinstance(item, Submission))
    notices = [item for item in found if isinstance(item, Notice)]
    if not upload.is_pdf and upload.table:
        notices += [Notice(note, upload.source) for note in encoding_notes(upload.table.assumed_encoding, "--encoding")]
    return Delivery(upload.source, digest, submissions, tuple(notices))
