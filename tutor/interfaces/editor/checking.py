"""Every fault of a problem at once. Loading stops at the first, so what is at fault is set aside and the rest tried."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tutor.errors import InputError
from tutor.exercise.audit import audit
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import derive
from tutor.files.yaml_text import Location, YamlText, read_yaml
from tutor.interfaces.editor.places import SOURCE, split, value_at
from tutor.loading.load import from_document
from tutor.loading.paper import is_in_words
from tutor.problem.fields import key_name
from tutor.problem.keys import ProblemKeys

_MOST_ROUNDS = 30
_DISPENSABLE = set(ProblemKeys.names()) - {"task", "rules", "parts"}
"""The keys that do not affect the working, so that no further fault comes of leaving one out."""


@dataclass
class Checked:
    document: YamlText = field(default_factory=YamlText)
    faults: list[InputError] = field(default_factory=list)
    derivation: Derivation | None = None
    """The working of all that could be worked. Where there are faults, parts and questions may be stand-ins."""


def checked(text: str, folder: Path | None) -> Checked:
    try:
        found = Checked(read_yaml(text, SOURCE))
    except InputError as error:
        return Checked(faults=list(error.faults))
    value = deepcopy(found.document.value)
    for _ in range(_MOST_ROUNDS):
        try:
            derivation = derive(from_document(replace(found.document, value=value), SOURCE, SOURCE, folder), None)
            found.derivation = found.derivation or derivation
            audit(derivation, (), stages=())
            break
        except InputError as error:
            found.faults += error.faults
            before = deepcopy(value)
            for fault in error.faults:
                _set_aside(value, fault.location)
            if value == before:
                break
    found.faults.sort(key=lambda fault: _order(fault.location))
    return found


def _order(location: Location) -> tuple[Location, Location]:
    """A sort key for faults: by question, and then by part."""
    question, rest = split(location)
    return question, rest[:2] if rest[:1] == ("parts",) else ()


def _set_aside(value: Any, location: Location) -> None:
    question, rest = split(location)
    keys = value_at(value, question)
    match rest:
        case ("parts", int(at), *_) if value_at(keys, ("parts", at)) is not None:
            if question and not value_at(keys, ("problem",)) and not is_in_words(keys):
                # With its last calculation gone, it would be taken for a question in words.
                keys["task"] = _pop(keys, "task") or value_at(value, ("task",)) or ProblemKeys().task
            value_at(keys, ("parts",))[at] = {"text": "…"}
        case (key, *_) if key in _DISPENSABLE:
            _pop(keys if value_at(keys, (key,)) is not None else value, key)
        case _ if question:
            value_at(value, question[:1])[question[1]] = {"parts": [{"text": "…"}]}


def _pop(keys: Any, name: str | int) -> Any:
    spelt = next((key for key in keys if key_name(key) == name), None) if isinstance(keys, dict) else None
    return keys.pop(spelt) if spelt else None
