"""Taking in submissions, and the pages that show the marks: the queue, the students, the policy and the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, jsonify, request, url_for

from tutor.course.grades.attention import StudentConcerns
from tutor.course.grades.class_report import commonest
from tutor.course.grades.editing import mark_submissions
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.grades.marks_folder import feedback_numbers
from tutor.course.grades.overrides import EVERYONE
from tutor.course.sets.questions import key_of
from tutor.desk.context import desk, go, in_group, set_page
from tutor.desk.open_set import OpenSet
from tutor.desk.uploads import RECEIVED, kept, kept_roster
from tutor.errors import counted
from tutor.files.confinement import is_within
from tutor.marking.policy import weight_of
from tutor.pages.mistakes import mistake_title
from tutor.parallel import Progress
from tutor.problem.model import Marking
from tutor.problem.policy import stored_policy
from tutor.steps.mistakes import wording

routes = Blueprint("marking", __name__)

_CARDS = 8
_IN_BULK = ("written", "missing")
"""Concerns that are shown once for the whole class."""


@routes.get("/sets/<name>/progress")
def progress(name: str) -> Response:
    opened = desk().open_sets.get(name) or desk().set_named(name)
    return jsonify(busy=opened.is_busy, doing=opened.doing, done=opened.done, total=opened.total)


@routes.post("/sets/<name>/submissions")
def submit(name: str) -> Response:
    opened, id = desk().set_named(name), request.form.get("id")
    with opened.turn() as book:
        owner = book.current().grade_of(id).student.file_name if id else ""
    paths = kept(opened.folder / RECEIVED, owner)

    def work(progress: Progress) -> Sequence[str]:
        mark_submissions(opened.book, paths, progress=progress)
        return [f"Read and marked {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}."]

    opened.start("Reading and marking the submissions", work)
    return go("marking.student", name=name, id=id) if id else go("marking.queue", name=name)


@routes.post("/sets/<name>/regrade")
def regrade(name: str) -> Response:
    opened = desk().set_named(name)

    def work(progress: Progress) -> Sequence[str]:
        return [f"Marked {counted(len(opened.book.mark(progress=progress).grades), 'student')} again."]

    opened.start("Marking everyone again", work)
    return go("marking.policy", name=name)


def _evidence(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    def original(source: str) -> str:
        """The address of a submitted file, or of the zip that holds it, where that is kept in the set."""
        paths = (path for path in (Path(source), *Path(source).parents) if path.is_relative_to(opened.folder))
        file = next((path for path in paths if is_within(path, opened.folder) and path.is_file()), None)
        within = file.relative_to(opened.folder).as_posix() if file else ""
        return url_for("downloads.file", name=opened.name, path=within) if within.startswith(f"{RECEIVED}/") else ""

    return {"key_of": cache(lambda code: key_of(marked.sheet_index.by_code[code].problem)), "original": original}


@routes.get("/sets/<name>/")
@set_page("queue")
def queue(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    shown = in_group(marked)
    grades = {grade.student.key: grade for grade in shown["grades"]}
    enrolled = (grade for grade in grades.values() if grade.status != "withdrawn")
    items = [item for item in marked.queue if not item.student or item.student.key in grades]
    cards = [
        StudentConcerns(student, own)
        for student, concerns in items
        if student and (own := [concern for concern in concerns if concern.kind not in _IN_BULK])
    ]
    cards += [StudentConcerns(None, [one]) for student, concerns in items if not student for one in concerns]
    start = max(0, min(request.args.get("start", 0, int), (len(cards) - 1) // _CARDS * _CARDS))
    return {
        **shown,
        **_evidence(opened, marked),
        "by_key": grades,
        "statuses": Counter(grade.status for grade in grades.values()),
        "cards": cards,
        "start": start,
        "page_size": _CARDS,
        "waiting": Counter(id for grade in enrolled for id in grade.waiting if marked.questions[id].written),
        "missing": [(student, one) for student, concerns in items for one in concerns if one.kind == "missing"],
    }


@routes.get("/sets/<name>/students")
@set_page("students")
def students(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    address = url_for("marking.student", name=opened.name)
    return in_group(marked) | {"address_of": lambda student: f"{address}?id={quote(student.id, safe='')}"}


@routes.get("/sets/<name>/student")
@set_page("student")
def student(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    grade = marked.grade_of(request.args["id"])
    concerns = [one for item in marked.queue if item.student == grade.student for one in item.concerns]
    return {
        **_evidence(opened, marked),
        "grade": grade,
        "concerns": [one for one in concerns if one.kind not in _IN_BULK],
        "overrides": [one for one in marked.overrides if one.student == grade.student.key],
        "set_marks": {
            one.override.question: one.override.marks for one in grade.effects if one.override.marks is not None
        },
        "mistake_title": mistake_title,
    }


@routes.get("/sets/<name>/policy")
@set_page("policy")
def policy(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    marking = marked.sheet_index.class_set.problem.marking
    made = {mistake.title: mistake.students for mistake in commonest(marked.grades)}
    titles, changed = {name: mistake_title(name) for name in wording()}, {*marking.accept, *dict(marking.weights)}
    whole_weights = tuple(move for move in marking.weights if move[0] not in titles)
    return {
        "policy": stored_policy(marking),
        "is_usual": replace(marking, accept=(), places=Marking.places) == Marking(),
        "whole_weights": whole_weights,
        "mistakes": [
            (name, title, made.get(title, 0), weight_of(replace(marking, weights=whole_weights), name))
            for name, title in titles.items()
            if title in made or name in changed
        ],
        "overrides": [one for one in marked.overrides if one.student == EVERYONE],
    }


@routes.get("/sets/<name>/history")
@set_page("history")
def history(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    return {"changes": opened.book.changes[::-1]}


@routes.get("/sets/<name>/results")
@set_page("results")
def results(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    numbers = feedback_numbers(marked, kept_roster(desk().folder))
    with_feedback = [grade.student for grade in marked.grades if grade.outcomes and grade.status != "withdrawn"]
    return {
        "has": lambda name: (opened.folder / name).exists(),
        "with_feedback": with_feedback,
        "unnumbered": [student for student in with_feedback if student.key not in numbers],
        "incomplete": sum(grade.status == "incomplete" for grade in marked.grades),
    }
