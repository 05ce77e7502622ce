"""`marks/report.html`: how the class did, and what needs the lecturer's eye."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import mean, median
from typing import NamedTuple

from tutor.course.grades.grading import Grade
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice
from tutor.exact.decimals import decimal_text
from tutor.pages.mistakes import mistake_title
from tutor.printers.html_templates import render

_BANDS = 10
_HARDEST = 10


class Difficulty(NamedTuple):
    id: str
    words: str
    verdicts: Mapping[str, int]
    lost: int


class Mistake(NamedTuple):
    title: str
    students: int
    answers: int


def spread(earned: Sequence[Fraction], total: Fraction) -> list[int]:
    """How many marks lie in each tenth of the total. Full marks are in the last."""
    bands = Counter(min(_BANDS * mark // total, _BANDS - 1) for mark in earned)
    return [bands[band] for band in range(_BANDS)]


def hardest(grades: Sequence[Grade], questions: Mapping[str, str]) -> list[Difficulty]:
    verdicts: dict[str, Counter[str]] = {id: Counter() for id in questions}
    for grade in grades:
        for outcome in grade.outcomes:
            verdicts.setdefault(outcome.question, Counter())[outcome.verdict] += 1
    steps = [
        Difficulty(id, questions.get(id, id), seen, seen.total() - seen["correct"] - seen["follows"])
        for id, seen in verdicts.items()
    ]
    return sorted((step for step in steps if step.lost), key=lambda step: -step.lost)[:_HARDEST]


def commonest(grades: Sequence[Grade]) -> list[Mistake]:
    made = [[outcome.mistake for outcome in grade.outcomes if outcome.mistake] for grade in grades]
    students = Counter(name for names in made for name in dict.fromkeys(names))
    answers = Counter(name for names in made for name in names)
    return [Mistake(mistake_title(name), count, answers[name]) for name, count in students.most_common()]


def class_report(
    sheet_index: SheetIndex, grades: Sequence[Grade], notices: Sequence[Notice], total: Fraction, feedback_format: str
) -> str:
    problem = sheet_index.class_set.problem
    earned = [grade.earned for grade in grades if grade.earned is not None]
    measures = {"Lowest": min, "Median": median, "Mean": mean, "Highest": max} if earned else {}
    context = {
        "problem": problem,
        "grades": grades,
        "notices": notices,
        "total": total,
        "statuses": Counter(grade.status for grade in grades),
        "averages": {name: decimal_text(measure(earned), 1) for name, measure in measures.items()},  # type: ignore[operator]
        "spread": spread(earned, total),
        "hardest": hardest(grades, sheet_index.questions),
        "mistakes": commonest(grades),
        "feedback_format": feedback_format,
    }
    return render("course/report.html", context)
