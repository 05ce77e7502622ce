"""Getting each student their own files: by Moodle's upload of feedback files, or by a mail merge."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import ClassSet
from tutor.course.sets.folders import HANDOUT
from tutor.course.sets.sheet_index import SheetIndex
from tutor.errors import InputError
from tutor.files.csv_text import csv_text


def participants(class_set: ClassSet, worksheet: Roster | None = None) -> dict[str, str]:
    """Moodle's participant numbers by student's key, from the roster or from an assignment's grading worksheet."""
    students = worksheet.students if worksheet else [sheet.student for sheet in class_set.sheets]
    numbered = [student for student in students if "participant" in student.identity]
    if worksheet and not numbered:
        raise InputError("this is not a Moodle grading worksheet: its rows do not open with participant numbers.")
    sheet_index = SheetIndex(class_set) if worksheet else None
    return {(sheet_index.enrolled_as(one) if sheet_index else one).key: one.identity["participant"] for one in numbered}


def write_moodle_zip(
    files: Iterable[tuple[Student, Mapping[str, Path]]], numbers: Mapping[str, str], target: Path | IO[bytes]
) -> None:
    """Write a zip for Moodle's upload of feedback files. `files` has each student's, by the names that they see."""
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for student, paths in files:
            if student.key in numbers:
                name = re.sub(r"[\W_]+", " ", student.name)[:40].strip() or "Participant"
                for shown, path in paths.items():
                    # Moodle splits at the first four underscores, goes by the number alone, and shows the rest.
                    archive.write(path, f"{name}_{numbers[student.key]}_assignsubmission_file_{shown}")


def _handouts(code: str, folders: Sequence[Path]) -> dict[str, Path]:
    """A sheet's worksheet (as a PDF if any) and answer sheet, by name, each from the first folder that has it."""
    found = {
        suffix: path
        for suffix in ("pdf", "html", "yaml")
        for folder in reversed(folders)
        if (path := folder / HANDOUT / f"{code}.{suffix}").is_file()
    }
    return {path.name: path for suffix, path in found.items() if suffix != "html" or "pdf" not in found}


def handouts_zip(class_set: ClassSet, *folders: Path, worksheet: Roster | None = None) -> bytes:
    files = ((sheet.student, _handouts(sheet.code, folders)) for sheet in class_set.enrolled)
    write_moodle_zip(files, participants(class_set, worksheet), stream := io.BytesIO())
    return stream.getvalue()


def mail_merge(class_set: ClassSet, *folders: Path) -> str:
    """The CSV for a mail merge: a row for each student, with their worksheet's place in the set."""
    rows = [["email", "name", "id", "groups", "code", "attachment"]]
    for sheet in class_set.enrolled:
        student, file = sheet.student, next(iter(_handouts(sheet.code, folders)), "")
        about = [student.identity.get("email", ""), student.name, student.id, ", ".join(student.groups)]
        rows.append([*about, sheet.code, file and f"{HANDOUT}/{file}"])
    return csv_text(rows)
