"""The sections of a sheet. Worksheet, key, feedback, exports and practice share this layout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tutor.document.flow import blocks, say
from tutor.document.markdown import read_blocks, read_inline
from tutor.document.nodes import Block, Blocks, Cell, Equation, Inlines, Items, Math, Paragraph, Span, Table
from tutor.exact.working import Expr
from tutor.language import gettext
from tutor.pages.maths import Maths
from tutor.pages.sheet import Section, gap_for, tables_of
from tutor.parts.own_boxes import PART
from tutor.steps.derivation import Derivation, Planted, SetPart
from tutor.steps.ids import Stage
from tutor.steps.names import Names
from tutor.steps.step import Step
from tutor.tasks import task_named

_WRITTEN_LINES = 4


def lay_out(derivation: Derivation) -> tuple[Section, ...]:
    """A question with parts opens with any sections that only give something."""
    if derivation.within:
        return tuple(section for one in derivation.within for section in lay_out(one))
    task, names = task_named(derivation.problem.task), Names(derivation.problem)
    is_in_paper = bool(derivation.problem.number)
    asked: dict[Stage, list[Step]] = {stage: [] for stage in _stages_needed(derivation)}
    for step in () if derivation.parts else derivation.questions:
        asked[step.stage].append(step)
    sections = (
        Section(
            stage,
            names.title(stage),
            tuple(tables_of(steps, names, task.all_kinds, is_in_paper)),
            task.givens_at(derivation, stage),
            asked=frozenset(step.kind.name for step in steps if step.kind),
        )
        for stage, steps in asked.items()
    )
    parts = (_PartLayout(derivation, part).section() for part in derivation.parts)
    return (*(section for section in sections if section.blocks or section.given), *parts)


def _stages_needed(derivation: Derivation) -> list[Stage]:
    """Parts need only the stages that lead to what they ask."""
    if not derivation.parts:
        return derivation.stages
    needed = {step.id for step in derivation.withheld}
    for step in reversed(list(derivation.steps.values())):
        needed.update(step.inputs if step.id in needed else ())
    stages = {derivation.steps[id].stage for id in needed}
    return [stage for stage in derivation.stages if stage in stages]


class _PartLayout:
    def __init__(self, derivation: Derivation, part: SetPart) -> None:
        self._derivation, self._set, self._maths = derivation, part, Maths(derivation.problem)
        self._names, self._boxes = self._maths.names, [derivation.steps[id] for id in part.boxes]

    def section(self) -> Section:
        words = read_blocks(gettext(self._set.part.text)) or blocks(self._own_words())
        return Section(PART, f"({self._set.letter})", tuple(self._blocks()), part=self._set, words=words)

    def _own_words(self) -> Inlines:
        first, names = self._boxes[0], self._names
        if self._set.planted:
            return say("There is one mistake in this working.")
        if len(self._boxes) == 1:
            question = names.in_question(first)
            return say("{question}: choose the right value.", question=question) if first.offered else (f"{question}.",)
        if first.offered:
            return say("Choose the right value of each.")
        requests = {names.request(step) for step in self._boxes}
        request = requests.pop() if len(requests) == 1 else gettext("Complete the tables.")
        label = names.stage_label(first.stage) * all(step.stage == first.stage for step in self._boxes)
        return (f"{label}. {request}" if label else request,)

    def _blocks(self) -> Iterator[Block]:
        part, boxes, names = self._set.part, self._boxes, self._names
        if self._set.planted:
            yield from self._lines(self._set.planted)
            rows = [gettext("The line with the mistake"), gettext("What it should come to")][-len(boxes) :]
            yield self._rows(rows, boxes)
        elif boxes[0].shape == "written":
            yield replace(gap_for(boxes[0], names), lines=part.lines or _WRITTEN_LINES)
        elif boxes[0].offered:
            for step in boxes:
                yield from [Paragraph((f"{names.in_question(step)}:",), leads=True)] * (len(boxes) > 1)
                yield Items(self._options(step), "letter" if step.letters else "bullet")
                yield self._rows([gettext("Your choice")], [step])
        elif len(boxes) == 1:
            yield self._rows([gettext("Answer")], boxes)
        else:
            yield from self._tables()

    def _rows(self, headings: Sequence[str], steps: Sequence[Step]) -> Table:
        rows = tuple((Cell((words,)), gap_for(step, self._names)) for words, step in zip(headings, steps))
        return Table((), rows, "answers")

    def _tables(self) -> Iterator[Block]:
        stages = [(stage, list(steps)) for stage, steps in groupby(self._boxes, key=lambda step: step.stage)]
        for stage, steps in stages:
            yield from [Paragraph((Span("emphasis", (self._names.title(stage),)),), leads=True)] * (len(stages) > 1)
            yield from tables_of(steps, self._names, task_named(self._derivation.problem.task).all_kinds, compact=True)

    def _options(self, step: Step) -> tuple[Inlines, ...]:
        """Numbers all go in one style, so that the right one does not stand out."""
        if self._set.part.choices:
            return tuple(read_inline(gettext(text)) for text in step.offered)
        options = [self._maths.answer(step, value) for value in step.offered]
        if any(isinstance(option, Math) and option.chain[0][0] != "=" for option in options):
            return tuple((Math((("=", self._maths.decimal(value).chain[0][1]),)),) for value in step.offered)
        return tuple((option,) for option in options)

    def _lines(self, planted: Planted) -> Blocks:
        lines: list[Block] = []
        has_stages = len({self._derivation.steps[id].stage for id in planted.lines}) > 1
        for number, (id, working) in enumerate(planted.lines.items(), 1):
            step, label = self._derivation.steps[id], f"({number})" * (len(planted.lines) > 1)
            if isinstance(working, Expr) and not has_stages:
                lines.append(
                    Equation(f"{label} {self._names.symbol(step)}".strip(), self._maths.notation.worked(working))
                )
            else:
                lines.append(
                    Paragraph((f"{label} {self._names.in_question(step)}: ", self._maths.working(step, working)))
                )
        return tuple(lines)
