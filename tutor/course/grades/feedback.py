"""A student's feedback page, with the lecturer's own marks and comments in it."""

from pathlib import Path

from tutor.course.grades.grade import Grade
from tutor.course.grades.returned_script import returned_script
from tutor.course.scripts.assembling import ScannedScript
from tutor.course.sets.sheet_index import SheetIndex
from tutor.documents.language import gettext, speaking
from tutor.documents.tree.flow import blocks
from tutor.documents.tree.nodes import Document
from tutor.exercise.tasks import derive
from tutor.marking.report import Report
from tutor.maths.exact.real import ZERO
from tutor.pages.documents import Stamp, document
from tutor.pages.feedback import ByHand, feedback
from tutor.pages.template_context import solved


def student_feedback(
    folder: Path, sheet_index: SheetIndex, grade: Grade, report: Report | None, script: ScannedScript | None
) -> Document:
    """A student's feedback page. With no answers on record, or a scanned script half marked, it has the marks alone."""
    assert grade.marks
    parts, work = sheet_index.parts, grade.counted
    derivation = report.derivation if report else derive(sheet_index.class_set.sheets[0].problem)
    by_hand = ByHand(
        grade.marks.total,
        sum((sheet_index.questions[id].marks for id in grade.waiting), ZERO),
        {id: grade.mark_for(parts, [id]) for id in parts},
        waiting_parts={id for id, part in parts.items() if not part.boxes.keys().isdisjoint(grade.waiting)},
        boxes=grade.marks.set_by.keys(),
        medium="paper" if work and work.paper else "quiz" if work and work.is_quiz else "typed",
    )
    with speaking(derivation.language):
        stamp, tell = Stamp(grade.code, grade.student.label), solved(derivation, "course")
        remarks = tell.remarks(grade, sheet_index)
        by_hand = by_hand._replace(opening=tell.opening(grade) if work else (), remarks=remarks)
        if report and not grade.is_scanned:
            return feedback(report, stamp, by_hand)
        if report and script and not grade.waiting:
            content = returned_script(folder, script, grade, report, by_hand)
        else:
            content = blocks(tell.marks_alone(by_hand))
        return document("feedback", gettext("Feedback"), derivation.problem, content, stamp)
