"""The outcome of marking one sheet."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tutor.documents.language import Language, gettext
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Rival, Step, Working
from tutor.marking.policy import Score, by_part
from tutor.maths.exact.real import ZERO

Verdict = Literal["correct", "follows", "incorrect", "unreadable", "blank", "unmarked"]


@dataclass(frozen=True, slots=True)
class Mark:
    step: Step
    verdict: Verdict
    earned: Fraction
    """The marks that the box earns, before its part's mark is rounded."""
    typed: str = ""
    read_as: str = ""
    advice: str = ""
    """How to retype an unreadable answer."""
    explanations: tuple[Rival, ...] = ()
    """Every known mistake that gives this answer, the likeliest first."""
    own_working: Working | None = None
    """The step worked on the student's own earlier answers, where that differs from the key."""
    after: tuple[str, ...] = ()
    """The earlier slips that reach this step. A `follows` with none comes of carrying rounded values."""
    mistake: str | None = None
    """The mistake's name, unless others are as likely. On a `follows`, it is one that the lecturer accepts."""
    is_habit: bool = False
    """Whether that mistake is one of the report's habits, whose cost falls on its first boxes."""
    weight: str | None = None
    """The weight that the mistake was charged by. None where a wrong answer simply loses its box."""
    has_right_working: bool = False
    after_absurd: bool = False
    """Whether the answer follows from a value that is absurd or skips work."""
    is_charged_elsewhere: bool = False
    """Whether its habit is in working that has no box, and was charged in the first kind of box that it reached."""

    @property
    def likeliest(self) -> list[str]:
        """The name of the answer's mistake, or the names of several that are equally likely."""
        common = [rival for rival in self.explanations if rival.common]
        return [self.mistake] if self.mistake else [rival.mistake for rival in common or self.explanations]

    @property
    def reading(self) -> str:
        """`read_as` in the page's language, as it stands in a sentence."""
        bare, phrase = self.step.shape.translated(self.read_as), self.step.shape.in_sentence
        return gettext(phrase).format(number=bare) if bare and phrase else bare

    def __repr__(self) -> str:
        return f"Mark({self.step.id!r}, verdict={self.verdict!r}, mistake={self.mistake!r}, earned={self.earned})"


class Habit(NamedTuple):
    """One mistake that was made wherever it could be, and is charged once."""

    mistake: str
    boxes: tuple[str, ...]
    cost: Fraction
    miscopy: tuple[Fraction, Fraction] | None = None
    """The number on the sheet and the one that was used in its place, if that is the habit."""


@dataclass(frozen=True, eq=False)
class Report:
    derivation: Derivation
    marks: Mapping[str, Mark]
    unknown: tuple[str, ...] = ()
    """Ids that were answered but name no question."""
    beyond: tuple[str, ...] = ()
    """Ids from iterations past the sheet's last, which the student's own run needed. They carry no marks."""
    is_suspect: bool = False
    """Whether the values are copied or invented. Then nothing follows from them, and no mistake is named."""
    habits: tuple[Habit, ...] = ()
    within: tuple["Report", ...] = ()
    """The report of each question, if this one is a paper's."""

    @property
    def language(self) -> Language:
        return self.derivation.language

    @property
    def each(self) -> tuple["Report", ...]:
        return self.within or (self,)

    @property
    def to_be_marked(self) -> Fraction:
        """What the boxes are worth that wait for a person."""
        return sum((mark.step.marks for mark in self.marks.values() if mark.verdict == "unmarked"), ZERO)

    @property
    def is_final(self) -> bool:
        """False while a written part, or an answer that cannot be verified, waits for a person."""
        return all(mark.verdict != "unmarked" for mark in self.marks.values())

    @cached_property
    def parts(self) -> Mapping[str, Score]:
        return by_part(self.derivation, {id: mark.earned for id, mark in self.marks.items()})

    @property
    def earned(self) -> Fraction:
        return sum((part.earned for part in self.parts.values()), ZERO)

    def part_with(self, box: str) -> Score:
        return self.parts[self.derivation.part_of[box]]

    def is_waiting(self, part: str) -> bool:
        return any(self.marks[box.id].verdict == "unmarked" for box in self.derivation.boxes_by_part[part])

    def carried_from(self, slip: str) -> list[str]:
        """The answers that followed rightly from a slip."""
        return [id for id, mark in self.marks.items() if mark.verdict == "follows" and slip in mark.after]

    @property
    def total(self) -> Fraction:
        return self.derivation.total

    @property
    def first_slip(self) -> Mark | None:
        return next((mark for mark in self.marks.values() if mark.verdict == "incorrect"), None)

    def __repr__(self) -> str:
        return f"Report(earned={self.earned}, total={self.total})"
