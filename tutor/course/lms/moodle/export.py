"""Moodle XML: a category with one Cloze question for each sheet, and another with an essay for each written part."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import lcm
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import E

from tutor.course.lms.boxes import LmsBoxes
from tutor.course.lms.moodle.cloze import gaps_for
from tutor.course.lms.printer import LmsPrinter, marks_field, short_title, tagged
from tutor.course.sets.class_set import Sheet
from tutor.documents.language import gettext, in_its_language, punctuated
from tutor.documents.printers.svg import to_svg
from tutor.documents.tree.drawing import Drawing
from tutor.documents.tree.flow import blocks
from tutor.documents.tree.nodes import Cell, Gap
from tutor.documents.tree.notation import marks_text
from tutor.documents.wording.macros import Wording
from tutor.errors import counted
from tutor.exercise.audit import audit
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step
from tutor.exercise.tasks import derive
from tutor.pages.documents import solution
from tutor.pages.layout import lay_out, without_exhibits
from tutor.pages.questions import each_question
from tutor.pages.template_context import AlreadySaid, setting, solved
from tutor.parallel import Progress, in_parallel, unwatched


class _Printer(LmsPrinter):
    cell_style = "border:1px solid #9aa7b4;padding:.25em .6em"

    def __init__(self, questions: Sequence[LmsBoxes] = ()) -> None:
        super().__init__()
        self._holding = {id: boxes for boxes in questions for id in boxes.by_id}
        self._scale = _weight_scale(questions)

    def attach(self, drawing: Drawing) -> str:
        # A browser shows SVG in an `img`, and it is many times quicker to write than PNG.
        name = f"figure{len(self.files) + 1}.svg"
        self.files[name] = to_svg(drawing).encode()
        return f"@@PLUGINFILE@@/{name}"

    def cell(self, cell: Cell | Gap) -> str:
        if isinstance(cell, Cell):
            return super().cell(cell)
        boxes = self._holding[cell.id]
        first, *others = gaps_for(boxes, cell.id, self._scale)
        is_ticked = boxes.by_id[cell.id][0].manner == "ticks"
        style = self.cell_style + (";white-space:nowrap" if others else ";text-align:left" if is_ticked else "")
        return tagged("td", style, f"({punctuated(', ').join([first, *others])})" if others else first)

    def field(self, name: str, content: Any) -> etree._Element:
        """A question's HTML field, with its own copy of the files that it shows."""
        text = E.text(etree.CDATA(self.blocks(blocks(content))))
        files, self.files = self.files, {}
        attached = (
            E.file(b64encode(data).decode(), name=at, path="/", encoding="base64") for at, data in files.items()
        )
        return E(name, text, *attached, format="html")


def question_bank(sheets: Sequence[Sheet], progress: Progress = unwatched) -> Iterator[bytes]:
    """The file, a question at a time."""
    first = derive(sheets[0].problem)
    written = _written(first)
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    if len(written) < len(first.questions):
        yield _category(_category_name(sheets))
        yield from in_parallel(_cloze, sheets, len(sheets), progress)
    if written:
        yield _category(_essays_name(sheets))
        yield from map(partial(_essay, first), written)
    yield b"</quiz>\n"


def advice(sheets: Sequence[Sheet], first: Derivation, folder: Path) -> Iterator[str]:
    written = _written(first)
    if marks := first.total - sum((step.marks for step in written), Fraction(0)):
        yield (
            f"Add a random question to your quiz from the category “{_category_name(sheets)}”, "
            f"and change its mark from 1 to {marks_text(marks)}."
        )
    if written:
        yield f"Add the {counted(len(written), 'essay question')} of “{_essays_name(sheets)}”, which you mark."
    yield f"Set the quiz's maximum grade to {marks_text(first.total)}."
    if marks:
        yield f"For follow-through marks afterwards: tutor mark {folder} RESPONSES.csv"
        yield "When you import marks/moodle.csv, change “Map to” from User ID to what its first column holds."


def _written(derivation: Derivation) -> list[Step]:
    return [step for step in derivation.questions if step.shape.is_written]


def _weight_scale(questions: Sequence[LmsBoxes]) -> int:
    """What the marks are multiplied by, since a gap's weight is a whole number."""
    return lcm(*(box.marks.denominator for one in questions for boxes in one.by_id.values() for box in boxes))


def _category_name(sheets: Sequence[Sheet]) -> str:
    # Import never replaces a question, so the first code keeps two banks of one title apart.
    return f"{short_title(sheets[0].problem.title)} ({sheets[0].code})"


def _essays_name(sheets: Sequence[Sheet]) -> str:
    """The name of the essays' category. They stand apart, so that the random question is never one of them."""
    return f"{_category_name(sheets)}, written parts"


def _category(name: str) -> bytes:
    path = f"$course$/top/{' ' * name.startswith('/')}{name.replace('/', '//')}"
    return _question("category", E.category(E.text(path)))


@in_its_language
def _cloze(sheet: Sheet) -> bytes:
    derivation = derive(sheet.problem)
    questions = {one: LmsBoxes(one) for one in derivation.each}

    def bind(one: Derivation, said: AlreadySaid = AlreadySaid()) -> Wording:  # noqa: B008
        # A paper's shared rules allow exact answers, so each question states its own.
        return setting(one, "lms", said=said._replace(rules=()), boxes=questions.get(one))

    has_numbers = any(boxes.has_numbers for boxes in questions.values())
    front = blocks(bind(derivation).moodle_front(sheet.code, has_numbers))
    text = (*front, *each_question(derivation, bind, lambda tell: tell.moodle_question(), with_rules=False))
    audit(derivation, without_exhibits(derivation, text))
    printer = _Printer(list(questions.values()))
    return _question(
        "cloze",
        E.name(E.text(f"{short_title(sheet.problem.title)}, sheet {sheet.code}")),
        printer.field("questiontext", text),
        printer.field("generalfeedback", (bind(derivation).moodle_solution(), *solution(derivation).blocks)),
        E.penalty("0"),
        E.idnumber(sheet.code),
    )


@in_its_language
def _essay(derivation: Derivation, step: Step) -> bytes:
    """The essay question for a written part. One serves all sheets, as the lecturer's words are the same on each."""
    one, printer = derivation.holding(step), _Printer()
    section = next(section for section in lay_out(one) if section.part and step.id in section.part.boxes)
    (gap,), model = section.gaps, solved(one).part_note(section)
    return _question(
        "essay",
        E.name(E.text(f"{short_title(gettext(derivation.problem.title))}, {gap.question}")),
        printer.field("questiontext", setting(one, "lms").moodle_essay(section, gap)),
        printer.field("generalfeedback", model if step.value else ()),
        printer.field("graderinfo", model),
        E.defaultgrade(marks_field(step.marks)),
        E.responseformat("plain"),
        E.responsefieldlines(str(min(40, 5 * -(-gap.lines // 5)))),
    )


def _question(kind: str, *fields: etree._Element) -> bytes:
    return etree.tostring(E.question(*fields, type=kind), encoding="UTF-8", pretty_print=True)
