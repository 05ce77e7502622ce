"""A student's marked sheet."""

from typing import Any

from tutor.document.flow import blocks
from tutor.document.nodes import Document
from tutor.language import gettext, in_its_language
from tutor.marking.report import Report
from tutor.pages.documents import UNSTAMPED, Stamp, document
from tutor.pages.questions import each_question
from tutor.pages.template_context import solved
from tutor.printers.text import blocks_text


@in_its_language
def feedback(report: Report, stamp: Stamp = UNSTAMPED, **lecturers: Any) -> Document:
    """`lecturers` may give an `opening`, `remarks`, and the marks `earned` and still `waiting` once overridden."""
    whole, reports = solved(report.derivation), iter(report.each)
    sheets = each_question(report.derivation, solved, lambda tell: tell.marked_sheet(next(reports)), with_rules=False)
    content = (*blocks(whole.feedback_front(report, **lecturers)), *sheets, *blocks(whole.feedback_end(report)))
    return document("feedback", gettext("Feedback"), report.derivation.problem, content, stamp)


@in_its_language
def summary(report: Report) -> str:
    """The score, the first slip and a line for each answer, for a terminal."""
    return blocks_text(blocks(solved(report.derivation).summary(report)))
