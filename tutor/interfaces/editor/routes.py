"""The editor's page, and the requests that its scripts make. Whoever mounts these keeps them behind a secret."""

import json
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request

from tutor import limits
from tutor.errors import InputError, TutorError
from tutor.files.text import decode
from tutor.files.yaml_text import parse_yaml
from tutor.interfaces.editor import jobs
from tutor.interfaces.editor.form import files_in, form
from tutor.interfaces.editor.pasting import pasted
from tutor.interfaces.editor.responses import (
    attachment,
    guarded,
    page,
    refusal,
    send_asset,
    sentence,
    write_zip,
    written_attachment,
)
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.pages.files import FORMATS

_TITLES = {"worksheet": "Worksheet", "key": "Key", "solution": "Solution", "scheme": "Scheme"}
_FORMAT_NAMES = {"pdf": "PDF", "html": "HTML", "docx": "Word", "tex": "LaTeX"}


def format_names() -> dict[str, str]:
    return _FORMAT_NAMES | {name: name for name in FORMATS if name not in _FORMAT_NAMES}


def examples() -> dict[str, Path]:
    return {"starter": Path(str(files("tutor.templates") / "starter.yaml"))} | bundled_papers() | bundled_problems()


def write_page(**context: Any) -> str:
    return page("write", documents=_TITLES, formats=format_names(), examples=examples(), **context)


def editor_routes(folder: Path | None) -> Blueprint:
    """The editor's routes, as a blueprint. `folder` holds the files that a problem may name."""
    routes = Blueprint("editor", __name__)
    routes.after_request(guarded)
    routes.register_error_handler(TutorError, refusal)
    routes.register_error_handler(413, lambda error: refusal("That is more than the editor takes, which is 1 MB.", 413))

    @routes.before_request
    def limit() -> None:
        request.max_content_length = request.max_form_memory_size = limits.EDITOR_REQUEST_BYTES

    routes.add_url_rule("/assets/<path:name>", "asset", send_asset)

    @routes.get("/form")
    def described() -> Response:
        return Response(json.dumps(form() | {"files": files_in(folder)}), mimetype="application/json")

    @routes.post("/open")
    def opened() -> Response:
        if file := request.files.get("file"):
            return jsonify(text=decode(file.read(), file.filename or "The file").text)
        return jsonify(text=(examples().get(request.form["example"]) or abort(404)).read_text(encoding="utf-8"))

    @routes.post("/read")
    def read() -> Response:
        try:
            value = parse_yaml(_text(), None).value or {}
        except InputError:
            value = None
        return jsonify(value=_in_order(value) if isinstance(value, dict) else None)

    @routes.post("/rewrite")
    def rewrite() -> Response:
        from tutor.interfaces.editor.rewriting import rewritten

        return jsonify(text=jobs.run(rewritten, _text(), _sent_value()))

    @routes.post("/paste")
    def paste() -> Response:
        return jsonify({key: _in_order(value) for key, value in pasted(_text()).items()})

    @routes.post("/preview")
    def preview() -> Response:
        shown = request.form["shown"] if request.form["shown"] in _TITLES else abort(400)
        try:
            return jsonify(jobs.run(jobs.preview, _text(), folder, shown, request.form.get("view") == "form"))
        except InputError as error:
            return jsonify(faults=[{"cause": sentence(str(error))}])

    @routes.post("/download")
    def download() -> Response:
        name, _, format = request.form["file"].partition(".")
        if name not in (*_TITLES, jobs.LESSON) or format not in FORMATS:
            abort(400)
        made = jobs.run(jobs.documents, _text(), folder, name, format)
        if len(made) == 1:
            return attachment(*made.popitem())
        return written_attachment(f"{name}-{format}.zip", partial(write_zip, made))

    return routes


def _text() -> str:
    return request.form["text"].replace("\r\n", "\n")


def _in_order(value: Any) -> Any:
    """The value with each mapping as a list of pairs, since JavaScript would sort keys that are numbers."""
    if isinstance(value, dict):
        return {"pairs": [[key, _in_order(one)] for key, one in value.items()]}
    return list(map(_in_order, value)) if isinstance(value, list) else value


def _sent_value() -> dict[str, Any]:
    try:
        value = json.loads(request.form["value"], object_hook=lambda sent: dict(sent["pairs"]), parse_int=str)
    except (ValueError, LookupError, TypeError, RecursionError):
        abort(400)
    return value if isinstance(value, dict) else abort(400)
