"""A run, arranged for the solution: each pick, each iteration, and what can be said of its end."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tutor.documents.tree.drawing import Drawing
from tutor.exercise.clustering.kinds import WCSS
from tutor.exercise.clustering.run import rational_points, starting_places
from tutor.exercise.clustering.story import CentreUpdate, ClusterStory, Visit, expr_of
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.exercise.tasks.kmeans import kinds
from tutor.exercise.tasks.kmeans.diagrams import flow_chart, network_diagram
from tutor.exercise.tasks.kmeans.starts import random_number
from tutor.maths.engine.loop import Centroids, Labels
from tutor.maths.exact.real import Point
from tutor.maths.exact.working import Expr, Num, Quotient

if TYPE_CHECKING:
    from tutor.maths.engine.optimum import CurveRow

_QUICKLY_PROVED = 12


class Episode(NamedTuple):
    """One iteration, as the solution and the lesson tell it."""

    number: int
    visits: list[Visit]
    is_adding: bool
    labels: Labels
    moved: list[int]
    refounders: list[int]
    updates: list[CentreUpdate]
    before: Centroids
    after: Centroids
    wcss: Fraction


class Pick(NamedTuple):
    step: Step
    distances: list[Step]
    probabilities: list[Step]

    @property
    def shares(self) -> list[Expr]:
        return [expr_of(step).parts[0] for step in self.probabilities]

    @property
    def divisions(self) -> list[Expr]:
        return [Quotient(*(Num(part.evaluate()) for part in expr_of(step).parts)) for step in self.probabilities]


class RunStory(ClusterStory):
    @cached_property
    def episodes(self) -> list[Episode]:
        picks, centroids, run = self.derivation.findings
        placed, episodes = starting_places(self.problem, picks), []
        for number, iteration in enumerate(run.iterations if run else (), 1):
            stage, labels, after = kinds.ITERATION(number), iteration.labels, iteration.centroids
            visits = [self._with_updates(visit) for visit in self.visits(stage)]
            moved = [index for index, was in enumerate(placed) if was is not None and was != labels[index]]
            refounders = [visit.point for visit in visits if visit.assignment.value != labels[visit.point]]
            updates = list(map(self.update, self.derivation.at(stage, kinds.NEW_CENTROID)))
            is_adding, wcss = None in placed, iteration.wcss
            episodes.append(
                Episode(number, visits, is_adding, labels, moved, refounders, updates, centroids, after, wcss)
            )
            placed, centroids = labels, after
        return episodes

    def _with_updates(self, visit: Visit) -> Visit:
        if visit.was == visit.assignment.value:
            return visit
        changed = [kinds.JOINED_CENTROID] + [kinds.LEFT_CENTROID] * (visit.was is not None)
        steps = (step for kind in changed for step in self.derivation.at(visit.assignment.stage, kind))
        updates = (self.update(step) for step in steps if step.point == visit.point)
        return visit._replace(updates=[update for update in updates if update.members])

    @property
    def start_steps(self) -> list[Step]:
        """The centroids of a starting partition."""
        return self.centroid_steps(kinds.START)

    def pick(self, stage: Stage) -> Pick:
        at = self.derivation.at
        return Pick(at(stage, kinds.PICK)[0], at(stage, kinds.PICK_DISTANCE), at(stage, kinds.PROBABILITY))

    def draw(self, pick: Step) -> Fraction | None:
        return random_number(self.problem, pick.stage)

    @property
    def centroids_shown(self) -> list[Point]:
        """Every place that a plot of the run must hold."""
        _, start, run = self.derivation.findings
        iterations = run.iterations[-1:] if run and self.derivation.summarised else run.iterations if run else ()
        return [*start, *(centroid for iteration in iterations for centroid in iteration.centroids)]

    def network_diagram(self) -> Drawing:
        problem = self.problem
        features = list(map(Names(problem).axis, range(len(problem.features))))
        return network_diagram(features, problem.k, medoids=problem.rules.update == "medoid")

    def flow_chart(self) -> Drawing:
        rules = self.problem.rules
        return flow_chart(sequential=rules.mode == "sequential", medoids=rules.update == "medoid")

    @property
    def picks(self) -> list[Pick]:
        """The picks of the seeding after the first."""
        return [self.pick(kinds.SEED(number)) for number in range(2, self.problem.k + 1)]

    @property
    def wcss_step(self) -> Step:
        return self.derivation.at(kinds.RESULT, WCSS)[0]

    @property
    def is_optimal(self) -> bool:
        """Whether it is certain that no clusters are tighter than the run's, where its centres are means."""
        run = self.derivation.findings.run
        return bool(self.problem.k == 1 or run.wcss == 0 or (self.optimum and self.optimum.wcss == run.wcss))

    @cached_property
    def optimum(self) -> "CurveRow | None":
        """The best clusters, to set beside a converged run, where they are quick to prove."""
        problem, run = self.problem, self.derivation.findings.run
        if not run or not run.converged or len(problem.points) > _QUICKLY_PROVED:
            return None
        from tutor.maths.engine.optimum import optimal_curve

        (best,) = optimal_curve(rational_points(problem), problem.ks, problem.weights)
        return best if best.proven else None
