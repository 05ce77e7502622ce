"""Reading a table with a row for each student and a column for each question, such as a form's export."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tutor.course.rosters.headings import columns_of, is_address, is_form_column
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.attribution import attribute, likely_senders
from tutor.course.submissions.submission import Found, Notice, Submission, Upload, notice_from, row_name
from tutor.course.submissions.times import column_times
from tutor.errors import InputError, quoted
from tutor.files.tables.cells import DateCell, TableRow
from tutor.files.tables.table import DataTable, fold

_ID_IN_TITLE = re.compile(r"(\S+?)(?::|\s+[-–—:])\s.*|(\S+\.\S+)\s.*|.*[(\[]\s*(\S+?)\s*[)\]]", re.DOTALL)
_ITERATION = re.compile(r"^iter\d+\.")
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|a[pbv]r|ma[yi]|jui?[nl]|aug|aoû|ago|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d+)?|{_MONTH}[-/ ]\d+(?:, \d+)?|\d+月\d+日"
    r"|(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d|0\d/\d\d/\d\d|\d\d/0\d/\d\d)"
    r"(?:[ T][\d:]+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Columns:
    questions: Mapping[int, str]
    ids: Sequence[int]
    """Columns that identify a student, the most trusted first."""
    names: Sequence[int]
    codes: Sequence[int]
    times: Mapping[int, str]
    """When each row was sent, by its line."""


def read_class_table(upload: Upload, sheet_index: SheetIndex) -> list[Found] | None:
    table = upload.table
    if table is None:
        return None
    questions = _question_columns(table, {id: asked.words for id, asked in sheet_index.questions.items()})
    if upload.suffix in (".txt", "") and len(questions) < 2:
        return None
    if not questions:
        example = next(iter(sheet_index.questions))
        raise InputError(f"has no column named by a question id, such as {example}.", table.source, table.header_line)
    layout = _layout(table, questions)
    is_one_students = sheet_index.sender(upload.path) or not (layout.ids or layout.codes or layout.names)
    senders = likely_senders(upload, sheet_index) if is_one_students and len(table.lines) == 1 else []
    sender = senders[0] if len(senders) == 1 else None
    if is_one_students and not sender:
        cause = "is one student's upload, but has several rows or no known sender."
        cause = cause if sheet_index.sender(upload.path) else "has no column 'id' to say whose each row is."
        raise InputError(cause, table.source, table.header_line)
    rows = [row for row in table.rows() if any(row.cells[index] for index in questions)]
    return [
        *_remarks(table, layout, sheet_index, rows),
        *(_read_row(row, layout, sender, table, sheet_index) for row in rows),
    ]


def _question_columns(table: DataTable, questions: Mapping[str, str]) -> dict[int, str]:
    """Question ids by column. A title is the id, starts with it, ends with it in brackets, or is its question."""
    known = (
        {fold(words): id for id, words in questions.items()}
        | {fold(id): id for id in questions}
        | {id: id for id in questions}
    )
    columns: dict[str, int] = {}
    for index, title in enumerate(table.header):
        match = _ID_IN_TITLE.fullmatch(title)
        names = [] if is_form_column(title) else [title, *filter(None, match.groups() if match else ())]
        id = next((known[key] for name in names for key in (name, fold(name)) if key in known), None)
        # A student whose slip prolongs the run may answer iterations that the sheet lacks.
        id = id or (title if names and _ITERATION.sub("iter1.", title) in questions else None)
        if id and columns.setdefault(id, index) != index:
            cause = f"columns {columns[id] + 1} and {index + 1} both answer {quoted(id)}. Rename one."
            raise InputError(cause, table.source, table.header_line)
    return {index: id for id, index in columns.items()}


def _layout(table: DataTable, questions: Mapping[int, str]) -> _Columns:
    def columns(*kinds: str) -> list[int]:
        return [index for kind in kinds for index in columns_of(table, kind) if index not in questions]

    ids = columns("email", "id", "id_number", "sis_id", "username")
    if _numbers_its_responses(table):
        ids = [index for index in ids if index]
    timed = columns("time") or [2] * _numbers_its_responses(table)
    times = dict(zip(table.lines, column_times(table.columns[timed[0]]))) if timed else {}
    return _Columns(questions, ids, columns("name")[:1] or columns("first_name", "last_name"), columns("code"), times)


def _numbers_its_responses(table: DataTable) -> bool:
    """Whether the table opens as one from Microsoft Forms does: `ID`, which counts responses, and then two times."""
    times = [
        fold(title).endswith("time") or (bool(cells) and all(map(_is_date, cells)))
        for title, cells in zip(table.header[1:3], table.columns[1:3])
    ]
    return fold(table.header[0]) == "id" and times == [True, True] and not any(map(_ITERATION.match, table.header[:3]))


def _is_date(cell: str) -> bool:
    return isinstance(cell, DateCell) or _DATE.fullmatch(cell) is not None


def _remarks(table: DataTable, layout: _Columns, sheet_index: SheetIndex, rows: Sequence[TableRow]) -> Iterator[Notice]:
    yield from (Notice(note, table.source) for note in table.notes if not note.startswith("Skipped"))
    used = {*layout.questions, *layout.ids, *layout.names, *layout.codes}
    unused = [
        index
        for index, cells in enumerate(table.columns)
        if index not in used and any(cells) and not is_form_column(table.header[index])
    ]
    if unused:
        yield Notice(f"has columns that name no question and were not marked: {table.listed(unused)}.", table.source)
    if absent := [id for id in sheet_index.questions if id not in layout.questions.values()]:
        listed = ", ".join(absent[:6]) + (f" and {len(absent) - 6} more" if len(absent) > 6 else "")
        yield Notice(f"has no column for {listed}, so those count as blank.", table.source)
    if empty := sorted(set(table.lines) - {row.line for row in rows}):
        has_breaks = table.separator and any("\n" in cell for cells in (table.header, *table.columns) for cell in cells)
        places = (f"line {line} ({row_name(table, line)})" if has_breaks else f"line {line}" for line in empty[:20])
        listed = ", ".join(places) + (f" and {len(empty) - 20} more" if len(empty) > 20 else "")
        yield Notice(f"has rows with no answers, which count as nothing sent: {listed}.", table.source)
    if not table.lines:
        yield Notice("has a header and no rows.", table.source)


def _overlap(some: Sequence[Sheet], others: Sequence[Sheet]) -> bool:
    return any(one is other for one in some for other in others)


def _read_row(
    row: TableRow, layout: _Columns, sender: Sheet | None, table: DataTable, sheet_index: SheetIndex
) -> Found:
    ids = [row.cells[index] for index in layout.ids if row.cells[index].casefold() not in ("", "anonymous")]
    name = " ".join(filter(None, (row.cells[index] for index in layout.names)))
    code = next(filter(None, (row.cells[index] for index in layout.codes)), "")
    claims = [sheets for id in ids if (sheets := sheet_index.with_id(id) or sheet_index.owners_in(id))]
    # An address is often not on the roster, but an id that is not there is never passed over for a name.
    by_name = sheet_index.with_name(name) if all("@" in id for id in ids) else []
    senders = [sender] if sender else claims[0] if claims else by_name
    if not senders and not code:
        nameless = f"{row_name(table, row.line)} has no id"
        who = f"{quoted([*ids, name][0])} is not in this set" if ids or name else nameless
        cause = f"{who}, so the row was not marked."
        return Notice(cause, table.source, row.line, suspects=tuple(s.student for s in sheet_index.with_name(name)))
    namesakes, conflict = sheet_index.with_name(name), ""
    if claims and namesakes and not sender and not _overlap(senders, namesakes):
        conflict = f"gives the id of {senders[0].student.label} and the name {quoted(name)}"
        agreeing = [sheet for sheet in sheet_index.owners_in(code) if _overlap([sheet], [*senders, *namesakes])]
        if not agreeing:
            cause = f"{conflict}, so the row was not marked. Correct it, and mark the table again."
            return notice_from([*namesakes, *senders], cause, table.source, row.line)
        senders, conflict = agreeing, f"{conflict}. It was credited by its code."
    answers = {id: str(row.cells[index]).removeprefix("'") for index, id in layout.questions.items()}
    found = attribute(answers, code, senders, sheet_index, table.source, row.line)
    if not isinstance(found, Submission):
        return found
    others = [claim[0].student.label for claim in claims if not _overlap(claim, senders)]
    doubt = found.doubt or conflict or (f"also gives the id of {others[0]}." if others else "")
    dates = tuple(id for index, id in layout.questions.items() if _is_date(row.cells[index]))
    unknown = ids[0].casefold() if ids and not claims else ""
    found = replace(found, dates=dates, doubt=doubt, sender=unknown, time=layout.times.get(row.line, ""))
    if senders or not ids:
        return found
    if sheet_index.class_set.has_roster:
        doubt = f"gives {quoted(ids[-1])}, who is not on the roster. It was credited by its code."
        suspects = tuple(sheet.student for sheet in namesakes if sheet.code != found.code)
        return replace(found, doubt=doubt, is_strangers=True, suspects=suspects)
    # With no roster, the row is all that says who took the sheet.
    return replace(found, student=Student(ids[-1], name, {"email": ids[0]} if is_address(ids[0]) else {}))
