"""`marks/report.html`: how the class did, and what needs the lecturer's eye."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from tutor.course.decisions.overrides import Override
from tutor.course.decisions.overrides_file import OVERRIDES_FILE
from tutor.course.grades.grade import BoxOutcome, Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.sets.folders import within_set
from tutor.course.sets.questions import Asked
from tutor.documents.printers.html_templates import render
from tutor.maths.exact.decimals import decimal_text
from tutor.pages.mistakes import mistake_title

_BANDS = 10
_HARDEST = 10
_LOSING = ("partly", "incorrect", "blank", "unreadable")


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


def hardest(grades: Sequence[Grade], questions: Mapping[str, Asked]) -> list[Difficulty]:
    verdicts: dict[str, Counter[str]] = {id: Counter() for id in questions}
    for grade in grades:
        applied = [one for one in grade.applied if one.marks is not None and not one.is_for_everyone]
        for outcome in grade.outcomes:
            verdicts[outcome.question][_verdict(grade, applied, outcome, questions[outcome.question])] += 1
    steps = [
        Difficulty(id, questions[id].words, seen, sum(seen[verdict] for verdict in _LOSING))
        for id, seen in verdicts.items()
    ]
    return sorted((step for step in steps if step.lost), key=lambda step: -step.lost)[:_HARDEST]


def _verdict(grade: Grade, applied: Sequence[Override], outcome: BoxOutcome, asked: Asked) -> str:
    """The verdict to count for a box. A mark `applied` to it alone decides that, even under a mark for the total."""
    own = (one for one in applied if one.target.boxes == (outcome.question,))
    if not (given := next(own, None)):
        if grade.counted and outcome.question in grade.counted.unconfirmed:
            return "unmarked"
        return "partly" if outcome.verdict == "incorrect" and 0 < outcome.earned < asked.marks else outcome.verdict
    if given.marks:
        return "correct" if given.marks == asked.marks else "partly"
    is_unseen = grade.counted and asked.written and (grade.counted.paper or grade.counted.is_quiz)
    return "incorrect" if outcome.typed or is_unseen else "blank"


def commonest(grades: Sequence[Grade]) -> list[Mistake]:
    made = [[outcome.mistake for outcome in grade.outcomes if outcome.mistake] for grade in grades]
    students = Counter(name for names in made for name in dict.fromkeys(names))
    answers = Counter(name for names in made for name in names)
    return [Mistake(mistake_title(name), count, answers[name]) for name, count in students.most_common()]


def _link(marks: Path, source: str) -> str:
    """The path from the report to a file that was marked, or to the zip that holds it. Empty if that is not found."""
    path = marks / source if source == OVERRIDES_FILE else within_set(source, marks.parent) or Path(source)
    with suppress(OSError, ValueError):
        for one in (path, *path.parents):
            if one.is_file():
                return Path(os.path.relpath(one, marks)).as_posix()
    return ""


def class_report(marked: MarkedClass, marks: Path, feedback_format: str) -> str:
    problem, grades, total = marked.sheet_index.class_set.problem, marked.grades, marked.total
    enrolled = [grade for grade in grades if grade.status != "withdrawn"]
    own_work = [grade for grade in enrolled if not grade.is_suspect]
    earned = [grade.earned for grade in enrolled if grade.earned is not None]
    measures = {"Lowest": min, "Median": median, "Mean": mean, "Highest": max} if earned else {}
    context = {
        "problem": problem,
        "link": cache(partial(_link, marks)),
        "naming": marked.naming,
        "suspect_work": [one for one in marked.suspect_work if one not in marked.notices],
        "without_a_mark": [grade for grade in enrolled if grade.earned is None],
        "grades": {grade.student.key: grade for grade in marked.naming.in_order(grades)},
        "queue": marked.queue,
        "has_groups": any(grade.student.groups for grade in grades),
        "total": total,
        "statuses": Counter(grade.status for grade in grades),
        "averaged": len(earned),
        "averages": {name: decimal_text(measure(earned), 1) for name, measure in measures.items()},  # type: ignore[operator]
        "spread": spread(earned, total),
        "suspect": len(enrolled) - len(own_work),
        "hardest": hardest(own_work, marked.questions),
        "mistakes": commonest(own_work),
        "feedback_format": feedback_format,
    }
    return render("course/report.html", context)
