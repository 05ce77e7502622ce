"""What the lecturer's pages share: their frame, their headers, and how they send files and refusals."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Response, jsonify, send_file, url_for

from tutor.documents.printers.html_templates import render
from tutor.errors import TutorError

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data:; frame-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)
"""The Content-Security-Policy of a stored document, which allows no script. A page adds the desk's own scripts."""


def page(template: str, **context: Any) -> str:
    return render(f"desk/{template}.html", {"url_for": url_for, **context})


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


def attachment(name: str, content: str | bytes) -> Response:
    data = content.encode() if isinstance(content, str) else content
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)


def zipped(files: Mapping[str, str | bytes | Path]) -> bytes:
    stream = io.BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, content in files.items():
            if isinstance(content, Path):
                archive.write(content, name)
            else:
                archive.writestr(name, content)
    return stream.getvalue()
