"""What the lecturer's pages share: their frame, their headers, and how they send files and refusals."""

import io
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Response, abort, jsonify, send_file, send_from_directory, url_for

from tutor.documents.printers.html_templates import render
from tutor.errors import TutorError

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)
"""The Content-Security-Policy of a stored document, which allows no script. A page adds the desk's own scripts."""
_TYPES = {".js": "text/javascript", ".css": "text/css"}


def page(template: str, **context: Any) -> str:
    return render(f"desk/{template}.html", {"url_for": url_for, "asset": _asset_address, **context})


def _asset_address(name: str) -> str:
    return url_for("editor.asset", name=name)


def send_asset(name: str) -> Response:
    # Windows may know scripts by another type, which a browser then refuses.
    mimetype = _TYPES.get(Path(name).suffix) or abort(404)
    return send_from_directory(str(files("tutor.templates") / "desk"), name, mimetype=mimetype)


def guarded(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", f"{CONTENT_SECURITY_POLICY}; script-src 'self'")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store"
    return response


def sentence(text: str) -> str:
    """A message, written to follow `tutor:`, with a capital. One that opens with a key or a file keeps its spelling."""
    return text[:1].upper() + text[1:] if text.split(" ", 1)[0].isalpha() else text


def refusal(error: TutorError | str, status: int = 400) -> Response:
    response = jsonify(error=sentence(str(error)))
    response.status_code = status
    return response


def as_picture(jpeg: bytes) -> Response:
    return Response(jpeg, mimetype="image/jpeg")


def attachment(name: str, content: str | bytes) -> Response:
    data = content.encode() if isinstance(content, str) else content
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)


def written_attachment(name: str, write: Callable[[IO[bytes]], None]) -> Response:
    """A download that may be too large to hold in memory, such as a class's scanned scripts."""
    with ExitStack() as on_failure:
        write(file := on_failure.enter_context(TemporaryFile()))
        file.seek(0)
        on_failure.pop_all()
    return send_file(file, as_attachment=True, download_name=name)


def write_zip(contents: Mapping[str, str | bytes | Path], stream: IO[bytes]) -> None:
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, content in contents.items():
            if isinstance(content, Path):
                archive.write(content, name)
            else:
                archive.writestr(name, content)
