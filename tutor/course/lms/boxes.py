"""What a student fills in. An LMS box holds one number, one choice or some ticks, whatever the answer's shape."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Any, Literal, NamedTuple

from tutor.answers import shapes
from tutor.answers.shape import Dropdown
from tutor.course.lms.accepted_runs import AcceptedRuns
from tutor.course.lms.ranges import AcceptedRange, NumberLine
from tutor.documents.language import gettext
from tutor.documents.tree.nodes import Gap
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Carried
from tutor.marking.rounding.terms import rational

_LONGEST_LIST = 300


class Option(NamedTuple):
    text: str
    value: Any
    """The answer that it gives; or for a tick, a point's label, or None for no points."""
    is_right: bool
    is_optional: bool = False
    """Whether this tick may be made or left out."""


class LmsBox(NamedTuple):
    step: Step
    marks: Fraction
    manner: Literal["number", "choice", "ticks", "written"]
    options: tuple[Option, ...] = ()
    coordinate: int | None = None
    takes_the_first: bool = False
    """Whether, of several right sets, only the one whose points come first earns the mark."""

    def part(self, value: Any) -> Any:
        """This box's share of an answer to its step."""
        return value if self.coordinate is None else value[self.coordinate]


class LmsBoxes:
    """The LMS boxes of one problem, or of one question of a paper."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.precision = precision_of(derivation.problem)
        self._problem, self._names = derivation.problem, Names(derivation.problem)
        sound = AcceptedRuns(derivation)
        self._runs, self._narrowed = sound.runs, sound.narrowed
        self._carried = Carried(derivation.steps, self.precision)
        self._results: dict[str, set[Any]] = {}
        self.by_id = {step.id: self._of(step) for step in derivation.questions}

    def accepted(self, box: LmsBox) -> tuple[NumberLine, list[AcceptedRange]]:
        """The ranges that earn a numerical box its mark."""
        step = box.step
        if step.id not in self._results:
            self._results[step.id] = self._carried.results(step)
        others = {rational(box.part(run[step.id])) for run in self._runs if run[step.id] is not step.value}
        line = NumberLine(box.part(step.value), self.precision)
        return line, line.accepted(others.union(map(box.part, self._results[step.id])))

    def unlike(self, gaps: Iterable[Gap]) -> list[LmsBox]:
        """One of these gaps' boxes for each way of answering."""
        firsts = (self.by_id[gap.id][0] for gap in gaps)
        found = {(box.takes_the_first, box.manner, box.step.shape.name): box for box in firsts}
        return [found[way] for way in sorted(found)]

    @property
    def has_numbers(self) -> bool:
        return any(boxes[0].manner == "number" for boxes in self.by_id.values())

    @property
    def has_spare_rounds(self) -> bool:
        return any(
            step.converged_before and self.derivation.values.get(step.converged_before)
            for step in self.derivation.questions
        )

    def _of(self, step: Step) -> list[LmsBox]:
        shape, right = step.shape, [run[step.id] for run in self._runs]
        if shape.is_written:
            return [LmsBox(step, step.marks, "written")]
        if not step.offered:
            if places := shape.lms_coordinates(step.value):
                return [LmsBox(step, step.marks / len(places), "number", (), at) for at in places]
            if step.shape is shapes.MEMBERS and not self._needs_a_list(step, right):
                ticks = self._ticks(right, may_be_empty=True)
                # A whole list is told its order, or the place where the telling stopped would show its length.
                listed = self.derivation.at(step.stage, step.kind) if step.kind and step.point is None else [step]
                is_ordered = step.may_be_spare or any(each.id in self._narrowed for each in listed)
                return [LmsBox(step, step.marks, "ticks", ticks, takes_the_first=is_ordered)]
            if ticked := shape.lms_ticks(right):
                return [LmsBox(step, step.marks, "ticks", self._ticks([ticked]))]
        options = tuple(Option(text, value, value in right) for text, value in self._choices(step, right).items())
        return [LmsBox(step, step.marks, "choice", options)]

    def _needs_a_list(self, step: Step, right: Sequence[Any]) -> bool:
        """Whether to list every set of the size, as ticks cannot hold the sets of medoids that ties lead to."""
        is_lone = step.point is None and step.cluster is None and step.id not in self._narrowed
        is_short = comb(len(self._labels), len(step.value)) <= _LONGEST_LIST
        return is_lone and len(set(right)) > 1 and is_short and not self._problem.is_earlier_edition

    def _choices(self, step: Step, right: Sequence[Any]) -> dict[str, Any]:
        """The values in the step's list of choices, by their text."""
        if step.offered:
            return step.letters or {step.shape.shown(value, self._names): value for value in step.offered}
        box = Dropdown(self._problem, self._names, self._labels, step.value, right, step.options)
        return step.shape.lms_choices(box)

    def _ticks(self, right: Sequence[frozenset[str]], may_be_empty: bool = False) -> tuple[Option, ...]:
        needed = frozenset.intersection(*right)
        optional = frozenset().union(*right) - needed if needed else frozenset()
        needed = needed or right[0]
        ticks = [Option(text, label, label in needed, label in optional) for label, text in self._labels.items()]
        none = gettext("no points")
        while none in self._labels:
            none = f"({none})"
        return (*ticks, *[Option(none, None, not needed)] * may_be_empty)

    @cached_property
    def _labels(self) -> dict[str, str]:
        texts = {label: self._names.label(label) for label in self._problem.labels}
        return texts if len(set(texts.values())) == len(texts) else {label: label for label in texts}
