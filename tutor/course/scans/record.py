"""`marks/scans/`: a picture of each page that has been scanned, and `pages.json`, which says what was read on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from tutor import limits
from tutor.course.sets.folders import MARKS
from tutor.files.stored import read_stored

SCANS = f"{MARKS}/scans"
PAGES_FILE = f"{SCANS}/pages.json"

PageKind = Literal["coded", "repeated", "blank", "loose", "foreign", "unreadable"]
"""What a scanned page is:

- coded: a page of one of the set's copies. If an earlier one has the same codes, this one's writing differs
- repeated: a page that was scanned before, with the same writing
- blank: it has no codes and no writing
- loose: it has writing, and no code that could be read
- foreign: its codes are of another set, or of no copy that this set knows
- unreadable: it could not be opened, so it has no picture
"""

DOUBTFUL = "?"


@dataclass(frozen=True)
class ScannedPage:
    key: str
    """A name for the page and its picture, which is the same whenever the same picture is read."""
    kind: PageKind
    source: str
    number: int
    """Its place in its file, from 1."""
    copy: str = ""
    page: int = 0
    """The page of `copy` that its codes name."""
    is_straight: bool = False
    """Whether its picture is the printed page, edge to edge, so that the layout's regions can be cut from it."""
    ticks: Mapping[str, str] = field(default_factory=dict)
    """For each choice on the page: the letter that is ticked, `DOUBTFUL`, or nothing if none is."""
    unwritten: tuple[str, ...] = ()
    """The parts on the page that seem to have no writing there."""
    runs_on: bool = False
    """Whether there is writing on the page's empty paper, outside every part."""
    senders: tuple[str, ...] = ()
    """The keys of the students whom its file's name or folder points to."""
    cause: str = ""
    """Why it is unreadable, as a sentence that follows the file's name."""
    file: str = ""
    """The digest of its file, by which a reading that was interrupted carries on."""


@dataclass(frozen=True, eq=False)
class ScanRecord:
    format: Literal[1] = 1
    pages: tuple[ScannedPage, ...] = ()
    """In the order in which they were read."""
    files: tuple[str, ...] = ()
    """The digest of each file that has been read to its end."""


_STORED = TypeAdapter(ScanRecord)


def picture_path(folder: Path, key: str) -> Path:
    """Where the set in `folder` keeps a page's picture, a JPEG."""
    return folder / SCANS / f"{key}.jpg"


def read_scan_record(path: Path) -> ScanRecord:
    return read_stored(path, _STORED, limits.TABLE_BYTES, "Delete it, and name the scans again.")


def scan_record_bytes(record: ScanRecord) -> bytes:
    return _STORED.dump_json(record)
