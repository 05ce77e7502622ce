"""Reading a problem, with each fault traced to its line."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tutor import limits
from tutor.errors import InputError, quoted, suggestion
from tutor.files.text import decode, read_bytes
from tutor.files.yaml_text import Location, YamlText, parse_yaml
from tutor.problem.bundled import bundled_problems
from tutor.problem.model import Problem
from tutor.problem.schema import SECTIONS, ProblemKeys
from tutor.problem.validate import Contradiction, build_problem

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
    text = decode(read_bytes(path, limits.YAML_BYTES), path).text
    return parse_problem(text, name=path.stem, source=str(problem), folder=path.parent)


def parse_problem(text: str, *, name: str, source: str, folder: Path | None = None) -> Problem:
    """A problem from YAML text. Without a `folder` it may not name a data file."""
    return _problem(parse_yaml(text, source), name, source, folder)


def from_mapping(keys: Mapping[str, Any], *, name: str, source: str, folder: Path | None = None) -> Problem:
    """A problem from the keys of a problem file, already parsed."""
    return _problem(YamlText(dict(keys)), name, source, folder)


def _problem(document: YamlText, name: str, source: str, folder: Path | None) -> Problem:
    try:
        return _with_points(_keys(document), name, source, folder)
    except Contradiction as fault:
        location = fault.location
        if location[:1] == ("points",) and isinstance(document.value.get("points"), list) and len(location) > 1:
            location = ("points", int(str(location[1])[1:]) - 1)
        key = ".".join(part for part in fault.location if isinstance(part, str) and part != "[key]")
        cause = f"{key[:100]}: {fault.cause}" if key else fault.cause
        raise InputError(cause, source, document.line(location) or (1 if document.lines else None)) from None


def _keys(document: YamlText) -> ProblemKeys:
    if not isinstance(document.value, dict):
        raise Contradiction((), "a problem file needs keys such as 'points:' and 'k:'. `tutor new` writes a starter.")
    for location in sorted(document.uneven_commas, key=str):
        if location and (str(location[0]).casefold() == "points" or "centroids" in location):
            cause = "some commas here may be decimal marks. Write decimals as 1.5, and put a space after every comma."
            raise Contradiction(location[:1] if isinstance(location[-1], int) else location, cause)
    try:
        return ProblemKeys.model_validate(document.value)
    except ValidationError as invalid:
        errors = invalid.errors()
        unknown = [error for error in errors if error["type"] == "extra_forbidden"]
        raise _explained((unknown or errors)[0]) from None


def _explained(error: Mapping[str, Any]) -> Contradiction:
    location: Location = error["loc"]
    context = error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        return Contradiction(location, f"unknown key.{_known_instead(location)}")
    if error["type"] == "literal_error":
        choices = context["expected"].split("'")[1::2]
        typed = str(error["input"])
        return Contradiction(
            location, f"{quoted(typed)} is not one of {', '.join(choices)}.{suggestion(typed, choices)}"
        )
    if "error" in context:
        return Contradiction(location, str(context["error"]))
    return Contradiction(location, _NEEDS.get(error["type"], error["msg"].replace("Input", "this", 1) + "."))


def _known_instead(location: Location) -> str:
    typed = str(location[-1])
    siblings = (SECTIONS[str(location[0])] if len(location) > 1 else ProblemKeys).model_fields
    if ":" in typed:
        return " Put a space after the colon."
    for section, keys in SECTIONS.items():
        if len(location) == 1 and typed.casefold() in keys.model_fields:
            return f" It belongs under '{section}'."
    return suggestion(typed, siblings) or f" The keys here are: {', '.join(siblings)}."


def _with_points(keys: ProblemKeys, name: str, source: str, folder: Path | None) -> Problem:
    if bool(keys.points) == bool(keys.data):
        raise Contradiction(("data",) if keys.data else (), "give either 'points' or 'data'.")
    if keys.points:
        return build_problem(keys, tuple(keys.points), tuple(keys.points.values()), keys.features, name, source)
    assert keys.data
    if folder is None:
        raise Contradiction(("data",), "a file cannot be named here. Type the points under 'points'.")
    from tutor.problem.data import read_data

    data = read_data(folder / keys.data.file, keys.data.columns, keys.data.label)
    problem = build_problem(keys, data.labels, data.points, keys.features or data.features, name, source)
    return replace(problem, notes=data.notes)
