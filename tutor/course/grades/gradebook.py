"""The gradebook, the marks by question, and the same marks as each LMS imports them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tutor.course.grades.grade import Grade
from tutor.course.rosters.student import Identity, Student
from tutor.course.sets.sheet_index import SheetIndex
from tutor.documents.tree.notation import marks_text
from tutor.files.csv_text import csv_text, csv_to_import

_MOODLE_KEYS: dict[Identity, str] = {"email": "Email address", "id_number": "ID number", "username": "Username"}
_BRIGHTSPACE_KEYS: dict[Identity, str] = {"id_number": "OrgDefinedId", "username": "Username"}


def _cell(marks: Fraction | None) -> str:
    return "" if marks is None else marks_text(marks)


def _earned(grade: Grade) -> str:
    return _cell(grade.earned)


def _by_question(grades: Sequence[Grade], sheet_index: SheetIndex) -> str:
    columns = {
        id: covered
        for question, parts in sheet_index.parts_by_question.items()
        for id, covered in [(question, parts), *((part, [part]) for part in parts)]
    }
    rows = (
        [one.student.id, one.student.name, *(_cell(one.mark_for(sheet_index.parts, ids)) for ids in columns.values())]
        for one in grades
    )
    return csv_text([["id", "name", *columns], *rows])


def gradebooks(grades: Sequence[Grade], sheet_index: SheetIndex, total: Fraction) -> dict[str, str]:
    """Each gradebook's text, by file name. Those for an LMS leave out stand-ins, and students who have left."""
    title, has_roster = sheet_index.class_set.problem.title, sheet_index.class_set.has_roster
    rows = ([grade.student.id, grade.student.name, _earned(grade), marks_text(total), grade.status] for grade in grades)
    files = {"gradebook.csv": csv_text([["id", "name", "earned", "total", "status"], *rows])}
    files["by-question.csv"] = _by_question(grades, sheet_index)
    known = [g for g in grades if g.status != "withdrawn" and (has_roster or g.student.name or g.student.identity)]
    if known:
        files["moodle.csv"] = _moodle(known, title)
    if known and has_roster:
        files["canvas.csv"] = _canvas(known, title, total)
    if listed := [grade for grade in known if "brightspace" in grade.student.identity]:
        files["brightspace.csv"] = _brightspace(listed, title, total)
    return files


def _brightspace(grades: Sequence[Grade], title: str, total: Fraction) -> str:
    """The CSV that Brightspace imports. It names each student by the ids that its export gave, after a # as there."""
    keys = [key for key in _BRIGHTSPACE_KEYS if any(key in grade.student.identity for grade in grades)]
    column = f"{re.sub('[<>]', '', title)} Points Grade <Numeric MaxPoints:{marks_text(total)}>"
    rows = (
        [*(f"#{grade.student.identity.get(key, '')}" for key in keys), _earned(grade), "#"]
        for grade in grades
        if grade.earned is not None
    )
    return csv_to_import([[*map(_BRIGHTSPACE_KEYS.__getitem__, keys), column, "End-of-Line Indicator"], *rows])


def _canvas(grades: Sequence[Grade], title: str, total: Fraction) -> str:
    """The CSV that Canvas imports. It lists only students with a mark, since a blank there clears a score."""
    # Canvas ignores a column that is named like one of its totals, and reads a closing (12) as an assignment's id.
    column = re.sub(r"\((\d+)\)$", r"\1", re.sub(r"(Current|Final) (?=Score|Points|Grade)", r"\1-", title))
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]
    rows = ([*_canvas_student(grade.student), _earned(grade)] for grade in grades if grade.earned is not None)
    return csv_to_import([header, ["    Points Possible", "", "", "", "", marks_text(total)], *rows])


def _canvas_student(student: Student) -> list[str]:
    """The cells that name a student to Canvas. `ID` takes only Canvas's own number: any other may be someone else's."""
    known = student.identity.get
    sis_id = known("sis_id", "" if known("canvas_id") else student.id)
    return [student.name, known("canvas_id", ""), sis_id, known("username", known("email", "")), known("section", "")]


def _moodle(grades: Sequence[Grade], title: str) -> str:
    """The CSV that Moodle imports. It lists only students with a mark, so that it clears nobody's grade."""
    marked = [grade for grade in grades if grade.earned is not None]
    keys = [key for key in _MOODLE_KEYS if all(key in grade.student.identity for grade in marked or grades)]
    rows = (
        [*([grade.student.identity[key] for key in keys] or [_id_number(grade.student)]), _earned(grade)]
        for grade in marked
    )
    return csv_to_import([[*([_MOODLE_KEYS[key] for key in keys] or ["ID number"]), title], *rows])


def _id_number(student: Student) -> str:
    return student.identity.get("sis_id", student.id)
