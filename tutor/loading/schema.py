"""The JSON Schema of a problem file: each task's keys, chosen by `task`."""

from typing import Any

from pydantic.json_schema import models_json_schema

from tutor.exercise.tasks import task_named, task_names
from tutor.problem.keys import ProblemKeys


def json_schema() -> dict[str, Any]:
    tasks = list(map(task_named, task_names()))
    references, definitions = models_json_schema([(task.keys, "validation") for task in tasks])
    default = ProblemKeys.model_fields["task"]
    cases = [
        {
            "if": {"properties": {"task": {"const": task.name}}, "required": ["task"] * (task.name != default.default)},
            "then": references[task.keys, "validation"],
        }
        for task in tasks
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "kmeans-tutor problem",
        "type": "object",
        "properties": {"task": {"enum": task_names(), "default": default.default, "description": default.description}},
        "allOf": cases,
    } | definitions
