"""The steps of comparing clusters with known classes: the table of counts, purity, and the indices on pairs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.errors import Disagreement
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Rival, Stated, Steps, Values
from tutor.maths.engine import agreement
from tutor.maths.exact.datum import Datum
from tutor.maths.exact.working import Difference, Expr, Greatest, Num, OrderedPairs, Product, Quotient, Sum, total

COUNTING = Stage("counts", N_("The table of counts"))
PAIRING = Stage("pairs", N_("Pairs of points"))
SCORING = Stage("scores", N_("The scores"))

COUNT = Kind(
    "count",
    shapes.NUMBER,
    N_("number of points of class {tag} in cluster {cluster}"),
    "n({cluster}, {tag})",
    N_("Class {tag}"),
    request=N_("Give the table of counts."),
)
ALL_PAIRS = Kind("pairs", shapes.NUMBER, N_("number of pairs of points, T"), "T", id="pairs.all")
BOTH = replace(ALL_PAIRS, question=N_("pairs in the same cluster and the same class, S"), symbol="S", id="pairs.both")
SAME_CLUSTER = replace(ALL_PAIRS, question=N_("pairs in the same cluster, P"), symbol="P", id="pairs.cluster")
SAME_CLASS = replace(ALL_PAIRS, question=N_("pairs in the same class, Q"), symbol="Q", id="pairs.class")
PURITY = Kind("purity", shapes.NUMBER, N_("purity"), "purity", bounds=(0, 1))
RAND = Kind("rand", shapes.NUMBER, N_("Rand index"), "R", bounds=(0, 1))
JACCARD = Kind("jaccard", shapes.NUMBER, N_("Jaccard index"), "J", bounds=(0, 1))
ADJUSTED_RAND = Kind("adjusted_rand", shapes.NUMBER, N_("adjusted Rand index"), "ARI", bounds=(-1, 1))
PAIRS = (ALL_PAIRS, BOTH, SAME_CLUSTER, SAME_CLASS)
SCORES = (PURITY, RAND, JACCARD, ADJUSTED_RAND)

Counts = Sequence[Sequence[Fraction]]


class Contingency(NamedTuple):
    of_points: tuple[int, ...]
    """Each point's class; empty where only the counts are given."""
    counts: tuple[tuple[int, ...], ...]
    """The table of counts, with a row for each cluster and a column for each class."""


def class_name(number: int) -> str:
    """The Roman numeral of a class, with I for 0, so that a class is not taken for a cluster or a point."""
    tens, units = divmod(number + 1, 10)
    return "X" * tens + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][units]


def derive_agreement(steps: Steps) -> Derivation:
    known = steps.problem.own.counts
    ids = [[_add_count(steps, row, column) for column in range(len(known[0]))] for row in range(len(known))]

    def counts(values: Values) -> Counts:
        return [[values[id] for id in row] for row in ids]

    # Points that are listed can be counted afresh, so a slip in the table does not change how many there are.
    table = (lambda values: known) if steps.problem.own.of_points else counts
    size = steps.keep("points", COUNTING, lambda values: Fraction(sum(map(sum, table(values)))))
    groups: list[Callable[[Values], Iterable[Fraction]]] = [
        lambda values: [size(values)],
        lambda values: [count for row in counts(values) for count in row],
        lambda values: [sum(row, Fraction()) for row in counts(values)],
        lambda values: [sum(column, Fraction()) for column in zip(*counts(values))],
    ]
    pairs = [_add_pairs(steps, kind, sizes) for kind, sizes in zip(PAIRS, groups)]
    scores = [steps.values[id] for id in (_add_purity(steps, counts, size), *_add_indices(steps, pairs))]
    if scores != [
        index(known) for index in (agreement.purity, agreement.rand, agreement.jaccard, agreement.adjusted_rand)
    ]:
        raise Disagreement(steps.problem.source, "the working and the engine", "the scores")
    return Derivation(steps.problem, steps.by_id, dict(zip((kind.name for kind in SCORES), scores)))


def _add_count(steps: Steps, cluster: int, column: int) -> str:
    classes, counts = steps.problem.own

    def mistakes(values: Values) -> Iterator[Rival]:
        if len(counts) == len(counts[0]):
            yield Rival("rows-for-columns", Stated(Fraction(counts[column][cluster])))

    count = Fraction(counts[cluster][column])
    count = count if classes else Datum(count, ("counts", cluster, column))
    return steps.state(
        COUNT,
        COUNTING,
        count,
        asked=bool(classes),
        cluster=cluster,
        tag=class_name(column),
        rivals=mistakes,
        operands=lambda values: column,
    )


def _add_pairs(steps: Steps, kind: Kind, sizes: Callable[[Values], Iterable[Fraction]]) -> str:
    def ordered(values: Values) -> list[Expr]:
        return [OrderedPairs.among(size) for size in sizes(values) if size > 1]

    def mistakes(values: Values) -> Iterator[Rival]:
        yield Rival("pairs-counted-twice", total(ordered(values)))

    return steps.add(
        kind, PAIRING, lambda values: total(Quotient(each, Num(2)) for each in ordered(values)), rivals=mistakes
    )


def _ratio(top: Expr, bottom: Expr) -> Expr:
    """The quotient, or 1 if the bottom is 0: an index is 0/0 only where the clusters are the classes."""
    return Quotient(top, bottom) if bottom.evaluate() else Num(1)


def _add_purity(steps: Steps, counts: Callable[[Values], Counts], size: Callable[[Values], Fraction]) -> str:
    def purity(rows: Iterable[Sequence[Fraction]], values: Values) -> Expr:
        return Quotient(total(Greatest(*map(Num, row)) for row in rows), Num(size(values)))

    def mistakes(values: Values) -> Iterator[Rival]:
        rows = [row for row in counts(values) if sum(row)]
        yield Rival("largest-in-each-class", purity(zip(*counts(values)), values))
        shares = total(Quotient(Num(max(row)), Num(sum(row))) for row in rows)
        yield Rival("purities-averaged", _ratio(shares, Num(len(rows))))

    return steps.add(PURITY, SCORING, lambda values: purity(counts(values), values), rivals=mistakes)


def _add_indices(steps: Steps, pairs: Sequence[str]) -> list[str]:
    def numbers(values: Values) -> list[Expr]:
        return [Num(values[id]) for id in pairs]

    def rand(values: Values) -> Expr:
        every, both, cluster, same_class = numbers(values)
        return _ratio(Sum(both, Difference(Difference(Sum(every, both), cluster), same_class)), every)

    def jaccard(values: Values) -> Expr:
        _, both, cluster, same_class = numbers(values)
        return _ratio(both, Difference(Sum(cluster, same_class), both))

    def adjusted(values: Values) -> Expr:
        every, both, cluster, same_class = numbers(values)
        by_chance = _ratio(Product(cluster, same_class), every)
        return _ratio(Difference(both, by_chance), Difference(Quotient(Sum(cluster, same_class), Num(2)), by_chance))

    def rand_mistakes(values: Values) -> Iterator[Rival]:
        every, both, *_ = numbers(values)
        yield Rival("pairs-apart-left-out", _ratio(both, every))

    def jaccard_mistakes(values: Values) -> Iterator[Rival]:
        every, both, cluster, same_class = numbers(values)
        yield Rival("over-all-pairs", _ratio(both, every))
        yield Rival("shared-pairs-counted-twice", _ratio(both, Sum(cluster, same_class)))

    return [
        steps.add(RAND, SCORING, rand, rivals=rand_mistakes),
        steps.add(JACCARD, SCORING, jaccard, rivals=jaccard_mistakes),
        steps.add(ADJUSTED_RAND, SCORING, adjusted, rivals=lambda values: iter([Rival("not-adjusted", rand(values))])),
    ]
