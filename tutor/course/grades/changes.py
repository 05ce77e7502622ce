"""`marks/changes.jsonl`: the lecturer's decisions, a line each. The log is also the store: the last word stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from tutor import limits
from tutor.errors import InputError
from tutor.files.text import read_bytes
from tutor.problem.policy import migrated

CHANGES_FILE = "changes.jsonl"

Subject = Literal["override", "policy", "settled", "script", "choice", "discarded"]
"""Overrides and the policy have files of their own, and are logged so that they can be undone."""


@dataclass(frozen=True)
class Edit:
    subject: Subject
    key: str
    before: Any
    after: Any
    """None where there is nothing."""


@dataclass(frozen=True)
class Change:
    number: int
    """Counted from 1."""
    time: str
    summary: str
    edits: tuple[Edit, ...]
    undoes: int | None = None


_STORED = TypeAdapter(Change)


def read_changes(path: Path) -> list[Change]:
    changes = []
    for number, line in enumerate(_bytes(path).splitlines(), 1):
        try:
            change = _STORED.validate_json(line)
            changes.append(replace(change, edits=tuple(map(_in_present_keys, change.edits))))
        except ValidationError as error:
            raise InputError("is damaged or has been edited. Put back a copy of it.", path, number) from error
    return changes


def _in_present_keys(edit: Edit) -> Edit:
    """Format 2 logged a policy with no weights, and its default as nothing."""
    if edit.subject != "policy" or "weights" in (edit.after or ()):
        return edit
    return replace(edit, before=migrated(edit.before), after=migrated(edit.after))


def with_change(path: Path, change: Change) -> bytes:
    return b"\n".join([*_bytes(path).splitlines(), _STORED.dump_json(change), b""])


def _bytes(path: Path) -> bytes:
    return read_bytes(path, limits.TABLE_BYTES) if path.exists() else b""


def decided(changes: Sequence[Change], subject: Subject) -> dict[str, Any]:
    last = {edit.key: edit.after for change in changes for edit in change.edits if edit.subject == subject}
    return {key: value for key, value in last.items() if value is not None}
