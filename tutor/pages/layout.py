"""The sections of a sheet. Worksheet, key, feedback, exports and practice share this layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from tutor.documents.language import N_, gettext
from tutor.documents.tree.flow import blocks, say
from tutor.documents.tree.markdown import read_blocks, read_inline
from tutor.documents.tree.nodes import (
    Block,
    Blocks,
    Cell,
    Equation,
    Gap,
    Group,
    Inlines,
    Items,
    Math,
    Paragraph,
    Span,
    Table,
    Ticks,
    walk,
)
from tutor.exercise.parts.own_boxes import PART
from tutor.exercise.steps.derivation import Derivation, Planted, SetPart
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step, Values
from tutor.exercise.tasks import task_named
from tutor.maths.exact.text import lone_radicand
from tutor.maths.exact.working import Expr
from tutor.pages.answer_book import asked_in_words
from tutor.pages.maths import ProblemMaths
from tutor.pages.sheet import Section, gap_for, tables_of

_WRITTEN_LINES = 4
_LONGEST_DENOMINATOR = 9_999
_ONE_ROUTE = N_(
    "A tie allows more than one right route here, and this part follows one of them. "
    "If yours does not fit, try another."
)


def lay_out(derivation: Derivation, is_key: bool = False, in_book: bool = False) -> tuple[Section, ...]:
    """A sheet's sections. Any that only give something come before the parts. A key has its headings filled in."""
    if derivation.within:
        return tuple(section for one in derivation.within for section in lay_out(one, is_key, in_book))
    task, names = task_named(derivation.problem.task), Names(derivation.problem)
    is_in_paper, key = bool(derivation.problem.number), derivation.values if is_key else None
    asked: dict[Stage, list[Step]] = {derivation.section_of(stage): [] for stage in derivation.stages_needed}
    for step in () if derivation.parts else derivation.questions:
        asked[derivation.section_of(step.stage)].append(step)
    sections = (
        Section(
            stage,
            names.title(stage),
            tuple(tables_of(steps, names, task.all_kinds, is_in_paper, key)),
            task.givens_at(derivation, stage),
            asked=frozenset(step.kind.name for step in steps if step.kind),
            id=derivation.part_of[steps[0].id] if steps else "",
            without_boxes=asked_in_words(derivation, steps, names_stage=False) if in_book else (),
            **_kinds_of_box(steps),
        )
        for stage, steps in asked.items()
    )
    parts = (_PartLayout(derivation, part, key).section(in_book) for part in derivation.parts)
    return (*(section for section in sections if section.blocks or section.given), *parts)


def part_title(derivation: Derivation, id: str) -> str:
    """The title of a part or of a section, standing alone."""
    one = derivation.holding(box := derivation.boxes_by_part[id][0])
    title = f"({id.rpartition('.')[2]})" if one.parts else Names(one.problem).title(one.section_of(box.stage))
    number = one.problem.number
    return gettext("Question {number}. {words}").format(number=number, words=title) if number else title


def _kinds_of_box(steps: Sequence[Step]) -> dict[str, Any]:
    open_boxes = [step for step in steps if not step.offered]
    return {
        "has_spare_boxes": len(open_boxes) > 1 and any(step.may_be_spare for step in open_boxes),
        "has_headings_to_write": len(open_boxes) > 1 and any(step.heading for step in open_boxes),
    }


def without_exhibits(derivation: Derivation, page: Iterable[Block]) -> list[Block]:
    """The blocks of a page, less the options and the planted working of its parts."""
    shown = [
        block
        for one in derivation.each
        for part in one.parts
        if part.part.style or part.part.choices
        for block in _PartLayout(one, part, None).exhibits()
    ]
    return [block for block in walk(page) if not isinstance(block, Group | Ticks) and block not in shown]


class _PartLayout:
    def __init__(self, derivation: Derivation, part: SetPart, key: Values | None) -> None:
        self._derivation, self._set, self._maths, self._key = derivation, part, ProblemMaths(derivation.problem), key
        self._names, self._boxes = self._maths.names, [derivation.steps[id] for id in part.boxes]

    def section(self, in_book: bool) -> Section:
        words = read_blocks(gettext(self._set.part.text))
        if self._set.planted or not words:
            words += blocks(self._own_words(in_book))
        if self._set.has_other_routes:
            words += (Paragraph(say(_ONE_ROUTE)),)
        title, boxes, id = f"({self._set.letter})", tuple(self._blocks()), self._derivation.part_of[self._set.boxes[0]]
        section = Section(PART, title, boxes, part=self._set, words=words, id=id, **_kinds_of_box(self._boxes))
        return replace(section, without_boxes=self._without_boxes(boxes)) if in_book else section

    def _without_boxes(self, boxed: Blocks) -> Blocks:
        shown, boxes = tuple(block for block in boxed if not isinstance(block, Table | Gap)), self._boxes
        if self._set.planted:
            return (*shown, Items(tuple((words,) for words in self._about_the_mistake())))
        if boxes[0].offered or boxes[0].shape.is_written or not (boxes[1:] or self._set.part.text):
            return shown
        return asked_in_words(self._derivation, boxes, names_stage=bool(self._set.part.text))

    def _about_the_mistake(self) -> list[str]:
        return [gettext("The line with the mistake"), gettext("What it should come to")][-len(self._boxes) :]

    def exhibits(self) -> Iterator[Block]:
        return iter(self._lines(self._set.planted)) if self._set.planted else map(self._listed, self._boxes)

    def _listed(self, step: Step) -> Items:
        return Items(self._options(step), "letter" if step.letters else "bullet")

    def _own_words(self, in_book: bool) -> Inlines:
        first, names = self._boxes[0], self._names
        if self._set.planted:
            return say("There is one mistake in this working.")
        if len(self._boxes) == 1:
            question = names.in_question(first)
            return (
                say("{question}: choose the right answer.", question=question) if first.offered else (f"{question}.",)
            )
        if first.offered:
            return say("Choose the right answer for each.")
        requests = {names.request(step) for step in self._boxes}
        request = requests.pop() if len(requests) == 1 else gettext("Complete the tables.")
        if in_book and request in (gettext("Complete the table."), gettext("Complete the tables.")):
            request = gettext("Find the following.")
        return (f"{label}. {request}" if (label := self._shared_label()) else request,)

    def _shared_label(self) -> str:
        stage, *others = {step.stage for step in self._boxes}
        return "" if others else self._names.stage_label(stage)

    def _blocks(self) -> Iterator[Block]:
        """The part's working, options and boxes. The boxes name their step, since the lecturer's text may not."""
        part, boxes, names = self._set.part, self._boxes, self._names
        is_reworded = bool(part.text and part.ask)
        if self._set.planted:
            yield from self._lines(self._set.planted)
            if len(self._set.planted.numbered) == 1 < len(self._set.planted.lines):
                yield Paragraph(say("The mistake is in line~(1)."))
            yield self._rows(self._about_the_mistake(), boxes)
        elif boxes[0].shape.is_written:
            yield replace(gap_for(boxes[0], names), lines=part.lines or _WRITTEN_LINES)
        elif boxes[0].offered:
            for step in boxes:
                yield from [Paragraph((f"{names.in_question(step)}:",), leads=True)] * (len(boxes) > 1 or is_reworded)
                yield self._listed(step)
                yield self._rows([gettext("Your choice")], [step])
        elif len(boxes) == 1:
            yield self._rows([names.in_question(boxes[0]) if is_reworded else gettext("Answer")], boxes)
        else:
            if is_reworded and (label := self._shared_label()):
                yield Paragraph((Span("emphasis", (label,)),), leads=True)
            yield from self._tables()

    def _rows(self, headings: Sequence[str], steps: Sequence[Step]) -> Table:
        rows = tuple((Cell((words,)), gap_for(step, self._names)) for words, step in zip(headings, steps))
        return Table((), rows, "answers")

    def _tables(self) -> Iterator[Block]:
        stages = [(stage, list(steps)) for stage, steps in groupby(self._boxes, key=self._section_of)]
        for stage, steps in stages:
            yield from [Paragraph((Span("emphasis", (self._names.title(stage),)),), leads=True)] * (len(stages) > 1)
            yield from tables_of(
                steps, self._names, task_named(self._derivation.problem.task).all_kinds, True, self._key
            )

    def _section_of(self, step: Step) -> Stage:
        return self._derivation.section_of(step.stage)

    def _options(self, step: Step) -> tuple[Inlines, ...]:
        """A step's options as printed. Numbers all go in one style, so that the right one does not stand out."""
        if self._set.part.choices:
            return tuple(read_inline(gettext(text)) for text in step.offered)
        options = [self._maths.answer(step, value) for value in step.offered]
        has_roots = step.is_number and not all(isinstance(x, Fraction) for x in step.offered)
        is_mixed = has_roots and not all(map(lone_radicand, step.offered))
        is_long = any(isinstance(x, Fraction) and x.denominator > _LONGEST_DENOMINATOR for x in step.offered)
        if is_mixed or is_long or any(isinstance(option, Math) and option.chain[0][0] != "=" for option in options):
            return tuple((Math((("=", self._maths.decimal(value).chain[0][1]),)),) for value in step.offered)
        return tuple((option,) for option in options)

    def _lines(self, planted: Planted) -> Blocks:
        """The working with its planted error, stage by stage. Only lines that the error could be in are numbered."""
        # A symbol that stands alone, or counts the clusters or medoids by their places, is spelt out once.
        steps = [self._derivation.steps[id] for id, line in planted.lines.items() if isinstance(line, Expr)]
        obscure = [step for step in steps if (step.heading or len(planted.lines) == 1) and self._names.symbol(step)]
        named = [(self._names.symbol(step), self._names.asks(step)) for step in obscure[:1]]
        lines: list[Block] = [
            Paragraph((f"{symbol}: {words}.",)) for symbol, words in named if symbol.casefold() != words.casefold()
        ]
        for stage, ids in groupby(planted.lines, key=lambda id: self._derivation.steps[id].stage):
            if label := self._label(stage, planted):
                lines.append(Paragraph((Span("emphasis", (label,)),), leads=True))
            for id in ids:
                step, working = self._derivation.steps[id], planted.lines[id]
                is_numbered = len(planted.lines) > 1 and id in planted.numbered
                number = f"({planted.numbered.index(id) + 1}) " if is_numbered else ""
                if isinstance(working, Expr) and self._names.symbol(step):
                    lines.append(Equation(number + self._names.symbol(step), self._maths.notation.worked(working)))
                else:
                    lines.append(Paragraph((f"{number}{self._names.asks(step)}: ", self._maths.working(step, working))))
        return tuple(lines)

    def _label(self, stage: Stage, planted: Planted) -> str:
        """A stage's label in planted working. The last round is not numbered where the number of rounds is asked."""
        derivation = self._derivation
        counts = [step.value for step in derivation.withheld if step.kind and step.kind.counts_rounds]
        latest = max(derivation.steps[id].stage.number for id in planted.lines)
        is_last = stage.is_round and stage.number == latest and latest in counts
        return gettext("The last iteration") if is_last else self._names.stage_label(stage)
