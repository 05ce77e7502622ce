"""Reading a problem, with each fault traced to its line."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tutor import limits
from tutor.engine.rules import Rules
from tutor.errors import InputError, InputErrors, quoted, suggestion
from tutor.exact.real import ONE
from tutor.files.text import decode, encoding_notes, read_bytes
from tutor.files.yaml_text import Location, YamlText, read_yaml
from tutor.problem.bundled import bundled_problems
from tutor.problem.fields import spelling
from tutor.problem.keys import Contradiction, MarkingKeys, PointKeys, ProblemKeys, sections_of
from tutor.problem.model import Marking, Problem, Vary
from tutor.problem.points import with_points
from tutor.problem.store import to_mapping
from tutor.tasks import task_named, task_names
from tutor.tasks.task import Task

_MOST_FAULTS = 100
_NEEDS = {
    "int_parsing": "a whole number is needed here.",
    "int_type": "a whole number is needed here.",
    "bool_parsing": "write true or false.",
    "list_type": "a list in square brackets is needed here.",
    "dict_type": "pairs such as {A: 1, B: 2} are needed here.",
    "model_type": "this needs keys of its own, written {key: value}.",
    "string_type": "plain text is needed here; put it in quotes.",
    "missing": "this is missing.",
}


def load(problem: str | PathLike[str] | Mapping[str, Any]) -> Problem:
    """A problem from a YAML file, from the keys of one, or a bundled one by name."""
    if isinstance(problem, Mapping):
        return from_mapping(problem, name="problem", source="the problem", folder=Path())
    path = Path(problem)
    if not path.is_file():
        bundled = bundled_problems()
        if str(problem).casefold() not in bundled:
            near = suggestion(str(problem), [*bundled, *map(str, path.parent.glob("*.y*ml"))])
            raise InputError(f"no such file or bundled problem.{near or ' `tutor list` shows them.'}", problem)
        path = bundled[str(problem).casefold()]
    text, assumed = decode(read_bytes(path, limits.YAML_BYTES), path)
    loaded = parse_problem(text, name=path.stem, source=str(problem), folder=path.parent)
    return replace(loaded, notes=(*encoding_notes(assumed), *loaded.notes))


def parse_problem(text: str, *, name: str, source: str, folder: Path | None = None) -> Problem:
    """A problem from YAML text. Without a `folder` it may not name a data file."""
    return _problem(read_yaml(text, source), name, source, folder)


def from_mapping(keys: Mapping[str, Any], *, name: str, source: str, folder: Path | None = None) -> Problem:
    """A problem from the keys of a problem file, already parsed."""
    return _problem(YamlText(dict(keys)), name, source, folder)


def _problem(document: YamlText, name: str, source: str, folder: Path | None) -> Problem:
    faults = list(document.faults)
    try:
        problem = _built(_keys(document), name, source, folder)
    except* Contradiction as found:
        faults += (_traced(fault, document, source) for fault in found.exceptions if isinstance(fault, Contradiction))
    except* InputError as found:
        faults += (fault for fault in found.exceptions if isinstance(fault, InputError))
    if faults:
        raise InputErrors(faults)
    return replace(problem, notes=(*document.notes, *problem.notes))


def _traced(fault: Contradiction, document: YamlText, source: str) -> InputError:
    location = fault.location
    if location[:1] == ("points",) and isinstance(document.value.get("points"), list) and len(location) > 1:
        location = ("points", int(str(location[1])[1:]) - 1)
    key = ".".join(part for part in fault.location if isinstance(part, str) and part != "[key]")
    cause = f"{key[:100]}: {fault.cause}" if key else fault.cause
    return InputError(cause, source, document.line(location) or (1 if document.lines else None))


def _keys(document: YamlText) -> ProblemKeys:
    if not isinstance(document.value, dict):
        raise Contradiction((), "a problem file needs keys such as 'points:' and 'k:'. `tutor new` writes a starter.")
    cause = "some commas here may be decimal marks. Write decimals as 1.5, and put a space after every comma."
    faults = [
        Contradiction(location[:1] if isinstance(location[-1], int) else location, cause)
        for location in sorted(document.uneven_commas, key=str)
        if location and (str(location[0]).casefold() == "points" or "centroids" in location)
    ]
    task = _task(document.value)
    try:
        keys = task.keys.model_validate(document.value)
    except ValidationError as invalid:
        errors = invalid.errors()
        # A key that is misspelt is also missing, which is no second fault.
        misspelt_in = {error["loc"][:-1] for error in errors if error["type"] == "extra_forbidden"}
        errors = [error for error in errors if error["type"] != "missing" or error["loc"][:-1] not in misspelt_in]
        faults += (_explained(error, task) for error in errors[:_MOST_FAULTS])
    if faults:
        raise ExceptionGroup("faults in the keys", faults[:_MOST_FAULTS])
    return keys


def _task(keys: Mapping[Any, Any]) -> Task:
    typed = next((value for key, value in keys.items() if str(key).casefold() == "task"), None)
    name = ProblemKeys.model_fields["task"].default if typed is None else spelling(str(typed))
    if name not in task_names():
        raise Contradiction(("task",), _not_one_of(str(typed), task_names()))
    return task_named(name)


def _not_one_of(typed: str, choices: Sequence[str]) -> str:
    return f"{quoted(typed)} is not one of {', '.join(choices)}.{suggestion(typed, choices)}"


def _explained(error: Mapping[str, Any], task: Task) -> Contradiction:
    location: Location = error["loc"]
    context = error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        return Contradiction(location, _unknown(location, task))
    if error["type"] == "literal_error":
        return Contradiction(location, _not_one_of(str(error["input"]), context["expected"].split("'")[1::2]))
    if "error" in context:
        return Contradiction(location, str(context["error"]))
    return Contradiction(location, _NEEDS.get(error["type"], error["msg"].replace("Input", "this", 1) + "."))


def _keys_beside(location: Location, task: Task) -> list[str]:
    section = sections_of(task.keys).get(str(location[0]).casefold()) if len(location) > 1 else task.keys
    return list(section.model_fields) if section else []


def _unknown(location: Location, task: Task) -> str:
    typed, siblings = str(location[-1]), _keys_beside(location, task)
    if ":" in typed:
        return "unknown key. Put a space after the colon."
    for section, keys in sections_of(task.keys).items():
        if len(location) == 1 and typed.casefold() in keys.model_fields:
            return f"unknown key. It belongs under '{section}'."
    if owners := [name for name in task_names() if typed.casefold() in _keys_beside(location, task_named(name))]:
        return f"this has no meaning for task '{task.name}'. It is a key of: {', '.join(owners)}."
    return "unknown key." + (suggestion(typed, siblings) or f" The keys here are: {', '.join(siblings)}.")


def _built(keys: ProblemKeys, name: str, source: str, folder: Path | None) -> Problem:
    task = task_named(keys.task)
    if keys.vary.range and keys.vary.range[0] >= keys.vary.range[1]:
        raise Contradiction(("vary", "range"), "give the lowest coordinate first, then a higher one.")
    problem = Problem(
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
        marking=_marking(keys.marking),
        paper=keys.paper,
        vary=Vary(**dict(keys.vary)),
    )
    return task.completed(with_points(problem, keys, folder) if isinstance(keys, PointKeys) else problem, keys)


def marking_from(keys: Mapping[str, Any], problem: Problem) -> Marking:
    """A policy from the keys that go under `marking`."""
    return from_mapping(to_mapping(problem) | {"marking": dict(keys)}, name=problem.name, source=problem.source).marking


def _marking(keys: MarkingKeys) -> Marking:
    if keys.accept:
        from tutor.steps.mistakes import wording

        for name in keys.accept:
            if name not in wording():
                advice = suggestion(name, wording()) or " docs/mistakes.md lists them."
                raise Contradiction(("marking", "accept"), f"{quoted(name)} is not the name of a mistake.{advice}")
    return Marking(keys.habit, tuple(dict.fromkeys(keys.accept)), keys.places)


def _marks(keys: ProblemKeys, task: Task) -> dict[str, Fraction]:
    if keys.ask is None:
        return dict.fromkeys(task.askable, ONE)
    for kind, marks in keys.ask.items():
        if kind not in task.askable:
            cause = f"task '{task.name}' can ask: {', '.join(task.askable)}.{suggestion(kind, task.askable)}"
            raise Contradiction(("ask", kind), cause)
        if marks < 0:
            raise Contradiction(("ask", kind), "marks cannot be negative.")
    if not any(keys.ask.values()):
        raise Contradiction(("ask",), "nothing is asked.")
    return {kind: marks for kind, marks in keys.ask.items() if marks}
