"""PAM, arranged for the solution and its figures."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from tutor.documents.language import N_, gettext
from tutor.exercise.clustering.kinds import PAIR_DISTANCE
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.slide import INPUT, MEASURING, OUTCOME, Lesson, Scene, Slide
from tutor.exercise.tasks.pam import steps
from tutor.exercise.tasks.pam.steps import Medoids

_BUILDING, _SWAPPING = Stage("build", N_("BUILD")), Stage("swap", N_("SWAP"))


class Build(NamedTuple):
    number: int
    totals: list[Step]
    """The cost with each point that is not yet a medoid."""
    pick: Step
    after: Medoids


class SwapRound(NamedTuple):
    number: int
    before: Medoids
    swaps: list[Step]
    """The cost of each swap that brings in a point that is not a medoid."""
    medoids: Step
    cost: Step
    after: Medoids


class SwapStory:
    most_worked = 16
    """The most costs that are worked line by line. With more, only their table is given."""

    def __init__(self, derivation: Derivation) -> None:
        self._derivation, self._problem, self._found = derivation, derivation.problem, derivation.findings
        at = derivation.at
        self.distances, self.nearest = at(steps.MEASURING, PAIR_DISTANCE), at(steps.RESULT, steps.NEAREST)
        self.start = at(steps.START, steps.START_COST)[0]
        self.builds: list[Build] = []
        for stage in (stage for stage in derivation.stages if stage.name == steps.BUILD.name):
            before, pick = self.builds[-1].after if self.builds else (), at(stage, steps.PICK)[0]
            totals = [step for step in at(stage, steps.TOTAL) if step.point not in before]
            after = tuple(sorted([*before, self._problem.labels.index(pick.value)]))
            self.builds.append(Build(stage.number, totals, pick, after))
        self.iterations = [self._iteration(steps.ITERATION(number + 1)) for number in range(self._found.iterations)]

    def _iteration(self, stage: Stage) -> SwapRound:
        at = self._derivation.at
        medoids, cost = at(stage, steps.MEDOIDS)[0], at(stage, steps.COST)[0]
        before = self.medoids(medoids)
        swaps = [step for step in at(stage, steps.SWAP) or at(stage, steps.STATED_SWAP) if step.point not in before]
        return SwapRound(stage.number, before, swaps, medoids, cost, self.medoids(cost))

    def medoids(self, step: Step) -> Medoids:
        """The medoids that a cost is of, or that an iteration starts from."""
        medoids: Medoids = self._derivation.operands(step)
        return medoids

    def labels(self, medoids: Medoids) -> tuple[int, ...]:
        points = range(len(self._problem.labels))
        return tuple(medoids.index(self._found.distances.nearest(point, medoids)) for point in points)

    def known_medoids(self, known: Container[str]) -> Medoids:
        chosen = [(each.pick, each.after) for each in self.builds] + [(e.medoids, e.after) for e in self.iterations]
        return next((after for step, after in reversed(chosen) if step.id in known), self._problem.start.picks)

    def _scene(self, medoids: Medoids) -> Scene:
        return Scene(self.labels(medoids), ringed=medoids)

    def lesson(self) -> Lesson:
        return Lesson(list(self._slides()))

    def _slides(self) -> Iterator[Slide]:
        yield Slide(INPUT, "problem_slide", (), Scene(ringed=self._problem.start.picks))
        if self._problem.points:
            yield Slide(MEASURING, "matrix_slide", (), Scene())
        for build in self.builds:
            yield Slide(_BUILDING, "build_slide", (build,), self._scene(build.after))
        yield Slide(steps.START, "start_slide", (), self._scene(self.medoids(self.start)))
        for each in self.iterations:
            title = gettext(steps.ITERATION.title).format(number=each.number)
            yield Slide(_SWAPPING, "swaps_slide", (each,), self._scene(each.before), round=title)
            if each.after != each.before:
                yield Slide(_SWAPPING, "swapped_slide", (each,), self._scene(each.after), round=title)
        yield Slide(OUTCOME, "result_slide", (), self._scene(self._found.medoids))
