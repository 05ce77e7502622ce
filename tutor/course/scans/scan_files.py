"""Which of the files that a lecturer names may be scans, and their pages. No file is held in memory."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from typing import TYPE_CHECKING, Protocol

from tutor import limits
from tutor.course.submissions.scan_kinds import HEAD_BYTES, HEIC_ADVICE, scan_kind
from tutor.course.submissions.submission import digest
from tutor.course.submissions.uploads import Entry, entries
from tutor.errors import InputError, TutorError

if TYPE_CHECKING:
    from PIL.Image import Image


class _Pages(Protocol):
    pages: int

    def picture(self, index: int, pixels: int) -> "Image": ...

    def close(self) -> None: ...


@dataclass(frozen=True, eq=False)
class ScanFile:
    source: str
    path: PurePosixPath
    digest: str
    content: _Pages | InputError
    """Its pages, or why it cannot be opened, when it counts as one page."""

    @property
    def numbers(self) -> range:
        return range(1, 2 if isinstance(self.content, InputError) else self.content.pages + 1)

    def picture(self, number: int, pixels: int) -> "Image":
        """A page in grey, reduced towards `pixels`. Threads may ask at once. Raises InputError."""
        if isinstance(self.content, InputError):
            raise self.content
        with _as_damage("has a page that cannot be read: it is damaged or cut short. Scan it again."):
            return self.content.picture(number - 1, pixels)

    def close(self) -> None:
        if not isinstance(self.content, InputError):
            self.content.close()


@contextmanager
def _as_damage(cause: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except MemoryError:
        raise TutorError("there was too little memory to read a scan. What was read is kept: try again.") from None
    # On a damaged file the libraries raise errors of nearly every type.
    except Exception as error:
        raise InputError(cause) from error


def scan_files(paths: Sequence[Path], skipped: Collection[Path], scratch: Path) -> Iterator[ScanFile]:
    """Every picture, and every PDF that is not a form. Those in zips are unpacked into `scratch`."""
    for number, entry in enumerate(entries(paths, skipped)):
        try:
            with entry.open() as file:
                kind = scan_kind(file.read(HEAD_BYTES))
        except InputError:
            continue
        if kind and (found := _scan_file(entry, kind, entry.file or scratch / str(number))):
            yield found


def _scan_file(entry: Entry, kind: str, path: Path) -> ScanFile | None:
    from tutor.course.scans.pdf_files import PdfFile
    from tutor.course.scans.picture_files import PastScanLimit, PictureFile

    name = digest(entry.path.name, entry.size)
    try:
        if entry.size > limits.SCAN_BYTES:
            raise PastScanLimit(f"is larger than the limit of {limits.SCAN_BYTES // 1_000_000:,} MB.")
        if not entry.file:
            with path.open("wb") as copy, entry.open() as packed:
                copyfileobj(packed, copy)
        with path.open("rb") as file:
            name = file_digest(file, "sha256").hexdigest()[:24]
        if kind == "HEIC":
            raise InputError(HEIC_ADVICE)
        with _as_damage(f"is a {kind} that cannot be read: it is damaged or cut short."):
            content = PdfFile(path) if kind == "PDF" else PictureFile(path, kind)
        if isinstance(content, PdfFile) and content.is_form:
            return None
        if content.pages > limits.SCAN_PAGES:
            raise PastScanLimit(f"has more than the limit of {limits.SCAN_PAGES:,} pages.")
    except InputError as error:
        return ScanFile(entry.source, entry.path, name, error)
    return ScanFile(entry.source, entry.path, name, content)
