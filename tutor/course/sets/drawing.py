"""Drawing a class set, or bringing one up to date with its roster. A sheet once drawn stands."""

import json
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING

from tutor import limits
from tutor.course.rosters.student import Student, folded
from tutor.course.sets.class_set import ClassSet, Sheet
from tutor.errors import InputError, quoted
from tutor.parallel import Progress, in_parallel, unwatched
from tutor.problem.model import Problem
from tutor.problem.store import to_mapping
from tutor.tasks import derive

if TYPE_CHECKING:
    from tutor.variants import Family, Variant

_LETTERS, _DIGITS = "BCDFGHJKMNPQRSTVWXZ", "23456789"
_PLACES = (_LETTERS, _DIGITS, *[_LETTERS + _DIGITS] * 4)
"""No code is a word, has look-alike characters, or reads as a number or a date in a spreadsheet."""
_WORDING = {"title", "teaches", "intro", "features", "follow_through", "show", "paper"}


def draw_set(
    problem: Problem,
    students: Sequence[Student],
    earlier: ClassSet | None = None,
    *,
    has_roster: bool,
    progress: Progress = unwatched,
) -> ClassSet:
    """A sheet for each student. Those of an `earlier` set are all kept, even if their students have left."""
    if len(students) > limits.STUDENTS:
        raise InputError(f"{len(students):,} sheets are more than the limit of {limits.STUDENTS:,}.")
    if earlier:
        refuse_change(earlier, problem)
    before = earlier.sheets if earlier else ()
    sheets = _kept(before, students)
    kept = {sheet.code for sheet in sheets.values()}
    left = [replace(sheet, enrolled=False) for sheet in before if sheet.code not in kept]
    new = sorted((student for student in students if student.key not in sheets), key=lambda student: student.key)
    sheets |= {sheet.student.key: sheet for sheet in _drawn(problem, new, before, progress)}
    return ClassSet(problem, (*(sheets[student.key] for student in students), *left), has_roster)


def refuse_change(earlier: ClassSet, problem: Problem) -> None:
    if changed := _changed_keys(earlier.problem, problem):
        outcome = "change them and keep their numbers" if reworded(earlier, problem) else "draw every sheet again"
        cause = (
            f"differs in {', '.join(map(quoted, changed))} from the problem of the sheets already made. "
            f"Choose another folder with -o, or add --force to {outcome}."
        )
        raise InputError(cause, problem.source)


def reworded(earlier: ClassSet, problem: Problem) -> ClassSet | None:
    """The same sheets with the problem's wording and marks; None if it changes a question or an answer."""
    if set(_changed_keys(earlier.problem, problem)) - _WORDING - {"ask"}:
        return None
    fields = ("title", "teaches", "intro", "features", "follow_through", "extras", "paper", "marks")
    wording = {field: getattr(problem, field) for field in fields}
    sheets = tuple(replace(sheet, problem=replace(sheet.problem, **wording)) for sheet in earlier.sheets)
    old, new = ([step.id for step in derive(each[0].problem).questions] for each in (earlier.sheets, sheets))
    return replace(earlier, problem=problem, sheets=sheets) if old == new else None


def _changed_keys(before: Problem, after: Problem) -> list[str]:
    old, new = to_mapping(before), to_mapping(after)
    is_reordered = before.labels != after.labels
    return [key for key in old | new if old.get(key) != new.get(key) or (key == "points" and is_reordered)]


def _kept(before: Sequence[Sheet], students: Sequence[Student]) -> dict[str, Sheet]:
    """The sheets that students already have: by id or, for one whose id has changed, by email address."""
    by_id = {sheet.student.key: sheet for sheet in before}
    found = {student.key: by_id.pop(student.key, None) for student in students}
    by_email = {_email(sheet.student): sheet for sheet in by_id.values() if _email(sheet.student)}
    return {
        student.key: replace(sheet, student=student, enrolled=True)
        for student in students
        if (sheet := found[student.key] or by_email.pop(_email(student), None))
    }


def _email(student: Student) -> str:
    email = folded(student.identity.get("email", ""))
    return email if "@" in email else ""


@dataclass(frozen=True)
class _Drawer:
    problem: Problem
    taken: frozenset[str]

    @cached_property
    def family(self) -> "Family":
        from tutor.variants import Family

        return Family(self.problem)

    def __call__(self, key: str) -> "Variant":
        return self.family.draw(key, self.taken)

    def __reduce__(self) -> tuple[type, tuple[Problem, frozenset[str]]]:
        """A family does not pickle, so a worker that is not forked makes its own."""
        return _Drawer, (self.problem, self.taken)


def _drawn(problem: Problem, students: list[Student], before: Sequence[Sheet], progress: Progress) -> Iterator[Sheet]:
    taken, codes = {sheet.fingerprint for sheet in before}, {sheet.code for sheet in before}
    drawer = _Drawer(problem, frozenset(taken))
    variants = in_parallel(drawer, [student.key for student in students], len(students), progress)
    for variant, student in zip(variants, students):
        if variant.fingerprint in taken:
            variant = drawer.family.draw(student.key, taken)
        code = sheet_code(variant.problem, codes)
        taken.add(variant.fingerprint)
        codes.add(code)
        yield Sheet(student, code, variant.fingerprint, variant.problem)


def sheet_code(problem: Problem, taken: Container[str] = ()) -> str:
    numbers = json.dumps({key: value for key, value in to_mapping(problem).items() if key not in _WORDING})
    digests = (sha256(f"{attempt}{numbers}".encode()).digest() for attempt in count())
    codes = ("".join(place[byte % len(place)] for place, byte in zip(_PLACES, digest)) for digest in digests)
    return next(code for code in codes if code not in taken)
