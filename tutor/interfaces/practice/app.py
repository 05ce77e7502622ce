"""The site as a WSGI application."""

from collections.abc import Mapping
from contextlib import ExitStack

from flask import Flask, Response, abort, g, request
from werkzeug.exceptions import HTTPException

from tutor import limits
from tutor.documents.language import N_, gettext, speaking
from tutor.errors import InputError
from tutor.interfaces.practice.editor import editor_pages
from tutor.interfaces.practice.responses import ASSETS, asset, guarded, notice
from tutor.interfaces.practice.routes import practice_pages
from tutor.interfaces.practice.variant_supply import VariantSupply
from tutor.problem.model import Problem

_REFUSALS = {
    404: (N_("There is no such page"), N_("Check the link. The problem may no longer be served here.")),
    413: (N_("That is too long to send"), N_("Go back and shorten it.")),
    500: (N_("Something went wrong"), N_("The fault is the site's, and your work is kept. Go back and try again.")),
}
_OTHER_REFUSAL = (N_("That request was not understood"), N_("Go back, reload the page and try again."))


def create_app(supply: VariantSupply, secret: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.PRACTICE_REQUEST_BYTES
    app.url_map.strict_slashes = False
    app.register_blueprint(practice_pages(supply))
    app.register_blueprint(editor_pages(secret))
    app.add_url_rule("/assets/<name>", "assets", _asset)
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(InputError, _no_variant)
    app.after_request(guarded)
    _set_languages(app, supply.problems)
    return app


def _set_languages(app: Flask, problems: Mapping[str, Problem]) -> None:
    """Serve each problem's pages in its language, and the other pages in that of the first problem."""

    @app.before_request
    def enter() -> None:
        problem = problems.get((request.view_args or {}).get("name", "")) or next(iter(problems.values()))
        g.language = ExitStack()
        g.language.enter_context(speaking(problem.language))

    @app.teardown_request
    def leave(error: BaseException | None) -> None:
        g.pop("language", ExitStack()).close()


def _asset(name: str) -> Response:
    if name not in ASSETS:
        abort(404)
    return Response(asset(name), mimetype=ASSETS[name], headers={"Cache-Control": "max-age=31536000, immutable"})


def _refusal(error: HTTPException) -> Response:
    status = error.code or 500
    title, message = _REFUSALS.get(status, _OTHER_REFUSAL)
    return notice(gettext(title), gettext(message), status)


def _no_variant(error: InputError) -> Response:
    message = gettext("Try the problem again, or tell your lecturer: {cause}").format(cause=error.cause)
    return notice(gettext("No variant could be drawn"), message, 503)
