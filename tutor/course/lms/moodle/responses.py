"""Reading Moodle's quiz responses download for `tutor mark`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from tutor import limits
from tutor.course.lms.moodle.summary import Summaries, number_in, parts_of
from tutor.course.rosters.headings import columns_of
from tutor.course.rosters.student import Identity, Student
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Found, Notice, Submission, Upload, row_name
from tutor.course.submissions.times import column_times
from tutor.documents.language import gettext, ngettext, speaking
from tutor.errors import InputError
from tutor.files.tables.cells import TableRow
from tutor.files.tables.table import DataTable, fold

_NUMBERED = re.compile(r"(\D+?)\s?(\d+)")
_GRADE = re.compile(r"\D+/\s?(\d[\d.,]*)")
_IDENTITIES: tuple[Identity, ...] = ("email", "id_number", "username")
_NOTHING = ("", "-")
_UNSUBMITTED = ("neversubmitted", "inprogress", "overdue", "notstarted", "abandoned")


class _Slot(NamedTuple):
    """The columns of one of the quiz's questions."""

    text: int | None
    response: int
    right: int | None


def read_moodle_responses(upload: Upload, sheet_index: SheetIndex) -> list[Found] | None:
    table = upload.table
    if table is None or not any(map(_NUMBERED.fullmatch, table.header)):
        return None
    download = _Download(table, sheet_index)
    return download.attempts() if download.is_from_moodle() else None


class _Download:
    def __init__(self, table: DataTable, sheet_index: SheetIndex) -> None:
        self._table = table
        self._sheet_index = sheet_index
        self._sheets = list(sheet_index.by_code.values())
        self._of = cache(lambda code: Summaries(sheet_index.by_code[code].problem))
        self._summaries = self._of(self._sheets[0].code)
        self._identities = {kind: found[0] for kind in _IDENTITIES if (found := columns_of(table, kind))}
        self._numbered: dict[str, dict[int, str]] = {}
        questions = {fold(asked.words) for asked in sheet_index.questions.values()}
        for index, title in enumerate(table.header):
            if (match := _NUMBERED.fullmatch(title)) and fold(title) not in questions:
                self._numbered.setdefault(match[2], {})[index] = fold(match[1])

    def is_from_moodle(self) -> bool:
        """Whether the table is Moodle's responses. Its headings are translated, so the cells may have to tell."""
        words = {index: word for columns in self._numbered.values() for index, word in columns.items()}
        return bool({"response", "rightanswer"} & set(words.values())) or any(map(self._holds_summaries, words))

    def _fits(self, cell: str) -> bool:
        return len(parts_of(cell)) == len(self._summaries.boxes)

    def _holds_summaries(self, column: int) -> bool:
        return any(map(self._fits, self._table.columns[column]))

    @cached_property
    def _by_key(self) -> dict[tuple[Any, ...], list[Sheet]]:
        by_key: dict[tuple[Any, ...], list[Sheet]] = {}
        for sheet in self._sheets:
            by_key.setdefault(self._of(sheet.code).key(), []).append(sheet)
        return by_key

    def _with_key(self, cell: str) -> list[Sheet]:
        return self._by_key.get(self._summaries.values(parts_of(cell)), [])

    def _slots(self) -> Iterator[_Slot]:
        """Each Cloze question's columns: text, response and right answer in that order, of which any may be absent."""
        for columns in self._numbered.values():
            named = {word: index for index, word in columns.items()}
            filled = list(filter(self._holds_summaries, columns))
            if "response" in named and (filled or self._shows_a_code(named.get("question"))):
                yield _Slot(named.get("question"), named["response"], named.get("rightanswer"))
            elif len(filled) == 2 or (filled and not self._is_key(filled[0])):
                text = next((index for index in columns if index < filled[0]), None)
                yield _Slot(text, filled[0], filled[1] if len(filled) == 2 else None)

    def _shows_a_code(self, column: int | None) -> bool:
        return column is not None and any(map(self._sheet_index.codes_in, self._table.columns[column]))

    def _is_key(self, column: int) -> bool:
        return all(map(self._with_key, filter(self._fits, self._table.columns[column])))

    def attempts(self) -> list[Found]:
        table, slots = self._table, list(self._slots())
        if not slots:
            cause = f"has no responses to a question of {len(self._summaries.boxes)} boxes, as this set's sheets are."
            raise InputError(f"{cause} Check the quiz, and download it with the responses shown.", table.source)
        if len(self._sheets) > 1 and all(slot.text is None and slot.right is None for slot in slots):
            cause = "does not show which sheet each student drew. Download it again with the question text shown."
            raise InputError(cause, table.source)
        if not self._identities:
            raise InputError("has no column of email addresses, ID numbers or usernames.", table.source)
        column = table.find("Started on", "Started")
        times = [""] * len(table.lines) if column is None else column_times(table.columns[column])
        found = _in_order([(started, self._attempt(row, slots)) for started, row in zip(times, table.rows())])
        sent = [one for one in found if isinstance(one, Submission)]
        if lacking := [id for id in self._summaries.written if sent and not any(id in one.essays for one in sent)]:
            cause = f"does not say which response is to {', '.join(lacking)}, so no such answer is shown here."
            advice = "Mark them in Moodle, and give its Grades download as a table of marks."
            found.append(Notice(f"{cause} {advice}", table.source))
        return found

    def _attempt(self, row: TableRow, slots: Sequence[_Slot]) -> Found:
        source, student = self._table.source, self._student(row)
        if student is None:
            cause = f"{row_name(self._table, row.line)} has no email address, ID number or username"
            return Notice(f"{cause}, so it was not marked.", source, row.line)
        if all(row.cells[column] in _NOTHING for slot in slots for column in slot if column is not None):
            return Notice(f"{student.label} has no responses, so there was nothing to mark.", source, row.line)
        grades = [cell for title, cell in zip(self._table.header, row.cells) if _GRADE.fullmatch(title)]
        state = self._table.find("State", "Status")
        if grades[:1] == ["-"] or (state is not None and fold(row.cells[state]) in _UNSUBMITTED):
            cause = "this attempt was never submitted, so it was not marked."
            return Notice(cause, source, row.line, student, is_unsubmitted=True)
        drawn = [(slot, sheets) for slot in slots if (sheets := self._drawn(row, slot))]
        if len(drawn) != 1 or len(drawn[0][1]) != 1:
            codes = [sheet.code for _, sheets in drawn for sheet in sheets]
            cause = f"fits sheets {' and '.join(codes[:5])}" if codes else "is at none of this set's sheets"
            return Notice(f"this attempt {cause}, so it was not marked.", source, row.line, student)
        slot, (sheet,) = drawn[0]
        cell = row.cells[slot.response]
        parts, boxes = parts_of(cell), len(self._summaries.boxes)
        if cell not in _NOTHING and not 0 <= max(parts, default=-1) < boxes:
            cause = f"this response has {max(parts, default=-1) + 1} boxes, not the sheet's {boxes}"
            return Notice(f"{cause}, so it was not marked.", source, row.line, student)
        answers = {id: text[: limits.ANSWER_LENGTH + 1] for id, text in self._of(sheet.code).answers(parts).items()}
        essays = self._essays(row)
        answers |= {id: row.cells[column] for id, (_, column) in essays.items() if row.cells[column] not in _NOTHING}
        numbers = {id: number for id, (number, _) in essays.items()}
        found = Submission(sheet.code, answers, source, row.line, student, is_quiz=True, essays=numbers)
        if not parts or not (lost := self._summaries.lost(parts)):
            return found
        floor = self._share_graded(row)
        with speaking(sheet.language):
            return replace(found, remarks=(_on_loss(len(lost), bool(floor)),), floor=floor)

    def _essays(self, row: TableRow) -> dict[str, tuple[int, int]]:
        """For each written part, the number of the question whose text shows its id, and the response's column."""
        return {
            id: (int(number), column + 1)
            for number, columns in self._numbered.items()
            for column in [min(columns)]
            for id in self._summaries.written
            if f"[{id}]" in row.cells[column] and column + 1 in columns
        }

    def _share_graded(self, row: TableRow) -> Fraction:
        """The share of the sheet's marks that Moodle gave; 0 if the quiz has other questions, which hide it."""
        for title, cell in zip(self._table.header, row.cells):
            if len(self._numbered) == 1 and (match := _GRADE.fullmatch(title)):
                earned, most = number_in(cell), number_in(match[1])
                return self._summaries.share * earned / most if earned and most and 0 < earned <= most else Fraction(0)
        return Fraction(0)

    def _drawn(self, row: TableRow, slot: _Slot) -> Sequence[Sheet]:
        """The sheets that the question may be, by its code or else by its right answers. Responses are no evidence."""
        if slot.text is not None and row.cells[slot.text] not in _NOTHING:
            return self._sheet_index.codes_in(row.cells[slot.text])
        if slot.right is not None:
            return self._with_key(row.cells[slot.right])
        return self._sheets if len(self._sheets) == 1 else ()

    def _student(self, row: TableRow) -> Student | None:
        identity = {
            kind: row.cells[index] for kind, index in self._identities.items() if row.cells[index] not in _NOTHING
        }
        # In any language the download opens with the last name and then the first.
        names = [*columns_of(self._table, "first_name")[:1], *columns_of(self._table, "last_name")[:1]]
        name = " ".join(row.cells[index] for index in (names if len(names) == 2 else (1, 0))).strip()
        return Student(next(iter(identity.values())), name, identity) if identity else None


def _on_loss(count: int, has_floor: bool) -> str:
    lost = ngettext(
        "has lost {n} answer, as Moodle's download drops what follows a typed <.",
        "has lost {n} answers, as Moodle's download drops what follows a typed <.",
        count,
    ).format(n=count)
    if has_floor:
        rest = gettext("The rest were marked, and Moodle's own grade stands if it is higher.")
    else:
        rest = gettext("The rest were marked.")
    return " ".join([lost, rest, gettext("The attempt is whole in Moodle.")])


def _in_order(timed: list[tuple[str, Found]]) -> list[Found]:
    """The attempts with their times, earliest first, since the report may have been sorted by any column."""
    counts = Counter(one.student.key for _, one in timed if isinstance(one, Submission) and one.student)
    doubt = "is one of several attempts whose start times cannot be read, so the file's order was taken for theirs."
    ordered: list[Found] = []
    for started, one in sorted(timed, key=lambda pair: pair[0]):
        if isinstance(one, Submission) and one.student and counts[one.student.key] > 1 and not started:
            one = replace(one, doubt=doubt)
        ordered.append(replace(one, time=started) if isinstance(one, Submission) else one)
    return ordered
