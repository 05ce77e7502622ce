"""A problem as the keys of a problem file, with nothing left to a default that a later release might change."""

from dataclasses import asdict
from typing import Any

from tutor.problem.model import Marking, Problem
from tutor.tasks import task_named


def to_mapping(problem: Problem) -> dict[str, Any]:
    """JSON-ready keys from which `from_mapping` gives the same problem."""
    keys = {
        "title": problem.title,
        "teaches": problem.teaches,
        "intro": problem.intro,
        "task": problem.task,
        "features": list(problem.features) if problem.features and all(problem.features) else None,
        "points": {label: list(map(str, point)) for label, point in zip(problem.labels, problem.points)} or None,
        "seed": problem.seed,
        "ask": {kind: str(marks) for kind, marks in problem.marks.items()},
        "follow_through": str(problem.follow_through),
        "marking": None if problem.marking == Marking() else _marking(problem.marking),
        "paper": problem.paper,
        "vary": asdict(problem.vary) | {"range": problem.vary.range and list(map(str, problem.vary.range))},
    } | task_named(problem.task).stored(problem)
    return {key: value for key, value in keys.items() if value is not None}


def _marking(policy: Marking) -> dict[str, Any]:
    return {"habit": str(policy.habit), "accept": list(policy.accept), "places": policy.places}
