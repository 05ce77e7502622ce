"""Which changes to its problem a class set can take without new numbers."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, starmap, zip_longest
from string import ascii_lowercase
from typing import Any

from tutor.course.sets.class_set import ClassSet, Rewording
from tutor.exercise.parts.own_boxes import CHOICE, PART
from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping
from tutor.loading.store import to_mapping
from tutor.problem.model import FRONT_KEYS, Paper, Problem

POLICY = "marking"
"""The key that no handout shows, so that it may change at any time."""
WORDING = frozenset(
    {"title", "teaches", "intro", *FRONT_KEYS, "features", "show", "paper", "language", "follow_through", POLICY}
)
_WHAT_IS_ASKED = {"ask", "parts", "total"}

StoredKeys = dict[str, Any]


def _levels(keys: StoredKeys) -> list[StoredKeys]:
    """The keys at the top, then those of each question of a paper."""
    return [keys, *keys.get("questions", ())]


def _differing(old: StoredKeys, new: StoredKeys) -> list[str]:
    is_reordered = list(old.get("points", ())) != list(new.get("points", ()))
    return [key for key in old | new if old.get(key) != new.get(key) or (key == "points" and is_reordered)]


def changed_keys(before: Problem, after: Problem) -> list[str]:
    old, new = _levels(to_mapping(before)), _levels(to_mapping(after))
    if len(old) != len(new):
        return ["questions"]
    return list(dict.fromkeys(key for pair in zip(old, new) for key in _differing(*pair) if key != "questions"))


def changed_parts(before: Problem, after: Problem) -> Iterator[str]:
    """The changes to parts, each as a lecturer would name it, such as `answer of part 2(a)`."""
    for one, old, new in zip(after.each, *(map(to_mapping, problem.each) for problem in (before, after))):
        for letter, (was, now) in zip(ascii_lowercase, zip_longest(old.get("parts", ()), new.get("parts", ()))):
            keys = _differing(was, now) if was and now else []
            if was != now:
                yield f"{' and '.join(keys)} of " * bool(keys) + f"part {one.number or ''}({letter})"


def revised(earlier: ClassSet, problem: Problem) -> ClassSet | None:
    """The same sheets with the problem's wording, marks and policy; None if it changes a question or an answer."""
    changed = changed_keys(earlier.problem, problem)
    if set(changed) - WORDING - _WHAT_IS_ASKED:
        return None
    if not changed:
        return replace(earlier, problem=problem)
    keys = to_mapping(problem)
    sheets = tuple(replace(sheet, problem=with_keys(sheet.problem, changed, keys)) for sheet in earlier.sheets)
    pairs = {old.code: (old.problem, new.problem) for old, new in zip(earlier.sheets, sheets)}
    compared = islice(pairs.values(), None if "parts" in changed else 1)
    if not all(starmap(_asks_alike, compared)):
        return None
    return replace(earlier, problem=problem, sheets=sheets, rewordings=tuple(_rewordings(earlier, problem)))


def _rewordings(earlier: ClassSet, problem: Problem) -> Iterator[Rewording]:
    for old, new in zip(derive(earlier.problem).questions, derive(problem).questions):
        now = dict(zip(old.options, new.options)) if old.kind is CHOICE else {}
        before = {one.was: now.get(one.now, "") for one in earlier.rewordings if one.box == old.id}
        yield from (Rewording(old.id, was, text) for was, text in (before | now).items() if was not in new.options)


def _asks_alike(before: Problem, after: Problem) -> bool:
    """Whether each answer that was given to the one, be it a letter or a line's number, means the same to the other."""
    old, new = derive(before), derive(after)
    if [(box.id, box.shape) for box in old.questions] != [(box.id, box.shape) for box in new.questions]:
        return False
    was, now = ([part for one in each.each for part in one.parts] for each in (old, new))
    planted = [[(p.boxes, p.planted.numbered, p.planted.step.id) for p in each if p.planted] for each in (was, now)]
    own = [[p.part.text or str(p.part.choices) for p in each if not p.part.ask] for each in (was, now)]
    return (
        planted[0] == planted[1]
        and _is_reworded(*own)
        and all(
            _is_reworded(one.offered, other.offered) if one.stage == PART else one.offered == other.offered
            for one, other in zip(old.questions, new.questions)
        )
    )


def _is_reworded(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether each text is as it was or has new words, so that none has moved."""
    return len(old) <= len(new) and all(now == was or now not in old for was, now in zip(old, new))


def with_choices_as_dealt(problem: Problem, earlier: Problem) -> Problem:
    """The problem with each part's own choices in the order that the set has, since its students answer by letter."""
    if len(problem.each) != len(earlier.each):
        return problem

    def kept(question: Problem, was: Problem) -> Problem:
        dealt = {(place, frozenset(part.choices)): part.choices for place, part in enumerate(was.parts)}
        parts = (
            replace(part, choices=dealt.get((place, frozenset(part.choices)), part.choices))
            for place, part in enumerate(question.parts)
        )
        return replace(question, parts=tuple(parts))

    each = tuple(map(kept, problem.each, earlier.each))
    return replace(problem, questions=each) if isinstance(problem, Paper) else each[0]


def with_keys(problem: Problem, names: Collection[str], keys: StoredKeys) -> Problem:
    """The problem with the keys in `names` as `keys` has them, or lacks them."""
    own = to_mapping(problem)
    for level, source in zip(_levels(own), _levels(keys)):
        for name in names:
            level.pop(name, None)
            level |= {name: source[name]} if name in source else {}
    return from_mapping(own, name=problem.name, source=problem.source)
