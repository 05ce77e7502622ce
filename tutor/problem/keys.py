"""The keys that every problem file may have. A task adds its own, and the JSON Schema is generated from them all."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from tutor import limits
from tutor.errors import InputError, worded
from tutor.files.yaml_text import Location
from tutor.maths.engine.distances import USUAL_DISTANCE, distance_names
from tutor.maths.engine.scaling import ScaleName
from tutor.problem.fields import Keys, LabelField, Limit, Number, PointField, Positive, Prose, Share, Spelt, Text
from tutor.problem.model import EDITION, Marking, PaperSize, Weight
from tutor.problem.parts import PartKeys

if TYPE_CHECKING:
    from tutor.problem.data import Data

NO_USE = "this has no use here."
"""What the form says of a key that it has no field for, beside the offer to remove it."""


class Contradiction(Exception):
    """A fault in a key, which `load` traces to its line. `field` leads on from there to what the form marks."""

    def __init__(self, location: Location, cause: str, field: Location = ()) -> None:
        self.location = location
        self.cause = cause
        self.field = field


def missing_k() -> Contradiction:
    cause = worded("'k' is missing: say how many clusters there are, like k: 2.", "say how many clusters there are.")
    return Contradiction((), cause, ("k",))


class DataKeys(Keys):
    file: str = Field(description="A CSV, TSV, ARFF or spreadsheet file, relative to the problem file.")
    columns: list[LabelField] | None = Field(
        default=None, description="The features; by default every numeric column but an id or a class."
    )
    label: LabelField | None = Field(default=None, description="The column that names the points; by default 1, 2, …")
    encoding: LabelField | None = Field(
        default=None, description="For a file that is not Unicode, such as windows-1250."
    )

    def read(self, folder: Path, scaled: bool) -> "Data":
        from tutor.problem.data import read_data

        try:
            return read_data(folder / self.file, self.columns, self.label, self.encoding, scaled=scaled)
        except InputError as error:
            raise error.within("data", "file") from error


class RulesKeys(Keys):
    """Each is a field of `Rules`, or else the task's own."""

    places: int = Field(default=3, ge=0, le=limits.PLACES, description="Decimal places shown.")


_DistanceName: Any = Literal[distance_names()]


class DistanceRulesKeys(RulesKeys):
    distance: Annotated[_DistanceName, Spelt] = Field(default=USUAL_DISTANCE, description="How nearness is measured.")


class VaryKeys(Keys):
    range: tuple[Number, Number] | None = Field(default=None, description="The lowest and highest coordinate.")
    iterations: int | None = Field(
        default=None, ge=1, le=limits.ITERATIONS, description="Iterations that each variant takes."
    )
    denominator: int | None = Field(
        default=None, ge=1, description="The largest denominator of a centroid's coordinate."
    )


def _listed(names: Any) -> Any:
    return names.split(",") if isinstance(names, str) else names


_Names = list[Annotated[str, Spelt]]


def _share_lost(default: Fraction, of: str) -> Any:
    return Field(default_factory=lambda: default, description=f"The share lost of {of}; by default {default}.")


class MarkingKeys(Keys):
    method: Share = _share_lost(Marking.method, "the boxes in which a wrong method first shows")
    detail: Share = _share_lost(Marking.detail, "the marks for a kind of step that has a wrong detail")
    arithmetic: Share = _share_lost(Marking.arithmetic, "a box with right working and a wrong result")
    small: Limit = Field(
        default_factory=lambda: Marking.small,
        description="The most marks that rounding, a miscopy or other numbering costs, or none; by default 1.",
    )
    absurd: Share = _share_lost(Marking.absurd, "what follows from an absurd value, or one that skips work")
    round_to: Share = Field(
        default_factory=lambda: Marking.round_to, description="What a part's mark is rounded to, or 0; by default 1/2."
    )
    weigh_slips: bool = Field(default=True, description="If false, a mistake that is no habit costs its whole box.")
    weights: dict[Annotated[str, Spelt], Annotated[Weight, Spelt]] = Field(
        default={}, description="Another weight for a mistake, or for all of one weight."
    )
    accept: Annotated[_Names, BeforeValidator(_listed)] = Field(default=[], description="Mistakes that cost nothing.")
    places: int = Field(
        default=Marking.places, ge=0, le=limits.PLACES, description="The fewest decimal places that count as right."
    )


class ShowKeys(Keys):
    rules: bool = Field(default=True, description="The box of rules in force.")
    grid: bool = Field(default=True, description="The worksheet's blank plot.")
    all_working: bool = Field(default=False, description="Every line of a long run's later iterations, in a solution.")


def _labelled(points: Any) -> Any:
    return {f"x{number}": point for number, point in enumerate(points, 1)} if isinstance(points, list) else points


def _one_mark_each(kinds: Any) -> Any:
    listed = [kinds] if isinstance(kinds, str) else kinds
    return dict.fromkeys(map(str, listed), 1) if isinstance(listed, list) else kinds


_Points = dict[LabelField, PointField]
_Marks = dict[Annotated[str, Spelt], Number]


class ProblemKeys(Keys):
    title: Text | None = Field(default=None, description="The heading of every page.")
    teaches: Text = Field(default="", description="One line for lists of problems. It is never printed on a worksheet.")
    intro: Prose = Field(default="", description="Text that sets the scene, in Markdown with $…$ mathematics.")
    course: Text = Field(default="", description="Printed above the title.")
    date: Text = Field(default="", description="Printed above the title, as typed.")
    instructions: Prose = Field(default="", description="For the candidate, in Markdown.")
    anonymous: bool = Field(default=False, description="Ask for a candidate number in place of a name.")
    cover: bool = Field(default=False, description="Give the title and instructions a page of their own.")
    marks_grid: bool = Field(default=False, description="Print a grid in which the examiner writes the marks.")
    new_pages: bool = Field(default=False, description="Start each question of a paper on a new page.")
    answer_book: bool = Field(default=False, description="Print no boxes, as the answers go in an answer book.")
    task: Annotated[str, Spelt] = Field(default="kmeans", description="What the student works out.")
    seed: int = Field(default=0, ge=0, lt=2**64, description="For everything random.")
    rules: RulesKeys = Field(default_factory=RulesKeys, description="The conventions in force.")
    ask: Annotated[_Marks, BeforeValidator(_one_mark_each, json_schema_input_type=_Marks | list[str])] | None = Field(
        default=None, description="The kinds of question to ask, or kind → marks for each such question."
    )
    parts: list[PartKeys] = Field(default=[], max_length=limits.PARTS, description="In place of ask: (a), (b), …")
    total: Positive | None = Field(default=None, description="Scale the question's marks to this.")
    show: ShowKeys = Field(default_factory=ShowKeys, description="Optional parts of the pages.")
    follow_through: Share = Field(
        default_factory=lambda: Fraction(1),
        description="true, false, or the share of the mark it earns.",
    )
    marking: MarkingKeys = Field(default_factory=MarkingKeys, description="The policy. Changing it redraws no sheet.")
    paper: Annotated[PaperSize, Spelt] = Field(default="a4", description="The page size of the PDFs.")
    language: str = Field(default="en", description="What students see: en, de, es, fr, pt, or a .po file of yours.")
    vary: VaryKeys = Field(default_factory=VaryKeys, description="Demands on variants.")
    options_seed: int = Field(
        default=0, ge=0, lt=2**64, description="Another number draws other options and plants other errors."
    )
    edition: int = Field(
        default=EDITION, ge=2, le=EDITION, description="2 gives the options and boxes that earlier releases printed."
    )


class PointKeys(ProblemKeys):
    """For a task that works on points."""

    features: list[LabelField] | None = Field(default=None, description="A name for each coordinate.")
    points: Annotated[_Points, BeforeValidator(_labelled, json_schema_input_type=_Points | list[PointField])] | None = (
        Field(default=None, description="Label → coordinates, or a plain list.")
    )
    data: DataKeys | None = Field(default=None, description="A table to read in place of points.")
    scale: Annotated[ScaleName, Spelt] | None = Field(default=None, description="Scale each feature first.")


def _row(cells: Any) -> Any:
    """A matrix row's cells, from a list or spaced numbers. A dash, for a cell of the other triangle, gives None."""
    listed = cells.replace(", ", " ").split() if isinstance(cells, str) else [] if cells is None else cells
    return (
        [None if cell in ("", "-", "–", "—", ".") else cell for cell in listed]
        if isinstance(listed, list)
        else [listed]
    )


_Matrix = dict[LabelField, Annotated[list[Number | None], BeforeValidator(_row)]]


class DistanceKeys(PointKeys):
    """For a task that needs only the distances between its points."""

    distances: (
        Annotated[_Matrix, BeforeValidator(_labelled, json_schema_input_type=_Matrix | list[list[Number | None]])]
        | None
    ) = Field(default=None, description="In place of points: label → its row of the matrix, whole or either triangle.")


def sections_of(keys: type[Keys]) -> dict[str, type[Keys]]:
    """The keys that have keys of their own."""
    found = {name: _keys_within(field.annotation) for name, field in keys.model_fields.items()}
    return {name: section for name, section in found.items() if section}


def _keys_within(annotation: Any) -> type[Keys] | None:
    if isinstance(annotation, type) and issubclass(annotation, Keys):
        return annotation
    return next(filter(None, map(_keys_within, get_args(annotation))), None)
