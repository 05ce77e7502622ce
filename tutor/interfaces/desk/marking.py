"""Taking in submissions, and the pages that show the marks: the queue, the students, the policy and the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, jsonify, request, url_for

from tutor.course.decisions.policy import WEIGHT_NAMES
from tutor.course.grades.attention import StudentConcerns
from tutor.course.grades.class_report import commonest
from tutor.course.grades.editing import last_marked
from tutor.course.grades.history import details
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.grades.marks_folder import feedback_numbers
from tutor.course.grades.receiving import mark_submissions
from tutor.course.scripts.tallying import what_waits
from tutor.course.sets.folders import RECEIVED
from tutor.course.sets.questions import key_of, with_letters
from tutor.course.submissions.submission import digest
from tutor.errors import counted, first_few
from tutor.interfaces.desk.by_part import tallies
from tutor.interfaces.desk.context import desk, go, in_group, set_page
from tutor.interfaces.desk.downloads import received_file
from tutor.interfaces.desk.open_set import OpenSet, StatusLine
from tutor.interfaces.desk.uploads import kept_roster, save_uploads
from tutor.marking.policy import weight_of
from tutor.pages.mistakes import mistake_title
from tutor.parallel import Progress
from tutor.problem.mistakes import wording
from tutor.problem.model import Marking
from tutor.problem.policy import stored_policy

routes = Blueprint("marking", __name__)

_CARDS = 8
_IN_BULK = ("written", "scanned", "missing", "pages")
"""The kinds of concern that are shown once for the whole class."""


@routes.get("/sets/<name>/progress")
def progress(name: str) -> Response:
    opened = desk().open_sets.get(name) or desk().set_named(name)
    return jsonify(busy=opened.is_busy, doing=opened.doing, done=opened.done, total=opened.total)


@routes.post("/sets/<name>/submissions")
def submit(name: str) -> Response:
    opened, id = desk().set_named(name), request.form.get("id")
    owner = last_marked(opened.book).grade_of(id).student.file_name if id else ""
    paths = save_uploads(opened.folder / RECEIVED, owner)

    def work(progress: Progress) -> Sequence[StatusLine]:
        marked, outcome, left_out, is_whole, owners, _ = mark_submissions(opened.book, paths, progress=progress)
        if others := [marked.naming.student(one) for one in owners if id and one != marked.grade_of(id).student]:
            left_out.append(f"What you dropped here is on record as the work of {first_few(others)}.")
        return [
            StatusLine(outcome, "good" if is_whole else "warning"),
            *(StatusLine(text, "warning") for text in left_out),
        ]

    is_of_scans = "scans" in request.form
    opened.start("Reading the scans" if is_of_scans else "Reading and marking the submissions", work)
    if is_of_scans:
        return go("scans.show", name=name)
    return go("marking.student", name=name, id=id) if id else go("marking.queue", name=name)


@routes.post("/sets/<name>/regrade")
def regrade(name: str) -> Response:
    opened = desk().set_named(name)

    def work(progress: Progress) -> Sequence[StatusLine]:
        count = sum(bool(grade.counted) for grade in opened.book.mark_again(progress).grades)
        return [StatusLine(f"Marked the work of {counted(count, 'student')} again.", "good")]

    opened.start("Marking everyone again", work)
    return go("marking.policy", name=name)


def _evidence(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    def original(source: str) -> str:
        return (
            url_for("downloads.received", name=opened.name, key=digest(source)) if received_file(opened, source) else ""
        )

    def key(code: str) -> dict[str, str]:
        problem = marked.sheet_index.by_code[code].problem
        return with_letters(problem, key_of(problem))

    return {"key_of": cache(key), "original": original}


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
    cards += [
        StudentConcerns(None, [one])
        for student, concerns in items
        if not student
        for one in concerns
        if one.kind not in _IN_BULK
    ]
    start = max(0, min(request.args.get("start", 0, int), (len(cards) - 1) // _CARDS * _CARDS))
    return {
        **shown,
        **_evidence(opened, marked),
        "by_key": grades,
        "statuses": Counter(grade.status for grade in grades.values()),
        "cards": cards,
        "tallies": tallies(opened, list(marked.sheet_index.parts_by_question)) if marked.scans.to_mark else {},
        "unplaced": what_waits(marked.scans),
        "start": start,
        "page_size": _CARDS,
        "waiting": Counter(
            id
            for grade in enrolled
            if grade.counted and not grade.is_scanned
            for id in grade.waiting
            if marked.questions[id].written
        ),
        "missing": [(student, one) for student, concerns in items for one in concerns if one.kind == "missing"],
    }


@routes.get("/sets/<name>/students")
@set_page("students")
def students(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    address = url_for("marking.student", name=opened.name)
    return in_group(marked) | {
        "address_of": lambda student: f"{address}?id={quote(marked.naming.id(student), safe='')}"
    }


@routes.get("/sets/<name>/student")
@set_page("student")
def student(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    grade = marked.grade_of(request.args["id"])
    concerns = [one for item in marked.queue if item.student == grade.student for one in item.concerns]
    return {
        **_evidence(opened, marked),
        "grade": grade,
        "concerns": [one for one in concerns if one.kind not in _IN_BULK],
        "overrides": [one for one in marked.overrides if one.slot.student == grade.student.key],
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
        "overrides": [one for one in marked.overrides if one.is_for_everyone],
        "weights": WEIGHT_NAMES,
    }


@routes.get("/sets/<name>/history")
@set_page("history")
def history(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    decisions = opened.book.log.read()
    return {"changes": decisions.changes[::-1], "undone": decisions.undone, "details": lambda one: details(one, marked)}


@routes.get("/sets/<name>/results")
@set_page("results")
def results(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    numbers = feedback_numbers(marked, kept_roster(desk().folder))
    with_feedback = [grade.student for grade in marked.grades if grade.marks and grade.status != "withdrawn"]
    return {
        "has": lambda name: (opened.folder / name).exists(),
        "with_feedback": with_feedback,
        "unnumbered": [student for student in with_feedback if student.key not in numbers],
        "incomplete": sum(grade.status == "incomplete" for grade in marked.grades),
    }
