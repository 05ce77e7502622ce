"""How the marking pages name students and their files. Under `anonymous: true` they give no name."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePosixPath

from tutor.course.grades.grade import Grade
from tutor.course.rosters.student import Student, unaccented
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import SCANNED, SCRIPT, base_name, digest

_QUOTED = re.compile(r"(?<!\w)'.*?'(?!\w)")
_AFTER_A_NAME = re.compile(r" \(([^()]*)\)")
_SHORTEST_NAME = 3


class Naming:
    def __init__(self, sheet_index: SheetIndex, grades: Sequence[Grade]) -> None:
        self.is_anonymous = sheet_index.class_set.problem.front.anonymous
        self._sheet_index, self._grades = sheet_index, grades

    @cached_property
    def _students(self) -> dict[str, Student]:
        dealt = {sheet.student.key: sheet.student for sheet in self._sheet_index.class_set.sheets}
        return dealt | {grade.student.key: grade.student for grade in self._grades}

    def with_key(self, key: str) -> str:
        return self.student(self._students.get(key) or Student(key))

    def student(self, student: Student) -> str:
        return f"Candidate {self.id(student)}" if self.is_anonymous else student.label

    def id(self, student: Student) -> str:
        """The id to show. In anonymous marking, a code replaces one that may give the name away, as an address does."""
        is_telling = self.is_anonymous and (
            not re.search(r"\d", student.id) or _has_a_name(student.id, _names(student))
        )
        return digest(student.key)[:6].upper() if is_telling else student.id

    def id_of(self, key: str) -> str:
        return self.id(self._students[key]) if self.is_anonymous and key in self._students else key

    @cached_property
    def keys_by_id(self) -> dict[str, str]:
        return {self.id(student): key for key, student in self._students.items()} if self.is_anonymous else {}

    def in_order(self, grades: Sequence[Grade]) -> Sequence[Grade]:
        """The grades in the order to show. Anonymous ones are sorted, as the roster's order would tell who is who."""
        return sorted(grades, key=lambda grade: self.student(grade.student)) if self.is_anonymous else grades

    def file(self, place: str) -> str:
        """A file's name and line to show, without its folders. In anonymous marking, a code hides a student's name."""
        name, comma, line = base_name(place).partition(", line ")
        if not self.is_anonymous or name in (SCRIPT, SCANNED) or not _has_a_name(name, self._every_name):
            return name + comma + line
        return f"file-{digest(name)[:4]}{PurePosixPath(name).suffix[:5]}{comma}{line}"

    def text(self, text: str) -> str:
        """A message to show. Anonymous marking hides names in its labels, in its files' names and between quotes."""
        if not self.is_anonymous:
            return text
        for id in _AFTER_A_NAME.findall(text):
            if student := self._students.get(Student(id).key):
                text = text.replace(student.label, self.student(student))
        for name in (name for name in self._files if name in text):
            text = text.replace(name, self.file(name))
        return _QUOTED.sub(lambda found: "'…'" if _has_a_name(found[0], self._every_name) else found[0], text)

    @cached_property
    def _files(self) -> list[str]:
        names = {base_name(one.source) for grade in self._grades for one, _ in grade.attempts}
        return sorted(names, key=len, reverse=True)

    @cached_property
    def _every_name(self) -> frozenset[str]:
        return frozenset(name for student in self._students.values() for name in _names(student))


def _names(student: Student) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]+", unaccented(student.name))
    return frozenset(word for word in words if len(word) >= _SHORTEST_NAME or not word.isascii()) or frozenset(
        filter(None, ["".join(words), "".join(words[::-1]), *words])
    )


def _has_a_name(text: str, names: frozenset[str]) -> bool:
    """Whether the text has an @ or one of the names, even within a word, since an LMS runs a name's words together."""
    plain = unaccented(text)
    return "@" in plain or any(name in plain for name in names)
