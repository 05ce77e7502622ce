"""Entering a paper script, by the answers that differ from the key."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from tutor.course.decisions.overrides import written_digest
from tutor.course.decisions.record import Slot
from tutor.course.decisions.scripts import as_submission, differences_in
from tutor.course.grades.editing import enter_script, last_marked
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.sets.questions import completed, key_of, report_on, with_letters
from tutor.documents.tree.notation import marks_text
from tutor.interfaces.desk.context import desk, exact_marks_text, go, seen, set_page
from tutor.interfaces.desk.open_set import OpenSet
from tutor.interfaces.desk.searching import matching
from tutor.maths.exact.real import ZERO
from tutor.pages.mistakes import mistake_title

routes = Blueprint("scripts", __name__)

_LEFT_BLANK = "-"


@routes.get("/sets/<name>/script")
@set_page("script")
def show(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    sought = request.args.get("who", "").strip()
    matches = matching(marked, sought) if sought else []
    if len(matches) != 1:
        return {"sought": sought, "matches": matches, "grade": None}
    grade, index, decisions = matches[0], marked.sheet_index, opened.book.log.read()
    script = decisions.in_force.get(Slot("script", grade.student.key), {})
    work = as_submission(script) if script else None
    given = {id: decisions.in_force.get(Slot("mark", grade.student.key, id)) for id in marked.questions}
    sheet = index.by_code.get(script.get("code") or grade.code) or index.class_set.enrolled[0]
    typed = differences_in(script, sheet, index) if script else {}
    return {
        "revision": len(decisions.changes),
        "grade": grade,
        "code": sheet.code,
        "versions": {one.code: one.owner for one in index.class_set.distinct if one.version},
        "key": with_letters(sheet.problem, key_of(sheet.problem)),
        "typed": {id: text or _LEFT_BLANK for id, text in typed.items()},
        "is_entered": bool(script),
        "unconfirmed": set(script.get("unconfirmed", marked.questions)),
        "given": {id: x["marks"] for id, x in given.items() if x and x["written"] == written_digest(work, [id])},
    }


def _sent(prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text.strip() for name, text in request.form.items() if name.startswith(prefix)}


def _differences() -> dict[str, str]:
    return {id: "" if text == _LEFT_BLANK else text for id, text in _sent("answer:").items() if text}


@routes.post("/sets/<name>/script/follow")
def follow(name: str) -> Response:
    """What each other box would hold, and what the script would earn. Nothing is saved."""
    sheet = last_marked(desk().set_named(name).book).sheet_index.by_code.get(request.form["code"]) or abort(400)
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
    confirmed = [report.parts[id] for id in request.form.getlist("confirmed-part") if id in report.parts]
    earned, out_of = sum((part.earned for part in confirmed), ZERO), sum((part.total for part in confirmed), ZERO)
    return jsonify(
        boxes=boxes,
        parts={id: exact_marks_text(part.earned) for id, part in report.parts.items()},
        total=f"{marks_text(earned)} of {marks_text(out_of)} in the parts confirmed",
    )


@routes.post("/sets/<name>/script")
def enter(name: str) -> Response:
    opened, form = desk().set_to_decide(name), request.form
    confirmed, written = form.getlist("confirmed-part"), _sent("marks:")
    change = enter_script(
        opened.book, form["id"], _differences(), code=form["code"], confirmed=confirmed, written=written, seen=seen()
    )
    opened.refresh()
    return go("scripts.show", name=name, saved=change and change.number)
