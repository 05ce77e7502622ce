"""Marking scanned scripts, one part at a time across the class. The lecturer and each marker have the same pages.

Their addresses are relative, so that they work under the lecturer's link, under a marker's, and behind a proxy.
"""

from collections.abc import Sequence
from typing import Any, Literal

from flask import Blueprint, Response, abort, g, jsonify, request, url_for
from pydantic import BaseModel, ValidationError

from tutor.course.decisions.record import DESK
from tutor.course.grades.editing import Conflict
from tutor.course.grades.script_marking import PartEntry, enter_parts, remove_row, save_row
from tutor.course.scripts.assembling import PlacedPage, ScannedScript
from tutor.course.scripts.pictures import cut_out, whole_page
from tutor.course.scripts.progress import parts_in, tally
from tutor.course.sets.copies import PrintLayout, Region
from tutor.documents.tree.markdown import read_blocks
from tutor.interfaces.desk.context import desk, exact_marks_text
from tutor.interfaces.desk.open_set import OpenSet
from tutor.interfaces.desk.part_item import PartItem
from tutor.interfaces.desk.part_work import PartWork
from tutor.interfaces.editor.responses import as_picture, page, send_asset

routes = Blueprint("by_part", __name__)

_VIEWS = ("one", "many", "blank", "all")


class _Sent(BaseModel):
    """What the page's script sends. Each request uses some of it."""

    view: Literal["one", "many", "blank"] = "one"
    held: list[str] = []
    skipped: list[str] = []
    insists: bool = False
    entries: list[PartEntry] = []


def _sent() -> _Sent:
    try:
        return _Sent.model_validate_json(request.form.get("json", "{}"))
    except ValidationError:
        abort(400)


def _questions(opened: OpenSet) -> list[str]:
    """The questions that this person may mark."""
    marker = g.get("marker")
    return [id for id in opened.book.sheet_index.parts_by_question if not marker or id in marker.questions]


def _work(name: str) -> PartWork:
    opened, part, marker = desk().set_to_decide(name), request.values["part"], g.get("marker")
    if opened.book.sheet_index.question_with.get(part) not in (questions := _questions(opened)):
        abort(404)
    return PartWork(opened, part, marker.who if marker else DESK, questions)


def _found(work: PartWork, id: str) -> PartItem:
    if id not in work.by_script:
        raise Conflict("That script has been set aside, or has lost this page.")
    return PartItem(work, work.by_script[id])


def _page(template: str, opened: OpenSet, **values: Any) -> str:
    marker = g.get("marker")
    return page(
        template,
        asset=lambda name: f"assets/{name}",
        marker=marker,
        the_class="" if marker else url_for("marking.queue", name=opened.name),
        sheet_index=opened.book.sheet_index,
        exact_marks_text=exact_marks_text,
        **values,
    )


@routes.get("/")
def overview(name: str) -> str:
    opened = desk().set_to_decide(name)
    return _page("parts", opened, tallies=tallies(opened, _questions(opened)))


def tallies(opened: OpenSet, questions: Sequence[str]) -> dict[str, Any]:
    decisions = opened.book.log.read()
    scans, sheet_index = opened.book.scans(decisions), opened.book.index_under(decisions)
    each = (parts_in(id, scans, sheet_index, decisions) for id in questions)
    return {part: tally(scripts, sheet_index) for question in each for part, scripts in question.items()}


@routes.get("/assets/<path:file>")
def asset(name: str, file: str) -> Response:
    return send_asset(file)


@routes.get("/part")
def show(name: str) -> str:
    work, view = _work(name), request.args.get("view", "one")
    index = work.sheet_index
    written = index.parts[work.part].written
    parts = [part for id in _questions(work.opened) for part in index.parts_by_question[id]]
    return _page(
        "part",
        work.opened,
        work=work,
        view=view if view in _VIEWS else abort(404),
        is_written=bool(written),
        model=read_blocks(written.answer) if written else (),
        next_part=next(iter(parts[parts.index(work.part) + 1 :]), ""),
    )


@routes.post("/next")
def following(name: str) -> Response:
    work, sent = _work(name), _sent()
    given = [PartItem(work, one) for one in work.handed_out(sent.view, sent.held, sent.skipped, sent.insists)]
    items = [*map(PartItem.in_full, given[:1]), *map(PartItem.brief, given[1:])]
    return jsonify(items=items, **work.standing())


@routes.post("/leave")
def leave(name: str) -> Response:
    """Free the scripts that this person had before them."""
    work = _work(name)
    if (claim := work.opened.claims.get(work.who)) and claim.part == work.part:
        work.opened.claims.pop(work.who, None)
    return jsonify()


@routes.post("/item")
def item(name: str) -> Response:
    work = _work(name)
    return jsonify(items=[_found(work, request.form["script"]).in_full()], **work.standing())


@routes.post("/slips")
def slips(name: str) -> Response:
    return jsonify(slips=_found(_work(name), request.form["script"]).slips())


@routes.post("/judge")
def judge(name: str) -> Response:
    """What the typed answers would earn. Nothing is saved."""
    work, (entry, *_) = _work(name), _sent().entries or abort(400)
    typed = {id: text for id, text in entry.typed.items() if id in work.sheet_index.parts[work.part].boxes}
    return jsonify(_found(work, entry.script).verdict(typed))


@routes.post("/save")
def save(name: str) -> Response:
    work = _work(name)
    changed = enter_parts(work.opened.book, work.part, _sent().entries, work.who)
    work.opened.refresh_at_a_pause()
    return jsonify(changed=changed, **_work(name).standing())


@routes.post("/row")
def row(name: str) -> Response:
    work, form = _work(name), request.form
    id, seen = form.get("id", ""), form.get("state", "")
    if "remove" in form:
        remove_row(work.opened.book, work.part, id, seen, work.who)
    else:
        id = save_row(work.opened.book, work.part, form["marks"].strip(), form["comment"], work.who, id, seen)
    work.opened.refresh_at_a_pause()
    return jsonify(id=id, **_work(name).standing())


def _named_page(name: str) -> tuple[PartWork, ScannedScript, PlacedPage, list[tuple[PrintLayout, Region]]]:
    """The page that the address names, with what a marker must not see on it."""
    work = _work(name)
    script = work.scans.scripts.get(request.args["script"]) or abort(404)
    found = next((one for one in work.pages_for(script) if one.key == request.args["key"]), None) or abort(404)
    line, is_anonymous = script.layout.name_line, work.sheet_index.class_set.problem.front.anonymous
    has_line = line and (found.scanned.page == line.page or script.pages.get(line.page) == found)
    return work, script, found, [(script.layout, line)] if line and has_line and is_anonymous else []


@routes.get("/page")
def whole(name: str) -> Response:
    work, _, found, hidden = _named_page(name)
    return as_picture(whole_page(work.opened.folder, found.key, found.turns, hidden))


@routes.get("/cut")
def cut(name: str) -> Response:
    work, script, found, hidden = _named_page(name)
    regions = (one for one in script.layout.parts[work.part] if script.pages.get(one.page) == found)
    return as_picture(cut_out(work.opened.folder, found, script.layout, next(regions, None) or abort(404), hidden))
