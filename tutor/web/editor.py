"""The lecturer's page. It gives the key to any problem, so every request needs the secret."""

from collections.abc import Callable
from importlib.resources import files
from secrets import compare_digest
from threading import BoundedSemaphore
from typing import Any

from flask import Blueprint, Response, abort, request

from tutor import limits
from tutor.errors import InputError, TutorError
from tutor.parallel import Result, within
from tutor.problem.bundled import bundled_problems
from tutor.web import drafts
from tutor.web.responses import page

_SOURCE = "problem.yaml"
_TYPES = {"pdf": "application/pdf", "html": "text/html", "yaml": "application/yaml"}
_DOWNLOADS = {_SOURCE, *(f"{name}.{format}" for name in drafts.PREVIEWED for format in drafts.FORMATS)}


def editor_pages(secret: str) -> Blueprint:
    pages = Blueprint("editor", __name__)
    pages.route("/lecturer/<given>", methods=["GET", "POST"])(_Editor(secret).edit)
    return pages


class _Editor:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._jobs = BoundedSemaphore(limits.EDITOR_JOBS)

    def edit(self, given: str) -> Response | str:
        if not compare_digest(given.encode(), self._secret):
            abort(404)
        if request.method != "POST":
            example = bundled_problems().get(request.args.get("example", ""), files("tutor.templates") / "starter.yaml")
            return _page(example.read_text(encoding="utf-8"))
        request.max_content_length = request.max_form_memory_size = limits.EDITOR_REQUEST_BYTES
        text = request.form["problem"].replace("\r\n", "\n")
        try:
            if wanted := request.form.get("download"):
                return self._download(text, wanted)
            return _page(text, preview=self._run(drafts.preview, text))
        except InputError as error:
            return _page(text, cause=error.cause, line=error.line)
        except TutorError as error:
            return _page(text, cause=str(error))

    def _download(self, text: str, wanted: str) -> Response:
        if wanted not in _DOWNLOADS:
            abort(400)
        name, format = wanted.split(".")
        content = text if wanted == _SOURCE else self._run(drafts.document, text, name, format)
        return Response(
            content, mimetype=_TYPES[format], headers={"Content-Disposition": f"attachment; filename={wanted}"}
        )

    def _run(self, job: Callable[..., Result], *arguments: Any) -> Result:
        if not self._jobs.acquire(blocking=False):
            raise TutorError("The server is busy with other previews. Try again in a moment.")
        try:
            return within(limits.EDITOR_SECONDS, job, *arguments)
        finally:
            self._jobs.release()


def _page(text: str, preview: drafts.Preview | None = None, cause: str = "", line: int | None = None) -> str:
    context = {"text": text, "preview": preview, "cause": cause, "line": line, "is_sent": request.method == "POST"}
    lists = {"examples": list(bundled_problems()), "documents": drafts.PREVIEWED, "formats": drafts.FORMATS}
    return page("editor", context | lists | {"example": request.args.get("example", ""), "here": request.path})
