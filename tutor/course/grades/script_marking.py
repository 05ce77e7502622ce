"""Saving what markers read in scanned scripts, and the rows that they make. None of it waits for a marking."""

from collections.abc import Mapping, Sequence
from secrets import token_hex
from typing import Any, NamedTuple

from tutor import limits
from tutor.course.decisions.record import Decisions
from tutor.course.decisions.targets import amount
from tutor.course.grades.editing import Conflict, Values, tidy_comment
from tutor.course.grades.markbook import Markbook
from tutor.course.scripts.assembling import ScannedScript
from tutor.course.scripts.following_on import expected
from tutor.course.scripts.mark_rows import FULL_MARKS, NO_MARKS, row_named, row_slot, rows_of
from tutor.course.scripts.readings import basis_of, paper_of, read_part, reading_slot
from tutor.course.scripts.showing import answers_with, state_of, unreadable_in
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import HandMark
from tutor.errors import InputError


class PartEntry(NamedTuple):
    """What a marker says of one part of one script. With nothing more, it says that the answers are as expected."""

    script: str
    state: str
    """`state_of` the part when it was shown to them."""
    typed: Mapping[str, str] = {}
    """The answers that differ from those expected. An empty one was left blank."""
    row: str = ""
    row_state: str = ""
    """`row_state` of that row when it was shown to them, if it is one that markers made."""
    is_blank: bool = False


def enter_parts(book: Markbook, part: str, entries: Sequence[PartEntry], who: str) -> list[str]:
    """Save these entries. Returns the scripts that were left because they had changed meanwhile."""
    with book.log.transaction() as transaction:
        decisions, values, changed = transaction.decisions, Values(), []
        scripts, sheet_index = book.scans(decisions).scripts, book.index_under(decisions)
        for entry in entries:
            script = scripts.get(entry.script)
            if script is None or script.is_set_aside:
                changed.append(entry.script)
                continue
            slot, value = reading_slot(script, part), _reading(script, part, entry, sheet_index, decisions)
            # An entry that is sent twice, as after a restart, finds its own value there.
            if entry.state == state_of(script, part, sheet_index, decisions) or value == decisions.in_force.get(slot):
                values[slot] = value
            else:
                changed.append(entry.script)
        transaction.decide(who, values)
        return changed


def _reading(
    script: ScannedScript, part: str, entry: PartEntry, sheet_index: SheetIndex, decisions: Decisions
) -> dict[str, Any]:
    asked, sheet = sheet_index.parts[part], sheet_index.keys.derivation(script.sheet.code)
    earlier = read_part(script, part, sheet_index, decisions).earlier
    is_written = bool(asked.written)
    row = entry.row or NO_MARKS * (is_written and entry.is_blank)
    if not asked.boxes.keys() >= entry.typed.keys() or (is_written and (entry.typed or not row)):
        raise InputError("that does not fit this part. Reload the page.")
    if any(len(text) > limits.ANSWER_LENGTH for text in entry.typed.values()):
        raise InputError(f"an answer may have at most {limits.ANSWER_LENGTH:,} characters.")
    given = row_named(row, part, asked.marks, decisions)
    if row and not given:
        raise Conflict("That row has been removed, or was for other marks. Change it, or choose another.")
    if given and row not in (NO_MARKS, FULL_MARKS):
        _refuse_changed_row(given, entry.row_state)
    is_unread = entry.is_blank or (row and not entry.typed)
    answers = {} if is_unread else answers_with(sheet, part, earlier, entry.typed)
    if not row and (advice := unreadable_in(sheet, part, {**earlier, **answers})):
        raise InputError(f"{advice} Or give a mark with a comment.")
    return {
        "answers": answers,
        "row": row,
        "given": str(given.marks) if given and not entry.is_blank else "",
        **paper_of(script, part),
        "expected": {} if entry.is_blank else expected(sheet, part, earlier),
        "basis": basis_of(asked, earlier),
    }


def save_row(book: Markbook, part: str, marks: str, comment: str, who: str, id: str = "", seen: str = "") -> str:
    """Make a row, or change the one with this `id`, whose `row_state` was `seen`. Returns its id."""
    with book.log.transaction() as transaction:
        decisions = transaction.decisions
        worth, rows = book.index_under(decisions).parts[part].marks, rows_of(part, decisions)
        row = HandMark(amount(marks, worth), tidy_comment(comment))
        if id:
            _refuse_changed_row(rows.get(id), seen)
        id = id or next((other for other in rows if rows[other] == row), token_hex(4))
        made = decisions.in_force[row_slot(id)]["made"] if id in rows else len(decisions.changes)
        value = {"part": part, "marks": str(row.marks), "of": str(worth), "comment": row.comment, "made": made}
        transaction.decide(who, {row_slot(id): value})
        return id


def remove_row(book: Markbook, part: str, id: str, seen: str, who: str) -> None:
    """Remove a row. The parts that had it come back to be marked."""
    with book.log.transaction() as transaction:
        _refuse_changed_row(rows_of(part, transaction.decisions).get(id), seen)
        transaction.decide(who, {row_slot(id): None})


def row_state(row: HandMark) -> str:
    return f"{row.marks} {row.comment}"


def _refuse_changed_row(row: HandMark | None, seen: str) -> None:
    if row is None or row_state(row) != seen:
        raise Conflict("Someone else has changed that row meanwhile. Look at it again.")
