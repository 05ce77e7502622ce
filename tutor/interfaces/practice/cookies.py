"""Where a browser keeps its work: a cookie for each variant, sent to that variant alone, and one that lists them."""

from datetime import timedelta
from typing import NamedTuple
from urllib.parse import quote, unquote

from flask import request
from werkzeug.wrappers import Response

from tutor import limits
from tutor.interfaces.practice.progress import SavedWork, from_cookie, to_cookie
from tutor.interfaces.practice.responses import link
from tutor.interfaces.practice.variant_id import VariantId

_WORK, _CLEARED, _LIST = "work", "cleared", "variants"
_KEPT_FOR = timedelta(days=180)
_LIST_BYTES = 3_000


class Opened(NamedTuple):
    variant_id: VariantId
    finished: int
    questions: int

    @property
    def is_unfinished(self) -> bool:
        return 0 < self.finished < self.questions

    def __str__(self) -> str:
        return f"{quote(self.variant_id.name)}:{self.variant_id.code}:{self.finished}:{self.questions}"


def are_allowed() -> bool:
    return _LIST in request.cookies


def opened() -> list[Opened]:
    """The variants that this browser has work on, the latest first."""
    found = []
    for entry in request.cookies.get(_LIST, "").split("|")[: limits.PRACTICE_KEPT]:
        match entry.split(":"):
            case [name, code, *counts] if len(counts) == 2 and all(n.isdecimal() and len(n) < 5 for n in counts):
                found.append(Opened(VariantId(unquote(name), code), *map(int, counts)))
    return [each for each in found if each.variant_id.is_well_formed]


def saved_work() -> SavedWork | None:
    return from_cookie(request.cookies.get(_WORK, ""))


def cleared_work() -> SavedWork | None:
    """What "Start again" cleared, until the next move."""
    return from_cookie(request.cookies.get(_CLEARED, ""))


def save(response: Response, variant_id: VariantId, progress: SavedWork, questions: int) -> Response:
    """Set the variant's cookie and put it first in the list of variants. A full list drops unfinished work last."""
    others = [each for each in opened() if each.variant_id != variant_id]
    latest = Opened(variant_id, progress.finished, questions)
    while len(others) >= limits.PRACTICE_KEPT or (others and len("|".join(map(str, [latest, *others]))) > _LIST_BYTES):
        others.remove(dropped := min(reversed(others), key=lambda each: each.is_unfinished))
        _delete(response, dropped.variant_id)
    _set(response, _WORK, to_cookie(progress), link(variant_id))
    _set(response, _LIST, "|".join(map(str, [latest, *others])), "/")
    return response


def save_cleared(response: Response, variant_id: VariantId, cleared: SavedWork | None) -> None:
    if cleared:
        response.set_cookie(_CLEARED, to_cookie(cleared), path=link(variant_id), httponly=True, samesite="Lax")
    elif _CLEARED in request.cookies:
        response.delete_cookie(_CLEARED, link(variant_id))


def forget_all(response: Response) -> Response:
    """Delete all of the browser's work. The empty list stays, to show that cookies are allowed."""
    for each in opened():
        _delete(response, each.variant_id)
    _set(response, _LIST, "", "/")
    return response


def _set(response: Response, name: str, value: str, path: str) -> None:
    response.set_cookie(name, value, _KEPT_FOR, path=path, httponly=True, samesite="Lax")


def _delete(response: Response, variant_id: VariantId) -> None:
    for name in (_WORK, _CLEARED):
        response.delete_cookie(name, link(variant_id))
