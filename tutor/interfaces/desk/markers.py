"""The lecturer's page for markers: their links and questions, and how each is getting on."""

from collections.abc import Iterator
from fractions import Fraction
from secrets import token_hex
from statistics import mean
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, abort, request

from tutor import limits
from tutor.course.decisions.markers import marker_slot, marker_value, markers_in
from tutor.course.decisions.record import DESK, MARKER, Decisions
from tutor.course.grades import editing
from tutor.course.grades.adjusting import adjusted
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.student import folded
from tutor.errors import InputError, quoted
from tutor.interfaces.desk.by_part import tallies
from tutor.interfaces.desk.context import desk, saved, seen, set_page
from tutor.interfaces.desk.markers_site import MARKERS_PATH
from tutor.interfaces.desk.open_set import OpenSet
from tutor.maths.exact.decimals import decimal_text

routes = Blueprint("markers", __name__)


def _marks_given(marked: MarkedClass) -> Iterator[tuple[str, str, Fraction | None]]:
    """Who marked each part that stands, and what that earns before any override, once its script is graded."""
    grades = {one.counted.paper: one for one in marked.grades if one.counted and one.is_scanned}
    earned = {id: adjusted(grade.unadjusted, marked.parts, ()).by_part for id, grade in grades.items()}
    waiting = {id: set(grade.counted.unconfirmed) for id, grade in grades.items() if grade.counted}
    for slot, _ in marked.decisions.of("reading"):
        (_, id, part), who = slot, marked.decisions.made_by[slot]
        is_in_use = id in marked.scans.scripts and not marked.scans.scripts[id].is_set_aside and part in marked.parts
        if is_in_use and waiting.get(id, set()).isdisjoint(marked.parts[part].boxes):
            yield "You" if who == DESK else who.removeprefix(MARKER), part, earned[id][part] if id in earned else None


@routes.get("/")
@set_page("markers")
def show(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    given: dict[str, dict[str, list[Fraction | None]]] = {}
    for who, part, earned in _marks_given(marked):
        given.setdefault(who, {}).setdefault(part, []).append(earned)

    def average(marks: list[Fraction | None]) -> str:
        known = [one for one in marks if one is not None]
        return decimal_text(mean(known), 2) if known else ""

    decisions, site = opened.book.log.read(), desk().markers_address or request.host_url.removesuffix("/")
    return {
        "markers": markers_in(decisions),
        "revision": len(decisions.changes),
        "link_of": lambda marker: f"{site}{MARKERS_PATH}/{quote(opened.name)}/{marker.token(opened.name)}/",
        "is_private": not desk().markers_address,
        "tallies": tallies(opened, list(marked.sheet_index.parts_by_question)),
        "given": dict(sorted(given.items())),
        "average": average,
    }


@routes.post("/")
def save(name: str) -> Response:
    """Make a link, change its questions, or withdraw it."""
    opened, form = desk().set_to_decide(name), request.form
    questions = [id for id in opened.book.sheet_index.parts_by_question if id in form.getlist("question")]

    def decide(decisions: Decisions) -> editing.Values:
        markers, id = {one.id: one for one in markers_in(decisions)}, form.get("id")
        if "withdraw" in form:
            return {marker_slot(id or abort(400)): None}
        if not questions:
            raise InputError("tick at least one question.")
        if id:
            marker = markers.get(id) or abort(404)
            return {marker_slot(id): marker_value(marker.name, questions, marker.secret)}
        if not 0 < len(wanted := " ".join(form["name"].split())) <= limits.LABEL_LENGTH:
            raise InputError(f"give the marker's name, in at most {limits.LABEL_LENGTH} characters.")
        if folded(wanted) in ("you", *(folded(one.name) for one in markers.values())):
            raise InputError(f"{quoted(wanted)} already stands for someone. Give another name.")
        return {marker_slot(token_hex(4)): marker_value(wanted, questions)}

    return saved(opened, editing.save(opened.book, decide, seen()))
