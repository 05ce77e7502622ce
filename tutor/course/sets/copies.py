"""`copies.json`: each paper that a set has ever printed, and where its parts lie, so that its scan can be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from tutor import limits
from tutor.errors import InputError
from tutor.files.stored import read_stored

COPIES_FILE = "copies.json"
POINTS_IN_A_MM = 72 / 25.4


class Region(NamedTuple):
    """A rectangle on a printed page, in millimetres from its top left corner. Pages count from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other: "Region") -> bool:
        """Whether the other's middle lies between this one's top and bottom."""
        return self.page == other.page and self.top < (other.top + other.bottom) / 2 < self.bottom


@dataclass(frozen=True)
class PrintLayout:
    width: float
    height: float
    pages: int
    """How many pages have codes, with any that only fills the back of the last sheet."""
    needed: int
    """How many of them, from the first, a script must have."""
    parts: Mapping[str, tuple[Region, ...]]
    """Each part's words, boxes and room for working, by its id. Empty where the answers go in an answer book."""
    writing: Mapping[str, tuple[Region, ...]] = field(default_factory=dict)
    """The frames of each part's boxes and rooms, which are empty until a student writes in them."""
    ticks: Mapping[str, Mapping[str, Region]] = field(default_factory=dict)
    """The frame of each box to tick, by the id of its question and then by its option's letter."""
    name_line: Region | None = None
    """Where a student writes their name or number, on a copy that has no name printed."""
    beside_options: Mapping[str, tuple[Region, ...]] = field(default_factory=dict)
    """The empty paper after the words of each choice's options, where a student may say what they really mean."""
    unprinted: tuple[Region, ...] = ()
    """The empty paper below a page's text and on a page that is blank on purpose, where an answer may run on."""


@dataclass(frozen=True)
class PrintedCopy:
    code: str
    """The sheet that it is a copy of."""
    student: str
    """The key of the student whom it was printed for. Empty for a copy that anyone may have been handed."""
    layout: str
    """Its key in `PrintedCopies.layouts`."""


@dataclass(frozen=True)
class PrintedCopies:
    format: Literal[1] = 1
    set_id: str = ""
    layouts: Mapping[str, PrintLayout] = field(default_factory=dict)
    by_id: Mapping[str, PrintedCopy] = field(default_factory=dict)
    spares: int = 0
    """How many unnamed copies end `print.pdf`."""

    def layout_of(self, copy: str) -> PrintLayout:
        return self.layouts[self.by_id[copy].layout]


_STORED, _LAYOUT = TypeAdapter(PrintedCopies), TypeAdapter(PrintLayout)


def read_copies(path: Path) -> PrintedCopies:
    return read_stored(path, _STORED, limits.TABLE_BYTES, "Put back a copy of it.")


def layout_digest(layout: PrintLayout) -> str:
    return sha256(_LAYOUT.dump_json(layout)).hexdigest()[:12]


def copies_bytes(copies: PrintedCopies) -> bytes:
    if len(stored := _STORED.dump_json(copies)) > limits.TABLE_BYTES:
        cause = f"would pass the limit of {limits.TABLE_BYTES:,} bytes. Delete it if no earlier print will be scanned."
        raise InputError(cause, COPIES_FILE)
    return stored
