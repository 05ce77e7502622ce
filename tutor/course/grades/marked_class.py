"""A class's grades as a whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from tutor.course.decisions.overrides import Override
from tutor.course.decisions.record import Decisions, Slot
from tutor.course.decisions.targets import Targets, student_key
from tutor.course.grades.anonymity import Naming
from tutor.course.grades.attention import StudentConcerns, needing_attention, notice_key
from tutor.course.grades.grade import Grade
from tutor.course.rosters.student import Student
from tutor.course.scripts.assembling import ClassScans
from tutor.course.sets.questions import Asked, PartAsked
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice
from tutor.errors import InputError, quoted
from tutor.maths.exact.real import ZERO


@dataclass(frozen=True)
class MarkedClass:
    sheet_index: SheetIndex
    grades: Sequence[Grade]
    notices: Sequence[Notice]
    """The notices that have not been settled."""
    queue: Sequence[StudentConcerns]
    scans: ClassScans
    decisions: Decisions
    """The decisions under which these grades were worked out."""
    suspect_work: Sequence[Notice] = ()
    """The notices of work that seems copied or invented, whether settled or not."""
    overrides: Sequence[Override] = ()
    unfit: Sequence[tuple[Slot, str]] = ()
    """The decisions that no longer fit the problem, each with the reason."""
    remarks: Sequence[str] = ()
    """Notes for the lecturer that need no decision."""
    written: Sequence[Path] = ()

    @property
    def revision(self) -> int:
        return len(self.decisions.changes)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.sheet_index)

    @cached_property
    def by_key(self) -> Mapping[str, Grade]:
        return {grade.student.key: grade for grade in self.grades}

    @cached_property
    def naming(self) -> Naming:
        return Naming(self.sheet_index, self.grades)

    @property
    def questions(self) -> Mapping[str, Asked]:
        return self.sheet_index.questions

    @property
    def parts(self) -> Mapping[str, PartAsked]:
        return self.sheet_index.parts

    @cached_property
    def total(self) -> Fraction:
        return sum((asked.marks for asked in self.questions.values()), ZERO)

    def name_of(self, key: str) -> str:
        """How the marking pages name a student, by their key or by the id of their scanned script."""
        if script := self.scans.scripts.get(key):
            return self.naming.student(script.owner) if script.owner else f"script {script.id}"
        return self.naming.with_key(key)

    def find(self, id: str) -> Grade | None:
        return self.by_key.get(student_key(id, self.sheet_index, self.by_key) or self.naming.keys_by_id.get(id, ""))

    def grade_of(self, id: str) -> Grade:
        if found := self.find(id):
            return found
        raise InputError(f"{quoted(id)} is not one student in the gradebook.")


def marked_class(
    sheet_index: SheetIndex,
    grades: Sequence[Grade],
    notices: Sequence[tuple[Notice, Student | None]],
    scans: ClassScans,
    decisions: Decisions,
) -> MarkedClass:
    """The grades with their queue. A student leaves `review` once everything about their submissions is settled."""
    settled = {slot.part for slot, _ in decisions.of("settled")}
    still = [
        (notice, student) for notice, student in notices if notice.is_of_scans or notice_key(notice) not in settled
    ]
    whole = MarkedClass(sheet_index, grades, [notice for notice, _ in still], (), scans, decisions)
    queue = needing_attention(sheet_index, grades, still, whole.total, settled, bool(scans.unowned))
    doubted = {group.student.key for group in queue if group.student and group.concerns[0].kind == "submission"}
    final = [
        replace(grade, status="overridden" if grade.is_overridden else "marked")
        if grade.status == "review" and grade.student.key not in doubted
        else grade
        for grade in grades
    ]
    return replace(whole, grades=final, queue=queue)
