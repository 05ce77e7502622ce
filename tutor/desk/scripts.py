"""Entering a paper script, by the answers that differ from the key."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from tutor.course.grades.changes import decided
from tutor.course.grades.editing import enter_script, set_overrides
from tutor.course.grades.grading import Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.student import folded
from tutor.course.sets.questions import completed, key_of, report_on, with_letters
from tutor.desk.context import desk, exactly, go, seen, set_page
from tutor.desk.open_set import OpenSet
from tutor.document.notation import marks_text
from tutor.pages.mistakes import mistake_title

routes = Blueprint("scripts", __name__)

_LEFT_BLANK = "-"


def _matching(marked: MarkedClass, typed: str) -> list[Grade]:
    """By an id or a sheet's code, or else by any part of the name."""
    words = folded(typed)
    exact = [one for one in marked.grades if words in (one.student.key, folded(one.student.label), folded(one.code))]
    return exact or [one for one in marked.grades if words in folded(one.student.label)]


@routes.get("/sets/<name>/script")
@set_page("script")
def show(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    who = request.args.get("who", "").strip()
    matches = _matching(marked, who) if who else []
    if len(matches) != 1:
        return {"who": who, "matches": matches, "grade": None}
    grade, index = matches[0], marked.sheet_index
    script = decided(opened.book.changes, "script").get(grade.student.key, {})
    own = [one for one in marked.overrides if one.student == grade.student.key and one.marks is not None]
    sheet = index.by_code.get(script.get("code") or grade.code) or index.class_set.enrolled[0]
    return {
        "who": who,
        "grade": grade,
        "code": sheet.code,
        "versions": {one.code: one.owner for one in index.class_set.distinct if one.version},
        "key": with_letters(sheet.problem, key_of(sheet.problem)),
        "typed": {id: text or _LEFT_BLANK for id, text in script.get("typed", {}).items()},
        "is_entered": bool(script),
        "given": {one.question: one.cells[2] for one in own},
    }


def _sent(prefix: str) -> dict[str, str]:
    sent = {name.removeprefix(prefix): text.strip() for name, text in request.form.items() if name.startswith(prefix)}
    return {id: text for id, text in sent.items() if text}


def _differences() -> dict[str, str]:
    return {id: "" if text == _LEFT_BLANK else text for id, text in _sent("answer:").items()}


@routes.post("/sets/<name>/script/follow")
def follow(name: str) -> Response:
    """What each other box would hold, and what the script would earn. Nothing is saved."""
    sheet = desk().set_named(name).book.sheet_index.by_code.get(request.form["code"]) or abort(400)
    answers = completed(sheet.problem, _differences())
    report, shown = report_on(sheet.problem, answers), with_letters(sheet.problem, answers)
    boxes = {
        id: {
            "answer": shown.get(id, ""),
            "verdict": mark.verdict,
            "mistake": mistake_title(mark.mistake) if mark.mistake else "",
            "advice": mark.advice,
        }
        for id, mark in report.marks.items()
    }
    total = f"{marks_text(report.earned)} of {marks_text(report.total - report.to_be_marked)}"
    total += ", apart from what waits for your mark" * (not report.is_final)
    return jsonify(boxes=boxes, parts={id: exactly(part.earned) for id, part in report.parts.items()}, total=total)


@routes.post("/sets/<name>/script")
def enter(name: str) -> Response:
    id = request.form["id"]
    with desk().set_named(name).turn() as book, book.held():
        marked = book.current()
        student = marked.grade_of(id).student
        before = {one.question: one.cells for one in marked.overrides if one.student == student.key}
        lines = [
            (id, question, marks, before[question][3] if question in before else "")
            for question, marks in _sent("marks:").items()
            if question not in before or before[question][2] != marks
        ]
        for line in lines:
            book.override_reader([student.key]).override(line)
        change = enter_script(book, id, _differences(), code=request.form["code"], seen=seen())
        if lines:
            set_overrides(book, lines, seen=seen())
    return go("scripts.show", name=name, saved=change.number)
