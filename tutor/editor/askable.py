"""What a problem could ask, for the form to offer."""

from dataclasses import replace
from typing import Any

from tutor.exact.real import ONE
from tutor.steps.derivation import Derivation
from tutor.steps.names import Names
from tutor.tasks import derive, task_named

_MOST_OFFERED = 400


def askable(derivation: Derivation) -> dict[str, Any]:
    """Its kinds of step; and what a part may name, with words: each group of like steps, and then each step."""
    problem = derivation.problem
    marks = {kind.name: ONE for kind in task_named(problem.task).kinds}
    whole = derivation if derivation.summarised else derive(replace(problem, parts=(), total=None, marks=marks))
    names, steps = Names(problem), whole.questions
    groups = {
        step.address.start: f"{names.title(step.stage)}: every {step.kind_name}"
        for step in steps
        if step.address.subject
    }
    each = {step.id: names.in_question(step) for step in steps[:_MOST_OFFERED]}
    return {
        "task": problem.task,
        "kinds": sorted({step.kind_name for step in steps}),
        "steps": [(id.removeprefix(f"{problem.prefix}."), words) for id, words in (groups | each).items()],
    }
