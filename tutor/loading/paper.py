"""From a file with `questions` to a `Paper`. Each question is read as a problem file of its own would be."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutor import limits
from tutor.errors import InputError, InputErrors, suggestion, worded
from tutor.exercise.tasks import NO_TASK, task_named, task_names
from tutor.files.text import decode, read_bytes
from tutor.files.yaml_text import Location, YamlText, parse_yaml
from tutor.loading.bundled import problem_file
from tutor.loading.faults import validated, with_faults_traced
from tutor.loading.question import from_common_keys, read_question, task_of
from tutor.problem.fields import key_name
from tutor.problem.keys import NO_USE, Contradiction, ProblemKeys, sections_of
from tutor.problem.model import FRONT_KEYS, Paper, Problem

PAPER_WIDE = (*FRONT_KEYS, "paper", "marking", "language", "edition")
"""The keys that hold for a whole paper, and not for one question."""
_OWN = (*PAPER_WIDE, "title", "teaches", "intro")
HEADING_KEYS = (*_OWN, "seed")
"""The keys at the top of a file that the `Paper` itself keeps."""
_DATA = {"points", "data", "distances"}
_DISPLACED = [
    (_DATA, {*_DATA, "features", "weights"}),
    ({"distances"}, {"scale"}),
    ({"ask", "parts"}, {"ask", "parts"}),
    ({"cut"}, {"k"}),
    ({"k"}, {"cut"}),
]
"""Pairs of sets of keys. A question that gives any of the first takes none of the second from its defaults."""
_SECTIONS = ("rules", "show", "vary")
"""The sections whose keys a question takes from its defaults one by one."""
_OFF_IN_A_PAPER = dict.fromkeys(("grid", "network", "comparison", "flowchart"), False)

GivenKeys = dict[str, Any]


def read_paper(document: YamlText, name: str, source: str, folder: Path | None) -> Problem:
    return with_faults_traced(document, source, lambda: _Reader(document, name, source, folder).paper())


def _by_name(keys: Mapping[Any, Any]) -> GivenKeys:
    return {key_name(key): value for key, value in keys.items() if value is not None}


def _with_defaults(defaults: GivenKeys, own: GivenKeys) -> GivenKeys:
    displaced = {key for givers, keys in _DISPLACED if givers & set(own) for key in keys}
    if "distances" in own and isinstance(rules := defaults.get("rules"), dict):
        defaults = defaults | {"rules": {key: value for key, value in _by_name(rules).items() if key != "distance"}}
    merged = {key: value for key, value in defaults.items() if key not in displaced} | own
    for key in _SECTIONS:
        if isinstance(defaults.get(key), dict) and isinstance(own.get(key), dict):
            merged[key] = _by_name(defaults[key]) | _by_name(own[key])
    return merged


def is_in_words(own: GivenKeys) -> bool:
    parts = own.get("parts")
    asks_no_step = isinstance(parts, list) and all(isinstance(p, dict) and "ask" not in _by_name(p) for p in parts)
    return asks_no_step and set(own) <= set(ProblemKeys.names())


def _meant_for(keys: GivenKeys, defaults: GivenKeys) -> GivenKeys:
    """The defaults, less those that belong to other tasks than this question's. A misspelt one stays, as a fault."""
    model = task_of(defaults | keys).keys
    others = [task_named(name).keys for name in task_names()] if _has_foreign_keys(defaults, model) else []
    kept = _without(defaults, model, others)
    for key in _SECTIONS:
        if isinstance(kept.get(key), dict):
            kept[key] = _without(_by_name(kept[key]), sections_of(model)[key], [sections_of(m)[key] for m in others])
    return kept


def _has_foreign_keys(defaults: GivenKeys, model: Any) -> bool:
    sections = [(defaults.get(key), sections_of(model)[key]) for key in _SECTIONS]
    return any(
        set(_by_name(keys)) - set(of.names()) for keys, of in [(defaults, model), *sections] if isinstance(keys, dict)
    )


def _without(keys: GivenKeys, model: Any, others: list[Any]) -> GivenKeys:
    foreign = {name for other in others for name in other.names()} - set(model.names())
    return {key: value for key, value in keys.items() if key not in foreign}


class _Reader:
    def __init__(self, document: YamlText, name: str, source: str, folder: Path | None) -> None:
        self._document, self._name, self._source, self._folder = document, name, source, folder
        self._top = _by_name(document.value)
        self._defaults = {key: value for key, value in self._top.items() if key not in (*_OWN, "questions")}

    def paper(self) -> Paper:
        listed = self._top.get("questions")
        if not isinstance(listed, list) or not 0 < len(listed) <= limits.QUESTIONS:
            count = f"from 1 to {limits.QUESTIONS} questions"
            raise Contradiction(("questions",), worded(f"list {count}, each opening with '- '.", f"give {count}."))
        known = {name for task in task_names() for name in task_named(task).keys.names()}
        if unknown := [key for key in self._defaults if key not in known]:
            cause = f"unknown key.{suggestion(unknown[0], [*known, 'questions'])}"
            raise Contradiction((unknown[0],), worded(cause, NO_USE))
        top = YamlText({key: value for key, value in self._top.items() if key in HEADING_KEYS}, self._document.lines)
        heading = from_common_keys(
            validated(ProblemKeys, top), task_named(NO_TASK), top, self._name, self._source, self._folder
        )
        questions, shared, faults = [], [], []
        for at, given in enumerate(listed):
            try:
                question, is_shared = self._question(at, {"problem": given} if isinstance(given, str) else given)
            except InputError as error:
                faults.append(error.within("questions", at))
                continue
            questions.append(replace(question, language=heading.language))
            shared += [at] * is_shared
        if faults:
            raise InputErrors(faults)
        notes = tuple(dict.fromkeys(note for question in questions for note in question.notes))
        return Paper(**vars(replace(heading, notes=notes)), questions=tuple(questions), shared=tuple(shared))

    def _question(self, at: int, given: Any) -> tuple[Problem, bool]:
        """The question, and whether it uses the paper's points."""
        if not isinstance(given, dict):
            cause = worded("a question needs keys, such as 'parts:' or 'problem:'.", "this question is empty.")
            raise Contradiction(("questions", at), cause)
        own, folder = _by_name(given), self._folder
        for key in set(own) & {*PAPER_WIDE, "questions"}:
            cause = "this holds for the whole paper, so it belongs at the top."
            raise Contradiction(("questions", at, key), worded(cause, NO_USE))
        if is_inline := "problem" not in own:
            own = {"task": NO_TASK} | own if is_in_words(own) else own
            defaults = self._defaults
        else:
            defaults, folder = self._named(at, own.pop("problem"))
        try:
            keys = _with_defaults(_meant_for(own, _with_defaults({"show": _OFF_IN_A_PAPER}, defaults)), own)
        except Contradiction as fault:
            raise Contradiction(("questions", at, *fault.location), fault.cause) from None
        wide = {key: self._top[key] for key in ("paper", "marking", "edition") if key in self._top}
        question = read_question(self._as_document(at, keys | wide), self._name, self._source, folder)
        is_shared = is_inline and not _DATA & set(own) and bool(question.points or question.distances)
        return replace(question, number=at + 1, title=question.title if keys.get("title") else ""), is_shared

    def _named(self, at: int, name: Any) -> tuple[GivenKeys, Path | None]:
        try:
            path = problem_file(str(name), self._folder)
        except InputError as error:
            raise Contradiction(("questions", at, "problem"), error.cause) from None
        keys = parse_yaml(decode(read_bytes(path, limits.YAML_BYTES), path).text, str(path)).value
        if not isinstance(keys, dict) or "questions" in _by_name(keys):
            raise Contradiction(("questions", at, "problem"), "this must be a file that holds one problem.")
        return {
            key: value for key, value in _by_name(keys).items() if key not in PAPER_WIDE
        }, self._folder and path.parent

    def _as_document(self, at: int, keys: GivenKeys) -> YamlText:
        """A question's keys as a document, with the lines of its own keys and of the defaults at the top."""
        document = self._document

        def within(location: Location) -> Location | None:
            if key_name(location[0] if location else "questions") != "questions":
                return location
            return location[2:] if location[1:2] == (at,) else None

        inner_last = sorted(document.lines, key=lambda location: within(location) != location)
        lines = {place: document.lines[location] for location in inner_last if (place := within(location)) is not None}
        return YamlText(keys, lines, {place for location in document.uneven_commas if (place := within(location))})
