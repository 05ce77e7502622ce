"""A student's marked sheet."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tutor.documents.language import gettext, in_its_language
from tutor.documents.printers.text import blocks_text
from tutor.documents.tree.flow import blocks
from tutor.documents.tree.nodes import Document
from tutor.marking.report import Report
from tutor.pages.documents import UNSTAMPED, Stamp, document
from tutor.pages.questions import each_question
from tutor.pages.template_context import solved


class ByHand(NamedTuple):
    """A sheet's marks once a person has had their say."""

    earned: Fraction
    waiting: Fraction
    """The marks that are still to be decided."""
    parts: Mapping[str, Fraction | None]
    """Each part's marks, or None for one that waits or was marked together with others."""
    waiting_parts: Collection[str]
    boxes: Collection[str] = ()
    """The ids of the boxes whose marks the person gave."""
    medium: Literal["typed", "paper", "quiz"] = "typed"
    opening: Any = ()
    remarks: Any = ()


@in_its_language
def feedback(report: Report, stamp: Stamp = UNSTAMPED, by_hand: ByHand | None = None) -> Document:
    waiting = [id for id in report.parts if report.is_waiting(id)]
    parts = {id: None if id in waiting else part.earned for id, part in report.parts.items()}
    marks, reports = by_hand or ByHand(report.earned, report.to_be_marked, parts, waiting), iter(report.each)
    whole = solved(report.derivation)
    sheets = each_question(
        report.derivation, solved, lambda tell: tell.marked_sheet(next(reports), marks), with_rules=False
    )
    content = (*blocks(whole.feedback_front(report, marks)), *sheets, *blocks(whole.feedback_end(report)))
    return document("feedback", gettext("Feedback"), report.derivation.problem, content, stamp)


@in_its_language
def summary(report: Report) -> str:
    """The score, the first slip and a line for each answer, for a terminal."""
    return blocks_text(blocks(solved(report.derivation).summary(report)))
