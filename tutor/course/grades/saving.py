"""Saving a decision together with its line in the log, and taking one back."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from tutor.course.grades.changes import CHANGES_FILE, Change, Edit, Subject, decided, with_change
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.overrides import OVERRIDES_FILE, Override, overrides_table, with_lines
from tutor.course.sets.class_set import set_bytes
from tutor.course.sets.folders import MARKS
from tutor.course.sets.manifest import CLASS_FILE
from tutor.course.sets.revising import POLICY, revised, with_keys
from tutor.errors import TutorError
from tutor.files.output import write_files
from tutor.problem.policy import stored_policy


class Conflict(TutorError):
    """Someone else has changed the same thing."""


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


class _State:
    """What each edit would replace, and the files that would hold the new values."""

    def __init__(self, book: Markbook) -> None:
        self._book = book

    @cached_property
    def _overrides(self) -> dict[str, Override]:
        return {json.dumps(one.slot): one for one in self._book.current().overrides}

    def value(self, subject: Subject, key: str) -> Any:
        if subject == "override":
            return list(self._overrides[key].cells) if key in self._overrides else None
        if subject == "policy":
            return stored_policy(self._book.sheet_index.class_set.problem.marking)
        return decided(self._book.changes, subject).get(key)

    def files(self, edits: Sequence[Edit]) -> dict[str, str | bytes]:
        book = self._book
        if edits[0].subject == "override":
            replaced = {self._overrides[edit.key].line: edit.after for edit in edits if edit.before}
            added = [edit.after for edit in edits if edit.after and not edit.before]
            table = overrides_table(book.marks / OVERRIDES_FILE, book.encoding)
            return {f"{MARKS}/{OVERRIDES_FILE}": with_lines(table, replaced, added)}
        if edits[0].subject == "policy":
            class_set, policy = book.sheet_index.class_set, edits[0].after
            problem = with_keys(class_set.problem, [POLICY], {POLICY: policy})
            return {CLASS_FILE: set_bytes(revised(class_set, problem) or class_set)}
        return {}


def save(
    book: Markbook, summary: str, values: Mapping[tuple[Subject, str], Any], seen: int | None, undoes: int | None = None
) -> Change:
    for later in book.changes[seen:] if seen is not None else ():
        if any((edit.subject, edit.key) in values for edit in later.edits):
            raise Conflict(f"This was changed meanwhile: {later.summary}. Look again before you change it.")
    state = _State(book)
    edits = tuple(Edit(subject, key, state.value(subject, key), after) for (subject, key), after in values.items())
    change = Change(len(book.changes) + 1, now(), summary, edits, undoes)
    log = with_change(book.marks / CHANGES_FILE, change)
    write_files(book.folder, state.files(edits) | {f"{MARKS}/{CHANGES_FILE}": log})
    return change


def standing(changes: Sequence[Change]) -> list[Change]:
    """Those that have not been undone."""
    undone: set[int | None] = set()
    for change in reversed(changes):
        if change.number not in undone:
            undone.add(change.undoes)
    return [change for change in changes if change.number not in undone]


def undo(book: Markbook, number: int | None = None) -> Change:
    """Take back a change: by default the last that stands. Undoing an undo makes its change again."""
    with book.held():
        changes = standing(book.changes)
        found = [one for one in changes if (one.undoes is None if number is None else one.number == number)]
        if not found:
            raise Conflict("There is nothing to undo.")
        change, state = found[-1], _State(book)
        if any(state.value(edit.subject, edit.key) != edit.after for edit in change.edits):
            raise Conflict("That has been changed again since, so it cannot be undone.")
        values = {(edit.subject, edit.key): edit.before for edit in change.edits}
        return save(book, f"Undid: {change.summary}", values, None, change.number)
