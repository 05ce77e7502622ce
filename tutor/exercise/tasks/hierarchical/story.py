"""The merges, arranged for the solution and its figures."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from tutor.documents.language import N_, gettext
from tutor.documents.tree.drawing import Drawing
from tutor.exercise.clustering.kinds import PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.slide import INPUT, OUTCOME, Lesson, Scene, Slide
from tutor.exercise.tasks.hierarchical import steps
from tutor.exercise.tasks.hierarchical.dendrogram import dendrogram
from tutor.exercise.tasks.hierarchical.linkage import Cluster, Linkages
from tutor.maths.exact.real import ZERO, Real
from tutor.maths.exact.working import Expr

_MERGING, _UPDATING = Stage("merge", N_("Merge")), Stage("update", N_("Update"))


class Round(NamedTuple):
    number: int
    pair: Step
    height: Step
    links: list[Step]


class MergeStory:
    most_shown = 12
    """The most clusters for which the matrix is printed again after a merge."""

    def __init__(self, derivation: Derivation) -> None:
        self._derivation, self._problem, self._found = derivation, derivation.problem, derivation.findings
        self._names, at = Names(self._problem), derivation.at
        self.first = at(steps.MEASURING, PAIR_DISTANCE) or at(steps.MEASURING, steps.RISE)
        self.rounds = [
            Round(
                stage.number,
                at(stage, steps.PAIR)[0],
                at(stage, steps.HEIGHT)[0],
                at(stage, steps.LINK) or at(stage, steps.WARD_LINK),
            )
            for stage in (steps.MERGE(number) for number in range(1, len(self._problem.labels)))
        ]
        heights = [merge.height for merge in self._found.merges]
        self.inversions = [number + 1 for number in range(1, len(heights)) if heights[number] < heights[number - 1]]

    def name(self, cluster: Cluster) -> str:
        return self._names.members(cluster) if len(cluster) > 1 else self._names.label(*cluster)

    def symbol(self, *pair: Cluster) -> str:
        letter = "Δ" if self._problem.own.linkage == "ward" else self._names.d
        return f"{letter}({', '.join(map(self.name, pair))})"

    def ends(self, link: Step) -> tuple[Cluster, Cluster]:
        new, other = self._derivation.operands(link)
        return new, other

    def entry(self, merged: int, *pair: Cluster) -> Real:
        """The entry for a pair of clusters, in the matrix after `merged` merges."""
        id = self._found.matrices[merged].entries.get(frozenset(pair))
        return self._derivation.values[id] if id else ZERO

    def other_tied(self, step: Step) -> list[str]:
        pairs = self._found.matrices[step.stage.number - 1].pairs
        return [" + ".join(map(self.name, pairs[at])) for at in step.working.tied[1:]]  # type: ignore[union-attr]

    def centroid(self, cluster: Cluster) -> Expr:
        return Linkages(self._problem, lambda *ends: ZERO, {}).centroid(cluster)

    def labels(self, clusters: Sequence[Cluster]) -> tuple[int | None, ...]:
        numbers = {label: number for number, cluster in enumerate(clusters) for label in cluster}
        return tuple(map(numbers.get, self._problem.labels))

    def drawn(self, shown: int | None = None) -> Drawing:
        """The dendrogram of the first `shown` merges; or of them all, with the cut."""
        merges, clusters, cut = self._found.merges, self._found.clusters, self._problem.own.cut
        if shown is not None:
            return dendrogram(self._problem, merges, shown)
        if cut is None and 1 < len(clusters) <= len(merges):
            below, above = merges[-len(clusters)].height, merges[1 - len(clusters)].height
            cut = (below + above) / 2 if below < above else None
        return dendrogram(self._problem, merges, len(merges), clusters, cut)

    def _scene(self, merged: int) -> Scene:
        grown = [cluster for cluster in self._found.matrices[merged].clusters if len(cluster) > 1]
        return Scene(self.labels(grown))

    def so_far(self, known: Container[str]) -> Scene:
        return self._scene(next((each.number - 1 for each in self.rounds if each.pair.id not in known), -1))

    def lesson(self) -> Lesson:
        return Lesson(list(self._slides()))

    def _slides(self) -> Iterator[Slide]:
        """The lesson's slides. The dendrogram grows beside the working, and the points are shown before and after."""
        yield Slide(INPUT, "problem_slide", (), Scene())
        if self._problem.points:
            yield Slide(steps.MEASURING, "first_matrix_slide", (), Scene())
        for each in self.rounds:
            title, drawing = gettext(steps.MERGE.title).format(number=each.number), self.drawn(each.number)
            yield Slide(_MERGING, "merge_slide", (each,), drawing=drawing, round=title)
            if 0 < len(each.links) < self.most_shown:
                yield Slide(_UPDATING, "update_slide", (each,), drawing=drawing, round=title)
        yield Slide(OUTCOME, "result_slide", (), drawing=self.drawn())
        if self._found.clusters and self._problem.points:
            yield Slide(OUTCOME, "clusters_slide", (), Scene(self.labels(self._found.clusters)))
