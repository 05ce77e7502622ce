"""Checking a file's keys, with every fault put in plain words and traced to its line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import ValidationError

from tutor.errors import InputError, InputErrors, quoted, suggestion, worded
from tutor.exercise.tasks import task_named, task_names
from tutor.files.yaml_text import Location, YamlText
from tutor.problem.fields import Keys, key_name
from tutor.problem.keys import NO_USE, Contradiction, sections_of
from tutor.problem.model import Problem

SomeKeys = TypeVar("SomeKeys", bound=Keys)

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
_SHAPES = ("list_type", "dict_type", "model_type", "string_type", "bool_type")
_OTHER_SHAPE = "the file has this in a shape that does not fit. Type it again, or mend it in the YAML view."


def with_faults_traced(document: YamlText, source: str, build: Callable[[], Problem]) -> Problem:
    faults = list(document.faults)
    try:
        problem = build()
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
    cause = worded(f"{key[:100]}: {fault.cause}" if key else fault.cause, fault.cause)
    field = tuple(part for part in (*fault.location, *fault.field) if part != "[key]")
    return InputError(cause, source, document.line(location) or (1 if document.lines else None), field)


def validated(model: type[SomeKeys], document: YamlText) -> SomeKeys:
    cause = "some commas here may be decimal marks. Write decimals as 1.5, and put a space after every comma."
    faults = [
        Contradiction(location[:1] if isinstance(location[-1], int) else location, cause)
        for location in sorted(document.uneven_commas, key=str)
        if location and (str(location[0]).casefold() == "points" or "centroids" in location)
    ]
    try:
        keys = model.model_validate(document.value)
    except ValidationError as invalid:
        errors = invalid.errors()
        # A key that is misspelt is also missing, which is no second fault.
        misspelt_in = {error["loc"][:-1] for error in errors if error["type"] == "extra_forbidden"}
        errors = [error for error in errors if error["type"] != "missing" or error["loc"][:-1] not in misspelt_in]
        faults += (fault for error in errors[:_MOST_FAULTS] for fault in _explained(error, model))
    if faults:
        raise ExceptionGroup("faults in the keys", faults[:_MOST_FAULTS])
    return keys


def not_one_of(typed: str, choices: Sequence[str]) -> str:
    listed = f"{', '.join(choices)}.{suggestion(typed, choices)}"
    return f"{quoted(typed)} is not one of {worded(listed, 'the choices. Pick one from the list.')}"


def _explained(error: Mapping[str, Any], model: type[Keys]) -> Iterator[Contradiction]:
    location: Location = error["loc"]
    context = error.get("ctx", {})
    if error["type"] == "extra_forbidden":
        yield Contradiction(location, worded(_unknown(location, model), NO_USE))
    elif error["type"] == "literal_error":
        yield Contradiction(location, not_one_of(str(error["input"]), context["expected"].split("'")[1::2]))
    elif isinstance(raised := context.get("error"), InputError):
        yield from (Contradiction(location, str(fault), fault.location) for fault in raised.faults)
    elif raised:
        yield Contradiction(location, str(raised))
    else:
        cause = _NEEDS.get(error["type"], error["msg"].replace("Input", "this", 1) + ".")
        yield Contradiction(location, worded(cause, _OTHER_SHAPE) if error["type"] in _SHAPES else cause)


def _keys_beside(location: Location, model: type[Keys]) -> list[str]:
    section = sections_of(model).get(key_name(location[0])) if len(location) > 1 else model
    return section.names() if section else []


def _unknown(location: Location, model: type[Keys]) -> str:
    typed, siblings = str(location[-1]), _keys_beside(location, model)
    if ":" in typed:
        return "unknown key. Put a space after the colon."
    if location[0] == "parts":
        advice = " If this belongs to the text before it, put that text in quotes." * (" " in typed)
        return f"unknown key.{advice or suggestion(typed, siblings)} The keys here are: {', '.join(siblings)}."
    for section, keys in sections_of(model).items():
        if len(location) == 1 and key_name(typed) in keys.names():
            return f"unknown key. It belongs under '{section}'."
    if location[:-1] == ("rules",) and key_name(typed) in model.names():
        return "unknown key. It belongs outside 'rules'."
    for place in (location, ("rules", *location))[: 2 if len(location) == 1 else 1]:
        if owners := [name for name in task_names() if key_name(typed) in _keys_beside(place, task_named(name).keys)]:
            where = ", under 'rules'" * (len(place) > len(location))
            return f"this has no meaning for this task. It is a key of: {', '.join(owners)}{where}."
    return "unknown key." + (suggestion(typed, siblings) or f" The keys here are: {', '.join(siblings)}.")
