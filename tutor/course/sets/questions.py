"""All that a class asks of a problem: its questions, its key, and the marks that some answers earn."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tutor.documents.language import in_its_language
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.exercise.tasks import derive
from tutor.marking import marker
from tutor.marking.fit import whose_key
from tutor.marking.report import Report
from tutor.maths.exact.real import ZERO
from tutor.pages.layout import part_title
from tutor.pages.results import answers
from tutor.problem.model import Part, Problem


class Asked(NamedTuple):
    words: str
    marks: Fraction
    written: Part | None = None
    """The part, if it is one that a person marks."""


@dataclass(frozen=True)
class PartAsked:
    words: str
    boxes: Mapping[str, Fraction]
    """What each box is worth, by its id."""
    name: str
    """The part's name as it stands within a sentence."""
    written: Part | None = None
    """The part, if it is one that a person marks."""
    own_answer: str = ""
    """The answer that the lecturer gave for it, which may be corrected while the sheets keep their numbers."""

    @cached_property
    def marks(self) -> Fraction:
        return sum(self.boxes.values(), ZERO)


@in_its_language
def questions_of(problem: Problem) -> dict[str, Asked]:
    """By id, in the sheet's order."""
    names, derivation = Names(problem), derive(problem)
    return {
        step.id: Asked(names.question(step), step.marks, _written(derivation, step)) for step in derivation.questions
    }


@in_its_language
def parts_of(problem: Problem) -> dict[str, PartAsked]:
    """By id, in the sheet's order."""
    derivation = derive(problem)
    return {
        id: PartAsked(
            part_title(derivation, id),
            {box.id: box.marks for box in boxes},
            _name(derivation, id),
            _written(derivation, boxes[0]),
            str(part.answer) if (part := _part_with(derivation, boxes[0])) else "",
        )
        for id, boxes in derivation.boxes_by_part.items()
    }


def _written(derivation: Derivation, box: Step) -> Part | None:
    return _part_with(derivation, box) if box.shape.is_written else None


def _part_with(derivation: Derivation, box: Step) -> Part | None:
    return next((part.part for part in derivation.holding(box).parts if box.id in part.boxes), None)


def _name(derivation: Derivation, id: str) -> str:
    one = derivation.holding(derivation.boxes_by_part[id][0])
    if not one.parts:
        return f"“{part_title(derivation, id)}”"
    return f"part {one.problem.number or ''}({id.rpartition('.')[2]})"


def key_of(problem: Problem) -> dict[str, str]:
    return answers(derive(problem))


def with_letters(problem: Problem, texts: Mapping[str, str]) -> dict[str, str]:
    """The answers, with each choice put after its letter on this sheet, which is all that a paper script has."""
    letters = {
        (step.id, step.shape.text(value, one.problem.labels)): f"{letter}: "
        for one in derive(problem).each
        for step in one.questions
        for letter, value in step.letters.items()
    }
    return {id: letters.get((id, text), "") + text for id, text in texts.items()}


def report_on(problem: Problem, typed: Mapping[str, str]) -> Report:
    return marker.mark(derive(problem), typed)


def completed(problem: Problem, typed: Mapping[str, str]) -> dict[str, str]:
    """The typed answers, blank ones too, and for each other question the one that follows from those before it."""
    return marker.completed(derive(problem), typed) | dict(typed)


class ClassKeys:
    """Marks a sheet in the light of every other sheet's key. Those are worked only if some sheet needs them."""

    def __init__(self, problems: Mapping[str, Problem]) -> None:
        self._problems = problems
        self._keys: dict[str, Derivation] = {}

    def marked(self, code: str, typed: Mapping[str, str], fitted: str | None = None) -> tuple[Report, str]:
        """The report, and the code of another sheet that the answers fit. Pass that as `fitted` to skip the search."""
        report = report_on(self._problems[code], typed)
        if fitted is None:
            fitted = whose_key(report, ((other, self.derivation(other)) for other in self._problems if other != code))
        return (marker.mark(report.derivation, typed, copied=True), fitted) if fitted else (report, "")

    def derivation(self, code: str) -> Derivation:
        if code not in self._keys:
            self._keys[code] = derive(self._problems[code])
        return self._keys[code]

    def __reduce__(self) -> tuple[type, tuple[Mapping[str, Problem]]]:
        # A derivation does not pickle.
        return ClassKeys, (self._problems,)
