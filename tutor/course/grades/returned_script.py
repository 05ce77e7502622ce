"""A scanned script as it goes back to its student: their own pages, with each part's mark, and the worked solution."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tutor.course.grades.grade import Grade
from tutor.course.scripts.assembling import ScannedScript
from tutor.course.scripts.pictures import in_bands
from tutor.documents.language import gettext
from tutor.documents.tree.flow import blocks
from tutor.documents.tree.nodes import Blocks, Heading, PageBreak, Photograph
from tutor.marking.report import Report
from tutor.pages.documents import solution
from tutor.pages.feedback import ByHand
from tutor.pages.template_context import solved

_BELOW_A_PART = 2.0
"""How many millimetres under a part its page is cut, for its mark to stand there."""


def returned_script(folder: Path, script: ScannedScript, grade: Grade, report: Report, by_hand: ByHand) -> Blocks:
    assert grade.counted
    whole, given = solved(report.derivation, "course"), grade.counted.by_hand
    marks: dict[str, Any] = {}
    for question in report.each:
        tell = solved(question.derivation, "course")
        marks |= {id: tell.scanned_part(question, id, by_hand, given.get(id)) for id in question.parts}
    front = whole.scanned_front(report, by_hand)
    worked = PageBreak(), Heading(2, (gettext("Worked solution"),)), solution(report.derivation).blocks
    return blocks((front, *_pages_and_marks(folder, script, marks), whole.feedback_end(report), *worked))


def _pages_and_marks(folder: Path, script: ScannedScript, marks: dict[str, Any]) -> Iterator[Any]:
    """Every page whole, with each of `marks` after the place where its part ends, or else at the end."""
    layout, left = script.layout, dict(marks)
    ends = {id: regions[-1] for id, regions in layout.parts.items() if regions and id in marks}
    for number, page in [*sorted(script.pages.items()), *((0, extra) for extra in script.extras)]:
        here = [id for id, end in ends.items() if end.page == number]
        cuts = [ends[id].bottom + _BELOW_A_PART for id in here if page.is_aligned]
        for at, band in enumerate(in_bands(folder, page, layout, cuts)):
            yield Photograph(band, gettext("Your script"))
            yield from map(left.pop, here[at : at + 1] if cuts else here)
    yield from left.values()
