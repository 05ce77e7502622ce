"""A class set, and `class.json`, the file that holds it. `drawing.draw_set` makes one or extends it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from tutor import limits
from tutor.course.rosters.student import Student
from tutor.course.sets.manifest import CLASS_FILE, is_set
from tutor.errors import InputError
from tutor.files.text import decode, read_bytes
from tutor.problem.load import from_mapping
from tutor.problem.model import Problem
from tutor.problem.store import to_mapping

FORMAT = 1


@dataclass(frozen=True)
class Sheet:
    student: Student
    code: str
    """Printed on the sheet. It comes from the sheet's own numbers, so it says nothing of the student."""
    fingerprint: str
    problem: Problem
    enrolled: bool = True
    """False once the student has left the roster. The sheet waits for them."""


@dataclass(frozen=True)
class ClassSet:
    problem: Problem
    """The problem that the sheets vary."""
    sheets: tuple[Sheet, ...]
    has_roster: bool
    """False where the students are the stand-ins 1 to N."""

    @property
    def enrolled(self) -> tuple[Sheet, ...]:
        return tuple(sheet for sheet in self.sheets if sheet.enrolled)


def set_bytes(class_set: ClassSet) -> bytes:
    """The content of `class.json`, with a line for each sheet. Equal sets give equal bytes."""
    head = {
        "format": FORMAT,
        "name": class_set.problem.name,
        "has_roster": class_set.has_roster,
        "problem": to_mapping(class_set.problem),
    }
    lines = [f"{_json(key)}: {_json(value)}" for key, value in head.items()]
    sheets = ",\n".join(_json(_stored(sheet)) for sheet in class_set.sheets)
    return ("{\n" + ",\n".join([*lines, f'"sheets": [\n{sheets}\n]']) + "\n}\n").encode()


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _stored(sheet: Sheet) -> dict[str, Any]:
    return asdict(sheet.student) | {
        "identity": dict(sorted(sheet.student.identity.items())),
        "code": sheet.code,
        "enrolled": sheet.enrolled,
        "fingerprint": sheet.fingerprint,
        "problem": to_mapping(sheet.problem),
    }


def read_set(folder: Path) -> ClassSet:
    path = folder / CLASS_FILE
    if not is_set(folder):
        cause = f"is not a class set: it has no {CLASS_FILE}. `tutor build PROBLEM --roster FILE` makes one."
        raise InputError(cause, folder)
    text = decode(read_bytes(path, limits.TABLE_BYTES), path).text
    try:
        stored = json.loads(text)
        if stored["format"] <= FORMAT:
            return _restored(stored, str(path))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        cause = "is damaged or has been edited. Put back a copy of it as `tutor` wrote it."
        raise InputError(cause, path, getattr(error, "lineno", None)) from error
    raise InputError(f"has format {stored['format']}, which needs a later release of kmeans-tutor.", path)


def _restored(stored: dict[str, Any], source: str) -> ClassSet:
    students = TypeAdapter(list[Student]).validate_python(stored["sheets"])

    def problem(entry: dict[str, Any]) -> Problem:
        return from_mapping(entry["problem"], name=str(stored["name"]), source=source)

    sheets = tuple(
        Sheet(student, entry["code"], str(entry["fingerprint"]), problem(entry), bool(entry["enrolled"]))
        for student, entry in zip(students, stored["sheets"])
    )
    codes = {sheet.code for sheet in sheets if str.isalnum(sheet.code)}
    if not len(sheets) == len(codes) == len({student.key for student in students}) > 0:
        raise ValueError("each sheet needs a code and an id of its own")
    return ClassSet(problem(stored), sheets, bool(stored["has_roster"]))
