"""Drawing a class set, or bringing one up to date with its roster. A sheet once drawn stands."""

import json
import secrets
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING

from tutor import limits
from tutor.course.rosters.student import Student, folded, numbered
from tutor.course.sets.class_set import ClassSet, Sheet
from tutor.course.sets.revising import WORDING
from tutor.errors import InputError
from tutor.loading.store import to_mapping
from tutor.parallel import Progress, in_parallel, unwatched
from tutor.problem.model import Problem

if TYPE_CHECKING:
    from tutor.variants import Family, Variant

_LETTERS, _DIGITS = "BCDFGHJKMNPQRSTVWXZ", "23456789"
_PLACES = (_LETTERS, _DIGITS, *[_LETTERS + _DIGITS] * 4)
"""The characters for each place of a code, so that none is a word, has look-alikes, or reads as a number or date."""
MATCHED_VERSIONS = 6
_SEED_BITS = 53
"""The most bits of a whole number that every reader of JSON keeps exactly."""


def private_seed() -> int:
    return secrets.randbits(_SEED_BITS)


def draw_set(
    problem: Problem,
    students: Sequence[Student],
    earlier: ClassSet | None = None,
    *,
    has_roster: bool,
    seed: int | None = None,
    versions: int = 0,
    progress: Progress = unwatched,
) -> ClassSet:
    """A sheet for each student. Those of an `earlier` set of this problem are all kept, even if their students left."""
    if len(students) > limits.STUDENTS:
        raise InputError(f"{len(students):,} sheets are more than the limit of {limits.STUDENTS:,}.")
    seed = next(one for one in (earlier.seed if earlier else None, seed, private_seed()) if one is not None)
    before = earlier.sheets if earlier else ()
    sheets = _kept(before, students)
    left = [replace(sheet, enrolled=False) for sheet in before if sheet.student.key not in sheets]
    had = {sheet.student.key: sheet for sheet in sheets.values()}
    new = [student for student in students if student.key not in had]
    if versions:
        drawn = _dealt(problem, seed, new, versions, [*had.values(), *left], progress)
    else:
        new.sort(key=lambda student: student.key)
        drawn = _drawn(problem, seed, new, before, 0 if has_roster else len(students), progress)
    had |= {sheet.student.key: sheet for sheet in drawn}
    everyone = (*(had[student.key] for student in students), *left)
    return ClassSet(problem, everyone, has_roster, seed, versions, rewordings=earlier.rewordings if earlier else ())


def _kept(before: Sequence[Sheet], students: Sequence[Student]) -> dict[str, Sheet]:
    """The sheets that students already have, under their former keys. Found by id or, if that changed, by email."""
    by_id = {sheet.student.key: sheet for sheet in before}
    found = {student.key: by_id.pop(student.key, None) for student in students}
    by_email = {_email(sheet.student): sheet for sheet in by_id.values() if _email(sheet.student)}
    return {
        sheet.student.key: replace(sheet, student=student, enrolled=True)
        for student in students
        if (sheet := found[student.key] or by_email.pop(_email(student), None))
    }


def _email(student: Student) -> str:
    email = folded(student.identity.get("email", ""))
    return email if "@" in email else ""


@dataclass(frozen=True)
class _VariantSource:
    problem: Problem
    taken: frozenset[str]

    @cached_property
    def family(self) -> "Family":
        from tutor.variants import Family

        return Family(self.problem)

    def __call__(self, key: str) -> "Variant":
        return self.family.draw(key, self.taken)


def _dealt(
    problem: Problem, seed: int, students: Sequence[Student], versions: int, before: Sequence[Sheet], progress: Progress
) -> Iterator[Sheet]:
    """A sheet for each student, of the version that the fewest have, so that neighbours on the roster differ."""
    sheets = {sheet.version: sheet for sheet in before}
    wanted = numbered(min(versions, len(sheets) + len(students)))[len(sheets) :]
    sheets |= {int(sheet.student.id): sheet for sheet in _drawn(problem, seed, wanted, before, versions, progress)}
    holders = Counter(sheet.version for sheet in before if sheet.enrolled)
    for student in students:
        version = min(sheets, key=lambda version: (holders[version], version))
        holders[version] += 1
        yield replace(sheets[version], student=student, enrolled=True, version=version)


def _drawn(
    problem: Problem, seed: int, students: Sequence[Student], before: Sequence[Sheet], versions: int, progress: Progress
) -> Iterator[Sheet]:
    """A new sheet for each student. Where there are few `versions`, each is drawn to match the first step by step."""
    taken, codes = {sheet.fingerprint for sheet in before}, {sheet.code for sheet in before}
    source = _VariantSource(problem, frozenset(taken))
    keys = [f"{seed}:{student.key}" for student in students]
    are_matched = 0 < versions <= MATCHED_VERSIONS
    like = list({sheet.code: sheet.problem for sheet in sorted(before, key=lambda sheet: sheet.version)}.values())
    variants = [None] * len(keys) if are_matched else in_parallel(source, keys, len(keys), progress)
    for variant, student, key in zip(variants, students, keys):
        if variant is None or variant.fingerprint in taken:
            variant = source.family.draw(key, taken, like=like if are_matched else ())
        like.append(variant.problem)
        code = sheet_code(variant.problem, codes)
        taken.add(variant.fingerprint)
        codes.add(code)
        yield Sheet(student, code, variant.fingerprint, variant.problem)


def sheet_code(problem: Problem, taken: Container[str] = ()) -> str:
    numbers = json.dumps({key: value for key, value in to_mapping(problem).items() if key not in {*WORDING, "edition"}})
    digests = (sha256(f"{attempt}{numbers}".encode()).digest() for attempt in count())
    codes = ("".join(place[byte % len(place)] for place, byte in zip(_PLACES, digest)) for digest in digests)
    return next(code for code in codes if code not in taken)
