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
WORDING = frozenset({"title", "teaches", "intro", "features", "follow_through", "show", "paper", POLICY})


def changed_keys(before: Problem, after: Problem) -> list[str]:
    old, new = to_mapping(before), to_mapping(after)
    is_reordered = list(old.get("points", ())) != list(new.get("points", ()))
    return [key for key in old | new if old.get(key) != new.get(key) or (key == "points" and is_reordered)]


def revised(earlier: ClassSet, problem: Problem) -> ClassSet | None:
    """The same sheets with the problem's wording, marks and policy; None if it changes a question or an answer."""
    changed = changed_keys(earlier.problem, problem)
    if set(changed) - WORDING - {"ask"}:
        return None
    if not changed:
        return replace(earlier, problem=problem)
    keys = to_mapping(problem)
    sheets = tuple(replace(sheet, problem=with_keys(sheet.problem, changed, keys)) for sheet in earlier.sheets)
    old, new = (list(questions_of(each[0].problem)) for each in (earlier.sheets, sheets))
    return replace(earlier, problem=problem, sheets=sheets) if old == new else None


def with_keys(problem: Problem, names: Collection[str], keys: dict[str, Any]) -> Problem:
    """With these keys as `keys` has them, or lacks them."""
    kept = {name: value for name, value in to_mapping(problem).items() if name not in names}
    taken = {name: keys[name] for name in names if name in keys}
    return from_mapping(kept | taken, name=problem.name, source=problem.source)
