"""What a question could ask, in words, for the form to offer."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import Any

from tutor.errors import InputError, first_few
from tutor.exercise.parts.setting import steps_named
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.exercise.tasks import task_named, worked
from tutor.maths.exact.real import ONE
from tutor.problem.model import Part

_MOST_OFFERED = 400
_EACH_OTHER = {
    "{other}": "each other point",
    "{centroid}": "each {centre}",
    "{start}": "each medoid",
    "cluster {cluster}": "each cluster",
    "class {tag}": "each class",
    "the new point {tag}": "each new point",
    "{tag}": "each feature",
    "the {ordinal} of": "each of",
}
"""Turns the question of one step into that of its point's whole row."""
_EACH = _EACH_OTHER | {"{point}": "each point"}


def askable(derivation: Derivation) -> dict[str, Any]:
    """A question's kinds of step, and the patterns that a part may name, each with its words and its heading."""
    problem = derivation.problem
    whole = derivation if derivation.summarised else _with_every_step(derivation)
    # Asking the number of rounds adds spare ones, which no part can name.
    rounds = next((step.value for step in whole.questions if step.kind and step.kind.counts_rounds), inf)
    names = Names(problem)
    steps = [step for step in whole.questions if not (step.stage.is_round and step.stage.number > rounds)]
    offered = {pattern: (words, heading) for pattern, words, heading in _offers(names, steps, problem.prefix)}
    for pattern in (pattern for part in problem.parts for pattern in part.ask if pattern not in offered):
        if named := steps_named(whole, pattern):
            offered[pattern] = first_few(list(map(names.in_question, named))), "As in the file"
    return {
        "task": problem.task,
        "kinds": sorted({step.kind_name for step in steps if step.kind and not step.kind.is_for_parts}),
        "asked": sorted(problem.marks),
        "steps": [(pattern, *rest) for pattern, rest in offered.items()],
    }


def _with_every_step(derivation: Derivation) -> Derivation:
    """The problem worked with the steps that only a part can ask for, unless the task refuses those for its size."""
    problem = derivation.problem
    kinds = task_named(problem.task).all_kinds
    problem = replace(problem, marks={kind.name: ONE for kind in kinds})
    every = tuple(f"{stage}{kind.id or kind.name}" for kind in kinds for stage in ("", "*."))
    asking = Part(every, "", None, None, (), "", None)
    try:
        return worked(replace(problem, parts=(asking,)))
    except InputError:
        return worked(replace(problem, parts=(replace(asking, ask=()),)))


def _offers(names: Names, steps: list[Step], prefix: str) -> Iterator[tuple[str, str, str]]:
    ids = {step.id.removeprefix(f"{prefix}."): step for step in steps}

    def table_of(step: Step) -> str:
        # A pattern that is a step's whole id names that step alone.
        return step.address.start + ".*" * bool(step.address.subject and step.address.start in ids)

    tables = _firsts(steps, table_of)
    for pattern, step in tables.items():
        yield pattern, _words(names, step, _EACH), "Whole steps"
    for pattern, step in tables.items():
        if step.stage.is_round and step.stage.number == 1:
            label, _, words = _words(names, step, _EACH).partition(" 1: ")
            yield pattern.replace("1.", "*.", 1), f"Every {label.lower()}: {words}", "The whole run"
    in_rows = [step for step in steps[:_MOST_OFFERED] if step.point is not None and step.address.subject[1:]]
    for pattern, step in _firsts(in_rows, lambda step: f"{step.address.start}.{step.address.subject[0]}").items():
        yield pattern, _words(names, step, _EACH_OTHER), "For one point"
    for id, step in list(ids.items())[:_MOST_OFFERED]:
        if step.address.subject:
            yield id, names.in_question(step), "Single answers"


def _firsts(steps: list[Step], pattern_of: Callable[[Step], str]) -> dict[str, Step]:
    firsts: dict[str, Step] = {}
    for step in steps:
        firsts.setdefault(pattern_of(step), step)
    return firsts


def _words(names: Names, step: Step, general: dict[str, str]) -> str:
    assert step.kind
    question = step.kind.question
    for one, each in general.items():
        question = question.replace(one, each)
    return names.in_question(replace(step, kind=replace(step.kind, question=question)))
