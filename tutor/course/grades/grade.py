"""One student's grade."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tutor.course.decisions.overrides import Override
from tutor.course.grades.adjusting import Adjusted, Earned
from tutor.course.rosters.student import Student
from tutor.course.sets.questions import PartAsked
from tutor.course.submissions.submission import NO_WORK, Notice, Submission
from tutor.marking.report import Verdict
from tutor.maths.exact.real import ZERO

Status = Literal[
    "marked",
    "overridden",
    "review",
    "incomplete",
    "blank",
    "unreadable",
    "unsubmitted",
    "unclear",
    "missing",
    "withdrawn",
]


class BoxOutcome(NamedTuple):
    question: str
    verdict: Verdict
    mistake: str | None
    earned: Fraction
    """The box's marks, before any override."""
    typed: str


class Query(NamedTuple):
    """An answer for a person to judge."""

    question: str
    typed: str
    advice: str


@dataclass(frozen=True)
class Grade:
    student: Student
    status: Status
    code: str = ""
    unadjusted: Earned = field(default_factory=lambda: Earned({}))
    marks: Adjusted | None = None
    """The marks after overrides; None with neither work nor a mark of their own. `waiting` boxes earn nothing yet."""
    waiting: tuple[str, ...] = ()
    """The boxes that only a person can mark, and that nobody has."""
    notices: tuple[Notice, ...] = ()
    outcomes: tuple[BoxOutcome, ...] = ()
    queries: tuple[Query, ...] = ()
    counted: Submission | None = None
    attempts: tuple[tuple[Submission, Fraction], ...] = ()
    """Each submission with what it would earn, the earliest first."""
    is_suspect: bool = False
    """Whether the work seems copied or invented."""
    fitted: Mapping[str, str] = field(default_factory=dict)
    """The code of another sheet that each submission's answers fit, or nothing, by the submission's key."""

    @property
    def so_far(self) -> Fraction | None:
        return self.marks.total if self.marks else None

    @property
    def earned(self) -> Fraction | None:
        """The final mark, if there is one."""
        return None if self.waiting else self.so_far

    @property
    def work(self) -> str:
        return self.counted.work if self.counted else NO_WORK

    @property
    def is_scanned(self) -> bool:
        return bool(self.counted and self.counted.is_scanned)

    @property
    def applied(self) -> list[Override]:
        return [effect.override for effect in self.marks.effects] if self.marks else []

    def typed(self, question: str) -> str:
        return next((one.typed for one in self.outcomes if one.question == question), "")

    def mark_for(self, parts: Mapping[str, PartAsked], ids: Collection[str]) -> Fraction | None:
        """What these parts earn together. None while one waits, or has only a share of a mark for more than them."""
        boxes = {box for id in ids for box in parts[id].boxes}
        if not self.marks or not boxes.isdisjoint(self.waiting):
            return None
        for given in filter(None, map(self.marks.set_by.get, boxes)):
            if given.marks not in (0, given.target.worth) and not boxes.issuperset(given.target.boxes):
                return None
        return sum((self.marks.by_part[id] for id in ids), ZERO)

    def given_to(self, box: str) -> Fraction | None:
        """The mark that the lecturer gave to this box alone."""
        given = self.marks.set_by.get(box) if self.marks else None
        return given.marks if given and len(given.target.boxes) == 1 else None

    @cached_property
    def left_to_a_person(self) -> frozenset[str]:
        """The boxes that the marker gave no verdict on."""
        return frozenset(one.question for one in self.outcomes if one.verdict == "unmarked")

    @property
    def _overruling(self) -> list[Override]:
        """The applied overrides that overrule the marker, which the mark of a written part does not."""
        return [one for one in self.applied if one.deduction or not self.left_to_a_person.issuperset(one.target.boxes)]

    @property
    def is_hand_marked(self) -> bool:
        """Whether the lecturer gave a mark to this student in particular."""
        return any(one.marks is not None and not one.is_for_everyone for one in self._overruling)

    @property
    def is_overridden(self) -> bool:
        return any(one.marks is not None or one.deduction for one in self._overruling)
