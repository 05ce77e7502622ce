"""From the keys of one question to a `Problem`."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from tutor.documents.language import Language
from tutor.errors import InputError, suggestion, worded
from tutor.exercise.task_interface.task import Task
from tutor.exercise.tasks import NO_TASK, task_named, task_names
from tutor.files.yaml_text import YamlText
from tutor.loading.faults import not_one_of, validated, with_faults_traced
from tutor.loading.languages import language_named
from tutor.maths.engine.rules import Rules
from tutor.maths.exact.real import ONE
from tutor.problem.fields import key_name, spelling
from tutor.problem.keys import NO_USE, Contradiction, PointKeys, ProblemKeys
from tutor.problem.model import FRONT_KEYS, Front, Problem, Vary
from tutor.problem.points import with_points
from tutor.problem.policy import policy_from


def read_question(document: YamlText, name: str, source: str, folder: Path | None) -> Problem:
    def build() -> Problem:
        if not isinstance(document.value, dict):
            cause = "a problem file needs keys such as 'points:' and 'k:'. `tutor new` writes a starter."
            raise Contradiction((), worded(cause, "nothing is here yet. Give some points, or open an example."))
        task = task_of(document.value)
        keys = validated(task.keys, document)
        problem = from_common_keys(keys, task, document, name, source, folder)
        return task.completed(with_points(problem, keys, folder) if isinstance(keys, PointKeys) else problem, keys)

    return with_faults_traced(document, source, build)


def task_of(keys: Mapping[Any, Any]) -> Task:
    typed = next((value for key, value in keys.items() if key_name(key) == "task"), None)
    name = ProblemKeys.model_fields["task"].default if typed is None else spelling(str(typed))
    if name not in (*task_names(), NO_TASK):
        raise Contradiction(("task",), not_one_of(str(typed), task_names()))
    return task_named(name)


def from_common_keys(
    keys: ProblemKeys, task: Task, document: YamlText, name: str, source: str, folder: Path | None
) -> Problem:
    if keys.vary.range and keys.vary.range[0] >= keys.vary.range[1]:
        raise Contradiction(("vary", "range"), "give the lowest coordinate first, then a higher one.")
    return Problem(
        name=name,
        source=source,
        title=keys.title or task.title,
        teaches=keys.teaches,
        intro=keys.intro,
        task=task.name,
        seed=keys.seed,
        rules=Rules(**{rule: value for rule, value in keys.rules if hasattr(Rules, rule)}),
        marks=_marks(keys, task),
        follow_through=keys.follow_through,
        marking=policy_from(keys.marking),
        language=_language(keys.language, folder),
        paper=keys.paper,
        vary=Vary(**dict(keys.vary)),
        front=Front(**{key: getattr(keys, key) for key in FRONT_KEYS}),
        hidden=frozenset(name for name, is_shown in keys.show if not is_shown),
        parts=tuple(part.as_part(document.line(("parts", at))) for at, part in enumerate(keys.parts)),
        total=keys.total,
        options_seed=keys.options_seed,
        edition=keys.edition,
    )


def _language(name: str, folder: Path | None) -> Language:
    try:
        return language_named(name, folder)
    except InputError as error:
        raise Contradiction(("language",), str(error)) from None


def _marks(keys: ProblemKeys, task: Task) -> dict[str, Fraction]:
    if keys.parts and keys.ask is not None:
        raise Contradiction(("ask",), worded("give either 'ask' or 'parts'.", NO_USE))
    if keys.parts:
        return {kind.name: ONE for kind in task.all_kinds}
    if keys.ask is None:
        unused = {kind.name for kind in task.all_kinds if kind.needs and not getattr(keys, kind.needs, None)}
        return {name: ONE for name in task.askable if name not in unused}
    for kind, marks in keys.ask.items():
        if kind not in task.askable:
            cause = f"task '{task.name}' can ask: {', '.join(task.askable)}.{suggestion(kind, task.askable)}"
            raise Contradiction(("ask", kind), worded(cause, NO_USE))
        if marks < 0:
            raise Contradiction(("ask", kind), "marks cannot be negative.")
    if not any(keys.ask.values()):
        raise Contradiction(("ask",), "nothing is asked.")
    return {kind: marks for kind, marks in keys.ask.items() if marks}
