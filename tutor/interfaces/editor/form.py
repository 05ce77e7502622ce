"""The form, described from each task's schema. `templates/desk/write/` has a widget for each `kind` of field."""

from functools import cache
from pathlib import Path
from typing import Any

from tutor.exercise.tasks import NO_TASK, task_named, task_names
from tutor.interfaces.editor.words import HELP, VALUES, title_of
from tutor.loading.bundled import bundled_problems
from tutor.loading.languages import shipped_codes
from tutor.loading.paper import PAPER_WIDE
from tutor.problem.keys import ProblemKeys
from tutor.problem.mistakes import wording
from tutor.problem.model import FRONT_KEYS, WEIGHTS

Schema = dict[str, Any]

_SECTIONS = {
    "heading": ("title", "intro"),
    "front": (*FRONT_KEYS, "language", "paper"),
    "source": ("points", "features", "distances", "data"),
    "data": ("scale", "weights", "classify"),
    "rules": ("rules",),
    "marks": ("ask", "parts", "total"),
    "more": ("follow_through", "marking", "show", "vary", "seed", "options_seed", "effort", "teaches", "edition"),
}
"""The keys in each section of the form. Any other key is the task's own, and stands beside the choice of task."""
_FOR_OLD_FILES = ("edition",)
_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".arff", ".xlsx", ".xlsm", ".xls", ".ods")
_LONG_TEXT = 2_000


@cache
def form() -> dict[str, Any]:
    return {
        "tasks": {name: _task(name) for name in (*task_names(), NO_TASK)},
        "usualTask": ProblemKeys.model_fields["task"].default,
        "noTask": NO_TASK,
        "paperWide": PAPER_WIDE,
    }


def files_in(folder: Path | None) -> dict[str, list[str]]:
    """The files that each key could name."""
    names = sorted(path.name for path in folder.iterdir()) if folder else []

    def ending(*endings: str) -> list[str]:
        return [name for name in names if name.casefold().endswith(endings) and not name.startswith(".")]

    problems = [*ending(".yaml", ".yml"), *bundled_problems()]
    return {"language": ending(".po"), "file": ending(*_TABLE_ENDINGS), "problem": problems}


def _task(name: str) -> dict[str, Any]:
    task = task_named(name)
    schema = task.keys.model_json_schema()
    places = {key: section for section, keys in _SECTIONS.items() for key in keys}
    fields = _fields(schema, schema["$defs"], ())
    _mark_unused(fields, (*task.unused, *_FOR_OLD_FILES))
    fields = [field | {"section": places.get(field["key"], "task")} for field in fields if field["key"] != "task"]
    title = "In words alone" if name == NO_TASK else task.title
    return {"name": name, "title": title, "askable": task.askable, "fields": fields}


def _mark_unused(fields: list[dict[str, Any]], unused: tuple[str, ...], within: str = "") -> None:
    for field in fields:
        field["isUsed"] = within + field["key"] not in unused
        _mark_unused(field.get("fields", []), unused, f"{within}{field['key']}.")


def _fields(schema: Schema, definitions: Schema, within: tuple[str, ...]) -> list[dict[str, Any]]:
    return [_field(one, definitions, (*within, key)) for key, one in schema["properties"].items()]


def _field(schema: Schema, definitions: Schema, keys: tuple[str, ...]) -> dict[str, Any]:
    path = ".".join(keys)
    return {
        "key": keys[-1],
        "title": title_of(*keys),
        "help": HELP.get(path, schema.get("description", "")),
        "default": schema.get("default"),
        "words": VALUES.get(path, {}),
    } | (_names_widget(path) or _widget(schema, definitions, keys))


def _names_widget(path: str) -> dict[str, Any] | None:
    """The widget for a key whose values are names that the schema does not list. None for any other key."""
    mistakes = {name: words["title"] for name, words in sorted(wording().items(), key=lambda pair: pair[1]["title"])}
    weights = {weight: f"Every mistake that weighs as {weight}" for weight in WEIGHTS}
    widgets: dict[str, dict[str, Any]] = {
        "language": {"kind": "choice", "options": shipped_codes()},
        "marking.accept": {"kind": "picks", "words": mistakes},
        "marking.weights": {"kind": "pairings", "words": weights | mistakes, "options": WEIGHTS},
    }
    return widgets.get(path)


def _shapes(schema: Schema, definitions: Schema) -> list[Schema]:
    """Each form that a value may take."""
    if "$ref" in schema:
        return [definitions[schema["$ref"].rpartition("/")[2]]]
    if "anyOf" in schema:
        return [shape for one in schema["anyOf"] for shape in _shapes(one, definitions)]
    return [] if schema.get("type") == "null" else [schema]


def _widget(schema: Schema, definitions: Schema, keys: tuple[str, ...]) -> dict[str, Any]:
    first, *others = _shapes(schema, definitions)
    inner = first.get("items") or first.get("additionalProperties")
    within = _shapes(inner, definitions) if isinstance(inner, dict) else [{}]
    holds_rows = any(shape.get("type") == "array" for shape in within)
    if "properties" in first:
        fields, listed = _fields(first, definitions, keys), [shape["enum"] for shape in others if "enum" in shape]
        short = next((field["key"] for field in fields if field.get("options") in listed), None)
        return {"kind": "group", "fields": fields, "short": short}
    if "properties" in within[0]:
        return {"kind": "groups", "fields": _fields(within[0], definitions, keys)}
    if first.get("type") == "object":
        return {"kind": "rows"} if holds_rows else {"kind": "pairs"}
    if first.get("type") == "array":
        return {"kind": "lists" if holds_rows else "list"}
    if "enum" in first and not others:
        return {"kind": "choice", "options": first["enum"]}
    if first.get("type") == "boolean":
        return {"kind": "switch"}
    return {"kind": "prose" if first.get("maxLength", 0) > _LONG_TEXT else "text"}
