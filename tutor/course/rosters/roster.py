"""Reading a roster: a list of ids and names, Canvas's or Brightspace's gradebook, or a download from Moodle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from tutor import limits
from tutor.course.rosters.headings import ID_KINDS, columns_of, is_address, kind_of
from tutor.course.rosters.student import Identity, Student
from tutor.errors import InputError, quoted
from tutor.files.tables.cells import DateCell, TableRow
from tutor.files.tables.table import DataTable, fold, read_table
from tutor.files.text import encoding_notes

_KINDS = ("id", "name", "first_name", "last_name", *get_args(Identity))
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+")
_PARTICIPANT = re.compile(r"(?:Participant|Teilnehmer|Partecipante|Deelnemer)\D*(\d+)")
_LONGEST = 200


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]
    notes: tuple[str, ...]


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    table = read_table(path, encoding)
    if not any(map(kind_of, table.header)) and _is_student(table.header):
        table = table.without_header()
    columns = _columns(table)
    students: dict[str, tuple[Student, int]] = {}
    notes = [*table.notes, *(f"{path}: {note}" for note in encoding_notes(table.assumed_encoding, "--encoding"))]
    for row in table.rows():
        cells = {kind: row.cells[index] for kind, index in columns.items() if row.cells[index]}
        if "brightspace" in columns:
            # It puts a # before each id, so that a spreadsheet keeps the zeros.
            cells |= {kind: cells[kind][1:] for kind in ID_KINDS if cells.get(kind, "").startswith("#")}
            cells = {kind: cell for kind, cell in cells.items() if cell} | {"brightspace": "yes"}
        if "canvas_id" in columns and not _is_canvas_student(cells):
            notes += [f"Left out Canvas's test student, on line {row.line}."] if "id" in cells else []
            continue
        student = _student(cells, row, table.source)
        _, first = students.setdefault(student.key, (student, row.line))
        if first != row.line:
            raise InputError(f"the id {quoted(student.id)} is repeated (first on line {first}).", path, row.line)
        if len(students) > limits.STUDENTS:
            raise InputError(f"has more than the limit of {limits.STUDENTS:,} students.", path)
    if not students:
        raise InputError("lists no students.", path)
    return Roster(tuple(student for student, _ in students.values()), tuple(notes))


def _is_student(cells: tuple[str, ...]) -> bool:
    return any(re.search(r"\d", cell) or is_address(cell) for cell in cells)


def _columns(table: DataTable) -> dict[str, int]:
    columns = _unnamed_columns(table) if table.header_line is None else _named_columns(table)
    if not any(kind in columns for kind in ID_KINDS):
        listed = table.listed(range(len(table.columns)))
        cause = f"has no column of ids or email addresses. Its columns are {listed}; name one of them 'id'."
        raise InputError(cause, table.source, table.header_line)
    return columns


def _named_columns(table: DataTable) -> dict[str, int]:
    columns = {kind: found[0] for kind in _KINDS if (found := columns_of(table, kind))}
    if table.lines and all(map(_PARTICIPANT.fullmatch, table.columns[0])):
        columns = {kind: index for kind, index in columns.items() if index} | {"participant": 0}
    elif (plain := table.find("id")) is not None:
        columns["id"] = plain
        is_canvas = fold(table.header[0]) in ("student", "lastname") or table.find("SIS Login ID") is not None
        if "section" in columns and is_canvas:
            columns["canvas_id"] = plain
    if "email" in columns and not columns.keys() & {"name", "first_name", "last_name"} and min(columns.values()) > 1:
        # Moodle, in a language not listed, still puts the two names first.
        columns |= {"first_name": 0, "last_name": 1}
    if "name" in columns and len(columns.keys() & {"first_name", "last_name"}) == 1:
        name = columns["name"]
        if fold(table.header[name]) == "name":
            columns.setdefault("first_name", name)
            columns.setdefault("last_name", name)
            del columns["name"]
    return columns


def _unnamed_columns(table: DataTable) -> dict[str, int]:
    """The columns by kind of a roster with no header. Ids have a digit in every cell; the rest is address and name."""
    emails = columns_of(table, "email")[:1]
    others = [index for index in range(len(table.columns)) if index not in emails]
    ids = [index for index in others if all(re.search(r"\d", cell) for cell in table.columns[index])]
    names = [index for index in others if index not in ids]
    if len(ids) > 1 or len(names) > 2 or not (ids or emails):
        raise InputError("has no header, and its ids cannot be told. Add a first line such as id,name.", table.source)
    return dict([*zip(["id"], ids), *zip(["email"], emails), *zip(["first_name", "last_name"], names)])


def _is_canvas_student(cells: Mapping[str, str]) -> bool:
    """Whether a Canvas row is a real student: not posting policies, possible points or its test student."""
    name = _name(cells)
    if "id" not in cells:
        return name not in ("", "Points Possible")
    return "sis_id" in cells or name not in ("Student, Test", "Test Student")


def _name(cells: Mapping[str, str]) -> str:
    return _tidy(cells.get("name") or f"{cells.get('first_name', '')} {cells.get('last_name', '')}")


def _tidy(cell: str) -> str:
    """The cell on one line, without invisible characters or the .0 that some programs put after a whole number."""
    cell = re.sub(r"^(\d+)\.0$", r"\1", cell)
    return " ".join(re.sub("[\0-\x1f\x7f]", " ", re.sub("[\u200b\ufeff\u202a-\u202e]", "", cell)).split())


def _student(cells: Mapping[str, str], row: TableRow, source: str) -> Student:
    cell = next((cells[kind] for kind in ID_KINDS if kind in cells), "")
    id, name = _tidy(cell), _name(cells)
    if not id:
        raise InputError(f"{quoted(name) if name else 'this row'} has no id.", source, row.line)
    if isinstance(cell, DateCell) or _ROUNDED.fullmatch(id):
        cause = f"a spreadsheet has turned an id into {quoted(id)}. Format the column as text and enter it again."
        raise InputError(cause, source, row.line)
    if max(len(id), len(name)) > _LONGEST:
        raise InputError(f"an id or name is longer than {_LONGEST} characters.", source, row.line)
    identity = {kind: _tidy(cells[kind]) for kind in get_args(Identity) if kind in cells}
    if match := _PARTICIPANT.fullmatch(cells.get("participant", "")):
        identity["participant"] = match[1]
    return Student(id, name, identity)
