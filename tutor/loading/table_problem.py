"""An elbow problem straight from a data table."""

from dataclasses import replace
from pathlib import Path

from pydantic import InstanceOf

from tutor.errors import quoted
from tutor.loading.load import from_mapping
from tutor.maths.engine.scaling import ScaleName, squared_divisor
from tutor.maths.exact.real import ONE
from tutor.problem.data import Data
from tutor.problem.keys import DataKeys
from tutor.problem.model import Problem


class _ReadTable(DataKeys):
    table: InstanceOf[Data]

    def read(self, folder: Path, scaled: bool) -> Data:
        return self.table


def elbow_problem(path: Path, table: Data, scale: ScaleName | None, ks: str, effort: int, seed: int) -> Problem:
    keys = {
        "title": f"The elbow method on {path.name}",
        "task": "elbow",
        "data": _ReadTable.model_construct(file=path.name, table=table),
        "k": ks,
        "effort": effort,
        "seed": seed,
    }
    problem = from_mapping(keys, name=path.stem, source=str(path), folder=path.parent)
    problem = replace(problem, own=problem.own._replace(table=table))
    return problem if scale is None else _scaled(problem, scale)


def _scaled(problem: Problem, scale: ScaleName) -> Problem:
    """The points stay as they are, and each feature's squared differences are weighted."""
    squares = [squared_divisor(values, scale) for values in zip(*problem.points)]
    notes = (
        f"{quoted(name)} is the same in every row, so it cannot be scaled, and plays no part in the clusters."
        for name, square in zip(problem.features, squares)
        if not square
    )
    own = problem.own._replace(scale=scale, feature_weights=tuple(1 / (square or ONE) for square in squares))
    return replace(problem, own=own, notes=(*problem.notes, *notes))
