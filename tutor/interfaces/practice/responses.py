"""What every page of the site shares: its links, its frame and its headers."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, get_args

from flask import Response, url_for

from tutor.documents.language import current
from tutor.documents.printers.html import stylesheet
from tutor.documents.printers.html_templates import render
from tutor.interfaces.practice.variant_id import VariantId
from tutor.problem.model import PaperSize

ASSETS = {
    "site.css": "text/css",
    "practice.js": "text/javascript",
    "forget.js": "text/javascript",
}


@cache
def asset(name: str) -> str:
    text = (files("tutor.templates") / "practice" / name).read_text(encoding="utf-8")
    return f"{stylesheet('a4')}\n{text}" if name == "site.css" else text


@cache
def _asset_link(name: str) -> str:
    """An asset's address, which changes with its content, so browsers may keep the file for good."""
    return url_for("assets", name=name, v=sha256(asset(name).encode()).hexdigest()[:10])


def link(variant_id: VariantId, endpoint: str = "practice.show") -> str:
    return url_for(endpoint, name=variant_id.name, code=variant_id.code)


def page(template: str, context: dict[str, Any]) -> str:
    return render(
        f"practice/{template}.html",
        context | {"url_for": url_for, "link": link, "asset": _asset_link, "language": current().code},
    )


def notice(title: str, message: str, status: int, back: str = "") -> Response:
    return Response(page("notice", {"title": title, "message": message, "back": back}), status)


@cache
def _content_security_policy() -> str:
    """The Content-Security-Policy. It allows the documents' style block by its hash, and nothing else inline."""
    hashes = (b64encode(sha256(stylesheet(paper).encode()).digest()).decode() for paper in get_args(PaperSize))
    styles = " ".join(f"'sha256-{each}'" for each in hashes)
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' {styles}; img-src data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


def guarded(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _content_security_policy())
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
