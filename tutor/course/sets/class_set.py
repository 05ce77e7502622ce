"""A class set, and `class.json`, the file that holds it. `allocation.draw_set` makes one or extends it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from tutor import limits
from tutor.course.rosters.student import Student
from tutor.course.sets.manifest import CLASS_FILE, is_set
from tutor.documents.language import ENGLISH, Language, gettext
from tutor.errors import InputError
from tutor.files.text import decode, read_bytes
from tutor.loading.languages import in_language
from tutor.loading.load import from_mapping
from tutor.loading.store import to_mapping
from tutor.problem.model import Problem, in_edition
from tutor.problem.policy import migrated

FORMAT = 3
"""`class.json`'s format. 1 lacks `seed`, `versions` and `left_out`; 1 and 2 have edition 2 and the former policy."""


@dataclass(frozen=True)
class Sheet:
    student: Student
    code: str
    """The code printed on the sheet. It comes from the sheet's own numbers, so it says nothing of the student."""
    fingerprint: str
    problem: Problem
    enrolled: bool = True
    """Whether the student is still on the roster. If not, the sheet is kept in case they return."""
    version: int = 0
    """Which shared version this is, from 1; its students share its code. 0 for a sheet of the student's own."""

    @property
    def language(self) -> Language:
        return self.problem.language

    @property
    def owner(self) -> str:
        """The name on the sheet's key and solution: its version, or else its student."""
        return gettext("Version {number}").format(number=self.version) if self.version else self.student.label

    @property
    def file_name(self) -> str:
        return f"version-{self.version}" if self.version else self.student.file_name


class Rewording(NamedTuple):
    """An option that has had other words since it was handed out. An answer may quote either."""

    box: str
    was: str
    now: str


@dataclass(frozen=True)
class ClassSet:
    problem: Problem
    """The problem that the sheets vary."""
    sheets: tuple[Sheet, ...]
    has_roster: bool
    """Whether the students come from a roster. If not, they are the stand-ins 1 to N."""
    seed: int | None = None
    """The seed of the sheets, kept private so that nobody can draw them again. None if none was drawn with one."""
    versions: int = 0
    """How many versions are dealt round the roster. 0 gives each student a sheet of their own."""
    left_out: tuple[str, ...] = ()
    """The keys of those on the roster who get no sheet, such as the teacher."""
    rewordings: tuple[Rewording, ...] = ()

    @property
    def enrolled(self) -> tuple[Sheet, ...]:
        return tuple(sheet for sheet in self.sheets if sheet.enrolled)

    @property
    def distinct(self) -> tuple[Sheet, ...]:
        """One enrolled student's sheet for each code."""
        return tuple({sheet.code: sheet for sheet in self.enrolled}.values())


def set_bytes(class_set: ClassSet) -> bytes:
    """The content of `class.json`, with a line for each sheet. Equal sets give equal bytes."""
    head = {
        "format": FORMAT,
        "name": class_set.problem.name,
        "has_roster": class_set.has_roster,
        "seed": class_set.seed,
        "versions": class_set.versions,
        "left_out": class_set.left_out,
        **({"rewordings": class_set.rewordings} if class_set.rewordings else {}),
        "problem": to_mapping(class_set.problem),
    }
    lines = [f"{_json(key)}: {_json(value)}" for key, value in head.items()]
    sheets = ",\n".join(_json(_stored(sheet)) for sheet in class_set.sheets)
    return ("{\n" + ",\n".join([*lines, f'"sheets": [\n{sheets}\n]']) + "\n}\n").encode()


def is_in_this_format(folder: Path) -> bool:
    with (folder / CLASS_FILE).open("rb") as file:
        return f'"format": {FORMAT},'.encode() in file.read(32)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _stored(sheet: Sheet) -> dict[str, Any]:
    return asdict(sheet.student) | {
        "identity": dict(sorted(sheet.student.identity.items())),
        "code": sheet.code,
        "enrolled": sheet.enrolled,
        "version": sheet.version,
        "fingerprint": sheet.fingerprint,
        # A lecturer's catalogue is long, so the set's own problem alone keeps the language.
        "problem": to_mapping(in_language(sheet.problem, ENGLISH)),
    }


def refuse_unless_set(folder: Path) -> None:
    if not is_set(folder):
        cause = f"is not a class set: it has no {CLASS_FILE}. `tutor build PROBLEM --roster FILE` makes one."
        raise InputError(cause, folder)


def read_set(folder: Path) -> ClassSet:
    refuse_unless_set(folder)
    path = folder / CLASS_FILE
    text = decode(read_bytes(path, limits.TABLE_BYTES), path).text
    try:
        stored = json.loads(text)
        if stored["format"] <= FORMAT:
            return _restored(stored, str(path))
    except (ValueError, AttributeError, LookupError, TypeError, RecursionError) as error:
        cause = "is damaged or has been edited. Put back a copy of it as `tutor` wrote it."
        raise InputError(cause, path, getattr(error, "lineno", None)) from error
    raise InputError(f"has format {stored['format']}, which needs a later release of kmeans-tutor.", path)


def _restored(stored: dict[str, Any], source: str) -> ClassSet:
    students = TypeAdapter(list[Student]).validate_python(stored["sheets"])

    def problem(entry: dict[str, Any]) -> Problem:
        keys = entry["problem"]
        if stored["format"] < 3:
            keys = keys | {"marking": migrated(keys.get("marking"))}
        read = from_mapping(keys, name=str(stored["name"]), source=source)
        return in_edition(read, max(2, int(stored["format"])))

    whole = problem(stored)
    sheets = tuple(
        Sheet(
            student,
            e["code"],
            str(e["fingerprint"]),
            in_language(problem(e), whole.language),
            bool(e["enrolled"]),
            int(e.get("version", 0)),
        )
        for student, e in zip(students, stored["sheets"])
    )
    codes = {sheet.code for sheet in sheets if str.isalnum(sheet.code)}
    owners = {sheet.version or sheet.student.key for sheet in sheets}
    if not (len(codes) == len(owners) and len(sheets) == len({student.key for student in students}) > 0):
        raise ValueError("each student needs an id of their own, and each sheet or version a code")
    seed = None if stored.get("seed") is None else int(stored["seed"])
    left_out = tuple(map(str, stored.get("left_out", ())))
    rewordings = tuple(Rewording(*map(str, one)) for one in stored.get("rewordings", ()))
    versions = int(stored.get("versions", 0))
    return ClassSet(whole, sheets, bool(stored["has_roster"]), seed, versions, left_out, rewordings)
