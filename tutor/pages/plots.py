"""The plots of a problem's points, for templates to call."""

from collections.abc import Sequence

from tutor import limits
from tutor.documents.figures.frame import Frame, frame_for, plotted
from tutor.documents.figures.scatter import blank_grid, scatter
from tutor.documents.tree.drawing import Drawing
from tutor.exercise.steps.names import Names
from tutor.maths.exact.real import Point
from tutor.problem.model import Problem


class Plots:
    def __init__(self, problem: Problem, names: Names) -> None:
        self._problem, self._names = problem, names
        self.titles = names.plot_titles

    @property
    def drawn(self) -> int:
        """How many of the points a plot shows."""
        return len(plotted(len(self._problem.points)))

    def frame(self, also: Sequence[Point] = ()) -> Frame | None:
        if not self._problem.points:
            return None
        return frame_for(self._problem.points, self.titles, also)

    def grid(self, also: Sequence[Point] = ()) -> Drawing:
        return blank_grid(frame_for(self._problem.points, self.titles, also))

    def scatter(
        self,
        frame: Frame,
        labels: Sequence[int | None] = (),
        centroids: Sequence[Point] = (),
        earlier: Sequence[Point] = (),
    ) -> Drawing:
        problem, names = self._problem, self._names
        return scatter(
            frame,
            problem.points,
            list(map(names.label, problem.labels)) if len(problem.labels) <= limits.WORKED_POINTS else (),
            clusters=labels,
            centroids=centroids,
            centroid_names=list(map(names.centroid, range(len(centroids)))),
            earlier=earlier,
        )
