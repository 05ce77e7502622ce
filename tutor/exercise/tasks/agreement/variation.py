"""Variants of the `agreement` task: tables of the same size, in which a few points change class or cluster."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from random import Random

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.task_interface.variation import Variation
from tutor.exercise.tasks.agreement.steps import Contingency
from tutor.maths.engine.agreement import contingency
from tutor.problem.model import Problem


def with_classes(problem: Problem, clusters: Sequence[int], classes: Sequence[int], rows: int, columns: int) -> Problem:
    counts = tuple(map(tuple, contingency(clusters, classes, rows, columns)))
    return replace(
        problem, start=replace(problem.start, partition=tuple(clusters)), own=Contingency(tuple(classes), counts)
    )


class OtherCounts(Variation):
    def demands(self, derivation: Derivation) -> Hashable:
        """The same empty rows and columns, and agreement that is as plainly good or poor."""
        counts, scores = derivation.problem.own.counts, derivation.findings
        drift = abs(scores["adjusted_rand"] - self.model.findings["adjusted_rand"])
        return sum(map(any, counts)), sum(map(any, zip(*counts))), scores["rand"] == 1, 4 * drift <= 1

    def changed(self, problem: Problem, random: Random) -> Problem:
        classes, counts = problem.own
        rows, columns = len(counts), len(counts[0])
        # Renumbering both spreads the large counts over the table, so that a neighbour's table is of no use.
        row_of, column_of = random.sample(range(rows), rows), random.sample(range(columns), columns)
        if classes:
            point = random.randrange(len(classes))
            moved = [[row_of[at] for at in problem.start.partition], [column_of[at] for at in classes]]
            side = random.randrange(2)
            moved[side][point] = random.randrange((rows, columns)[side])
            return with_classes(problem, moved[0], moved[1], rows, columns)
        table = [[counts[row][column] for column in column_of] for row in row_of]
        row, column = random.randrange(rows), random.randrange(columns)
        shift = min(table[row][column], random.randint(1, 1 + table[row][column] // 8))
        table[row][column] -= shift
        table[random.randrange(rows)][random.randrange(columns)] += shift
        return replace(problem, own=Contingency((), tuple(map(tuple, table))))

    def dealt(self, problem: Problem, order: Sequence[int]) -> Problem:
        classes, counts = problem.own
        dealt = [classes[old] for old in order] if classes else ()
        return with_classes(problem, problem.start.partition, dealt, len(counts), len(counts[0])) if dealt else problem

    @staticmethod
    def shape(problem: Problem) -> Hashable:
        """The table of counts, unsorted: with its rows or columns in another order it asks for other answers."""
        counts: Hashable = problem.own.counts
        return counts
