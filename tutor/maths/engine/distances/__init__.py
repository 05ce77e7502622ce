"""The registry of distances. Each other file here is one, whose `DISTANCE` is imported when it is first named.

What students read of a distance is in `templates/distances/NAME/`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from tutor.maths.engine.formulas import Measure
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Expr

if TYPE_CHECKING:
    from tutor.maths.engine.fast.medoid import MedoidSearch
    from tutor.maths.engine.fast.metrics import Metric
    from tutor.maths.engine.regions import CellCutter

USUAL_DISTANCE = "euclidean"


class PackedForm(NamedTuple):
    """A distance in whole numbers, as the fast arithmetic needs it."""

    metric: "type[Metric]"
    medoid: "MedoidSearch"


@dataclass(frozen=True, kw_only=True)
class Distance:
    """One way to measure between two points. Geometry that it leaves out is not drawn."""

    title: str
    """What the editor calls it."""
    measure: Measure
    """Its formula, as a line of working."""
    under_root: Measure | None = None
    """The formula of the distance's square, where the distance is a square root."""
    is_squared: bool = False
    """Whether it is the square of a length, so that it is written d² and is not squared again."""
    mix_ups: Mapping[str, Measure]
    """The formulas that students often use in its place, by the name of the mistake."""
    slips: Callable[[Point, Point], Iterable[tuple[str, Expr]]]
    """The rarer mistakes between two points, each with its name and its working."""
    route: Literal["straight", "right-angled"]
    """How the lesson draws it from one point to another."""
    ball: Literal["round"] | Sequence[tuple[int, int]] | None = None
    """The outline of all that is within 1 of the origin of a plane: round, or a polygon with these corners."""
    cells: "CellCutter | None" = None
    """How to cut up a plot, to find where each centroid is nearest."""
    packed: PackedForm | None = None
    """The distance in whole numbers. Without it, the fast engine evaluates the formula for every pair."""

    @property
    def gap(self) -> Measure:
        """A formula that ranks pairs of points as the distance does, without its root."""
        return self.under_root or self.measure

    @property
    def gap_is_squared(self) -> bool:
        return self.is_squared or self.under_root is not None


@cache
def distance_names() -> tuple[str, ...]:
    """The usual distance, then the others in alphabetical order."""
    names = (path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
    return tuple(sorted(names, key=lambda name: (name != USUAL_DISTANCE, name)))


@cache
def distance_named(name: str) -> Distance:
    distance: Distance = import_module(f"{__name__}.{name}").DISTANCE
    return distance
