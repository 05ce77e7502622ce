"""From a problem and its demands to the one draft that all its variants resemble."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tutor import limits
from tutor.errors import InputError
from tutor.problem.model import Problem
from tutor.steps.derivation import Derivation
from tutor.tasks import derive
from tutor.variants.anchor import find_anchor, fitted, refuse
from tutor.variants.draft import Draft, Frame
from tutor.variants.likeness import Likeness, Surveyed, surveyed
from tutor.variants.optima import has_clear_elbow, optima_of, tightened
from tutor.variants.room import Axis, demanded_axes, own_axes
from tutor.variants.traits import has_outlier

_TOO_LARGE = "this problem is too large to work by hand, so it has no variants."

Questions = tuple[tuple[str, Fraction], ...]
"""Each id, with its marks."""


@dataclass(frozen=True)
class Pattern:
    anchor: Surveyed
    likeness: Likeness
    axes: tuple[Axis, ...]
    questions: Questions
    elbow: int | None


def check_variable(problem: Problem) -> None:
    if len(problem.points) > limits.WORKED_POINTS:
        refuse(problem, f"{_TOO_LARGE} Use at most {limits.WORKED_POINTS} points.")
    if not (wanted := problem.vary.iterations):
        return
    most = problem.rules.iterations
    if problem.task in ("wcss", "elbow") or (problem.task == "silhouette" and problem.start.partition):
        refuse(problem, "vary.iterations: this problem runs no iterations. Remove it.")
    if most is not None and wanted > most:
        refuse(problem, f"vary.iterations: rules.iterations stops every run after {most}. Lower it.")
    if wanted == 1 and most != 1 and not problem.start.partition:
        refuse(problem, "vary.iterations: a run needs a second iteration to see that nothing moves. Raise it.")


def pattern_of(frame: Frame) -> Pattern:
    problem = frame.problem
    derivation = _worked(frame.problem_of(frame.draft()))
    model = start = frame.draft()._replace(optima=optima_of(derivation))
    axes = own_axes(frame, model)
    if problem.vary.range:
        axes = demanded_axes(frame, axes, *problem.vary.range)
        start = fitted(frame, model, axes)
    if problem.task == "elbow" and (start != model or not has_clear_elbow(derivation)):
        model = start = _with_clear_elbow(frame, start, axes, derivation.values["elbow"])
    own = _likeness(frame, surveyed(frame, model))
    anchor = find_anchor(own, start, axes)
    if anchor.draft != model and problem.task != "elbow":
        derivation = _worked(frame.problem_of(anchor.draft))
    likeness = _likeness(frame, anchor)
    likeness = replace(likeness, has_outlier=likeness.has_outlier and own.has_outlier)
    return Pattern(anchor, likeness, axes, questions_of(derivation), derivation.values.get("elbow"))


def questions_of(derivation: Derivation) -> Questions:
    return tuple((step.id, step.marks) for step in derivation.questions)


def _worked(problem: Problem) -> Derivation:
    derivation = derive(problem)
    if derivation.summarised:
        refuse(problem, f"{_TOO_LARGE} Use fewer points, clusters or iterations.")
    if unproved := [row.k for row in getattr(derivation.findings, "curve", ()) if not row.proven]:
        cause = f"k: a variant needs a proved curve, and K = {unproved[0]} is not proved. End the range before it."
        refuse(problem, cause)
    return derivation


def _likeness(frame: Frame, model: Surveyed) -> Likeness:
    return Likeness(frame, model.traits, has_outlier(model.draft.rows))


def _with_clear_elbow(frame: Frame, draft: Draft, axes: Sequence[Axis], elbow: int | None) -> Draft:
    for tight in tightened(draft, draft.optima[elbow - frame.problem.ks[0] if elbow else -1], axes):
        derivation = derive(frame.problem_of(tight))
        if has_clear_elbow(derivation) and derivation.values["elbow"] == elbow:
            return tight._replace(optima=optima_of(derivation))
    if frame.problem.vary.range:
        refuse(frame.problem, "vary.range: no variant with a clear elbow was found in this range. Widen it.")
    cause = "points: a variant needs a clear elbow, and these have none. Set the groups further apart."
    raise InputError(cause, frame.problem.source)
