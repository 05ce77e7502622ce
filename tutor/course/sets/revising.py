"""Which changes to its problem a class set can take without new numbers."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tutor.course.sets.class_set import ClassSet
from tutor.course.sets.questions import questions_of
from tutor.problem.load import from_mapping
from tutor.problem.model import Problem
from tutor.problem.store import to_mapping

POLICY = "marking"
"""The key that no handout shows, so that it may change at any time."""
WORDING = frozenset(
    {"title", "teaches", "intro", "course", "date", "instructions", "anonymous", "features", "show", "paper"}
    | {"language", "follow_through", POLICY}
)
_WHAT_IS_ASKED = {"ask", "parts", "total"}

Keys = dict[str, Any]


def _levels(keys: Keys) -> list[Keys]:
    """The keys at the top, then those of each question of a paper."""
    return [keys, *keys.get("questions", ())]


def _differing(old: Keys, new: Keys) -> list[str]:
    is_reordered = list(old.get("points", ())) != list(new.get("points", ()))
    return [key for key in old | new if old.get(key) != new.get(key) or (key == "points" and is_reordered)]


def changed_keys(before: Problem, after: Problem) -> list[str]:
    old, new = _levels(to_mapping(before)), _levels(to_mapping(after))
    if len(old) != len(new):
        return ["questions"]
    return list(dict.fromkeys(key for pair in zip(old, new) for key in _differing(*pair) if key != "questions"))


def revised(earlier: ClassSet, problem: Problem) -> ClassSet | None:
    """The same sheets with the problem's wording, marks and policy; None if it changes a question or an answer."""
    changed = changed_keys(earlier.problem, problem)
    if set(changed) - WORDING - _WHAT_IS_ASKED:
        return None
    if not changed:
        return replace(earlier, problem=problem)
    keys = to_mapping(problem)
    sheets = tuple(replace(sheet, problem=with_keys(sheet.problem, changed, keys)) for sheet in earlier.sheets)
    old, new = (list(questions_of(each[0].problem)) for each in (earlier.sheets, sheets))
    return replace(earlier, problem=problem, sheets=sheets) if old == new else None


def with_keys(problem: Problem, names: Collection[str], keys: Keys) -> Problem:
    """With these keys as `keys` has them, or lacks them."""
    own = to_mapping(problem)
    for level, source in zip(_levels(own), _levels(keys)):
        for name in names:
            level.pop(name, None)
            level |= {name: source[name]} if name in source else {}
    return from_mapping(own, name=problem.name, source=problem.source)
