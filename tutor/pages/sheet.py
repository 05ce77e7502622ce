"""The tables that a student fills in. Worksheet, key and feedback share this layout, and it holds no answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from tutor.document.flow import inlines
from tutor.document.nodes import Cell, Gap, Table, gaps_in
from tutor.exact.real import ZERO
from tutor.language import gettext
from tutor.pages.maths import Maths
from tutor.printers.text import plain
from tutor.steps.derivation import Derivation
from tutor.steps.ids import Stage
from tutor.steps.kind import Kind
from tutor.steps.names import Names
from tutor.steps.step import Step
from tutor.tasks import task_named

_WIDEST_TABLE = 6
_MOST_PRINTED = 300
_ROWS_KEPT_TOGETHER = 16
_UNUSED = Cell((), "unused")


@dataclass(frozen=True)
class Section:
    stage: Stage
    title: str
    tables: tuple[Table, ...]
    given: Mapping[str, Any]

    @property
    def gaps(self) -> list[Gap]:
        return gaps_in(self.tables)

    @property
    def is_short(self) -> bool:
        """Whether it should be kept on one page."""
        return sum(len(table.rows) for table in self.tables) <= _ROWS_KEPT_TOGETHER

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


def lay_out(derivation: Derivation) -> tuple[Section, ...]:
    task, names = task_named(derivation.problem.task), Names(derivation.problem)
    asked: dict[Stage, list[Step]] = {stage: [] for stage in derivation.stages}
    for step in derivation.questions:
        asked[step.stage].append(step)
    sections = (
        Section(
            stage, names.title(stage), tuple(tables_of(steps, names, task.kinds)), task.givens_at(derivation, stage)
        )
        for stage, steps in asked.items()
    )
    return tuple(section for section in sections if section.tables or section.given)


def tables_of(steps: Iterable[Step], names: Names, kinds: Sequence[Kind]) -> Iterator[Table]:
    """Questions about points go in tables with a row a point; those about clusters, a row a cluster."""
    for about, alike in groupby(steps, key=_subject):
        if about == "whole":
            yield Table((), tuple((Cell((names.asks(step),)), _gap(step, names)) for step in alike), "answers")
        else:
            yield from _grid(list(alike), about == "cluster", names, kinds)


def _subject(step: Step) -> str:
    if step.point is not None:
        return "point" if step.other is None else "pair"
    return "whole" if step.cluster is None else "cluster"


def _gap(step: Step, names: Names) -> Gap:
    return Gap(step.id, names.question(step), step.marks)


def _grid(steps: Sequence[Step], by_cluster: bool, names: Names, kinds: Sequence[Kind]) -> Iterator[Table]:
    rows: dict[str, dict[str, Gap]] = {}
    places: dict[str, tuple[int, int]] = {}
    for step in steps:
        title = names.column(step)
        places.setdefault(title, (kinds.index(step.kind), step.other or (0 if by_cluster else step.cluster or 0)))
        heading = str((step.cluster or 0) + 1) if by_cluster else names.point(step.point)
        rows.setdefault(heading, {})[title] = _gap(step, names)
    titles, short = sorted(places, key=places.__getitem__), {(names.column(s),) for s in steps if s.shape == "cluster"}
    header = [gettext("Cluster") if by_cluster else gettext("Point"), *titles]
    cells = [[heading, *(gaps.get(title, _UNUSED) for title in titles)] for heading, gaps in rows.items()]
    for table in narrowed(header, cells, role="answers"):
        yield Table(
            table.header, table.rows, table.role, tuple(at for at, title in enumerate(table.header) if title in short)
        )


def data_tables(derivation: Derivation, maths: Maths) -> tuple[Table, ...]:
    """The points across the page and the features down it. Large data is not printed."""
    problem, names = derivation.problem, maths.names
    if not 0 < len(problem.points) <= _MOST_PRINTED:
        return ()
    rows = [[names.feature(feature), *map(maths.exact, column)] for feature, column in enumerate(zip(*problem.points))]
    longest = max(3, *map(len, problem.labels), *(len(plain(inlines(cell))) for row in rows for cell in row[1:]))
    rows += [[gettext("Weight"), *map(maths.exact, problem.weights)]] if problem.weights else []
    return narrowed([gettext("Point"), *map(names.label, problem.labels)], rows, max(1, 76 // (longest + 2)))
