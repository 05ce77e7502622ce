"""What was found in one box, before any marks are given."""

from dataclasses import dataclass
from typing import Any, Literal

from tutor.exercise.steps.step import Rival, Step
from tutor.marking.explaining.matching import Response

Outcome = Literal["correct", "follows", "habit", "slip", "unreadable", "blank", "unmarked"]


@dataclass(frozen=True, slots=True)
class Finding:
    step: Step
    """The box's step, worked soundly on the student's earlier answers."""
    outcome: Outcome
    after: tuple[str, ...] = ()
    """The ids of the earlier slips that reach the step."""
    response: Response | None = None
    advice: str = ""
    habits: tuple[str, ...] = ()
    explanations: tuple[Rival, ...] = ()
    sound: tuple[Any, ...] = ()
    """The values that a slip's answer should have had, by sound working or by the student's habits."""
    is_direct: bool = False
    """Whether the answer is what the step's own rule gives, and not just the key's value or another way's."""
    is_on_own_route: bool = False
    """Whether right choices alone lead to a wrong answer's `step`, so that its value is the right answer."""
    has_right_working: bool = False
    """Whether a wrong answer opens with working that comes to a right value."""
    charged_in: str = ""
    """The id of the box of another kind that first showed the habit, if that is made in working that has no box."""

    @property
    def skips_work(self) -> bool:
        """Whether its likeliest mistake only repeats an earlier value."""
        return any(rival.skips_work for rival in self.explanations[:1])

    @property
    def is_right(self) -> bool:
        return self.outcome in ("correct", "follows")
