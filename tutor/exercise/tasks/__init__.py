"""The registry of tasks. Each folder here is a task, whose `TASK` is imported when a problem first names it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from tutor.errors import InputError, quoted, worded
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.scaling import scaled_steps
from tutor.exercise.task_interface.task import Effort, Task
from tutor.maths.engine.kmeans import EngineName
from tutor.parallel import Progress, Result, side_by_side
from tutor.problem.model import Paper, Problem

NO_TASK = "none"


@cache
def task_names() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))


@cache
def task_named(name: str) -> Task:
    task: Task = import_module(f"{__name__}.{name}").TASK
    return task


def derive(problem: Problem, engine: EngineName | None = "fast", progress: Progress | None = None) -> Derivation:
    """The steps of a problem or paper. With no engine named, sympy works each question small enough to do by hand."""
    if isinstance(problem, Paper):
        each = tuple(derive(question, engine, progress) for question in problem.questions)
        return Derivation(problem, {id: step for one in each for id, step in one.steps.items()}, None, within=each)
    engine = engine or problem.usual_engine
    derivation = worked(problem, engine, progress)
    if problem.parts or problem.total:
        from tutor.exercise.parts.setting import with_parts, with_total

        derivation = with_parts(derivation) if problem.parts else derivation
        derivation = with_total(derivation, problem.total) if problem.total else derivation
    if engine == "sympy":
        from tutor.exercise.steps.in_sympy import confirm_in_sympy

        confirm_in_sympy(derivation)
    return derivation


def beside_sympy(problem: Problem, engine: EngineName | None, job: Callable[[], Result]) -> Result:
    """The result of a job that uses the fast arithmetic, once sympy has confirmed the problem on another core."""
    chosen = [question for question in problem.each if (engine or question.usual_engine) == "sympy"]

    def confirm() -> Any:
        for question in chosen:
            derive(question, "sympy")

    result: Result = side_by_side([job, confirm])[0] if chosen else job()
    return result


def worked(problem: Problem, engine: EngineName = "fast", progress: Progress | None = None) -> Derivation:
    """One question's steps, before any parts are set."""
    steps, task = scaled_steps(problem.as_set), task_named(problem.task)
    derivation = task.derive(steps, Effort(engine, progress))
    if steps.repeated:
        shared = worded(f"the id {quoted(steps.repeated[0])}", "a name")
        cause = f"the labels make two questions share {shared}. Use labels without dots."
        raise InputError(cause, problem.source, location=(*problem.location, "points"))
    if not derivation.questions and not derivation.summarised and task.needs_a_question:
        kinds = dict.fromkeys(step.kind.name for step in steps.by_id.values() if step.kind)
        cause = f"this leaves no question. The problem works out: {', '.join(kinds)}."
        raise InputError(worded(f"ask: {cause}", cause), problem.source, location=(*problem.location, "ask"))
    return derivation
