"""A table of marks that were given by hand, with a column for any question or part, as `by-question.csv` has."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from tutor.course.decisions.targets import amount
from tutor.course.grades.editing import Given
from tutor.course.grades.grade import Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.headings import ID_KINDS, columns_of, kind_of
from tutor.course.sets.sheet_index import SheetIndex
from tutor.documents.tree.notation import marks_text
from tutor.errors import InputError, InputErrors, counted, quoted
from tutor.files.tables.cells import DateCell, TableRow
from tutor.files.tables.table import DataTable, fold
from tutor.files.text import encoding_notes

_NOTHING = ("", "-", "–")
_HEADING = re.compile(r"(?:q(?:uestion)?\.?)?(?P<number>\d+)?\.?(?:part\.?)?\(?(?P<letter>[a-z])?\)?(?:[(\[/].*)?")
"""A column's title for a question or part, such as "Q2", "1(a)" or "Part b (3 marks)", once folded."""


class MarksTable(NamedTuple):
    given: list[Given]
    """The marks that differ from the present ones."""
    notes: list[str]

    @property
    def summary(self) -> str:
        students = counted(len({one.id for one in self.given}), "student")
        return f"{counted(len(self.given), 'new mark')}, for {students}." if self.given else "no mark in it is new."


def marks_in(table: DataTable, marked: MarkedClass) -> MarksTable:
    """The new marks in a table, with notes on what was left out. A fault in any mark refuses the whole table."""
    ids, columns = [at for kind in ID_KINDS for at in columns_of(table, kind)], _columns(table, marked.sheet_index)
    if not ids:
        raise InputError("has no column of ids. Name one of its columns 'id'.", table.source, table.header_line)
    notes = [f"{table.source}: {note}" for note in encoding_notes(table.assumed_encoding, "--encoding")]
    if unused := [at for at, title in enumerate(table.header) if at not in columns.values() and not kind_of(title)]:
        notes.append(f"{table.source}: these columns name no question or part, and were left: {table.listed(unused)}.")
    cells: dict[str, dict[str, Fraction]] = {}
    faults = []
    for row in table.rows():
        filled = {id: row.cells[index] for id, index in columns.items() if row.cells[index] not in _NOTHING}
        try:
            if filled and (grade := _student(row, ids, table, marked)):
                _add(cells.setdefault(grade.student.key, {}), filled, marked)
                _check_sums(cells[grade.student.key], grade, marked)
            elif filled:
                who = next(filter(None, (row.cells[index] for index in ids)), "")
                cause = f"{quoted(who)} is not one student in the gradebook" if who else "this row has no id"
                notes.append(f"{table.source}, line {row.line}: {cause}, so its marks were not taken.")
        except InputError as error:
            faults.append(InputError(error.cause, table.source, row.line))
    if faults:
        raise InputErrors(faults)
    return MarksTable([one for key, own in cells.items() for one in _changed(own, marked.by_key[key], marked)], notes)


def _columns(table: DataTable, sheet_index: SheetIndex) -> dict[str, int]:
    known, columns = [*sheet_index.parts_by_question, *sheet_index.parts], dict[str, int]()
    for index, title in enumerate(table.header):
        names = [fold(title)]
        if (match := _HEADING.fullmatch(fold(title))) and (match["number"] or match["letter"]):
            question, letter = f"q{int(match['number'] or 1)}", match["letter"]
            names += [f"{question}.part.{letter}", *[f"part.{letter}"] * (question == "q1")] if letter else [question]
        is_named = match is None or match["number"] or len(sheet_index.parts_by_question) == 1
        id = next((id for id in known if fold(id) in names[: None if is_named else 1]), None)
        if id and columns.setdefault(id, index) != index:
            raise InputError(f"has two columns for {id}.", table.source, table.header_line)
    if not columns:
        cause = f"has no column of marks. Title each by its question or part, such as {' or '.join(known[:2])}."
        raise InputError(cause, table.source, table.header_line)
    return columns


def _student(row: TableRow, ids: list[int], table: DataTable, marked: MarkedClass) -> Grade | None:
    grade = next(filter(None, (marked.find(row.cells[index]) for index in ids if row.cells[index])), None)
    for index in columns_of(table, "name")[:1] if grade else ():
        named = [sheet.student for sheet in marked.sheet_index.with_name(row.cells[index])]
        if grade and named and grade.student not in named:
            raise InputError(f"this row has the id {quoted(grade.student.id)}, and the name of another student.")
    return grade


def _add(own: dict[str, Fraction], filled: Mapping[str, str], marked: MarkedClass) -> None:
    for id, cell in filled.items():
        if isinstance(cell, DateCell):
            raise InputError(f"for {id}, a spreadsheet has turned the mark into a date. Type it as a decimal.")
        try:
            marks = amount(cell, marked.targets[id].worth)
        except InputError as error:
            raise InputError(f"for {id}, {error.cause}") from None
        if own.setdefault(id, marks) != marks:
            raise InputError(f"an earlier row gives this student another mark for {id}.")


def _is_new(id: str, own: Mapping[str, Fraction], grade: Grade, marked: MarkedClass) -> bool:
    """Whether the table gives `id` a mark other than the present one, to the places that marks are written to."""
    present = grade.mark_for(marked.parts, marked.sheet_index.parts_by_question.get(id, [id]))
    return id in own and (present is None or marks_text(present) != marks_text(own[id]))


def _sum(parts: list[str], own: Mapping[str, Fraction], grade: Grade, marked: MarkedClass) -> str | None:
    each = [own[id] if _is_new(id, own, grade, marked) else grade.mark_for(marked.parts, [id]) for id in parts]
    return None if None in each else marks_text(sum(filter(None, each), Fraction()))


def _check_sums(own: Mapping[str, Fraction], grade: Grade, marked: MarkedClass) -> None:
    for question, parts in marked.sheet_index.parts_by_question.items():
        if all(any(_is_new(id, own, grade, marked) for id in ids) for ids in ([question], parts)):
            added = _sum(parts, own, grade, marked)
            if own.keys() >= set(parts) and added != marks_text(own[question]):
                raise InputError(f"the parts of {question} add up to {added}, and not to {marks_text(own[question])}.")


def _changed(own: Mapping[str, Fraction], grade: Grade, marked: MarkedClass) -> Iterator[Given]:
    """The marks to give a student from their cells. A question's is left out where it is only the sum of its parts."""
    new = {id for id in own if _is_new(id, own, grade, marked)}
    for question, parts in marked.sheet_index.parts_by_question.items():
        if question in new and _sum(parts, own, grade, marked) == marks_text(own[question]):
            new.remove(question)
    # To take the place of a mark for several parts, each of them must be given.
    for wider in (one.target for one in grade.applied if one.marks is not None and not one.is_for_everyone):
        covered = {id for id in own if id in marked.parts and set(marked.parts[id].boxes) < set(wider.boxes)}
        new |= covered if covered & new else set()
    for id in filter(new.__contains__, own):
        text = marks_text(own[id])
        yield Given(grade.student.id, id, text if Fraction(text) == own[id] else str(own[id]))
