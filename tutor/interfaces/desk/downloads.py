"""A set's files, one at a time and zipped."""

from functools import partial
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort, send_file, send_from_directory

from tutor.course.grades.editing import last_marked
from tutor.course.grades.marks_folder import FEEDBACK, SCRIPTS
from tutor.course.handouts.building import refuse_filled_handouts
from tutor.course.handouts.delivery import handouts_zip
from tutor.course.sets.folders import HANDOUT, MARKS, RECEIVED, TEACHER, within_set
from tutor.course.submissions.submission import digest
from tutor.files.confinement import is_within
from tutor.interfaces.desk.context import desk
from tutor.interfaces.desk.open_set import OpenSet
from tutor.interfaces.desk.uploads import kept_roster
from tutor.interfaces.editor.responses import CONTENT_SECURITY_POLICY, attachment, write_zip, written_attachment

routes = Blueprint("downloads", __name__)

_ZIPS = {"handouts": HANDOUT, "teacher": TEACHER, "feedback": f"{MARKS}/{FEEDBACK}", "scripts": f"{MARKS}/{SCRIPTS}"}


@routes.get("/sets/<name>/files/<path:path>")
def file(name: str, path: str) -> Response:
    opened, named = desk().set_named(name), PurePosixPath(path)
    if path.partition("/")[0] not in (HANDOUT, TEACHER, MARKS) or ".." in named.parts or "\\" in path:
        abort(404)
    if named.parts[0] == MARKS and named.suffix == ".csv":
        with opened.locked_book() as book:
            book.current()
    response = send_from_directory(opened.folder, path, as_attachment=named.suffix != ".html")
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


def received_file(opened: OpenSet, source: str) -> Path | None:
    """A submitted file, or the zip that holds it, where that is kept in the set."""
    path, folder = within_set(source, opened.folder), opened.folder / RECEIVED
    found = (one for one in (path, *path.parents) if is_within(one, folder)) if path else ()
    return next(filter(Path.is_file, found), None)


@routes.get("/sets/<name>/received/<key>")
def received(name: str, key: str) -> Response:
    """Send a submitted file as a download, never as a page. `key` is a digest, as a file's name may be a student's."""
    opened = desk().set_named(name)
    sources = (delivery.source for delivery in opened.book.record.deliveries if digest(delivery.source) == key)
    path = received_file(opened, next(sources, "")) or abort(404)
    response = send_file(path, as_attachment=True, download_name=last_marked(opened.book).naming.file(path.name))
    response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    return response


@routes.get("/sets/<name>/zip/<what>")
def archive(name: str, what: str) -> Response:
    opened, worksheet = desk().set_named(name), kept_roster(desk().folder)
    if what.endswith("handouts"):
        refuse_filled_handouts(opened.folder)
    with opened.locked_book() as book:
        class_set = book.current().sheet_index.class_set
        name = f"{opened.folder.name}-{what}.zip"
        if what == "moodle-feedback":
            return written_attachment(name, partial(book.write_feedback_zip, worksheet))
        if what == "moodle-handouts":
            return attachment(name, handouts_zip(class_set, opened.folder, worksheet=worksheet))
        folder = opened.folder / (_ZIPS.get(what) or abort(404))
        paths = {
            path.relative_to(folder.parent).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
        }
        return written_attachment(name, partial(write_zip, paths))
