"""The desk as a WSGI application. Every address opens with the secret."""

import gc
import logging
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path
from secrets import compare_digest

import waitress
from flask import Blueprint, Flask, Response, g, jsonify, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from tutor import limits
from tutor.course.submissions.submission import digest
from tutor.errors import TutorError
from tutor.interfaces.desk import (
    by_part,
    decisions,
    downloads,
    handing_out,
    markers,
    marking,
    problems,
    scan_decisions,
    scans,
    scripts,
    tidying,
    written_parts,
)
from tutor.interfaces.desk.context import Confirmation, Desk, told_of
from tutor.interfaces.desk.markers_site import MARKERS_PATH, create_markers_site
from tutor.interfaces.editor.responses import guarded, page, refusal
from tutor.interfaces.editor.routes import editor_routes

_THREAD_SWITCH_SECONDS = 0.0005
_GC_THRESHOLDS = (5_000, 10, 100)
_THIS_COMPUTER = ("127.0.0.1", "localhost")
_USE_THE_LINK = "Paste the link that `tutor desk` printed into the address bar. It changes at each start."


def create_desk(folder: Path, secret: str, markers_address: str = "") -> Flask:
    """`markers_address` is where other computers reach the desk, if they do."""
    app = Flask(__name__, static_folder=None)
    app.extensions["desk"] = state = Desk(folder, markers_address)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.ZIP_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.EDITOR_REQUEST_BYTES,
        MAX_FORM_PARTS=2 * limits.ZIP_FILES,
    )
    parts: list[Blueprint] = [
        module.routes
        for module in (problems, handing_out, marking, written_parts, scripts, decisions, downloads, tidying)
    ]
    for routes in (*parts, scans.routes, scan_decisions.routes):
        app.register_blueprint(routes, url_prefix=f"/{secret}")
    for routes in (by_part.routes, markers.routes):
        app.register_blueprint(routes, url_prefix=f"/{secret}/sets/<name>/{routes.name.replace('_', '-')}")
    app.register_blueprint(editor_routes(state.folder.root), url_prefix=f"/{secret}/editor")
    app.before_request(lambda: _check_access(secret))
    app.after_request(guarded)
    for kind in (TutorError, HTTPException, OSError):
        app.register_error_handler(kind, _refused)
    app.register_error_handler(Confirmation, lambda asked: jsonify(question=str(asked), token=digest(str(asked))))
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {MARKERS_PATH: create_markers_site(state)})  # type: ignore[method-assign]
    return app


def _check_access(secret: str) -> Response | None:
    """A refusal, unless the request has the secret and our host's name: another site can point its own name here."""
    is_ours = (
        request.host.partition(":")[0] in _THIS_COMPUTER
        and ip_address(request.remote_addr or "").is_loopback
        and request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        and request.headers.get("Origin", request.host_url[:-1]) == request.host_url[:-1]
    )
    if is_ours and compare_digest(request.path.split("/")[1].encode(), secret.encode()):
        g.is_admitted = True
        return None
    return _forbidden()


def _forbidden() -> Response:
    """The refusal for a request that is not admitted. It is plain text, since a page's links hold the secret."""
    return Response(_USE_THE_LINK, 403, mimetype="text/plain")


def _refused(error: Exception) -> Response:
    if "is_admitted" not in g:
        return _forbidden()
    status, message = told_of(error)
    return refusal(message, status) if request.method == "POST" else Response(page("refusal", message=message), status)


def serve_desk(app: Flask, listeners: Sequence[object]) -> None:
    """Serve the desk until Ctrl+C."""
    # Marking goes on in a thread, and a save waits for the interpreter at each read and write, and for any collection.
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    gc.set_threshold(*_GC_THRESHOLDS)
    # Waitress would warn of every request that waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(app, sockets=list(listeners), threads=12, max_request_body_size=limits.ZIP_BYTES, ident=None)
