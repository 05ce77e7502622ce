"""What readers take and give.

A reader is a module-level function `(upload, sheet_index) -> list[Submission | Notice] | None`. `tutor mark` offers
each file to its readers in turn, in worker processes, and the first that does not return None has the file. A reader

- returns None for a file of another kind, and raises `InputError` for one of its kind that it cannot read at all;
- gives a `Submission` for each attempt, a student's earliest first, with the `code` of the sheet that was answered
  (`sheet_index.codes_in(text)` finds codes) and the answers as typed, by question id;
- sets `student` if the file, and not the sheet, says who answered. Several students may then share a sheet. They are
  matched to the roster by id and identity; those it lacks get rows of their own, in Moodle's grade file too;
- gives a `Notice` for all that it does not turn into a submission, with the `student` if that is known.

Choosing among attempts (`--attempt`), marking, overrides, feedback and gradebooks are the same for every reader.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from pathlib import PurePosixPath
from typing import NamedTuple

from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.sheet_index import SheetIndex
from tutor.errors import InputError
from tutor.files.tables.table import DataTable, parse_table

SCRIPT = "paper script"
"""The source of answers that the lecturer typed in."""
SCANNED = "scanned script"
"""The source of answers that were read on scanned pages."""


@dataclass(frozen=True)
class Upload:
    source: str
    """The file to name in messages."""
    path: PurePosixPath
    """Its name, after the folders and archives that it was found in."""
    data: bytes
    encoding: str | None = None
    """The encoding of a table, if the lecturer named one."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.casefold()

    @property
    def is_pdf(self) -> bool:
        return b"%PDF-" in self.data[:1024] and not self.data.startswith(b"PK")

    @cached_property
    def table(self) -> DataTable | None:
        """The file as a table, if it is one. A file that is named as a table and cannot be read raises."""
        if self.suffix in (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods") and not self.is_pdf:
            return parse_table(self.data, self.source, self.encoding)
        if self.suffix in (".txt", ""):
            with suppress(InputError):
                return parse_table(self.data, self.source, self.encoding)
        return None


class HandMark(NamedTuple):
    """A mark that a person gave to a part, with their comment."""

    marks: Fraction
    comment: str = ""


@dataclass(frozen=True)
class Submission:
    code: str
    """The sheet to mark against."""
    answers: Mapping[str, str]
    source: str
    line: int | None = None
    student: Student | None = None
    """Who answered, or None for the student whose sheet it is."""
    dates: tuple[str, ...] = ()
    """The questions whose answers a spreadsheet turned into dates."""
    doubt: str = ""
    """Why the lecturer should look at this one, as a sentence that follows the file's name."""
    sender: str = ""
    """The account or name that it came under, where that might be someone else's."""
    is_strangers: bool = False
    """Whether it was credited by its code, though the sender seems not to be the sheet's owner."""
    suspects: tuple[Student, ...] = ()
    """The other students whom the sender's name fits."""
    carried_code: str = ""
    """The code that it carried, if that is of another student's sheet."""
    time: str = ""
    """When it was sent or saved, as local time in ISO form. A reader leaves this empty for the file's own time."""
    remarks: tuple[str, ...] = ()
    """What of it could not be marked, for the student and the lecturer, as sentences that follow the file's name."""
    is_quiz: bool = False
    """Whether it is an attempt at an LMS's quiz, where the best counts by default."""
    floor: Fraction = Fraction(0)
    """The share of the marks that the LMS gave, where its download has lost some of the answers."""
    essays: Mapping[str, int] = field(default_factory=dict)
    """For each written part, the number of the quiz's question that asked it, where that is known."""
    paper: str = ""
    """A token that tells a paper script from another of the same student's. Empty for other work."""
    unconfirmed: tuple[str, ...] = ()
    """The boxes of a paper script that nobody has yet compared with the paper."""
    by_hand: Mapping[str, HandMark] = field(default_factory=dict)
    """What a marker gave to some parts of a scanned script, by their ids, in place of what the answers earn."""
    is_scanned: bool = False

    @property
    def short_place(self) -> str:
        """The file's name and line, without the lecturer's folders."""
        return base_name(self.place)

    @property
    def sheet_and_student(self) -> tuple[str, str]:
        return self.code, self.student.key if self.student else ""

    @cached_property
    def key(self) -> str:
        """A digest that is the same for the same work from the same sender, whatever file it comes in."""
        return digest(
            self.sheet_and_student, self.sender, self.paper if self.is_scanned else sorted(self.answers.items())
        )

    @cached_property
    def work(self) -> str:
        """A digest of the answers alone. A scanned script stands for its own, which are read a part at a time."""
        return digest(self.paper) if self.is_scanned else _work(self.answers)

    @property
    def place(self) -> str:
        return place(self.source, self.line)


def _work(answers: Mapping[str, str]) -> str:
    return sha256(ascii(sorted(answers.items())).encode()).hexdigest()[:16]


NO_WORK = _work({})


@dataclass(frozen=True)
class Notice:
    """Something that the lecturer must be told."""

    cause: str
    source: str
    line: int | None = None
    student: Student | None = None
    """Whose work this is, if that is known."""
    suspects: tuple[Student, ...] = ()
    """The other students whose work it may be."""
    is_unsubmitted: bool = False
    """Whether it is about an attempt that the student began and did not hand in."""
    is_of_scans: bool = False
    """Whether it stands until a page or a script has been placed."""

    @property
    def text(self) -> str:
        """The cause, with any student it concerns and does not name."""
        sender = f" From {self.student.label}." if self.student and self.student.label not in self.cause else ""
        others = " or ".join(one.label for one in self.suspects[:5] if one.label not in self.cause)
        return self.cause + sender + (f" It may be from {others}." if others else "")

    @property
    def place(self) -> str:
        return place(self.source, self.line)


def base_name(place: str) -> str:
    return place.replace("\\", "/").rpartition("/")[2]


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:16]


def place(source: str, line: int | None) -> str:
    return f"{source}, line {line}" if line else source


def notice_from(senders: Sequence[Sheet], cause: str, source: str, line: int | None) -> Notice:
    """A notice about something unmarked that one of these students sent."""
    students = tuple(sheet.student for sheet in senders)
    return (
        Notice(cause, source, line, students[0]) if len(students) == 1 else Notice(cause, source, line, None, students)
    )


def row_name(table: DataTable, line: int) -> str:
    """A row's name in messages. Where cells hold line breaks, a spreadsheet's row numbers are not line numbers."""
    return f"row {bisect_left(table.lines, line) + 1} under the header"


Found = Submission | Notice
Reader = Callable[[Upload, SheetIndex], Sequence[Found] | None]
