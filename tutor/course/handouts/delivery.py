"""Getting each student their own files: by Moodle's upload of feedback files, or by a mail merge."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import ClassSet
from tutor.course.sets.folders import HANDOUT
from tutor.course.sets.sheet_index import SheetIndex
from tutor.errors import InputError
from tutor.files.csv_text import csv_text


class MoodleZip(NamedTuple):
    data: bytes
    left_out: Sequence[Student]
    """Those with files whose participant number is not known."""


def participants(class_set: ClassSet, worksheet: Roster | None = None) -> dict[str, str]:
    """By student's key, the participant numbers from the roster, or from an assignment's grading worksheet."""
    students = worksheet.students if worksheet else [sheet.student for sheet in class_set.sheets]
    numbered = [student for student in students if "participant" in student.identity]
    if worksheet and not numbered:
        raise InputError("this is not a Moodle grading worksheet: its rows do not open with participant numbers.")
    sheet_index = SheetIndex(class_set) if worksheet else None
    return {(sheet_index.enrolled_as(one) if sheet_index else one).key: one.identity["participant"] for one in numbered}


def moodle_zip(files: Iterable[tuple[Student, Mapping[str, Path]]], numbers: Mapping[str, str]) -> MoodleZip:
    """Each student's files, by the names that they will see.

    Moodle splits a name at its first four underscores. It goes by the number alone, and keeps the rest as the name.
    """
    stream, left_out = io.BytesIO(), []
    with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for student, paths in files:
            if student.key in numbers:
                name = re.sub(r"[\W_]+", " ", student.name)[:40].strip() or "Participant"
                for shown, path in paths.items():
                    archive.write(path, f"{name}_{numbers[student.key]}_assignsubmission_file_{shown}")
            elif paths:
                left_out.append(student)
    return MoodleZip(stream.getvalue(), left_out)


def _handouts(code: str, folders: Sequence[Path]) -> dict[str, Path]:
    """The worksheet, as a PDF if there is one, and then the answer sheet. The first folder to hold a file has it."""
    found = {
        suffix: path
        for suffix in ("pdf", "html", "yaml")
        for folder in reversed(folders)
        if (path := folder / HANDOUT / f"{code}.{suffix}").is_file()
    }
    return {path.name: path for suffix, path in found.items() if suffix != "html" or "pdf" not in found}


def handouts_zip(class_set: ClassSet, *folders: Path, worksheet: Roster | None = None) -> MoodleZip:
    files = ((sheet.student, _handouts(sheet.code, folders)) for sheet in class_set.enrolled)
    return moodle_zip(files, participants(class_set, worksheet))


def mail_merge(class_set: ClassSet, *folders: Path) -> str:
    """A row for each student, with their worksheet's place in the set."""
    rows = [["email", "name", "id", "groups", "code", "attachment"]]
    for sheet in class_set.enrolled:
        student, file = sheet.student, next(iter(_handouts(sheet.code, folders)), "")
        about = [student.identity.get("email", ""), student.name, student.id, ", ".join(student.groups)]
        rows.append([*about, sheet.code, file and f"{HANDOUT}/{file}"])
    return csv_text(rows)
