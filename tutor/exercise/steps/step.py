"""A step is a pure rule over earlier values.

On the true values it gives the key, and on a student's values it gives follow-through. A mistake is a rival rule
with the same signature.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from string import ascii_uppercase
from typing import Any, NamedTuple, TypeAlias

from tutor.answers import shapes
from tutor.answers.shape import AnswerShape
from tutor.exercise.steps.ids import SETTLED, Stage, StepId, is_named
from tutor.exercise.steps.kind import Kind
from tutor.maths.exact.real import ZERO, Point, Real
from tutor.maths.exact.working import Coordinates, Expr, Num
from tutor.problem.model import Problem


class Choice(NamedTuple):
    """The working of a step that picks one of several options by comparing them."""

    value: Any
    options: tuple[Real, ...]
    tied: tuple[int, ...] = ()
    """The positions of the best options, where more than one is best."""
    greatest_wins: bool = False
    bar: Real | None = None
    """What each option is compared with, where that is not the other options."""

    @staticmethod
    def least(answers: Sequence[Any], options: Sequence[Real]) -> "Choice":
        """The first of the answers whose option is least."""
        least = min(options)
        best = tuple(at for at, option in enumerate(options) if option == least)
        return Choice(answers[best[0]], tuple(options), best if len(best) > 1 else ())

    def other_ties(self, answers: Sequence[Any]) -> Iterator["Choice"]:
        """The same comparison, won by each later answer that ties."""
        return (self._replace(value=answers[at]) for at in self.tied[1:])

    def evaluate(self) -> Any:
        return self.value


class Stated(NamedTuple):
    """The working of a step that only gathers or reads off earlier values."""

    value: Any

    def evaluate(self) -> Any:
        return self.value


Working: TypeAlias = Expr | Choice | Stated
Values: TypeAlias = Mapping[str, Any]
Rule: TypeAlias = Callable[[Values], Working]


class Rival(NamedTuple):
    mistake: str
    working: Working
    common: bool = True
    skips_work: bool = False
    """Whether it only repeats something from before, so that a run which it ends early has not been worked."""


def _nothing(values: Values) -> Iterator[Any]:
    return iter(())


@dataclass(slots=True, eq=False)
class Step:
    """One value of the working, with its rule. Never changed, but not `frozen`, which is slow with so many fields."""

    id: str
    """`address`, written out."""
    address: StepId
    kind: Kind | None
    """The step's kind, or None for bookkeeping that no page shows."""
    rule: Rule
    working: Working
    value: Any
    inputs: tuple[str, ...]
    marks: Fraction
    """What the step is worth, which is zero unless it is asked."""
    point: int | None = None
    other: int | None = None
    """The second point, where it is about two."""
    cluster: int | None = None
    tag: str = ""
    """Anything else that it is about."""
    rivals: Callable[[Values], Iterator[Rival]] = _nothing
    alternatives: Callable[[Values], Iterator[Working]] = _nothing
    """Other sound ways to the answer. On the key's values each is as right as the key, such as a tied choice."""
    possible: Callable[[Values, Any], bool] = lambda values, answer: True
    """Whether later steps can be worked from this wrong answer. If not, they are worked from the right one."""
    state: Callable[[Values], Hashable] | None = None
    """All that later steps depend on, for a choice that may be tied, so that routes which meet are followed once."""
    unchanged: Callable[[Values], Any] | None = None
    """What `same` stands for, where that need not be the answer in a box of the round before."""
    may_be_spare: bool = False
    """Whether it is in a list with more boxes than answers, so that it is rightly left blank if its value is empty."""
    heading: Callable[[Values], Any] | None = None
    """The points that its column is about, where the student must find those and write them above it."""
    also_gives: str = ""
    """The name of another kind of step whose value this one always is, so that to print either gives both away."""
    options: tuple[str, ...] = ()
    """The values that an answer of the shape `option` may have."""
    offered: tuple[Any, ...] = ()
    """The values to choose from, in a multiple choice of any shape."""
    full_rule: Rule | None = None
    """The rule for the working behind a value that is stated from a search. Only sympy evaluates it."""
    operands: Callable[[Values], Any] = _nothing
    """What its narration needs beyond the working, such as the members of a cluster. Each kind has its own type."""

    @property
    def stage(self) -> Stage:
        return self.address.stage

    @property
    def kind_name(self) -> str:
        return self.kind.name if self.kind else ""

    @property
    def shape(self) -> AnswerShape:
        return self.kind.shape if self.kind else shapes.NUMBER

    @property
    def is_measured(self) -> bool:
        """Whether its value is made of numbers that a student may round. That of a bookkeeping step is not."""
        return self.kind is not None and self.kind.shape.is_measured

    @property
    def is_number(self) -> bool:
        return self.shape is shapes.NUMBER

    @property
    def is_assignment(self) -> bool:
        """Whether its value is the cluster that a point joins."""
        return self.shape is shapes.CLUSTER

    @property
    def lists_neighbours(self) -> bool:
        """Whether its value is a set of points that belongs to one point, and so is no cluster."""
        return self.shape is shapes.MEMBERS and self.point is not None

    @property
    def quantity(self) -> tuple[str, ...]:
        """The name and subject of its value, which are the same for its like in another round or question."""
        return self.address.name, *self.address.subject

    @property
    def stands_alone(self) -> bool:
        """Whether it is a choice of points that is no entry of a table or list, such as the final medoids."""
        return self.shape in (shapes.MEMBERS, shapes.LABEL) and self.cluster is None and self.point is None

    @property
    def previous(self) -> str | None:
        """The id of the same step one round earlier, which that round may lack."""
        stage = self.stage
        return str(self.address.in_round(stage.number - 1)) if stage.is_round and stage.number > 1 else None

    @property
    def converged_before(self) -> str | None:
        """The id of a value that is true where the run had ended before this step's round."""
        stage = self.stage
        return str(StepId(self.address.question, stage(stage.number - 1), SETTLED)) if self.previous else None

    @property
    def ends_round(self) -> bool:
        """Whether its value says if the run has ended."""
        return self.kind is None and self.address.name == SETTLED

    @property
    def aliases(self) -> tuple[str, ...]:
        """Other ids that a student may give it."""
        is_symmetric = self.kind and self.kind.is_symmetric
        return (str(self.address._replace(subject=self.address.subject[::-1])),) if is_symmetric else ()

    @property
    def letters(self) -> dict[str, Any]:
        """What each letter stands for in a multiple choice. It has none where an option is itself a letter."""
        is_letter = any(isinstance(value, str) and len(value) == 1 and value.isalpha() for value in self.offered)
        return {} if is_letter else dict(zip(ascii_uppercase, self.offered))

    def is_named_by(self, pattern: str, wholly: bool = False) -> bool:
        """Whether a pattern names this step, with or without its question's prefix."""
        if self.kind and self.kind.is_by_name and self.address.name not in pattern.strip().casefold().split("."):
            return False
        ids = (self.id, *self.aliases)
        prefix = f"{self.address.question}."
        return any(is_named(id, pattern, wholly) for id in (*ids, *(id.removeprefix(prefix) for id in ids)))


class Recorder(dict[str, Any]):
    """The values so far, noting which of them are read."""

    def __init__(self) -> None:
        self.read: dict[str, None] = {}

    def __getitem__(self, key: str) -> Any:
        self.read[key] = None
        return super().__getitem__(key)


class Steps:
    """Collects a problem's steps in order, working each on the true values as it is added."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.by_id: dict[str, Step] = {}
        self.repeated: list[str] = []
        self.values = Recorder()
        self.on: Callable[[Values], Problem] = lambda values: problem
        """The problem as someone with these values has it. Rules take points from this, which may be scaled."""
        self.scaled: Callable[[Point, Values], Expr] = lambda point, values: Coordinates(*map(Num, point))
        """A further point, scaled as the data is."""

    def add(self, kind: Kind, stage: Stage, rule: Rule, *, asked: bool = True, **details: Any) -> str:
        """Add a step and return its id, by which later rules look its value up. `details` are fields of `Step`."""
        marks = self.problem.marks.get(kind.name, ZERO) if asked else ZERO
        return self._add(self._address(kind.id or kind.name, stage, details), kind, rule, marks, details)

    def state(self, kind: Kind, stage: Stage, value: Any, **details: Any) -> str:
        """Add a step whose value is given, or comes from work too long to show."""
        return self.add(kind, stage, lambda values: Stated(value), **details)

    def keep(self, name: str, stage: Stage, gather: Callable[[Values], Any], **subject: Any) -> Callable[[Values], Any]:
        """Add a bookkeeping step, and return the way to look it up."""
        address = self._address(name, stage, subject)
        return itemgetter(self._add(address, None, lambda values: Stated(gather(values)), ZERO, {}))

    def is_wanted(self, kind: Kind, stage: Stage) -> bool:
        """Whether `ask` or a part names this kind, for one whose steps are added only where they are asked."""
        if not self.problem.parts:
            return kind.name in self.problem.marks and not kind.is_for_parts
        start, name = StepId("", stage, kind.id or kind.name).start, kind.id or kind.name
        patterns = (each.strip().casefold() for part in self.problem.parts for each in part.ask)
        openings = (pattern.removeprefix(f"{self.problem.prefix}.").partition(name) for pattern in patterns)
        return any(found and is_named(start, before + found, wholly=True) for before, found, _ in openings)

    def id_of(self, name: str, stage: Stage) -> str:
        """The id that a bookkeeping step has, or will have."""
        return str(StepId(self.problem.prefix, stage, name))

    def _address(self, name: str, stage: Stage, about: Mapping[str, Any]) -> StepId:
        subject = [self.problem.labels[about[key]] for key in ("point", "other") if about.get(key) is not None]
        if about.get("tag"):
            subject.append(about["tag"])
        if about.get("cluster") is not None:
            subject.append(f"C{about['cluster'] + 1}")
        return StepId(self.problem.prefix, stage, name, tuple(subject))

    def _add(self, address: StepId, kind: Kind | None, rule: Rule, marks: Fraction, details: Mapping[str, Any]) -> str:
        self.values.read, id = {}, str(address)
        working = rule(self.values)
        value = self.values[id] = working.evaluate()
        if id in self.by_id:
            self.repeated.append(id)
        self.by_id[id] = Step(id, address, kind, rule, working, value, tuple(self.values.read), marks, **details)
        return id
