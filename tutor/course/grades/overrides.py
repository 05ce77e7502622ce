"""`marks/overrides.csv`: the marks that the lecturer gives. It is read at every marking, and never rewritten."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from tutor.course.rosters.student import Student, folded
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice
from tutor.document.notation import marks_text
from tutor.errors import InputError, quoted, suggestion
from tutor.exact.reading import read_number
from tutor.files.tables.table import read_table

OVERRIDES_FILE = "overrides.csv"
NO_OVERRIDES = "id,question,marks,comment\n"
WHOLE_SHEET = "total"


@dataclass(frozen=True)
class Override:
    question: str
    marks: Fraction | None
    """None for a comment alone."""
    comment: str
    line: int
    id: str

    @property
    def key(self) -> str:
        """The same wherever the line is moved to, until it is edited."""
        return f"{self.id},{self.question},{self.marks},{self.comment}"


def read_overrides(
    path: Path, sheet_index: SheetIndex, students: Sequence[Student], worth: Mapping[str, Fraction]
) -> tuple[dict[str, dict[str, Override]], list[Notice]]:
    """By student's key, then by question; and the lines that name nobody.

    `worth` holds the most that each question, and the whole sheet, earns.
    """
    if not path.exists():
        return {}, []
    table = read_table(path)
    if not table.lines and table.find("marks") is not None:
        return {}, []
    columns = [table.index("id"), table.find("question"), table.index("marks"), table.find("comment")]
    keys = {student.key for student in students}
    questions = {id.casefold(): id for id in worth} | {id: id for id in worth}
    overrides: dict[str, dict[str, Override]] = {}
    notices = []
    for line, cells in table.rows():
        id, typed, marks, comment = ("" if index is None else cells[index] for index in columns)
        found = [folded(id)] if folded(id) in keys else _known_as(id, sheet_index)
        if len(found) != 1 or found[0] not in keys:
            cause = f"{quoted(id)} is not one student in the gradebook, so this line was not applied. Correct the id."
            notices.append(Notice(cause, OVERRIDES_FILE, line))
            continue
        question = questions.get(typed or WHOLE_SHEET) or questions.get(typed.casefold())
        if question is None:
            raise InputError(f"{quoted(typed)} is not a question.{suggestion(typed, worth)}", path, line)
        given = _marks(marks, worth[question], path, line) if marks or not comment else None
        override = Override(question, given, str(comment), line, str(id))
        first = overrides.setdefault(found[0], {}).setdefault(question, override)
        if first is not override:
            raise InputError(f"this mark is overridden twice (first on line {first.line}).", path, line)
    return overrides, notices


def _known_as(id: str, sheet_index: SheetIndex) -> list[str]:
    """A spreadsheet drops zeros and adds none, so a former id 007 never stands for the student 7."""
    students = [sheet.student for sheet in sheet_index.with_id(id)]
    bare = id.removeprefix("'")
    return [one.key for one in students if not bare.startswith("0") or bare in (one.id, *one.identity.values())]


def _marks(text: str, most: Fraction, path: Path, line: int) -> Fraction:
    with suppress(InputError):
        if 0 <= (marks := read_number(text.replace(",", "."))) <= most:
            return marks
    raise InputError(f"{quoted(text)} is not a mark from 0 to {marks_text(most)}.", path, line)
