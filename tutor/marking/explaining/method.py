"""A guess at how a student worked, and the workings that it gives for a step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.answers.precision import Precision
from tutor.exercise.steps.step import Rival, Stated, Step, Working
from tutor.marking.rounding.carried import Workings, sound_workings
from tutor.maths.exact.datum import Datum, source_of
from tutor.maths.exact.working import Expr, Num

ROUNDING = "rounding"
RENUMBERED = "swapped-clusters"
MISCOPIED = "miscopied"
ARITHMETIC = "arithmetic"
TIE_RULE = "tie-rule"


class Miscopy(NamedTuple):
    datum: Datum
    used: Fraction
    is_exchange: bool = False
    """Whether `used` is the point's other coordinate, and the two changed places."""

    def is_of(self, number: object) -> bool:
        source = source_of(number)
        return source == self.datum.source or (self.is_exchange and source == source_of(self.used))

    def made_in(self, working: Working) -> Working:
        if isinstance(working, Stated):
            return Stated(self._in_place_of(working.value))
        return self._in_tree(working) if isinstance(working, Expr) else working

    def _in_tree(self, node: Expr) -> Expr:
        if isinstance(node, Num):
            return Num(self._in_place_of(node.number)) if self.is_of(node.number) else node
        return node.with_parts(map(self._in_tree, node.parts))

    def _in_place_of(self, number: Any) -> Any:
        if not self.is_of(number):
            return number
        return Fraction(self.used if source_of(number) == self.datum.source else self.datum)


class UnseenSlip(NamedTuple):
    """A wrong number in a step that has no answer, which several answers use."""

    step: str
    value: Fraction
    first: str
    """The id of the first answer that uses the number, which is charged for it."""
    explanations: tuple[Rival, ...] = ()
    """The named mistakes that give that answer."""


class Way(NamedTuple):
    habits: tuple[str, ...]
    workings: Workings


@dataclass(frozen=True)
class Method:
    mistakes: frozenset[tuple[str, str]] = frozenset()
    """Each named mistake that is a habit, with the name of a kind of step that it is made in."""
    rounding: Precision | None = None
    """The precision that the student keeps to, where that is less than the sheet wants."""
    numbering: tuple[int, ...] = ()
    """The student's own number for each cluster, where they differ."""
    miscopy: Miscopy | None = None
    unseen_slip: UnseenSlip | None = None
    unused: frozenset[str] = frozenset()
    """The ids of slips of the pen, after which the student went on with the right value."""
    used_as_written: frozenset[str] = frozenset()
    """The ids of numbers that were rounded too coarsely, and worked on from as they stand."""
    ties: Mapping[str, Any] = field(default_factory=dict)
    """The student's choice at each tie that has no answer on the sheet, where the key chose otherwise."""
    undecided: frozenset[str] = frozenset()
    """The answers that may be right on a route through the ties, where there are too many routes to tell."""
    is_followed: bool = True
    is_suspect: bool = False
    """Whether the values are copied or invented, so that no mistake is looked for in them."""
    is_rough: bool = False
    """Whether a number that comes close is taken to fit, and no mistake is named. That screens a guess quickly."""

    def mistakes_in(self, step: Step) -> list[str]:
        return sorted(mistake for mistake, kind in self.mistakes if kind == step.kind_name)

    def ways(self, step: Step) -> list[Way]:
        """The sound way, then each that the habits give; the last has the most of them."""
        ways = [Way((), sound_workings(step)), *(Way((name,), mistaken(step, name)) for name in self.mistakes_in(step))]
        if self.miscopy:
            ways += [Way((*way.habits, MISCOPIED), _miscopied(way.workings, self.miscopy)) for way in ways]
        return ways


def mistaken(step: Step, mistake: str) -> Workings:
    return lambda values: [rival.working for rival in step.rivals(values) if rival.mistake == mistake]


def _miscopied(workings: Workings, miscopy: Miscopy) -> Workings:
    return lambda values: map(miscopy.made_in, workings(values))
