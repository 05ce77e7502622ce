"""All that a marker's link opens. It is an application of its own, which is never told the lecturer's secret."""

from contextlib import suppress
from typing import Any

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException

from tutor import limits
from tutor.course.decisions.markers import marker_with
from tutor.errors import TutorError
from tutor.interfaces.desk import by_part
from tutor.interfaces.desk.context import Desk, desk, told_of
from tutor.interfaces.editor.responses import guarded, refusal

MARKERS_PATH = "/marker"

_NO_SUCH_LINK = "This link does not open anything. It may have been withdrawn, or cut short. Ask the lecturer for it."


def create_markers_site(state: Desk) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["desk"] = state
    app.config["MAX_CONTENT_LENGTH"] = limits.EDITOR_REQUEST_BYTES
    app.register_blueprint(by_part.routes, url_prefix="/<name>/<token>")
    app.url_value_preprocessor(_find_marker)
    app.before_request(lambda: None if g.marker else _refused_with(403, _NO_SUCH_LINK))
    app.after_request(guarded)
    for kind in (TutorError, HTTPException, OSError):
        app.register_error_handler(kind, lambda error: _refused_with(*told_of(error)))
    return app


def _find_marker(_: str | None, values: dict[str, Any] | None) -> None:
    """Set `g.marker` from the address. That is looked up at every request, so a withdrawal takes effect at once."""
    g.marker, (name, token) = None, [*request.path.split("/"), "", ""][1:3]
    if values:
        del values["token"]
    with suppress(TutorError, HTTPException, OSError):
        g.marker = marker_with(token, name, desk().set_to_decide(name).book.log.read())


def _refused_with(status: int, message: str) -> Response:
    return refusal(message, status) if request.method == "POST" else Response(message, status, mimetype="text/plain")
