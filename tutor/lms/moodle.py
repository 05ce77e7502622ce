"""Moodle XML: a category that holds one Cloze question for each sheet."""

from collections.abc import Iterator, Sequence
from math import lcm
from pathlib import Path

from lxml import etree
from lxml.builder import E

from tutor.course.sets.class_set import Sheet
from tutor.document.notation import marks_text
from tutor.lms.boxes import boxes_of
from tutor.lms.cloze import Gaps
from tutor.lms.markup import context_for, fragment, short_title
from tutor.parallel import Progress, in_parallel, unwatched
from tutor.steps.derivation import Derivation
from tutor.tasks import derive

_GAP = "<gap>"
"""Stands for a gap in the template's output. No escaped text can hold it."""


def weight_scale(derivation: Derivation) -> int:
    """What the marks are multiplied by, since a gap's weight is a whole number."""
    return lcm(*(box.marks.denominator for step in derivation.questions for box in boxes_of(step)))


def category_name(sheets: Sequence[Sheet]) -> str:
    """Import never replaces a question, so the first code keeps two banks of one title apart."""
    return f"{short_title(sheets[0].problem.title)} ({sheets[0].code})"


def question_bank(sheets: Sequence[Sheet], progress: Progress = unwatched) -> Iterator[bytes]:
    """The file, a question at a time."""
    name = category_name(sheets).replace("/", "//")
    category = E.question(E.category(E.text(f"$course$/top/{' ' * name.startswith('/')}{name}")), type="category")
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n' + _serialised(category)
    yield from in_parallel(_question, sheets, len(sheets), progress)
    yield b"</quiz>\n"


def advice(sheets: Sequence[Sheet], first: Derivation, folder: Path) -> list[str]:
    notes = [f"Add a random question to your quiz from the category “{category_name(sheets)}”."]
    if (scale := weight_scale(first)) > 1:
        notes += [
            f"Moodle's weights are whole numbers, so each mark counts as {scale}. "
            f"Set the quiz's maximum grade to {marks_text(first.total)}."
        ]
    return [*notes, f"For follow-through marks afterwards: tutor mark {folder} RESPONSES.csv"]


def _question(sheet: Sheet) -> bytes:
    derivation = derive(sheet.problem)
    context = context_for(derivation, sheet.code)
    # A brace in a label could otherwise open a gap of its own.
    between = fragment("moodle_question.html", context).replace("{", "&#123;").split(_GAP)
    writer = Gaps(derivation, weight_scale(derivation))
    steps = [derivation.steps[gap.id] for section in context["sections"] for gap in section.gaps]
    gaps = [gap for step in steps for gap in writer.of(step)]
    text = "".join(before + gap for before, gap in zip(between, [*gaps, ""], strict=True))
    question = E.question(
        E.name(E.text(f"{short_title(sheet.problem.title)}, sheet {sheet.code}")),
        E.questiontext(E.text(etree.CDATA(text)), format="html"),
        E.generalfeedback(E.text(etree.CDATA(fragment("solution.html", context))), format="html"),
        E.penalty("0"),
        E.idnumber(sheet.code),
        type="cloze",
    )
    return _serialised(question)


def _serialised(element: etree._Element) -> bytes:
    return etree.tostring(element, encoding="UTF-8", pretty_print=True)
