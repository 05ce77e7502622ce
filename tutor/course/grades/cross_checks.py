"""What shows only when grades are compared: with each other, and with those of the last marking."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from tutor.course.grades.grading import Grade
from tutor.course.grades.overrides import EVERYONE, OVERRIDES_FILE, Override
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.record import SubmissionRecord
from tutor.course.submissions.submission import Notice
from tutor.document.notation import marks_text

_MOST_NAMED = 3


def suspect_work(grades: Sequence[Grade], sheet_index: SheetIndex) -> Iterator[Notice]:
    alike: dict[str, list[Grade]] = {}
    for grade in sorted(grades, key=lambda grade: grade.is_suspect):
        alike.setdefault(grade.work, []).append(grade)
    for grade in grades:
        if grade.is_suspect and grade.counted:
            if sheet := sheet_index.by_code.get(grade.fitted[grade.counted.key]):
                cause = f"may have been worked from another sheet: it fits the key of {sheet.code}, for {sheet.owner}."
            else:
                cause = "may be copied or invented: most of a question is wrong, and no known mistake explains that."
            same = alike[grade.work]
            if others := [one.student.label for one in same[: _MOST_NAMED + 1] if one is not grade][:_MOST_NAMED]:
                more = len(same) - 1 - len(others)
                cause += f" Its answers are the same as those of {', '.join(others)}{f' and {more} more' * bool(more)}."
            cause += " It earned no follow-through."
            yield Notice(cause, grade.counted.source, grade.counted.line, grade.student)


def override_doubts(
    grade: Grade, overrides: Sequence[Override], made_on: Mapping[str, str], logged: Container[tuple[str, ...]]
) -> Iterator[Notice]:
    """`logged` has the cells of the lines that were made with the earned mark in view, and so lower it on purpose."""
    effects, label = {effect.override.slot: effect for effect in grade.effects}, grade.student.label
    for override in overrides:
        causes, effect = [], effects.get(override.slot)
        if override.student != EVERYONE and override.deduction is None:
            if effect is None:
                causes += [f"{label} has no marked answers, so this line was not applied. Only a total can be given."]
            if made_on[override.key] != grade.work:
                causes += [
                    f"the work of {label} has changed since this line was written. It still applies: "
                    "delete it, or change its mark or comment to confirm it."
                ]
        is_meant = override.student != EVERYONE and override.cells in logged
        if effect and override.marks is not None and effect.after < effect.before and not is_meant:
            change = f"from the {marks_text(effect.before)} earned to {marks_text(effect.after)}"
            causes += [f"lowers {override.question.rstrip('.')} for {label} {change}."]
        yield from (Notice(cause, OVERRIDES_FILE, override.line, grade.student) for cause in causes)


def work_overridden(
    grades: Mapping[str, Grade], overrides: Iterable[Override], record: SubmissionRecord
) -> dict[str, str]:
    """The new `SubmissionRecord.overridden`. A new line was written about the work last marked."""
    return {
        one.key: record.overridden.get(one.key) or record.counted.get(one.student, grades[one.student].work)
        for one in overrides
        if one.student != EVERYONE
    }
