"""`marks/overrides.csv`, in which a lecturer gives decisions. A line is taken when it is added, changed or deleted."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.course.decisions.log import Transaction
from tutor.course.decisions.overrides import comment_on, deduction_of, mark_on
from tutor.course.decisions.record import Decisions, Slot
from tutor.course.decisions.targets import EVERYONE, MINUS, WHOLE_SHEET, Targets, amount, student_key
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice, Submission, digest
from tutor.errors import InputError, quoted
from tutor.files.csv_text import as_text, csv_text
from tutor.files.tables.table import DataTable, parse_table, read_table

OVERRIDES_FILE = "overrides.csv"
NO_OVERRIDES = csv_text([["id", "question", "marks", "comment"]])


class Line(NamedTuple):
    number: int
    marks: str
    comment: str
    id: str = ""


LinesBySlot = Mapping[Slot, Line]


def overrides_table(path: Path, encoding: str | None = None) -> DataTable:
    return read_table(path, encoding) if path.exists() else parse_table(NO_OVERRIDES.encode(), str(path))


def read_lines(
    table: DataTable, sheet_index: SheetIndex, students: Collection[str]
) -> tuple[LinesBySlot, list[Notice]]:
    """The table's lines by slot, and a notice for each that names nobody. `students` has every key a line may name."""
    if not table.lines and table.find("marks") is not None:
        return {}, []
    columns = [table.index("id"), table.find("question"), table.index("marks"), table.find("comment")]
    lines, notices, targets = dict[Slot, Line](), [], Targets(sheet_index)
    for number, row in table.rows():
        id, question, marks, comment = ("" if index is None else _unescaped(row[index]) for index in columns)
        if (student := student_key(id, sheet_index, students)) is None:
            cause = "is not one student in the gradebook, so this line was not applied. Correct the id."
            notices.append(Notice(f"{quoted(id)} {cause}", OVERRIDES_FILE, number))
            continue
        try:
            slots = list(slots_of(student, question, marks, comment, targets))
        except InputError as error:
            raise InputError(error.cause, table.source, number) from None
        for slot in slots:
            if (first := lines.setdefault(slot, Line(number, marks, comment, id)).number) != number:
                raise InputError(f"this {slot.subject} is given twice (first on line {first}).", table.source, number)
    return lines, notices


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and (as_text(cell[1:]) == cell or cell[1:2] in MINUS) else str(cell)


def slots_of(student: str, question: str, marks: str, comment: str, targets: Targets) -> Iterator[Slot]:
    target = targets[question]
    if target.key == WHOLE_SHEET and marks.startswith(MINUS):
        amount(marks[1:], target.worth, "deduction")
        yield Slot("deduction", student, digest(marks[1:], comment))
        return
    if marks or not comment:
        amount(marks, target.worth)
        yield Slot("mark", student, target.key)
    if comment:
        yield Slot("comment", student, target.key)


def value_of(slot: Slot, line: Line, work: Submission | None, targets: Targets) -> Any:
    if slot.subject == "deduction":
        return deduction_of(targets, line.marks[1:], line.comment)
    if slot.subject == "mark":
        return mark_on(work, slot.student, targets[slot.part], line.marks)
    return comment_on(work, targets[slot.part], line.comment)


def as_kept(lines: LinesBySlot) -> dict[Slot, Sequence[str]]:
    """Each line's mark and comment, as the log keeps them. Changing either gives the line again, as for new work."""
    return {slot: [line.marks, line.comment] for slot, line in lines.items()}


def take_lines(
    transaction: Transaction,
    lines: LinesBySlot,
    earlier: Mapping[Slot, Sequence[str]],
    work_of: Callable[[Slot], Submission | None],
    targets: Targets,
) -> None:
    """Record the lines that differ from `earlier`. Deleting one takes back what it gave, unless since replaced."""
    kept, decisions = as_kept(lines), transaction.decisions
    values = {
        slot: None for slot, cells in earlier.items() if slot not in kept and _stands(slot, Line(0, *cells), decisions)
    }
    for slot, line in lines.items():
        if earlier.get(slot) != kept[slot]:
            values[slot] = value_of(slot, line, None if slot.student == EVERYONE else work_of(slot), targets)
    transaction.decide(OVERRIDES_FILE, values)
    transaction.keep_lines(kept)


def standing_lines(lines: LinesBySlot, decisions: Decisions) -> dict[Slot, int]:
    """The number of each line whose decision is still in force."""
    return {slot: line.number for slot, line in lines.items() if _stands(slot, line, decisions)}


def _stands(slot: Slot, line: Line, decisions: Decisions) -> bool:
    value = decisions.in_force.get(slot, {})
    return bool(value) and (value.get("marks", line.marks), value.get("text", line.comment)) == line[1:3]
