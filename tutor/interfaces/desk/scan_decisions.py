"""The forms of the Scans pages, each passed on to `course.grades.placing`, and the search that fills them in."""

import re
from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, Response, abort, jsonify, request

from tutor.course.grades.editing import Conflict, Values, last_marked
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.grades.placing import Destination, PageMove, Placer, place
from tutor.course.rosters.student import Student
from tutor.course.scripts.assembling import ClassScans
from tutor.errors import InputError, quoted
from tutor.interfaces.desk.context import confirm, desk, saved, seen
from tutor.interfaces.desk.scans import scans_now
from tutor.interfaces.desk.searching import matching

routes = Blueprint("scan_decisions", __name__)

_MOST_SHOWN = 8


class SearchHit(NamedTuple):
    value: str
    """What the form sends for it. In an anonymous paper it gives no name away."""
    words: str
    script: str
    to: Destination


def _hit(student: Student, marked: MarkedClass, scans: ClassScans) -> SearchHit:
    script, naming = scans.by_owner.get(student.key), marked.naming
    return SearchHit(
        naming.id(student), naming.student(student), script.id if script else "", Destination("", student.key)
    )


def _hits(typed: str, marked: MarkedClass, scans: ClassScans) -> list[SearchHit]:
    """The script whose id is typed, or else the students on the roster who match."""
    if (id := typed.strip().upper()) in scans.scripts:
        return [SearchHit(id, f"Script {id}", id, Destination(id))]
    roster = {sheet.student.key for sheet in marked.sheet_index.class_set.sheets}
    students = (grade.student for grade in matching(marked, typed, by_hidden_name=True))
    return [_hit(student, marked, scans) for student in students if student.key in roster]


@routes.get("/sets/<name>/scans/search")
def search(name: str) -> Response:
    opened = desk().set_to_decide(name)
    hits = _hits(request.args["who"], last_marked(opened.book), scans_now(opened))
    shown = [{"value": hit.value, "words": hit.words, "script": hit.script} for hit in hits[:_MOST_SHOWN]]
    return jsonify(hits=shown, count=len(hits))


def _sought(marked: MarkedClass, scans: ClassScans) -> Destination:
    """The match that was chosen, or else the only one."""
    typed, picked = request.form["who"].strip(), request.form.get("picked")
    hits = [hit for hit in _hits(typed, marked, scans) if not picked or hit.value == picked]
    if not typed:
        raise InputError("type the student's id, number or name.")
    if len(hits) != 1:
        many = f"{len(hits)} students match {quoted(typed)}. Type more, or choose one with the arrow keys."
        raise InputError(many if hits else f"nobody in this class matches {quoted(typed)}.")
    return hits[0].to._replace(code=request.form.get("code", ""))


def _whole_number(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,4}", text) else abort(400)


def _ticked(field: str) -> list[str]:
    if not (values := request.form.getlist(field)):
        raise InputError("tick at least one.")
    return list(dict.fromkeys(values))


def _move(key: str, to: Destination, number: str = "0") -> PageMove:
    return PageMove(key, to, _whole_number(number), _whole_number(request.form.get(f"turns:{key}", "0")))


def _owner(placer: Placer, marked: MarkedClass) -> Values:
    script, form = placer.script(request.form["script"]), request.form
    # That page saves one script after another, so its `seen` may have passed over what was done elsewhere.
    if "unowned" in form and (script.owner or script.is_set_aside):
        raise Conflict("This script was given away or set aside meanwhile. Reload the page.")
    if "aside" in form:
        return placer.set_scripts_aside([script.id])
    to = _sought(marked, placer.scans)
    if "join" in form:
        return placer.join(script.id, to)
    if not to.student:
        raise InputError("that is a script's id. Type the student's id, number or name.")
    return placer.give(script.id, to.student)


def _pages(placer: Placer, marked: MarkedClass) -> Values:
    keys, form = _ticked("key"), request.form
    if "aside" in form:
        return placer.set_pages_aside(keys)
    if "offer" not in form:
        raise InputError("choose where it goes.")
    script, _, number = form["offer"].partition(":")
    to, number = (Destination(script), number) if number else (_sought(marked, placer.scans), form["number"])
    return placer.move([_move(key, to, number) for key in keys])


def _runs(placer: Placer, marked: MarkedClass) -> Values:
    keys = _ticked("key")
    return placer.move([_move(key, Destination(request.form[f"script:{key}"] or abort(400))) for key in keys])


_ACTIONS: dict[str, Callable[[Placer, MarkedClass], Values]] = {
    "owner": _owner,
    "pages": _pages,
    "runs": _runs,
    "unused": lambda placer, _: placer.set_scripts_aside(_ticked("script")),
    "bring-back": lambda placer, _: placer.bring_back(request.form["script"]),
    "take-out": lambda placer, _: placer.take_out(request.form["key"]),
}


@routes.post("/sets/<name>/scans/<what>")
def decide(name: str, what: str) -> Response:
    action, opened = _ACTIONS.get(what) or abort(404), desk().set_to_decide(name)
    marked = last_marked(opened.book)
    return saved(opened, place(opened.book, lambda placer: action(placer, marked), confirm, seen()))
