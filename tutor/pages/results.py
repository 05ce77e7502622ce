"""Derivations and reports as JSON-ready values. Exact numbers are strings."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.scaling import original_centroids
from tutor.exercise.steps.step import Step
from tutor.exercise.tasks import task_named
from tutor.maths.exact.real import Irrational
from tutor.maths.exact.text import exact_text

if TYPE_CHECKING:
    from tutor.marking.report import Report


def answer_text(step: Step, labels: Sequence[str]) -> str:
    """The right answer, as text that `check` accepts."""
    return step.shape.text(step.value, labels)


def answers(derivation: Derivation) -> dict[str, str]:
    return {step.id: answer_text(step, one.problem.labels) for one in derivation.each for step in one.questions}


def _in_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(value) if value and isinstance(value[0], str) else list(map(_in_json, value))
    return exact_text(value) if isinstance(value, Fraction | Irrational) else value


def solution_json(derivation: Derivation) -> dict[str, Any]:
    if derivation.within:
        return {"questions": list(map(solution_json, derivation.within)), "answers": answers(derivation)}
    problem = derivation.problem
    points = {label: list(map(str, point)) for label, point in zip(problem.labels, problem.as_set.points)}
    results = task_named(problem.task).results(derivation)
    if problem.distances:
        results["distances"] = dict(zip(problem.labels, problem.distances))
    if problem.scale:
        results["scaled"] = dict(zip(problem.labels, problem.points))
        results |= {"original_centroids": originals} if (originals := original_centroids(derivation)) else {}
    return {"points": points, **_in_json(results), "answers": answers(derivation)}


def report_json(report: "Report") -> dict[str, Any]:
    marks = {
        id: {
            "verdict": mark.verdict,
            "mistake": mark.mistake,
            "earned": str(mark.earned),
            "read_as": mark.read_as or None,
            "message": mark.advice or None,
            "after": list(mark.after),
            "habit": mark.is_habit,
            "weight": mark.weight,
        }
        for id, mark in report.marks.items()
    }
    return {
        "earned": str(report.earned),
        "total": str(report.total),
        "parts": {id: {"earned": str(earned), "total": str(total)} for id, (earned, total) in report.parts.items()},
        "marks": marks,
        "unmarked": list(report.beyond),
        "habits": [
            {"mistake": name, "cost": str(cost), "boxes": list(boxes)} for name, boxes, cost, _ in report.habits
        ],
        "review": report.is_suspect,
        "final": report.is_final,
    }
