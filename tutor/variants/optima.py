"""The best clusterings that a draft carries: those on an elbow sheet, or the one that a run misses."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.engine.fast.table import Centre
from tutor.engine.loop import Labels
from tutor.engine.optimum import optimal_curve
from tutor.steps.derivation import Derivation
from tutor.variants.anchor import kept_apart
from tutor.variants.draft import Draft
from tutor.variants.measures import groups_of, mean
from tutor.variants.room import Axis
from tutor.variants.traits import plain_elbow

_SEARCHED_POINTS = 24


def optima_of(derivation: Derivation) -> tuple[Labels, ...]:
    problem = derivation.problem
    if problem.task == "elbow":
        last = max(problem.own.asked_ks[-1], (derivation.values["elbow"] or 0) + 1)
        return tuple(row.labels for row in derivation.findings.curve if row.k <= last)
    if (
        problem.task == "kmeans"
        and derivation.findings.run
        and derivation.findings.run.converged
        and len(problem.points) <= _SEARCHED_POINTS
    ):
        best = optimal_curve(problem.points, problem.ks, problem.weights)[0]
        return (best.labels,) if best.wcss < derivation.findings.wcss else ()
    return ()


def has_clear_elbow(derivation: Derivation) -> bool:
    """True also where the curve is too short to have an elbow, or the task is another."""
    elbow, curve = (
        derivation.values.get("elbow"),
        {row.k: row.wcss for row in getattr(derivation.findings, "curve", ())},
    )
    return elbow is None or plain_elbow(curve, len(derivation.problem.points)) == elbow


def tightened(draft: Draft, labels: Labels, axes: Sequence[Axis]) -> Iterator[Draft]:
    """The draft, then the same with these clusters drawn ever closer about their means."""
    yield draft
    rows = draft.rows
    centres: dict[int, Centre] = {}
    for group in groups_of(labels):
        centre = mean([rows[index] for index in group], [1] * len(group))
        centres |= {draft.points[index]: centre for index in group}
    for kept in (Fraction(2, 3), Fraction(1, 2), Fraction(1, 3), Fraction(1, 5)):
        places = [
            tuple(
                x + axis.step * round((Fraction(top, centres[site][1]) - x) * (1 - kept) / axis.step)
                for x, top, axis in zip(place, centres[site][0], axes)
            )
            for site, place in enumerate(draft.sites)
        ]
        yield draft._replace(sites=kept_apart(places, axes))
