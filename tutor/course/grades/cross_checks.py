"""What shows only when grades are compared: with each other, and with those of the last marking."""

from collections.abc import Iterator, Mapping, Sequence

from tutor.course.grades.grading import Grade
from tutor.course.grades.overrides import OVERRIDES_FILE, Override
from tutor.course.submissions.record import SubmissionRecord
from tutor.course.submissions.submission import Notice

_MOST_NAMED = 3


def foreign_work(grades: Sequence[Grade]) -> Iterator[Notice]:
    alike: dict[str, list[Grade]] = {}
    for grade in sorted(grades, key=lambda grade: grade.is_foreign):
        alike.setdefault(grade.work, []).append(grade)
    for grade in grades:
        if grade.is_foreign and grade.counted:
            cause = "may have been worked from another sheet: most of it is wrong, and no known mistake explains that."
            first, *_ = same = alike[grade.work]
            if not first.is_foreign:
                cause += f" Its answers are the same as those of {first.student.label}, and fit sheet {first.code}."
            elif others := [one.student.label for one in same[: _MOST_NAMED + 1] if one is not grade][:_MOST_NAMED]:
                more = len(same) - 1 - len(others)
                cause += f" Its answers are the same as those of {', '.join(others)}{f' and {more} more' * bool(more)}."
            yield Notice(cause, grade.counted.source, grade.counted.line, grade.student)


def outdated_overrides(
    grades: Sequence[Grade], overrides: Mapping[str, Mapping[str, Override]], record: SubmissionRecord
) -> tuple[dict[str, str], list[Notice]]:
    """The new `SubmissionRecord.overridden`, and the notices. A new line was written about the work last marked."""
    made_on, notices = {}, []
    for grade in grades:
        for override in overrides.get(grade.student.key, {}).values():
            work = record.overridden.get(override.key) or record.counted.get(grade.student.key, grade.work)
            made_on[override.key] = work
            if work != grade.work:
                cause = (
                    f"the work of {grade.student.label} has changed since this line was written. It still applies: "
                    "delete it, or change its mark or comment to confirm it."
                )
                notices.append(Notice(cause, OVERRIDES_FILE, override.line))
    return made_on, notices
