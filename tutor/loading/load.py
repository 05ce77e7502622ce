"""Reading a problem or a paper."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from tutor import limits
from tutor.files.text import decode, encoding_notes, read_bytes
from tutor.files.yaml_text import YamlText, read_yaml
from tutor.loading.bundled import problem_file
from tutor.loading.paper import read_paper
from tutor.loading.question import read_question
from tutor.problem.fields import key_name
from tutor.problem.model import Problem


def load(problem: str | PathLike[str] | Mapping[str, Any]) -> Problem:
    """A problem from a YAML file, from the keys of one, or a bundled one by name."""
    if isinstance(problem, Mapping):
        return from_mapping(problem, name="problem", source="the problem", folder=Path())
    path = problem_file(problem)
    text, assumed = decode(read_bytes(path, limits.YAML_BYTES), path)
    loaded = parse_problem(text, name=path.stem, source=str(problem), folder=path.parent)
    return replace(loaded, notes=(*encoding_notes(assumed), *loaded.notes))


def parse_problem(text: str, *, name: str, source: str, folder: Path | None = None) -> Problem:
    """A problem from YAML text. Without a `folder` it may not name a data file."""
    return from_document(read_yaml(text, source), name, source, folder)


def from_mapping(keys: Mapping[str, Any], *, name: str, source: str, folder: Path | None = None) -> Problem:
    """A problem from the keys of a problem file, already parsed."""
    return from_document(YamlText(dict(keys)), name, source, folder)


def from_document(document: YamlText, name: str, source: str, folder: Path | None) -> Problem:
    is_paper = isinstance(document.value, dict) and "questions" in map(key_name, document.value)
    return (read_paper if is_paper else read_question)(document, name, source, folder)
