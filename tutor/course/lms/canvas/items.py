"""One sheet's Canvas items. Each stands alone, with the data and the values that it starts from."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from lxml import etree

from tutor import limits
from tutor.course.lms.boxes import LmsBox, LmsBoxes
from tutor.course.lms.canvas import qti
from tutor.course.lms.canvas.plan import start_of
from tutor.course.lms.printer import LmsPrinter, marks_field, short_title
from tutor.course.sets.class_set import Sheet
from tutor.documents.language import gettext, speaking
from tutor.documents.printers.svg import to_png, to_svg
from tutor.documents.printers.text import plain
from tutor.documents.tree.drawing import Drawing
from tutor.documents.tree.flow import blocks, inlines
from tutor.documents.tree.nodes import Inlines, Items, Table
from tutor.errors import InputError
from tutor.exercise.audit import audit
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.names import Names
from tutor.exercise.tasks import derive
from tutor.pages.layout import lay_out, without_exhibits
from tutor.pages.maths import ProblemMaths
from tutor.pages.mistakes import explain
from tutor.pages.template_context import setting, solved

Place = tuple[str, int | None]
"""A question's id, and which of its coordinates."""


class SheetItems(NamedTuple):
    items: dict[Place, bytes]
    images: dict[str, bytes]


class Printer(LmsPrinter):
    table_attributes = ' border="1" cellpadding="5"'
    """Set on the table, as a style on every cell would use up the length that Canvas allows."""

    def attach(self, drawing: Drawing) -> str:
        path = f"images/{sha256(to_svg(drawing).encode()).hexdigest()[:16]}.png"
        self.files[path] = to_png(drawing)
        return f"%24IMS-CC-FILEBASE%24/{path}"

    def html(self, content: Any) -> str:
        return self.blocks(blocks(content))


def box_title(names: Names, box: LmsBox) -> str:
    is_one_of_several = box.coordinate is not None and len(box.step.value) > 1
    return short_title(names.question(box.step)) + (f", {names.axis(box.coordinate or 0)}" if is_one_of_several else "")


def make_items(job: tuple[Sheet, frozenset[str]]) -> SheetItems:
    """The items for one share of the quiz, from one sheet."""
    sheet, share = job
    printer = Printer()
    items: dict[Place, bytes] = {}
    derivation = derive(sheet.problem)
    audit(derivation, (), stages=())
    for one in derivation.each:
        if any(step.id in share for step in one.questions):
            with speaking(sheet.language):
                items |= dict(_ItemMaker(sheet, one, share, printer).items())
    return SheetItems(items, printer.files)


class _ItemMaker:
    def __init__(self, sheet: Sheet, derivation: Derivation, share: frozenset[str], printer: Printer) -> None:
        self._sheet, self._derivation, self._share, self._printer = sheet, derivation, share, printer
        self._boxes, self._maths = LmsBoxes(derivation), ProblemMaths(derivation.problem)
        self._setting, self._solved = setting(derivation, "lms", boxes=self._boxes), solved(derivation, "lms")
        self._homes = {gap.id: section for section in lay_out(derivation) for gap in section.gaps}
        self._page = list(blocks(self._setting.canvas_opening(sheet.code, gettext(sheet.problem.title))))
        self._opening = printer.blocks(self._page)
        self._stages: set[Stage] = set()

    def items(self) -> Iterator[tuple[Place, bytes]]:
        for number, (id, boxes) in enumerate(self._boxes.by_id.items(), 1):
            for box in boxes if id in self._share else ():
                ident = f"i{self._sheet.code}{self._derivation.problem.prefix}_{number}_{box.coordinate or 0}"
                yield (id, box.coordinate), etree.tostring(self._item(box, ident), encoding="UTF-8")
        audit(self._derivation, without_exhibits(self._derivation, self._page), self._stages)

    def _item(self, box: LmsBox, ident: str) -> qti.Element:
        step, home, html = box.step, self._homes[box.step.id], self._printer.html
        title = box_title(self._maths.names, box)
        start = start_of(self._derivation, step, self._share)
        question = blocks(self._setting.canvas_question(box, home, start))
        text = self._opening + self._printer.blocks(question)
        # `start_of` has judged the values that it states.
        self._page += (block for block in question if not (isinstance(block, Table) and block.role == "prose"))
        self._stages |= start.stages
        if len(text) > limits.CANVAS_QUESTION:
            cause = (
                f"the question “{title}” is longer than the {limits.CANVAS_QUESTION:,} characters that Canvas keeps."
            )
            raise InputError(
                f"{cause} Use fewer points or less text, or export for Moodle.", self._sheet.problem.source
            )
        feedback = {"general": html(self._solved.canvas_feedback(step, home))}
        if box.manner == "number":
            line, ranges = self._boxes.accepted(box)
            response = qti.numerical((line.text(each.low), line.text(each.high)) for each in ranges)
        elif box.manner == "written":
            response = qti.essay()
        else:
            options, rivals = [], {rival.working.evaluate(): rival for rival in step.rivals(self._derivation.values)}
            for number, (option, words) in enumerate(zip(box.options, self._texts(box)), 1):
                if not option.is_optional:
                    options.append((f"{ident}_{number}", self._printer.inlines(words), option.is_right))
                if box.manner == "choice" and option.value in rivals and not option.is_right:
                    says = explain(self._maths, step, rivals[option.value], plain(words), self._derivation.questions)
                    feedback[f"{ident}_{number}"] = self._printer.inlines(inlines(says))
            response = qti.chosen(options, several=box.manner == "ticks")
        feedback = {when: says for when, says in feedback.items() if says}
        title = gettext("{title} (sheet {code})").format(title=title, code=self._sheet.code)
        return qti.item(ident, title, marks_field(box.marks), text, response, feedback)

    def _texts(self, box: LmsBox) -> tuple[Inlines, ...]:
        """The text of each of a box's options. A multiple choice has them as the sheet prints them."""
        if not box.step.offered:
            return tuple((option.text,) for option in box.options)
        home = self._homes[box.step.id]
        lists = [block.items for block in home.blocks if isinstance(block, Items)]
        return lists[[gap.id for gap in home.gaps].index(box.step.id)]
