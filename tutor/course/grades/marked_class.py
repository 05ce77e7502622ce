"""A class's grades as a whole."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from tutor.course.grades.attention import StudentConcerns, needing_attention, notice_key
from tutor.course.grades.grading import Grade
from tutor.course.grades.overrides import Override
from tutor.course.rosters.student import Student, folded
from tutor.course.sets.questions import Asked, PartAsked
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice
from tutor.errors import InputError, quoted
from tutor.exact.real import ZERO


@dataclass(frozen=True)
class MarkedClass:
    sheet_index: SheetIndex
    grades: Sequence[Grade]
    notices: Sequence[Notice]
    queue: Sequence[StudentConcerns]
    revision: int
    """The number of the last change that it takes in."""
    overrides: Sequence[Override] = ()
    written: Sequence[Path] = ()

    @property
    def questions(self) -> Mapping[str, Asked]:
        return self.sheet_index.questions

    @property
    def parts(self) -> Mapping[str, PartAsked]:
        return self.sheet_index.parts

    @property
    def total(self) -> Fraction:
        return sum((asked.marks for asked in self.questions.values()), ZERO)

    def grade_of(self, id: str) -> Grade:
        keys = [folded(id), *(sheet.student.key for sheet in self.sheet_index.with_id(id)[:2])]
        by_key = {grade.student.key: grade for grade in self.grades}
        if found := by_key.get(keys[0]) or (by_key.get(keys[1]) if len(keys) == 2 else None):
            return found
        raise InputError(f"{quoted(id)} is not one student in the gradebook.")


def marked_class(
    sheet_index: SheetIndex,
    grades: Sequence[Grade],
    notices: Sequence[tuple[Notice, Student | None]],
    settled: Container[str],
    revision: int,
) -> MarkedClass:
    """A student leaves `review` once everything about their submissions is settled."""
    still = [(notice, student) for notice, student in notices if notice_key(notice) not in settled]
    whole = MarkedClass(sheet_index, grades, [notice for notice, _ in still], (), revision)
    queue = needing_attention(sheet_index, grades, still, whole.total, settled)
    doubted = {group.student.key for group in queue if group.student and group.concerns[0].kind == "submission"}
    final = [
        replace(grade, status="overridden" if grade.is_overridden else "marked")
        if grade.status == "review" and grade.student.key not in doubted
        else grade
        for grade in grades
    ]
    return replace(whole, grades=final, queue=queue)
