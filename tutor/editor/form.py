"""The form, described from each task's schema. `templates/desk/write/` has a widget for each `kind` of field."""

from functools import cache
from typing import Any

from tutor.problem.keys import ProblemKeys
from tutor.problem.paper import PAPER_WIDE
from tutor.tasks import task_named, task_names

Schema = dict[str, Any]

_SECTIONS = {
    "heading": ("title", "intro"),
    "front": ("course", "date", "instructions", "anonymous", "language", "paper"),
    "points": ("points", "features"),
    "data": ("distances", "data", "weights", "scale", "classify"),
    "rules": ("rules",),
    "marks": ("ask", "parts", "total"),
    "more": ("follow_through", "marking", "show", "vary", "seed", "effort", "teaches"),
}
"""Any other key is the task's own, and stands beside the choice of task."""
_TITLES = {
    "as": "Set as",
    "intro": "Introduction",
    "paper": "Page size",
    "vary": "Variants",
    "data": "Data file",
    "follow_through": "Follow-through",
}
_LONG_TEXT = 2_000


@cache
def form() -> dict[str, Any]:
    return {
        "tasks": {name: _task(name) for name in task_names()},
        "usualTask": ProblemKeys.model_fields["task"].default,
        "paperWide": PAPER_WIDE,
    }


def _task(name: str) -> dict[str, Any]:
    task = task_named(name)
    schema = task.keys.model_json_schema()
    places = {key: section for section, keys in _SECTIONS.items() for key in keys}
    fields = [field | {"section": places.get(field["key"], "task")} for field in _fields(schema, schema["$defs"])]
    fields = [field for field in fields if field["key"] != "task"]
    return {"name": name, "title": task.title, "askable": task.askable, "fields": fields}


def _fields(schema: Schema, definitions: Schema) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "title": _TITLES.get(key, key.replace("_", " ").capitalize()),
            "help": one.get("description", ""),
            "default": one.get("default"),
            **_widget(one, definitions),
        }
        for key, one in schema["properties"].items()
    ]


def _shapes(schema: Schema, definitions: Schema) -> list[Schema]:
    """Each form that a value may take."""
    if "$ref" in schema:
        return [definitions[schema["$ref"].rpartition("/")[2]]]
    if "anyOf" in schema:
        return [shape for one in schema["anyOf"] for shape in _shapes(one, definitions)]
    return [] if schema.get("type") == "null" else [schema]


def _widget(schema: Schema, definitions: Schema) -> dict[str, Any]:
    first, *others = _shapes(schema, definitions)
    inner = first.get("items") or first.get("additionalProperties")
    within = _shapes(inner, definitions) if isinstance(inner, dict) else [{}]
    holds_rows = any(shape.get("type") == "array" for shape in within)
    if "properties" in first:
        fields, listed = _fields(first, definitions), [shape["enum"] for shape in others if "enum" in shape]
        short = next((field["key"] for field in fields if field.get("options") in listed), None)
        return {"kind": "group", "fields": fields, "short": short}
    if "properties" in within[0]:
        return {"kind": "groups", "fields": _fields(within[0], definitions)}
    if first.get("type") == "object":
        return {"kind": "rows"} if holds_rows else {"kind": "pairs"}
    if first.get("type") == "array":
        return {"kind": "lists" if holds_rows else "list"}
    if "enum" in first and not others:
        return {"kind": "choice", "options": first["enum"]}
    if first.get("type") == "boolean":
        return {"kind": "switch"}
    return {"kind": "prose" if first.get("maxLength", 0) > _LONG_TEXT else "text"}
