"""The student's own sheet: what is finished, and a field in each box that may be answered now."""

from collections.abc import Mapping
from html import escape

from markupsafe import Markup

from tutor.documents.language import N_, gettext
from tutor.documents.printers.html import HtmlPrinter, classes
from tutor.documents.tree.flow import blocks, inlines
from tutor.documents.tree.nodes import Cell, Gap, Group, Items, Table
from tutor.interfaces.practice.exercise import Exercise, SectionBoxes
from tutor.interfaces.practice.progress import BoxState, SavedWork
from tutor.marking.report import Mark

SIGNS = {
    BoxState.UNAIDED: ("unaided", "✓", N_("right first time")),
    BoxState.HINTED: ("aided", N_("✓ hint"), N_("right with a hint")),
    BoxState.RETRIED: ("aided", N_("✓ retry"), N_("right after a slip")),
    BoxState.SHOWN: ("shown", N_("shown"), N_("shown to you")),
    BoxState.FILLED: ("shown", N_("filled in"), N_("filled in, once mastered")),
}


def is_table(span: SectionBoxes, exercise: Exercise) -> bool:
    """Whether a section's boxes may be answered together. Choices, and an error to find, are asked in turn."""
    part = span.section.part
    return len(span.places) > 1 and not exercise.boxes[span.places[0]].offered and not (part and part.planted)


def choices(span: SectionBoxes, exercise: Exercise, place: int) -> list[tuple[str, Markup]]:
    """What each radio button sends, and shows."""
    step = exercise.boxes[place]
    if not step.offered:
        return [(option, Markup.escape(gettext(option))) for option in step.options]
    listed = [block for block in span.section.blocks if isinstance(block, Items)][span.places.index(place)]
    return list(zip(step.letters or step.offered, (Markup(HtmlPrinter().inlines(item)) for item in listed.items)))


def working_shown(span: SectionBoxes) -> list[object]:
    """The lines in which a part has an error to find."""
    is_planted = span.section.part and span.section.part.planted
    return [block for block in span.section.blocks if not isinstance(block, Table)] if is_planted else []


class SheetPrinter(HtmlPrinter):
    def __init__(self, exercise: Exercise, span: SectionBoxes, progress: SavedWork, marks: Mapping[int, Mark]) -> None:
        self._exercise, self._span, self._progress, self._marks = exercise, span, progress, marks

    def section(self) -> Markup:
        return Markup(self.blocks(self._span.section.blocks))

    def gap(self, gap: Gap) -> str:
        """The model answer, which takes the place of a written part once that is finished."""
        return self.group(Group("note", blocks(self._span.question.tell.model_answer(self._span.section))))

    def cell(self, cell: Cell | Gap) -> str:
        if not isinstance(cell, Gap):
            return super().cell(cell)
        place = self._exercise.places[cell.id]
        outcome = self._progress.outcome(place)
        if self._progress.is_open(place):
            return self._field(cell, place)
        if outcome not in SIGNS:
            return "<td>–</td>"
        markup: str = self._exercise.reused(place, outcome, lambda: self._finished(place, outcome))
        return markup

    def _finished(self, place: int, outcome: BoxState) -> str:
        style, sign, words = SIGNS[outcome]
        answer = self.inlines(inlines(self._span.question.tell.keyed(self._exercise.boxes[place])))
        label = f'role="img" aria-label="{escape(gettext(words))}"'
        return f'<td>{answer} <span class="sign {style}" {label}>{escape(gettext(sign))}</span></td>'

    def _field(self, gap: Gap, place: int) -> str:
        mark = self._marks.get(place)
        typed = mark.typed if mark else ""
        invalid = ' aria-invalid="true"' if mark and mark.verdict in ("incorrect", "unreadable") else ""
        return (
            f"<td{classes('field', place == self._progress.place and 'present')}>"
            f'<input id="box{place}" name="box{place}" value="{escape(typed)}" aria-label="{escape(gap.question)}"'
            f'{invalid} size="6" autocapitalize="off" autocorrect="off" spellcheck="false"></td>'
        )
