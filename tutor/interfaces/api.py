"""The Python interface. Results are sympy numbers, and display themselves in Jupyter."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from tutor.documents.tree.nodes import Document
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import derive
from tutor.loading.load import load
from tutor.marking.report import Report
from tutor.maths.engine.kmeans import EngineName
from tutor.maths.exact.real import Point
from tutor.problem.model import EDITION, Problem, in_edition


def _symbolic(value: Any) -> Any:
    from tutor.maths.exact.symbolic import to_sympy

    if value is None:
        return None
    return tuple(map(_symbolic, value)) if isinstance(value, tuple) else to_sympy(value)


def _framed(page: Document) -> str:
    """The page as an HTML frame, which keeps its styles out of the notebook."""
    from tutor.documents.printers.html import to_html

    size = "width:100%;height:36em;border:0"
    return f'<iframe srcdoc="{escape(to_html(page))}" sandbox title="kmeans-tutor" style="{size}"></iframe>'


@dataclass(frozen=True, repr=False)
class Solution:
    derivation: Derivation

    def _found(self, name: str, default: Any = None) -> Any:
        return getattr(self.derivation.findings, name, default)

    @property
    def wcss(self) -> Any:
        """The final WCSS; for an elbow, the one at the elbow. None where the task has none."""
        return _symbolic(self._found("wcss"))

    @property
    def centroids(self) -> tuple[Point, ...]:
        return tuple(map(_symbolic, self._found("centroids", ())))

    @property
    def clusters(self) -> list[list[str]]:
        problem, clusters = self.derivation.problem, self._found("clusters")
        if clusters is None:
            return problem.clusters(self._found("labels", ()), len(self._found("centroids", ())))
        return [[label for label in problem.labels if label in cluster] for cluster in clusters]

    @property
    def curve(self) -> dict[int, Any]:
        return {row.k: _symbolic(row.wcss) for row in self._found("curve", ())}

    @property
    def elbow(self) -> int | None:
        elbow: int | None = self._found("elbow")
        return elbow

    @property
    def silhouette(self) -> Any:
        return _symbolic(self._found("silhouette"))

    @property
    def answers(self) -> dict[str, str]:
        """Question id → the right answer, as text that `check` accepts."""
        from tutor.pages.results import answers

        return answers(self.derivation)

    def __repr__(self) -> str:
        return f"<Solution of {self.derivation.problem.name}>"

    def __str__(self) -> str:
        from tutor.documents.printers.text import to_text
        from tutor.pages.documents import solution

        return to_text(solution(self.derivation))

    def _repr_html_(self) -> str:
        from tutor.pages.documents import solution

        return _framed(solution(self.derivation))


class Marked(Report):
    def _repr_html_(self) -> str:
        from tutor.pages.feedback import feedback

        return _framed(feedback(self))


def _loaded(problem: Problem | str | PathLike[str]) -> Problem:
    return problem if isinstance(problem, Problem) else load(problem)


def solve(problem: Problem | str | PathLike[str], engine: EngineName | None = None) -> Solution:
    """Work a problem. The engine is sympy, or fast for data too large to work by hand."""
    return Solution(derive(_loaded(problem), engine))


def check(
    problem: Problem | Solution | str | PathLike[str], answers: Mapping[str, object] | str | PathLike[str]
) -> Marked:
    """Mark a file, or answers by question id. Pass a `Solution` to mark many sheets without solving again."""
    from tutor.marking.answers_file import as_typed, read_answers
    from tutor.marking.marker import mark_strictly

    def solved(edition: int) -> Derivation:
        if isinstance(problem, Solution) and edition >= problem.derivation.problem.edition:
            return problem.derivation
        return derive(in_edition(loaded, edition), None)

    loaded = problem.derivation.problem.as_set if isinstance(problem, Solution) else _loaded(problem)
    if isinstance(answers, Mapping):
        report = mark_strictly(solved(EDITION), {str(id): as_typed(answer) for id, answer in answers.items()})
    else:
        typed = read_answers(Path(answers), loaded)
        for skipped in typed.skipped:
            warnings.warn(str(skipped), stacklevel=2)
        report = mark_strictly(solved(typed.edition), typed.answers, str(answers), typed.lines)
    return Marked(**vars(report))
