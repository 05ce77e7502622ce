"""A problem that is known to be valid."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any, Literal, get_args

from tutor import limits
from tutor.documents.language import ENGLISH, N_, Language
from tutor.maths.engine.rules import Rules
from tutor.maths.engine.scaling import ScaleName
from tutor.maths.engine.seeding import SeedRule
from tutor.maths.exact.real import Point

TRUE_OR_FALSE = (N_("True"), N_("False"))

PaperSize = Literal["a4", "letter"]
EDITION = 3


@dataclass(frozen=True)
class Start:
    """How clusters begin: `centroids`, a `partition` (each point's cluster), or `picks` that `rule` completes."""

    picks: tuple[int, ...] = ()
    rule: SeedRule | None = None
    centroids: tuple[Point, ...] = ()
    partition: tuple[int, ...] = ()

    @property
    def is_worked(self) -> bool:
        """Whether the picks come of a calculation that the student does."""
        return self.rule in ("farthest-first", "k-means++")


@dataclass(frozen=True)
class Vary:
    """What the lecturer demands of variants; None leaves it like the problem itself."""

    range: tuple[Fraction, Fraction] | None = None
    iterations: int | None = None
    denominator: int | None = None


Weight = Literal["method", "detail", "arithmetic", "small"]
WEIGHTS: tuple[str, ...] = get_args(Weight)
"""The weights that a mistake can have, the heaviest first."""


@dataclass(frozen=True)
class Marking:
    """The lecturer's policy, which changes no sheet. `MarkingKeys` describes each value."""

    method: Fraction = Fraction(1)
    detail: Fraction = Fraction(1, 4)
    arithmetic: Fraction = Fraction(1, 4)
    small: Fraction | None = Fraction(1)
    absurd: Fraction = Fraction(1, 2)
    round_to: Fraction = Fraction(1, 2)
    weigh_slips: bool = True
    weights: tuple[tuple[str, str], ...] = ()
    accept: tuple[str, ...] = ()
    places: int = 2
    stated: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The keys that the file gave."""


@dataclass(frozen=True)
class Front:
    """What is printed around the title of a sheet, and how its pages are set out. Each field is a key of the file."""

    course: str = ""
    date: str = ""
    instructions: str = ""
    anonymous: bool = False
    cover: bool = False
    marks_grid: bool = False
    new_pages: bool = False
    answer_book: bool = False


FRONT_KEYS = tuple(each.name for each in fields(Front))


@dataclass(frozen=True)
class Part:
    """A part of a question. It asks the steps in `ask`, or offers the lecturer's `choices`, or else is written."""

    ask: tuple[str, ...]
    text: str
    marks: Fraction | None
    style: Literal["choice", "find-the-error"] | None
    choices: tuple[str, ...]
    answer: str
    lines: int | None
    shuffles: bool = True
    """Whether variants may put its `choices` in another order."""
    line: int | None = field(default=None, compare=False)
    """The line of the problem file on which the part stands."""


@dataclass(frozen=True)
class Problem:
    name: str
    source: str
    """The file to name in messages."""
    title: str
    teaches: str
    intro: str
    task: str
    seed: int
    rules: Rules
    marks: Mapping[str, Fraction]
    """The kinds of question that are asked, and what one question of each is worth."""
    follow_through: Fraction
    """The share of its mark that an answer earns by following from an earlier slip; 0 turns it off."""
    paper: PaperSize
    vary: Vary
    marking: Marking = Marking()
    language: Language = ENGLISH
    labels: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    points: tuple[Point, ...] = ()
    """Each point's coordinates; empty where the problem has none."""
    distances: tuple[tuple[Fraction, ...], ...] = ()
    """The whole symmetric matrix of distances, in the order of the labels, where it is given in place of points."""
    classify: tuple[tuple[str, Point], ...] = ()
    """New points, each with its label, to put in the final clusters."""
    scale: ScaleName | None = None
    """How `points` are scaled before they are clustered."""
    unscaled: "Problem | None" = None
    """The problem as it was set, where this is a derivation's copy whose points and start are scaled."""
    weights: tuple[Fraction, ...] | None = None
    ks: tuple[int, ...] = ()
    """The one K, or each K of a curve, or none."""
    start: Start = Start()
    own: Any = None
    """The task's own settings, in a frozen type that only its own code and wording look into."""
    front: Front = Front()
    hidden: frozenset[str] = frozenset()
    """The keys of `show` that are switched off."""
    parts: tuple[Part, ...] = ()
    total: Fraction | None = None
    options_seed: int = 0
    """The seed for the order of options and the place of planted errors. With 0, a lecturer's options keep order."""
    edition: int = EDITION
    """Which release's options, planted errors and boxes the sheet has, so that answers to an earlier one still fit."""
    number: int = 0
    """The question's number in a paper, from 1; or 0 if it stands alone."""
    notes: tuple[str, ...] = ()
    """What reading a data table decided or noticed."""

    @property
    def as_set(self) -> "Problem":
        return self.unscaled or self

    @property
    def is_earlier_edition(self) -> bool:
        return self.edition < EDITION

    @property
    def each(self) -> tuple["Problem", ...]:
        """A paper's questions, or this problem alone."""
        return (self,)

    @property
    def prefix(self) -> str:
        """What every id opens with."""
        return f"q{self.number}" if self.number else ""

    @property
    def location(self) -> tuple[str | int, ...]:
        """Where the problem's keys stand in the file."""
        return ("questions", self.number - 1) if self.number else ()

    @property
    def k(self) -> int:
        return self.ks[-1] if self.ks else 0

    @property
    def usual_engine(self) -> Literal["fast", "sympy"]:
        return "sympy" if len(self.points) <= limits.WORKED_POINTS else "fast"

    def is_too_long(self, distances_a_point: int) -> bool:
        """Whether the working would be too long to show, so that results alone are given."""
        size = len(self.points)
        return size > limits.WORKED_POINTS or size * len(self.features) * distances_a_point > limits.WORKED_TERMS

    def members(self, labels: tuple[int | None, ...], cluster: int) -> list[int]:
        return [index for index, label in enumerate(labels) if label == cluster]

    def clusters(self, labels: tuple[int, ...], k: int | None = None) -> list[list[str]]:
        """The names of each cluster's members."""
        named: list[list[str]] = [[] for _ in range(k or self.k)]
        for name, cluster in zip(self.labels, labels):
            named[cluster].append(name)
        return named


@dataclass(frozen=True)
class Paper(Problem):
    """Several questions under one heading. It has no task or points of its own, and goes wherever a problem does."""

    questions: tuple[Problem, ...] = ()
    shared: tuple[int, ...] = ()
    """The positions of the questions that use the points given at its top."""

    @property
    def each(self) -> tuple[Problem, ...]:
        return self.questions


def in_edition(problem: Problem, edition: int) -> Problem:
    """The problem as an earlier release set it; unchanged unless `edition` is earlier than its own."""
    if edition >= problem.edition:
        return problem
    if isinstance(problem, Paper):
        problem = replace(problem, questions=tuple(in_edition(each, edition) for each in problem.questions))
    return replace(problem, edition=edition)
