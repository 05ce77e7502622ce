"""What was found in one box, before any marks are given."""

from dataclasses import dataclass
from typing import Any, Literal

from tutor.exercise.steps.step import Rival, Step
from tutor.marking.explaining.matching import Response

Outcome = Literal["correct", "follows", "habit", "slip", "unreadable", "blank", "unmarked"]


@dataclass(frozen=True, slots=True)
class Finding:
    step: Step
    """Worked soundly on the student's earlier answers."""
    outcome: Outcome
    after: tuple[str, ...] = ()
    """The earlier slips that reach it."""
    response: Response | None = None
    advice: str = ""
    habits: tuple[str, ...] = ()
    explanations: tuple[Rival, ...] = ()
    sound: tuple[Any, ...] = ()
    """For a slip, each value that would have been right, or what the habits give."""
    is_direct: bool = False
    """Whether it is what the step's own rule gives, and not just the key's value or another way's."""
    is_on_own_route: bool = False
    """For a wrong answer, whether right choices alone lead to `step`, so that its value is the right answer."""
    has_right_working: bool = False
    """For a slip, whether the answer opens with working that comes to a right value."""
    charged_in: str = ""
    """For a habit in working that has no box, the box of another kind that showed it first."""

    @property
    def skips_work(self) -> bool:
        """Whether its likeliest mistake only repeats an earlier value."""
        return any(rival.skips_work for rival in self.explanations[:1])

    @property
    def is_right(self) -> bool:
        return self.outcome in ("correct", "follows")
