"""All that is particular to one shape of answer: reading it, printing it, and its box on each surface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from tutor import limits
from tutor.answers.answer import Answer, Context, Unreadable
from tutor.answers.translating import read_translated
from tutor.documents.language import grouped
from tutor.maths.exact.real import Real
from tutor.problem.model import Problem


class PointNames(Protocol):
    """How a page names the problem's points."""

    def label(self, label: str) -> str: ...
    def members(self, labels: Iterable[str]) -> str: ...
    def position(self, label: str) -> int: ...


class Dropdown(NamedTuple):
    """What an LMS's list of choices is made from."""

    problem: Problem
    names: PointNames
    labels: Mapping[str, str]
    """The text of each point, by its label."""
    key: Any
    right: Sequence[Any]
    """The key, and every other right value."""
    options: Sequence[str]


class AnswerShape(ABC):
    """A shape of answer. Values are compared with `==`, and typed text with a value by the `Answer` from `read`."""

    name: str
    is_measured = False
    """Whether a value is made of numbers, which may be rounded."""
    is_set = False
    """Whether a value is made of sets of points."""
    is_guessable = False
    """Whether there are so few values that a right one is no sign of work."""
    is_ordered = False
    """Whether the options of a multiple choice are listed in increasing order."""
    is_written = False
    """Whether a person must mark it."""
    is_markdown = False
    """Whether a value may hold the lecturer's emphasis and formulas."""
    in_sentence = ""
    """The message that puts a noun before a value, where it would otherwise be a bare `{number}`."""
    how_to_tick = ""
    how_to_pick = ""
    """What an LMS question says of its tick boxes, and of its list of choices."""

    def __repr__(self) -> str:
        return self.name

    def read(self, typed: str, context: Context) -> Answer:
        """The answer that was typed. Raises Unreadable, with a message that says how to retype it."""
        check_length(typed)
        return read_translated(typed, context.labels, lambda english: self.read_english(english, context))

    @abstractmethod
    def read_english(self, typed: str, context: Context) -> Answer: ...

    def meant(self, answer: Answer, near: Any, earlier: Iterable[Any], is_possible: Callable[[Any], bool]) -> Any:
        """The value that an answer stands for, given the student's `earlier` values of this shape."""
        return answer.value(near)

    def text(self, value: Any, labels: Sequence[str]) -> str:
        """A value as text that `read` accepts."""
        return str(value)

    def shown(self, value: Any, names: PointNames) -> str:
        """A value as a page prints it, where it is not made of numbers."""
        return str(value)

    def translated(self, read_as: str) -> str:
        """What `Answer.shown` gave, in the page's language."""
        return read_as

    def numbers(self, value: Any) -> tuple[Real, ...]:
        """The numbers that a value is made of."""
        return ()

    def of_numbers(self, numbers: Sequence[Real]) -> Any:
        """The value that is made of these numbers."""
        return tuple(numbers)

    def clusters(self, value: Any) -> Iterable[frozenset[str]]:
        """The sets of points that a value is made of."""
        return ()

    def merged(self, value: Any) -> frozenset[str]:
        """The cluster that a value forms by merging others, or the empty set."""
        return frozenset()

    @abstractmethod
    def how_to_type(self, features: int) -> str:
        """The message under a practice box. It may have the fields `features`, `places` and `example`."""

    def candidates(self, problem: Problem, options: Sequence[str], count: int) -> Sequence[Any]:
        """The values from which a multiple choice draws its `count` options, where they are few."""
        return options

    def lms_coordinates(self, value: Any) -> Sequence[int | None]:
        """The coordinate that each numerical LMS box takes, or None for the whole value."""
        return ()

    def lms_ticks(self, right: Sequence[Any]) -> frozenset[str]:
        """The points to tick, where every right value comes to the same ones."""
        return frozenset()

    def lms_choices(self, box: Dropdown) -> dict[str, Any]:
        """Every value that the answer could have, by its text, so that the list gives nothing away."""
        return {self.shown(value, box.names): value for value in (*box.options, *box.right)}


def check_length(text: str) -> None:
    if len(text) > limits.ANSWER_LENGTH:
        raise Unreadable(
            "This is longer than {most} characters. Type the result alone.", most=grouped(limits.ANSWER_LENGTH)
        )
