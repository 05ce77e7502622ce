"""What every view starts from: the desk's folder, the set that the address names, and the ways to answer."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from pathlib import Path
from threading import Lock
from typing import Any

from flask import Response, abort, current_app, jsonify, request, url_for
from werkzeug.exceptions import HTTPException

from tutor.course.decisions.record import Change, Decisions
from tutor.course.grades.editing import Conflict, can_be_undone, last_marked
from tutor.course.grades.grade import Grade
from tutor.course.grades.history import summary
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.sets.manifest import is_set
from tutor.course.submissions.submission import digest
from tutor.documents.printers.text import blocks_text
from tutor.documents.tree.markdown import read_blocks
from tutor.documents.tree.notation import is_plain, marks_text
from tutor.interfaces.desk.folder import DeskFolder
from tutor.interfaces.desk.open_set import OpenSet
from tutor.interfaces.editor.responses import page, sentence

_REFUSALS = {
    404: "There is no such page. The file or class may have been moved.",
    413: "That is too large to send.",
    500: "Something went wrong in the desk itself. Your saved work is kept, and its terminal has the details.",
}


class Confirmation(Exception):
    """What a request would do, where that may not be what was meant. The page shows it, and asks."""


class Desk:
    def __init__(self, root: Path, markers_address: str = "") -> None:
        self.folder, self.markers_address = DeskFolder(root), markers_address
        self.writing = Lock()
        """Held while a name is chosen or a problem is saved."""
        self.open_sets: dict[str, OpenSet] = {}

    def add_set(self, path: Path) -> OpenSet:
        name = self.folder.name_of(path)
        return self.open_sets.setdefault(name, OpenSet(name, path, self.folder))

    def set_named(self, name: str) -> OpenSet:
        path = self.open_sets[name].folder if name in self.open_sets else self.folder.sets().get(name) or abort(404)
        self.folder.refuse_links_out(self.folder.inside(path))
        return self.add_set(path)

    def set_to_decide(self, name: str) -> OpenSet:
        """The open set, for saving a decision. That writes one file, so only that file is checked for a link out."""
        if not (opened := self.open_sets.get(name)):
            return self.set_named(name)
        self.folder.inside(opened.book.log.path)
        return opened

    def plain(self, message: object) -> str:
        return sentence(self.folder.plain(str(message)))


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found


def told_of(error: Exception) -> tuple[int, str]:
    """The status and the message for a request that failed."""
    if not isinstance(error, HTTPException):
        return 409 if isinstance(error, Conflict) else 400, desk().plain(error)
    status = error.code or 500
    return status, _REFUSALS.get(status, "That request was not understood. Reload the page and try again.")


def set_page(template: str) -> Callable[[Callable[[OpenSet, MarkedClass], dict[str, Any]]], Callable[[str], str]]:
    """Makes a view of a function that gives a template's values. Until there are marks, it shows progress alone."""

    def decorate(values: Callable[[OpenSet, MarkedClass], dict[str, Any]]) -> Callable[[str], str]:
        @wraps(values)
        def view(name: str) -> str:
            opened = desk().set_named(name)
            opened.marked()
            # In this order, a page that shows no progress holds all that the work did.
            is_busy, marked = opened.is_busy, opened.book.latest if is_set(opened.folder) else None
            decisions = opened.book.log.read() if marked and not opened.fault else marked and marked.decisions
            changes, number = decisions.changes if decisions else (), request.args.get("saved", 0, int)
            shared = {
                "set": opened,
                "marked": marked,
                "is_busy": is_busy,
                "fault": opened.fault if not is_busy and is_set(opened.folder) else "",
                "messages": [] if is_busy else opened.take_messages(),
                "saved": changes[number - 1] if 0 < number <= len(changes) else None,
                "can_be_undone": lambda change: can_be_undone(change, decisions or Decisions()),
                "summary": lambda change: marked and summary(change, changes, marked),
                "who": marked and marked.naming.student,
                "link": lambda endpoint, **query: url_for(endpoint, name=name, **query),
                "plain": lambda text: marked.naming.text(desk().plain(text)) if marked else desk().plain(text),
                "exact_marks_text": exact_marks_text,
                "is_plain": is_plain,
                "words": lambda markdown: blocks_text(read_blocks(markdown)),
                "request": request,
            }
            return page(template, **shared, **values(opened, marked)) if marked else page("set", **shared)

        return view

    return decorate


def exact_marks_text(marks: Fraction) -> str:
    """Marks as text that can be typed back exactly: a third is 1/3, since 0.3333 would be less."""
    return text if Fraction(text := marks_text(marks)) == marks else str(marks)


def in_group(marked: MarkedClass) -> dict[str, Any]:
    """The grades of the group that the address names, or else everyone's, so that marking can be split."""
    group = request.args.get("group", "")
    grades: list[Grade] = [
        one for one in marked.naming.in_order(marked.grades) if not group or group in one.student.groups
    ]
    groups = sorted({name for grade in marked.grades for name in grade.student.groups})
    return {"grades": grades, "group": group, "groups": groups}


def seen() -> int:
    """The revision that the page showed. Without it, one tab could overwrite another's mark unseen."""
    revision = request.form.get("seen", -1, int)
    return revision if revision >= 0 else abort(400)


def go(endpoint: str, **values: Any) -> Response:
    return jsonify(go=url_for(endpoint, **values))


def confirm(consequence: str) -> None:
    """Raise `Confirmation`, unless the lecturer has already agreed to these very words."""
    if digest(consequence) not in request.form.getlist("confirmed"):
        raise Confirmation(consequence)


def saved(opened: OpenSet, change: Change | None) -> Response:
    if change is None:
        return jsonify(message="That was already so. Nothing was changed.")
    told = summary(change, opened.book.log.read().changes if change.undoes else (), last_marked(opened.book))
    reply = jsonify(saved=change.number, summary=told)
    opened.refresh()
    return reply
