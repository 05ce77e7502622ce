"""Taking in the decisions of formats 1 and 2, which lay in `overrides.csv`, `changes.jsonl` and `class.json`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tutor import limits
from tutor.course.decisions.log import DecisionLog, Transaction
from tutor.course.decisions.overrides_file import (
    OVERRIDES_FILE,
    Line,
    as_kept,
    overrides_table,
    read_lines,
    slots_of,
    take_lines,
    value_of,
)
from tutor.course.decisions.policy import POLICY, decide_policy, under_policy
from tutor.course.decisions.record import DESK, Decision, Slot
from tutor.course.decisions.scripts import as_submission
from tutor.course.decisions.targets import EVERYONE, Targets, amount
from tutor.course.sets.class_set import is_in_this_format, read_set, set_bytes
from tutor.course.sets.folders import MARKS
from tutor.course.sets.manifest import CLASS_FILE
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import SubmissionRecord
from tutor.course.submissions.submission import NO_WORK, Submission, digest
from tutor.errors import InputError
from tutor.files.output import write_files
from tutor.files.text import read_bytes
from tutor.problem.policy import migrated, stored_policy

CHANGES_FILE = "changes.jsonl"
PROBLEM_FILE = "the problem file"

_CHANGED = (
    "the work of {} has changed since this line was written. It still applies: "
    "delete it, or change its mark or comment to confirm it."
)
"""The notice that formats 1 and 2 gave of changed work. Settling it accepted the mark for the new work."""
_LOST = Submission("", {}, "", paper="lost")
"""Stands for work that was marked, and has since been replaced in its file."""


@dataclass
class _Edit:
    subject: str
    key: str
    before: Any
    after: Any


@dataclass
class _Change:
    time: str
    edits: list[_Edit]
    undoes: int | None = None


def upgrade(log: DecisionLog, folder: Path, record: SubmissionRecord, encoding: str | None = None) -> None:
    """Bring a set of format 1 or 2 up to date, copying its decisions into the log. The caller holds the set's lock."""
    if (record.overridden or (folder / MARKS / CHANGES_FILE).exists()) and not log.read().changes:
        upgraded = _Upgrade(folder, record, encoding)
        with log.transaction() as transaction:
            upgraded.copy_to(transaction)
        policies = [one for change in transaction.decisions.changes for one in change.decisions if one.slot == POLICY]
        if policies and policies[-1].after == stored_policy(upgraded.index.class_set.problem.marking):
            by_file = [one for one in transaction.decisions.changes if one.who == PROBLEM_FILE]
            filed = by_file[-1].decisions[0].after if by_file else policies[0].before
            write_files(folder, {CLASS_FILE: set_bytes(under_policy(upgraded.index.class_set, filed))})
    if not is_in_this_format(folder):
        # So that an earlier release refuses the set, and does not mark it without its decisions.
        write_files(folder, {CLASS_FILE: set_bytes(read_set(folder))})


def _read_changes(path: Path) -> Iterator[_Change]:
    stored = TypeAdapter(_Change)
    for number, line in enumerate(read_bytes(path, limits.TABLE_BYTES).splitlines() if path.exists() else (), 1):
        try:
            yield stored.validate_json(line)
        except ValidationError as error:
            raise InputError("is damaged or has been edited. Put back a copy of it.", path, number) from error


class _Upgrade:
    def __init__(self, folder: Path, record: SubmissionRecord, encoding: str | None) -> None:
        self.index, self._record = SheetIndex(read_set(folder)), record
        self._table = overrides_table(folder / MARKS / OVERRIDES_FILE, encoding)
        self._changes, self._targets = list(_read_changes(folder / MARKS / CHANGES_FILE)), Targets(self.index)
        edits = [edit for change in self._changes for edit in change.edits]
        self._settled = {edit.key: edit.after for edit in edits if edit.subject == "settled"}
        self._sent = [one for delivery in self._record.deliveries for one in delivery.submissions]
        self._sent += [as_submission(_script(edit.after)) for edit in edits if edit.subject == "script" and edit.after]
        self._by_work: dict[str, list[Submission]] = {}
        for one in self._sent:
            self._by_work.setdefault(one.work, []).append(one)
        self._logged: dict[Slot, Line] = {}

    def copy_to(self, transaction: Transaction) -> None:
        numbers: list[int] = []
        for change in self._changes:
            decisions = tuple(one for edit in change.edits for one in self._decisions(edit))
            self._record_gaps(transaction, decisions, change.time)
            undoes = numbers[change.undoes - 1] if change.undoes else None
            numbers.append(transaction.append(DESK, decisions, undoes, change.time).number)
        if decided := transaction.decisions.in_force.get(POLICY):
            decide_policy(transaction, PROBLEM_FILE, decided, stored_policy(self.index.class_set.problem.marking))
        students = {*self._record.counted, *(sheet.student.key for sheet in self.index.class_set.sheets)}
        lines, _ = read_lines(self._table, self.index, students)
        take_lines(transaction, lines, as_kept(self._logged), lambda slot: self._work(slot, lines[slot]), self._targets)

    def _record_gaps(self, transaction: Transaction, decisions: Sequence[Decision], time: str) -> None:
        """Record the values that these decisions replaced, where they came from a file that the old log ignored."""
        in_force = transaction.decisions.in_force
        gaps = tuple(
            Decision(slot, in_force.get(slot), before)
            for slot, before, _ in decisions
            if before != in_force.get(slot) and (slot != POLICY or slot in in_force)
        )
        if gaps:
            transaction.append(PROBLEM_FILE if gaps[0].slot == POLICY else OVERRIDES_FILE, gaps, None, time)

    def _decisions(self, edit: _Edit) -> Iterator[Decision]:
        sides = edit.before, edit.after
        if edit.subject == "override":
            before, after = (self._lines(json.loads(edit.key), cells) for cells in sides)
            self._logged = {slot: line for slot, line in self._logged.items() if slot not in before} | after
            for slot in before | after:
                was, now = (self._value(slot, lines.get(slot)) for lines in (before, after))
                yield from [Decision(slot, was, now)] * (was != now)
        elif edit.subject == "policy":
            yield Decision(POLICY, *map(migrated, sides))
        elif edit.subject == "script":
            yield Decision(Slot("script", edit.key), *(side and _script(side) for side in sides))
        elif edit.subject == "choice":
            placed = (side and side | {"place": self._place(side["submission"])} for side in sides)
            yield Decision(Slot("choice", edit.key), *placed)
        elif edit.subject == "discarded":
            yield Decision(
                Slot("discarded", "", edit.key), *(side and {"place": self._place(edit.key)} for side in sides)
            )
        else:
            yield Decision(Slot("settled", "", edit.key), *sides)

    def _lines(self, slot: Sequence[str], cells: Sequence[str] | None) -> dict[Slot, Line]:
        """An old override's line under each of its slots. Empty if it no longer fits the set's marks."""
        if cells is None:
            return {}
        id, question, marks, comment = cells
        try:
            return dict.fromkeys(
                slots_of(slot[0], question, marks, comment, self._targets), Line(0, marks, comment, id)
            )
        except InputError:
            return {}

    def _value(self, slot: Slot, line: Line | None) -> Any:
        return line and value_of(slot, line, self._work(slot, line), self._targets)

    def _work(self, slot: Slot, line: Line) -> Submission | None:
        """The submission that the line was written about, if any."""
        if slot.student == EVERYONE or slot.subject == "deduction":
            return None
        marks = amount(line.marks, self._targets[slot.part].worth) if line.marks else None
        work = counted = self._record.counted.get(slot.student, NO_WORK)
        notices = (_CHANGED.format(sheet.student.label) for sheet in self.index.with_id(slot.student))
        if not any(self._settled.get(digest(cause, OVERRIDES_FILE, slot.student)) for cause in notices):
            work = self._record.overridden.get(f"{line.id},{slot.part},{marks},{line.comment}", counted)
        if work == NO_WORK:
            return None
        alike = self._by_work.get(work, [])
        own = [one for one in alike if one.student and self.index.enrolled_as(one.student).key == slot.student]
        return [_LOST, *alike, *own][-1]

    def _place(self, key: str) -> str:
        return next((one.place for one in self._sent if one.key == key), "a submission")


def _script(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {"unconfirmed": [], "paper": "first"}
