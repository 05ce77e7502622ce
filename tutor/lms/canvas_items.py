"""One sheet's Canvas items. Each stands alone, with the data and the values that it starts from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree
from markupsafe import escape

from tutor.course.sets.class_set import Sheet
from tutor.document.notation import marks_text
from tutor.exact.working import Expr
from tutor.lms import qti
from tutor.lms.boxes import Box, boxes_of, choices, right_choices
from tutor.lms.canvas_plan import start_of
from tutor.lms.markup import context_for, fragment, inert, short_title
from tutor.lms.pictures import Pictures
from tutor.lms.ranges import NumberLine
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Carried
from tutor.pages.mistakes import explain
from tutor.pages.sheet import Section
from tutor.steps.names import Names
from tutor.steps.step import RESULT, Stage, Step
from tutor.tasks import derive

Place = tuple[str, int | None]
"""A question's id, and which of its coordinates."""


class Made(NamedTuple):
    items: dict[Place, bytes]
    images: dict[str, bytes]


def box_title(names: Names, box: Box) -> str:
    is_one_of_several = box.coordinate is not None and len(box.step.value) > 1
    return short_title(names.question(box.step)) + (f", {names.axis(box.coordinate or 0)}" if is_one_of_several else "")


def make_items(job: tuple[Sheet, frozenset[str]]) -> Made:
    """The items for one part of the quiz, from one sheet."""
    maker = _Maker(*job)
    return Made(dict(maker.items()), maker.pictures.files)


class _Maker:
    def __init__(self, sheet: Sheet, part: frozenset[str]) -> None:
        self._code = sheet.code
        self._part = part
        self._derivation = derive(sheet.problem)
        self._context = context_for(self._derivation, sheet.code)
        self._carried = Carried(self._derivation.steps, precision_of(sheet.problem))
        self.pictures = Pictures(sheet.code)
        self._opening = self._html("canvas_opening.html")

    def _html(self, template: str, **more: Any) -> str:
        return self.pictures.in_place_of_svg(fragment(template, self._context | more))

    def items(self) -> Iterator[tuple[Place, bytes]]:
        for number, step in enumerate(self._derivation.questions, 1):
            if step.id in self._part:
                for box in boxes_of(step):
                    item = self._item(box, f"i{self._code}_{number}_{box.coordinate or 0}")
                    yield (step.id, box.coordinate), etree.tostring(item, encoding="UTF-8")

    def _item(self, box: Box, ident: str) -> qti.Element:
        step, problem = box.step, self._derivation.problem
        start = start_of(self._derivation, step, self._part)
        sections = [section for section in self._context["sections"] if _stage_of(section) in start.stages]
        html = self._opening + self._html("canvas_question.html", box=box, given=start.given, worked=sections)
        feedback = {"general": self._html("canvas_feedback.html", step=step, is_worked=isinstance(step.working, Expr))}
        if box.is_numerical:
            line = NumberLine(box.part(step.value), precision_of(problem))
            ranges = line.accepted(map(box.part, self._carried.results(step)))
            response = qti.numerical((line.text(each.low), line.text(each.high)) for each in ranges)
        else:
            texts, right = choices(problem, step), right_choices(step)
            idents = {choice: f"{ident}_{number}" for number, choice in enumerate(texts, 1)}
            options = [(idents[choice], inert(escape(text)), choice in right) for choice, text in texts.items()]
            response = qti.chosen(options, several=step.shape == "members")
            feedback |= {idents[choice]: says for choice, says in self._mistakes(step, texts)}
        title = f"{box_title(self._context['names'], box)} (sheet {self._code})"
        return qti.item(ident, title, marks_text(box.marks), html, response, feedback)

    def _mistakes(self, step: Step, texts: dict[Any, str]) -> Iterator[tuple[Any, str]]:
        for rival in step.rivals(self._derivation.values):
            if (choice := rival.working.evaluate()) in texts and choice != step.value:
                yield choice, inert(explain(self._context["maths"], step, rival, texts[choice]))


def _stage_of(section: Section) -> Stage:
    is_staged = section.topic in ("start", "seed", "iteration", "k")
    return Stage(section.topic, section.number) if is_staged else RESULT  # type: ignore[arg-type]
