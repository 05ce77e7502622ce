"""The Scans pages, which show where every scanned page is. They go by the latest decisions, and wait for no marking."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, request, url_for

from tutor.course.grades.marked_class import MarkedClass
from tutor.course.scripts.as_submissions import why_unplaced
from tutor.course.scripts.assembling import ClassScans
from tutor.course.scripts.pictures import cut_out, whole_page
from tutor.course.scripts.suggesting import PileOrder, unused_copies
from tutor.course.scripts.tallying import by_fate
from tutor.interfaces.desk.context import desk, set_page
from tutor.interfaces.desk.open_set import OpenSet
from tutor.interfaces.editor.responses import as_picture

routes = Blueprint("scans", __name__)

_Values = Callable[[MarkedClass, ClassScans], dict[str, Any]]
_SMALL = 700
"""The pixels of the longer side of a page's small picture."""


class Stretch(NamedTuple):
    """The part of a long list that is shown, with the addresses of the parts before and after it."""

    shown: Sequence[Any]
    earlier: str
    later: str


def _stretch(name: str, items: Sequence[Any], size: int) -> Stretch:
    start = max(0, min(request.args.get(name, 0, int), (len(items) - 1) // size * size))
    before, after = (f"?{name}={max(at, 0)}#{name}" for at in (start - size, start + size))
    return Stretch(items[start : start + size], before * (start > 0), after * (start + size < len(items)))


def _scans_page(template: str) -> Callable[[_Values], Callable[[str], str]]:
    def decorate(values: _Values) -> Callable[[str], str]:
        @set_page(f"scans/{template}")
        @wraps(values)
        def view(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
            decisions = opened.book.log.read()
            scans, class_set = opened.book.scans(decisions), marked.sheet_index.class_set
            return values(marked, scans) | {
                "scans": scans,
                "revision": len(decisions.changes),
                "stretch": _stretch,
                "picture": partial(url_for, "scans.picture", name=opened.name),
                "why_unplaced": lambda page: why_unplaced(page, scans),
                "most_pages": max((layout.pages for layout in scans.copies.layouts.values()), default=0),
                "sheets": sorted(class_set.distinct, key=lambda sheet: sheet.version),
            }

        return view

    return decorate


@routes.get("/sets/<name>/scans")
@_scans_page("overview")
def show(marked: MarkedClass, scans: ClassScans) -> dict[str, Any]:
    scripts = sorted(scans.to_mark, key=lambda one: marked.naming.student(one.owner) if one.owner else "")
    return {
        "fates": by_fate(scans.record.pages, scans),
        "pile": PileOrder(scans),
        "unused": unused_copies(scans, marked.parts),
        "scripts": scripts,
    }


@routes.get("/sets/<name>/scans/owners")
@_scans_page("owners")
def owners(marked: MarkedClass, scans: ClassScans) -> dict[str, Any]:
    return {"unused": unused_copies(scans, marked.parts)}


@routes.get("/sets/<name>/scans/unused")
@_scans_page("unused")
def unused(marked: MarkedClass, scans: ClassScans) -> dict[str, Any]:
    return {"unused": unused_copies(scans, marked.parts)}


@routes.get("/sets/<name>/scans/runs")
@_scans_page("runs")
def runs(marked: MarkedClass, scans: ClassScans) -> dict[str, Any]:
    return {"runs": PileOrder(scans).runs}


@routes.get("/sets/<name>/scans/script")
@_scans_page("script")
def script(marked: MarkedClass, scans: ClassScans) -> dict[str, Any]:
    return {"script": scans.scripts.get(request.args["id"])}


@routes.get("/sets/<name>/scans/page")
@_scans_page("page")
def page(marked: MarkedClass, scans: ClassScans) -> dict[str, Any]:
    found = scans.pages.get(request.args["key"]) or abort(404)
    fate = next(fate for fate, pages in by_fate([found], scans).items() if pages)
    return {"scanned": found, "fate": fate, "pile": PileOrder(scans)}


def scans_now(opened: OpenSet) -> ClassScans:
    return opened.book.scans(opened.book.log.read())


@routes.get("/sets/<name>/scans/picture")
def picture(name: str) -> Response:
    opened, key = desk().set_to_decide(name), request.args["key"]
    if key not in scans_now(opened).pages:
        abort(404)
    turns, size = request.args.get("turns", 0, int) % 4, _SMALL * ("small" in request.args)
    return as_picture(whole_page(opened.folder, key, turns, size=size))


@routes.get("/sets/<name>/scans/name-line")
def name_line(name: str) -> Response:
    """Where a script's owner wrote who they are, or else its first page."""
    opened = desk().set_to_decide(name)
    script = scans_now(opened).scripts.get(request.args["id"]) or abort(404)
    if (line := script.layout.name_line) and line.page in script.pages:
        return as_picture(cut_out(opened.folder, script.pages[line.page], script.layout, line))
    return as_picture(whole_page(opened.folder, script.in_order[0].key, script.in_order[0].turns))
