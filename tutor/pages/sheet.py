"""The tables that a student fills in, which hold no answer."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any

from tutor import limits
from tutor.documents.language import gettext
from tutor.documents.printers.text import plain
from tutor.documents.tree.flow import inlines
from tutor.documents.tree.nodes import Block, Blocks, Cell, Gap, Items, Table, Ticks, gaps_in
from tutor.exercise.steps.derivation import Derivation, SetPart
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step, Values
from tutor.maths.exact.real import ZERO, Real
from tutor.pages.maths import ProblemMaths

_WIDEST_TABLE = 6
_ROWS_KEPT_TOGETHER = 16
_UNUSED = Cell((), "unused")


@dataclass(frozen=True)
class Section:
    """The boxes of one stage, or of one of the lecturer's parts."""

    stage: Stage
    title: str
    blocks: Blocks
    """Tables of gaps; and in a part, what stands with them, such as its options."""
    given: Mapping[str, Any] = field(default_factory=dict)
    part: SetPart | None = None
    words: Blocks = ()
    """What a part says."""
    asked: frozenset[str] = frozenset()
    """The names of the kinds of step that have boxes. A stage's instructions ask for no others."""
    has_spare_boxes: bool = False
    has_headings_to_write: bool = False
    id: str = ""
    """The id of the part that its boxes make up, if it has any."""
    without_boxes: Blocks = ()
    """What stands in place of `blocks`, where the sheet is laid out for an answer book."""

    @property
    def gaps(self) -> list[Gap]:
        return gaps_in(self.blocks)

    def filled(self, fill: Callable[[Gap], Any]) -> Blocks:
        """The blocks with `fill`'s result in each table's gaps. A gap for writing, which stands alone, is left out."""
        return tuple(
            block.filled(fill) if isinstance(block, Table) else block
            for block in self.blocks
            if not isinstance(block, Gap)
        )

    @property
    def on_paper(self) -> Blocks:
        """The blocks with boxes to tick in place of each list of lettered options and the gap that follows it."""
        made: list[Block] = []
        for block in self.blocks:
            if made and isinstance(options := made[-1], Items) and options.marker == "letter":
                made[-1] = Ticks(gaps_in([block])[0], options)
            else:
                made.append(block)
        return tuple(made)

    @property
    def choices_to_tick(self) -> int:
        return sum(isinstance(block, Ticks) for block in self.on_paper)

    @property
    def is_short(self) -> bool:
        """Whether it should be kept on one page."""
        return sum(len(block.rows) if isinstance(block, Table) else 1 for block in self.blocks) <= _ROWS_KEPT_TOGETHER

    @property
    def marks(self) -> Fraction:
        return sum((gap.marks for gap in self.gaps), ZERO)


def narrowed(
    header: Sequence[Any], rows: Iterable[Sequence[Any]], widest: int = _WIDEST_TABLE, role: Any = ""
) -> tuple[Table, ...]:
    """One table, or several of like width where its columns would not fit on the page."""
    columns = len(header) - 1
    width = -(-columns // -(-columns // widest))
    cells = [[cell if isinstance(cell, Cell | Gap) else Cell(inlines(cell)) for cell in row] for row in rows]
    tables = []
    for first in range(1, len(header), width):
        cut = [(row[0], *row[first : first + width]) for row in cells]
        titles = tuple(map(inlines, (header[0], *header[first : first + width])))
        tables.append(Table(titles, tuple(row for row in cut if set(row[1:]) != {_UNUSED}), role))
    return tuple(tables)


def tables_of(
    steps: Iterable[Step], names: Names, kinds: Sequence[Kind], compact: bool = False, key: Values | None = None
) -> Iterator[Table]:
    """The tables of these steps' boxes, with a row for each point or cluster that they are about.

    If `compact`, a table of one column is laid on its side. With the `key`, headings that a student writes are filled.
    """
    for about, alike in groupby(steps, key=_subject):
        if about == "whole":
            yield from _lists(list(alike), names, key)
        else:
            for table in _grid(list(alike), about == "cluster", names, kinds, key):
                yield from _on_its_side(table) if compact and len(table.header) == 2 else [table]


def _lists(steps: Sequence[Step], names: Names, key: Values | None) -> Iterator[Table]:
    """A row for each question, or for each stage; then each stage's row of boxes whose headings the student writes."""
    plain_steps, stages = [step for step in steps if not step.heading], {step.stage for step in steps}
    if plain_steps and len(stages) > 1 and (titles := steps[0].stage.table):
        columns = list(dict.fromkeys(map(names.column, plain_steps)))
        rows = (
            [str(stage.number), *(gaps.get(column, _UNUSED) for column in columns)]
            for stage, alike in groupby(plain_steps, key=lambda step: step.stage)
            if (gaps := {names.column(step): gap_for(step, names) for step in alike})
        )
        yield from narrowed([gettext(titles.first_column), *columns], rows, role="answers")
    elif plain_steps:
        yield Table((), tuple((Cell((names.asks(step),)), gap_for(step, names)) for step in plain_steps), "answers")
    for stage, alike in groupby((step for step in steps if step.heading), key=lambda step: step.stage):
        row = list(alike)
        corner = gettext(stage.table.after).format(number=stage.number) if stage.table else ""
        header = [corner, *(names.heading(s, key) for s in row)]
        boxes = [names.column(row[0]), *(gap_for(step, names) for step in row)]
        yield from narrowed(header, [boxes], _WIDEST_TABLE - 1, "answers")


def _on_its_side(table: Table) -> tuple[Table, ...]:
    headings = [row[0].content for row in table.rows if isinstance(row[0], Cell)]
    boxes = [table.header[1], *(row[1] for row in table.rows)]
    return narrowed(
        [table.header[0], *headings], [boxes], _WIDEST_TABLE if table.narrow else _WIDEST_TABLE - 2, "answers"
    )


def _subject(step: Step) -> str:
    if step.point is not None:
        return "point" if step.other is None else "pair"
    return "whole" if step.cluster is None else "cluster"


def gap_for(step: Step, names: Names) -> Gap:
    return Gap(step.id, names.question(step), step.marks)


def _grid(
    steps: Sequence[Step], by_cluster: bool, names: Names, kinds: Sequence[Kind], key: Values | None
) -> Iterator[Table]:
    rows: dict[str, dict[tuple[str, int], Gap]] = {}
    places: dict[tuple[str, int], tuple[int, int]] = {}
    for step in steps:
        across = step.other or (0 if by_cluster else step.cluster or 0)
        column = names.column(step, key), across
        places.setdefault(column, (kinds.index(step.kind), across))
        heading = str((step.cluster or 0) + 1) if by_cluster else names.point(step.point)
        rows.setdefault(heading, {})[column] = gap_for(step, names)
    columns = sorted(places, key=places.__getitem__)
    short = {(names.column(step),) for step in steps if step.is_assignment}
    header = [gettext("Cluster") if by_cluster else gettext("Point"), *(title for title, _ in columns)]
    cells = [[heading, *(gaps.get(column, _UNUSED) for column in columns)] for heading, gaps in rows.items()]
    for table in narrowed(header, cells, role="answers"):
        yield Table(
            table.header, table.rows, table.role, tuple(at for at, title in enumerate(table.header) if title in short)
        )


def matrix_of(maths: ProblemMaths, distances: Sequence[Step], corner: str | None = None) -> tuple[Table, ...]:
    """The tables of a distance matrix, from the steps that give the distance between each pair of points."""
    size = 1 + max(step.other or 0 for step in distances)
    matrix: list[list[Real]] = [[ZERO] * size for _ in range(size)]
    for step in distances:
        matrix[step.point or 0][step.other or 0] = matrix[step.other or 0][step.point or 0] = step.value
    return matrix_tables(list(map(maths.names.point, range(size))), matrix, maths, corner)


def matrix_tables(
    titles: Sequence[str], matrix: Sequence[Sequence[Real]], maths: ProblemMaths, corner: str | None = None
) -> tuple[Table, ...]:
    rows = [[title, *map(maths.exact, row)] for title, row in zip(titles, matrix)]
    longest = max(2, *(len(plain(inlines(cell))) for row in rows for cell in row))
    return narrowed([corner or maths.names.d, *titles], rows, max(1, 76 // (longest + 2)))


def data_tables(derivation: Derivation, maths: ProblemMaths) -> tuple[Table, ...]:
    """The data as tables: its matrix, or the points across the page and the features down it. None if it is large."""
    problem, names = derivation.problem.as_set, maths.names
    if problem.distances:
        return matrix_tables(list(map(names.label, problem.labels)), problem.distances, maths)
    if not 0 < len(problem.points) <= limits.PRINTED_POINTS:
        return ()
    rows = [[names.feature(feature), *map(maths.exact, column)] for feature, column in enumerate(zip(*problem.points))]
    longest = max(3, *map(len, problem.labels), *(len(plain(inlines(cell))) for row in rows for cell in row[1:]))
    rows += [[gettext("Weight"), *map(maths.exact, problem.weights)]] if problem.weights else []
    return narrowed([gettext("Point"), *map(names.label, problem.labels)], rows, max(1, 76 // (longest + 2)))
