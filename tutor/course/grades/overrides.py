"""`marks/overrides.csv`: the marks, deductions and comments that the lecturer gives."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from tutor.course.rosters.student import folded
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice
from tutor.document.notation import marks_text
from tutor.errors import InputError, quoted, suggestion
from tutor.exact.reading import read_number
from tutor.exact.real import ZERO
from tutor.files.csv_text import as_text, csv_text
from tutor.files.tables.table import Table, parse_table, read_table

OVERRIDES_FILE = "overrides.csv"
NO_OVERRIDES = "id,question,marks,comment\n"
WHOLE_SHEET = "total"
EVERYONE = "*"

_COLUMNS = NO_OVERRIDES.strip().split(",")
_MINUS = ("-", "−", "–")


@dataclass(frozen=True)
class Override:
    student: str
    """A student's key, or `EVERYONE`."""
    question: str
    boxes: tuple[str, ...]
    """The ids of the questions that it covers."""
    marks: Fraction | None
    """What those earn together. None for a deduction or a comment alone."""
    deduction: Fraction | None
    cells: tuple[str, ...]
    """The id, question, marks and comment, as typed."""
    line: int = field(compare=False)
    """Not compared, so that deleting a line regrades nobody below it."""

    @property
    def comment(self) -> str:
        return self.cells[3]

    @property
    def slot(self) -> tuple[str, str]:
        """No two overrides may share this."""
        return self.student, self.question if self.deduction is None else "-"

    @property
    def key(self) -> str:
        """The same wherever the line is moved to, until it is edited."""
        return f"{self.cells[0]},{self.question},{self.marks},{self.comment}"


def overrides_table(path: Path, encoding: str | None = None) -> Table:
    return read_table(path, encoding) if path.exists() else parse_table(NO_OVERRIDES.encode(), str(path))


def with_lines(table: Table, replaced: Mapping[int, Sequence[str] | None], added: Sequence[Sequence[str]]) -> str:
    """The file with some lines changed or dropped, and others added. Columns of the lecturer's own are kept."""
    header = [*table.header, *(name for name in _COLUMNS if table.find(name) is None)]
    places = [header.index(name) if (found := table.find(name)) is None else found for name in _COLUMNS]
    rows = [
        dict(enumerate(cells)) | dict(zip(places, replacement))
        for line, cells in table.rows()
        if (replacement := replaced.get(line, ())) is not None
    ]
    rows += [dict(zip(places, cells)) for cells in added]
    # Without the byte-order mark, Excel garbles the comments.
    return csv_text([header, *([row.get(place, "") for place in range(len(header))] for row in rows)])


class OverrideReader:
    def __init__(self, sheet_index: SheetIndex, students: Collection[str]) -> None:
        """`students` holds the key of everyone who may have a row in the gradebook."""
        self._sheet_index, self._students = sheet_index, students
        self._worth = {id: asked.marks for id, asked in sheet_index.questions.items()}
        self._groups: dict[str, tuple[str, tuple[str, ...], Fraction]] = {}

    def read(self, table: Table) -> tuple[dict[tuple[str, str], Override], list[Notice]]:
        """By slot; and the lines that name nobody."""
        if not table.lines and table.find("marks") is not None:
            return {}, []
        columns = [table.index("id"), table.find("question"), table.index("marks"), table.find("comment")]
        overrides: dict[tuple[str, str], Override] = {}
        notices = []
        for line, row in table.rows():
            cells = ["" if index is None else _unescaped(row[index]) for index in columns]
            try:
                override = self.override(cells, line)
            except InputError as error:
                raise InputError(error.cause, table.source, line) from None
            if override is None:
                cause = "is not one student in the gradebook, so this line was not applied. Correct the id."
                notices.append(Notice(f"{quoted(cells[0])} {cause}", OVERRIDES_FILE, line))
            elif (first := overrides.setdefault(override.slot, override)) is not override:
                raise InputError(f"this mark is overridden twice (first on line {first.line}).", table.source, line)
        return overrides, notices

    def override(self, cells: Sequence[str], line: int = 0) -> Override | None:
        """None if the id is not one student's."""
        id, typed, marks, comment = cells
        student = EVERYONE if id == EVERYONE else self.student(id)
        if student is None:
            return None
        if typed not in self._groups:
            question, boxes = self._boxes(typed)
            self._groups[typed] = question, boxes, sum(map(self._worth.__getitem__, boxes), ZERO)
        question, boxes, most = self._groups[typed]
        is_deduction = question == WHOLE_SHEET and marks.startswith(_MINUS)
        amount = _amount(marks, most, is_deduction) if marks or not comment else None
        given, deduction = (None, amount) if is_deduction else (amount, None)
        return Override(student, question, boxes, given, deduction, tuple(cells), line)

    def student(self, id: str) -> str | None:
        """A spreadsheet drops zeros and adds none, so a former id 007 never stands for the student 7."""
        if folded(id) in self._students:
            return folded(id)
        students = [sheet.student for sheet in self._sheet_index.with_id(id)]
        bare = id.removeprefix("'")
        keys = [one.key for one in students if not bare.startswith("0") or bare in (one.id, *one.aliases)]
        return keys[0] if len(keys) == 1 and keys[0] in self._students else None

    def _boxes(self, typed: str) -> tuple[str, tuple[str, ...]]:
        """The whole sheet, one id, the ids that start with whole pieces of one, or a part. `*` stands for a number."""
        if typed.casefold() in ("", WHOLE_SHEET):
            return WHOLE_SHEET, tuple(self._worth)
        ids: Mapping[str, str] = {id.casefold(): id for id in self._worth} | {id: id for id in self._worth}
        if id := ids.get(typed) or ids.get(typed.casefold()):
            return id, (id,)
        start = re.sub(r"\*+", "*", typed.removesuffix(".*").rstrip(".")).casefold()
        pattern = re.compile(re.escape(start).replace(r"\*", r"\d+") + r"(\.|$)")
        if boxes := tuple(id for id in self._worth if pattern.match(id.casefold())):
            return f"{start}.", boxes
        if part := self._sheet_index.parts.get(start):
            return start, tuple(part.boxes)
        known = [*self._worth, *self._sheet_index.parts]
        raise InputError(f"{quoted(typed)} is not a question.{suggestion(typed, known)}")


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and (as_text(cell[1:]) == cell or cell[1:2] in _MINUS) else str(cell)


def _amount(text: str, most: Fraction, is_deduction: bool) -> Fraction:
    number = text[is_deduction:].replace(",", ".").strip()
    with suppress(InputError):
        amount = read_number(number.removesuffix("%").strip()) * (most / 100 if number.endswith("%") else 1)
        if 0 <= amount <= most:
            return amount
    raise InputError(f"{quoted(text)} is not a {'deduction' if is_deduction else 'mark'} from 0 to {marks_text(most)}.")
