"""Notices that come of comparing grades with each other, or with the decisions about them."""

from collections.abc import Iterator, Mapping, Sequence

from tutor.course.decisions.overrides import Override
from tutor.course.decisions.overrides_file import OVERRIDES_FILE
from tutor.course.decisions.record import Slot
from tutor.course.grades.grade import Grade
from tutor.course.scripts.assembling import ClassScans
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice
from tutor.documents.tree.notation import marks_text

_MOST_NAMED = 3


def suspect_work(grades: Sequence[Grade], sheet_index: SheetIndex) -> Iterator[Notice]:
    alike: dict[object, list[Grade]] = {}
    for grade in sorted(grades, key=lambda grade: grade.is_suspect):
        alike.setdefault(_answers(grade), []).append(grade)
    for grade in grades:
        if grade.is_suspect and grade.counted:
            if sheet := sheet_index.by_code.get(grade.fitted[grade.counted.key]):
                cause = f"may have been worked from another sheet: it fits the key of {sheet.code}, for {sheet.owner}."
            else:
                cause = "may be copied or invented: most of a question is wrong, and no known mistake explains that."
            same = alike[_answers(grade)]
            if others := [one.student.label for one in same[: _MOST_NAMED + 1] if one is not grade][:_MOST_NAMED]:
                more = len(same) - 1 - len(others)
                cause += f" Its answers are the same as those of {', '.join(others)}{f' and {more} more' * bool(more)}."
            cause += " It earned no follow-through."
            yield Notice(cause, grade.counted.source, grade.counted.line, grade.student)


def _answers(grade: Grade) -> frozenset[tuple[str, str]]:
    return frozenset(grade.counted.answers.items() if grade.counted else ())


def marks_left_behind(
    overrides: Sequence[Override], grades: Mapping[str, Grade], scans: ClassScans
) -> Iterator[Notice]:
    """Notices of marks that were given on a scanned script, and do not count for the student who has it."""
    for one in (one for one in overrides if one.script and one.typed):
        grade = grades.get(scans.holder_of(one.script))
        if grade and (one.slot.student != grade.student.key or not one.is_about(grade.counted)):
            cause = (
                f"the {one.typed} that you gave for {one.target.words} on the scanned script of {grade.student.label}"
            )
            yield Notice(f"{cause} does not count for them now. If it should, give it again.", "", None, grade.student)


def override_doubts(grade: Grade, overrides: Sequence[Override], lines: Mapping[Slot, int]) -> Iterator[Notice]:
    """Notices of given marks that have lapsed, predate a change of work or worth, or lower what was earned."""
    effects = {effect.override.slot: effect for effect in grade.marks.effects} if grade.marks else {}
    who, given = grade.student.label, grade.marks.set_by if grade.marks else {}
    for one in (one for one in overrides if one.marks is not None):
        counts = any(given[box].slot == one.slot for box in one.target.boxes if box in given)
        causes, effect, line, words = [], effects[one.slot] if counts else None, lines.get(one.slot), one.target.words
        again = "change this line's mark or comment" if line else "give the mark again"
        is_of_earlier_work = one.work not in ("", grade.work)
        if not one.is_about(grade.counted):
            if grade.counted and not one.script and not given.keys() >= set(one.target.written):
                causes += [
                    f"the {one.typed} that {who} had for {words} was for another written answer, and does not "
                    f"count now. If it is right for this one, {again}."
                ]
        elif is_of_earlier_work and counts:
            now = f"is now {grade.counted.short_place}" if grade.counted else "is no longer on record"
            causes += [
                f"the work of {who} has changed since {words} was given {one.typed}, and {now}. "
                f"That mark still applies: remove it, or {again} to confirm it."
            ]
        if effect and one.out_of and one.out_of != one.target.worth and not one.typed.endswith("%"):
            worths = f"{marks_text(one.out_of)}, and is now out of {marks_text(one.target.worth)}"
            whom = f"everyone, {who} included," if one.is_for_everyone else who
            causes += [f"{words} was given {one.typed} for {whom} when it was out of {worths}. It still applies."]
        # `lines` has the marks that stand in `overrides.csv`. Any other was given with the earned mark in view.
        if effect and effect.after < effect.before and (line or one.is_for_everyone or is_of_earlier_work):
            change = f"from the {marks_text(effect.before)} earned to {marks_text(effect.after)}"
            causes += [f"{'' if line else 'the mark that you gave '}lowers {words} for {who} {change}."]
        for cause in causes:
            yield Notice(cause, OVERRIDES_FILE, line, grade.student) if line else Notice(cause, "", None, grade.student)
