"""From a fault's location in the file to its field in the form, and that field's name."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from tutor.errors import InputError
from tutor.files.yaml_text import Location, YamlText
from tutor.interfaces.editor.responses import sentence
from tutor.interfaces.editor.words import title_of
from tutor.problem.fields import key_name
from tutor.problem.keys import NO_USE

SOURCE = "problem"
"""What messages call the text that is being written."""

_TABLES = ("points", "distances", "weights", "classify")
_BY_KEY = ("rules", "show", "vary")


def value_at(value: Any, location: Location) -> Any:
    for step in location:
        if isinstance(value, dict):
            value = next((one for key, one in value.items() if key_name(key) == key_name(step)), None)
        else:
            value = value[step] if isinstance(value, list) and isinstance(step, int) and step < len(value) else None
    return value


def split(location: Location) -> tuple[Location, Location]:
    """A location in two: that of its question in a paper, or nothing; and the rest."""
    return (location[:2], location[2:]) if location[:1] == ("questions",) and location[1:] else ((), location)


def described(faults: Iterable[InputError], document: YamlText) -> list[dict[str, Any]]:
    """Each fault's line, field and cause, for the page. A fault in what several questions share is listed once."""
    found: dict[tuple[Location, str, int | None], list[InputError]] = {}
    for fault in faults:
        path = _written_at(fault.location, document.value)
        found.setdefault((path, _cause(fault), None if path else fault.line), []).append(fault)
    return [
        {
            "line": (each[0].line if _is_own(each[0]) else None) or (document.line(path) if path else None),
            "path": path,
            "place": _place(path, each),
            "cause": cause,
            "removable": each[0].cause == NO_USE,
        }
        for (path, cause, _), each in found.items()
    ]


def _is_own(fault: InputError) -> bool:
    return fault.source in (None, SOURCE)


def _cause(fault: InputError) -> str:
    if _is_own(fault):
        return sentence(fault.cause)
    return str(InputError(fault.cause, Path(fault.source or "").name, fault.line))


def _written_at(location: Location, value: Any) -> Location:
    """Where a key is written: at the top of the paper if its question takes it from there, or else at `location`."""
    question, rest = split(location)
    if not rest or value_at(value, (*question, "problem")):
        return location
    key = rest[: 2 if rest[0] in _BY_KEY else 1]
    return rest if value_at(value, (*question, *key)) is None and value_at(value, key) is not None else location


def _place(path: Location, faults: list[InputError]) -> str:
    names = list(_names(split(path)[1]))
    is_shared_data = path[:1] in [("points",), ("distances",)] and path != faults[0].location
    return sentence(", ".join([f"shared {path[0]}", *names[1:]] if is_shared_data else [*_questions(faults), *names]))


def _questions(faults: list[InputError]) -> Iterator[str]:
    numbers = sorted({int(question[1]) + 1 for fault in faults if (question := split(fault.location)[0])})
    if numbers:
        *others, last = map(str, numbers)
        yield f"questions {', '.join(others)} and {last}" if others else f"question {last}"


def _names(location: Location) -> Iterator[str]:
    match location:
        case ("parts", int(at), *keys):
            yield f"part ({ascii_lowercase[at % len(ascii_lowercase)]})"
            yield from (title_of("parts", str(key)) for key in keys[:1])
        case (str(table), label, *cell) if table in _TABLES:
            yield from (title_of(table), f"row {label}")
            yield from (f"column {at + 1}" for at in cell[:1] if isinstance(at, int) and table != "distances")
        case (str(group), str(key), *_):
            yield from [title_of(group)] * (group not in ("rules", "start")) + [title_of(group, key)]
        case (str(key), *_):
            yield title_of(key)
