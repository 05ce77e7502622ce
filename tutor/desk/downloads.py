"""A set's files, one at a time and zipped."""

from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, send_from_directory

from tutor.course.grades.marks_folder import FEEDBACK
from tutor.course.handouts.building import refuse_filled_handouts
from tutor.course.handouts.delivery import handouts_zip
from tutor.course.sets.folders import HANDOUT, MARKS, TEACHER
from tutor.desk.context import desk
from tutor.desk.uploads import RECEIVED, kept_roster
from tutor.editor.responses import POLICY, attachment, zipped

routes = Blueprint("downloads", __name__)

_ZIPS = {"handouts": HANDOUT, "teacher": TEACHER, "feedback": f"{MARKS}/{FEEDBACK}"}


@routes.get("/sets/<name>/files/<path:path>")
def file(name: str, path: str) -> Response:
    """What a student sent is only ever saved, never shown as a page."""
    opened, named = desk().set_named(name), PurePosixPath(path)
    if path.partition("/")[0] not in (HANDOUT, TEACHER, MARKS, RECEIVED) or ".." in named.parts or "\\" in path:
        abort(404)
    if named.parts[0] == MARKS and named.suffix == ".csv":
        with opened.turn() as book:
            book.current()
    is_shown = named.parts[0] != RECEIVED and named.suffix == ".html"
    response = send_from_directory(opened.folder, path, as_attachment=not is_shown)
    response.headers["Content-Security-Policy"] = POLICY
    return response


@routes.get("/sets/<name>/zip/<what>")
def archive(name: str, what: str) -> Response:
    opened, worksheet = desk().set_named(name), kept_roster(desk().folder)
    if what.endswith("handouts"):
        refuse_filled_handouts(opened.folder)
    with opened.turn() as book, book.held():
        class_set = book.current().sheet_index.class_set
        if what == "moodle-feedback":
            data = book.feedback_zip(worksheet).data
        elif what == "moodle-handouts":
            data = handouts_zip(class_set, opened.folder, worksheet=worksheet).data
        else:
            folder = opened.folder / (_ZIPS.get(what) or abort(404))
            paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
            data = zipped({path.relative_to(folder.parent).as_posix(): path for path in paths})
    return attachment(f"{opened.folder.name}-{what}.zip", data)
