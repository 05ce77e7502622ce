"""The context in which typed text is read, and the `Answer` or `Unreadable` error that comes of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tutor.answers.precision import Precision
from tutor.documents.language import N_, gettext
from tutor.errors import InputError
from tutor.maths.exact.real import Point
from tutor.maths.exact.values import Value

Verdict = Literal["correct", "incorrect", "unreadable"]

ONE_ANSWER = N_("This offers more than one answer. Type only the one that you mean.")


class Unreadable(InputError):
    """Text that cannot be read. The message, in the page's language, says what is wrong and how to retype it."""

    def __init__(self, message: str, /, **fields: object) -> None:
        super().__init__(gettext(message).format(**fields) if fields else gettext(message))


@dataclass(frozen=True, slots=True)
class Context:
    """What reading an answer needs from the problem. `points` are the coordinates of `labels`, in order."""

    labels: tuple[str, ...] = ()
    points: tuple[Point, ...] = ()
    features: int | None = None
    clusters: int | None = None
    options: tuple[str, ...] = ()


class Answer(ABC):
    @abstractmethod
    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        """The verdict: correct if each part of a typed chain `a = b = c` is right for some accepted value."""

    @abstractmethod
    def value(self, near: Value) -> Value:
        """The value that the student carries on with: the chain's last part, in the reading nearest to `near`."""

    @abstractmethod
    def shown(self, near: Value) -> str:
        """The answer's `value` in plain Unicode."""

    def misrounded(self, expected: Value, precision: Precision) -> bool:
        """Whether the answer is wrong, and only by its rounding."""
        return False

    @property
    def working(self) -> "Answer | None":
        """The working that the answer opens with, where it goes on to a result."""
        return None

    @property
    def places(self) -> int | None:
        """The decimal places typed, where the answer ends in plain decimals."""
        return None

    @property
    def ambiguity(self) -> str:
        """How to retype the answer, if `judge` finds it unreadable."""
        return ""
