"""A problem as the keys of a problem file, with nothing left to a default that a later release might change."""

from dataclasses import asdict
from typing import Any

from tutor.exercise.tasks import task_named
from tutor.loading.languages import stored_language
from tutor.loading.paper import HEADING_KEYS, PAPER_WIDE
from tutor.problem.keys import sections_of
from tutor.problem.model import Marking, Paper, Problem
from tutor.problem.parts import stored_part
from tutor.problem.policy import stored_policy


def to_mapping(problem: Problem) -> dict[str, Any]:
    """JSON-ready keys from which `from_mapping` gives the same problem."""
    return _stored_paper(problem) if isinstance(problem, Paper) else _stored(problem)


def _stored_paper(paper: Paper) -> dict[str, Any]:
    questions = [
        {key: value for key, value in _stored(each).items() if key not in PAPER_WIDE} for each in paper.questions
    ]
    data = [
        {key: questions[at].pop(key) for key in ("points", "distances") if key in questions[at]} for at in paper.shared
    ]
    top = {key: value for key, value in _stored(paper).items() if key in HEADING_KEYS}
    return top | (data[0] if data else {}) | {"questions": questions}


def _stored(problem: Problem) -> dict[str, Any]:
    task, problem = task_named(problem.task), problem.as_set
    keys = {
        "title": problem.title,
        "teaches": problem.teaches,
        "intro": problem.intro,
        "task": problem.task,
        "features": list(problem.features) if problem.features and all(problem.features) else None,
        "points": {label: list(map(str, point)) for label, point in zip(problem.labels, problem.points)} or None,
        "distances": {label: list(map(str, row)) for label, row in zip(problem.labels, problem.distances)} or None,
        "scale": problem.scale,
        "classify": {label: list(map(str, point)) for label, point in problem.classify} or None,
        "seed": problem.seed,
        "ask": {kind: str(marks) for kind, marks in problem.marks.items()} if not problem.parts else None,
        "parts": list(map(stored_part, problem.parts)) or None,
        "total": problem.total and str(problem.total),
        "show": {name: name not in problem.hidden for name in sections_of(task.keys)["show"].names()},
        **{key: value for key, value in asdict(problem.front).items() if value},
        "follow_through": str(problem.follow_through),
        "marking": None if problem.marking == Marking() else stored_policy(problem.marking),
        "language": stored_language(problem.language),
        "paper": problem.paper,
        "options_seed": problem.options_seed or None,
        "edition": problem.edition if problem.is_earlier_edition else None,
        "vary": asdict(problem.vary) | {"range": problem.vary.range and list(map(str, problem.vary.range))},
    } | task.stored(problem)
    return {key: value for key, value in keys.items() if value is not None}
