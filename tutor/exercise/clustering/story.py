"""The shared steps, arranged for the solution: what was compared, what tied, which term belongs to which point."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.answers import shapes
from tutor.exercise.clustering.kinds import CENTROID, CLUSTER
from tutor.exercise.clustering.steps import Membership, picked_out
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Choice, Step
from tutor.maths.engine import formulas
from tutor.maths.exact.working import Brace, Expr, Num, Rounded, total


class CentreUpdate(NamedTuple):
    step: Step
    cluster: int
    members: list[int]
    features: tuple[Expr, ...]
    """The working, a feature at a time, before any rounding."""
    totals: list[Expr]
    """For a medoid, each member's total distance."""
    choice: Choice
    """The comparison of those totals; `tied` holds each member whose total is least."""


class Visit(NamedTuple):
    """One point's turn. In sequential mode, `updates` are the centroids that it changes at once."""

    point: int
    distances: list[Step]
    assignment: Step
    was: int | None
    updates: Sequence[CentreUpdate] = ()


class ScatterTerms(NamedTuple):
    """One cluster's share of a sum of squares."""

    cluster: int
    members: list[int]
    terms: Sequence[Expr]


def expr_of(step: Step) -> Expr:
    assert isinstance(step.working, Expr)
    return step.working


def deciding_rules(derivation: Derivation) -> set[str]:
    """Which of the rules `ties` and `empty` come into play, so that the key cannot be reached without them."""
    steps = [step for step in derivation.behind(step.id for step in derivation.withheld) if step.kind]
    has_tie = any(isinstance(step.working, Choice) and step.working.tied for step in steps if step.is_assignment)
    operands = (derivation.operands(step) for step in steps if step.shape is shapes.POINT)
    has_empty = any(isinstance(each, Membership) and not each.members for each in operands)
    return {rule for rule, decides in (("ties", has_tie), ("empty", has_empty)) if decides}


class ClusterStory:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.problem = derivation.problem

    def visit(self, assignment: Step) -> Visit:
        distances, was = self.derivation.operands(assignment)
        return Visit(assignment.point or 0, [self.derivation.steps[id] for id in distances], assignment, was)

    def visits(self, stage: Stage) -> list[Visit]:
        return list(map(self.visit, self.derivation.at(stage, CLUSTER)))

    def update(self, step: Step) -> CentreUpdate:
        problem, working = self.problem, expr_of(step)
        cluster, members = self.derivation.operands(step)
        features = (working.parts[0] if isinstance(working, Rounded) else working).parts
        if problem.rules.update != "medoid":
            return CentreUpdate(step, cluster, members, features, [], Choice(None, ()))
        totals = formulas.total_distances(*picked_out(problem, members), problem.rules.measure)
        sums = tuple(expr.evaluate() for expr in totals)
        least = min(sums, default=None)
        tied = tuple(member for member, each in zip(members, sums) if each == least)
        return CentreUpdate(step, cluster, members, features, totals, Choice(None, sums, tied))

    def centroid_steps(self, stage: Stage) -> list[Step]:
        return self.derivation.at(stage, CENTROID)

    def terms(self, step: Step) -> list[ScatterTerms]:
        """The terms of a sum of squares, by cluster. An empty cluster is left out, unless the sum is of it alone."""
        return self.terms_of(expr_of(step), self.derivation.operands(step))

    def terms_of(self, working: Expr, clusters: Sequence[Membership]) -> list[ScatterTerms]:
        braces = [part for part in (working, *working.parts) if isinstance(part, Brace)]
        sums = {brace.cluster: brace.parts[0] for brace in braces} or {clusters[0].cluster: working}
        return [
            ScatterTerms(cluster, members, [sums[cluster]] if len(members) == 1 else sums[cluster].parts)
            for cluster, members in clusters
            if cluster in sums
        ]

    def added(self, terms: Sequence[Expr]) -> Expr:
        return total(Num(term.evaluate()) for term in terms)

    def braced(self, groups: Sequence[ScatterTerms]) -> Expr:
        return total(Brace(self.added(group.terms), group.cluster) for group in groups)
