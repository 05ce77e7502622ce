"""The lecturer's page. It gives the key to any problem, so its addresses hold the secret. It can name no file."""

from flask import Blueprint

from tutor.interfaces.editor.routes import editor_routes, examples, write_page


def editor_pages(secret: str) -> Blueprint:
    pages = editor_routes(folder=None)
    pages.url_prefix = f"/lecturer/{secret}"

    @pages.get("")
    def write() -> str:
        return write_page(file="", start={"draft": {"text": examples()["starter"].read_text(encoding="utf-8")}})

    return pages
