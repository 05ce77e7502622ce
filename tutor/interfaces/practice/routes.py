"""The students' side of the site."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.exceptions import BadRequest
from werkzeug.wrappers import Response as BaseResponse

from tutor import limits
from tutor.documents.language import gettext
from tutor.interfaces.practice import cookies, moves, views
from tutor.interfaces.practice.exercise import Exercise
from tutor.interfaces.practice.progress import SavedWork
from tutor.interfaces.practice.responses import link, notice, page
from tutor.interfaces.practice.variant_id import VariantId, fresh_variant_id
from tutor.interfaces.practice.variant_supply import VariantSupply
from tutor.marking.report import Mark


class _Visit(NamedTuple):
    variant_id: VariantId
    exercise: Exercise
    progress: SavedWork
    news: str = ""
    """What the page must say of the request, by the name of a branch of the macro `news`."""


def practice_pages(supply: VariantSupply) -> Blueprint:
    pages, site = Blueprint("practice", __name__), _Practice(supply)
    pages.get("/")(site.home)
    pages.route("/forget", methods=["GET", "POST"])(site.forget)
    pages.get("/practice/<name>")(site.start)
    pages.get("/practice/<name>/<code>")(site.show)
    pages.post("/practice/<name>/<code>")(site.move)
    pages.get("/practice/<name>/<code>/solution")(site.solution)
    return pages


class _Practice:
    def __init__(self, supply: VariantSupply) -> None:
        self._supply = supply

    def home(self) -> str:
        return views.home_page(self._supply.problems, cookies.opened(), "forgotten" in request.args)

    def forget(self) -> BaseResponse | str:
        if request.method == "POST" and cookies.are_allowed():
            return cookies.forget_all(redirect(url_for("practice.home", forgotten=""), 303))
        return page("forget", {"opened": cookies.opened()})

    def start(self, name: str) -> BaseResponse:
        if name not in self._supply.problems:
            abort(404)
        return redirect(link(fresh_variant_id(name)))

    def show(self, name: str, code: str) -> BaseResponse:
        visit = self._open(name, code)
        return _saving(_page(visit, can_undo=bool(_cleared(visit))), visit)

    def move(self, name: str, code: str) -> BaseResponse:
        """Make a move. The page's script gets the next page; a plain form is redirected, so it can be reloaded."""
        before, move = self._open(name, code), request.form.get("move", "answer")
        if not cookies.are_allowed():
            message = gettext(
                "Your work is kept in a cookie, and none came. Allow cookies, then open the problem again."
            )
            return notice(gettext("Your answer could not be kept"), message, 409, link(before.variant_id))
        if move == "another":
            return self._another(before)
        is_behind = request.form.get("turn") != before.progress.turn
        if is_behind:
            visit = before._replace(news=before.news or "behind")
            return _saving(_page(visit, {}, bool(_cleared(visit))), visit)
        visit, marks = _after_move(before._replace(news=""), move)
        cleared = (before.progress if before.progress.outcomes else _cleared(before)) if move == "restart" else None
        is_direct = "X-Requested-With" in request.headers or visit.news or "written" in request.form
        response = _page(visit, marks, bool(cleared)) if is_direct else redirect(link(visit.variant_id), 303)
        cookies.save_cleared(response, visit.variant_id, cleared)
        return _saving(response, visit)

    def solution(self, name: str, code: str) -> BaseResponse | str:
        variant_id, exercise, progress, _ = self._open(name, code)
        if progress.place < len(exercise.boxes):
            return redirect(link(variant_id))
        return views.solution_page(variant_id, exercise.as_set)

    def _another(self, visit: _Visit) -> BaseResponse:
        """Redirect to a variant chosen for the student's mistakes, which go in the cookie and never in the link."""
        mistakes = moves.to_practise(visit.progress)[: limits.PRACTICE_FOCUS]
        variant_id, caught = self._supply.chosen_for(visit.variant_id.name, mistakes)
        return cookies.save(
            redirect(link(variant_id), 303), variant_id, SavedWork(focus=caught), len(visit.exercise.boxes)
        )

    def _open(self, name: str, code: str) -> _Visit:
        variant_id = VariantId(name, code)
        if name not in self._supply.problems or not variant_id.is_well_formed:
            abort(404)
        exercise = self._supply.exercise(variant_id)
        if exercise is None:
            words = gettext("Preparing your problem"), gettext("Its numbers are being chosen and checked.")
            waiting = notice(*words, 202, link(variant_id))
            waiting.headers["Refresh"] = "1"
            abort(waiting)
        saved = cookies.saved_work() or SavedWork()
        if saved.digest == exercise.digest and saved.fits(len(exercise.boxes)):
            return _Visit(variant_id, exercise.following(saved), saved)
        has_changed = saved.digest not in ("", exercise.digest)
        return _Visit(variant_id, exercise, SavedWork(exercise.digest, focus=saved.focus), "changed" * has_changed)


def _cleared(visit: _Visit) -> SavedWork | None:
    cleared, exercise = cookies.cleared_work(), visit.exercise
    return cleared if cleared and cleared.digest == exercise.digest and cleared.fits(len(exercise.boxes)) else None


def _after_move(visit: _Visit, move: str) -> tuple[_Visit, dict[int, Mark] | None]:
    _, exercise, progress, _ = visit
    place, count, marks, news = progress.place, len(exercise.boxes), None, ""
    match move:
        case "restart":
            progress = SavedWork(progress.digest, focus=progress.focus)
        case "undo":
            progress = _cleared(visit) or progress
        case _ if place == count:
            pass
        case "answer":
            typed = request.form.get("written", request.form.get("answer", "")).strip()
            progress, marks = moves.answered(exercise, progress, {place: typed})
        case "table":
            boxes = filter(progress.is_open, exercise.span_at(place).places)
            table = {box: text for box in boxes if (text := request.form.get(f"box{box}", "").strip())}
            progress, marks = moves.answered(exercise, progress, table or {place: ""})
        case "hint":
            progress = moves.helped(exercise, progress)
        case "next" | "skip" | "finish":
            end = {"next": place + 1, "skip": exercise.span_at(place).places.stop, "finish": count}[move]
            progress = moves.shown(exercise, progress, range(place, end))
        case "fill":
            progress = moves.with_kind_filled(exercise, progress)
        case "unfill":
            progress = replace(progress, mastered=())
        case "ended":
            progress = moves.ended(exercise, progress)
            news = "goes-on" if progress.place == place else "ended"
        case _:
            raise BadRequest
    return _Visit(visit.variant_id, exercise.following(progress), progress, news), marks


def _page(visit: _Visit, marks: dict[int, Mark] | None = None, can_undo: bool = False) -> Response:
    """The present question's page, or the summary. `marks` are those to reply to, by default the last move's."""
    variant_id, exercise, progress, news = visit
    if marks is None:
        marks = exercise.mark(progress.last, progress) if progress.last else {}
    unchecked = request.form.get("answer", "").strip() if request.form.get("move", "answer") == "answer" else ""
    reply = views.Reply(marks, news, unchecked, can_undo)
    view = views.question_page if progress.place < len(exercise.boxes) else views.summary_page
    return Response(view(variant_id, exercise, progress, reply))


def _saving(response: BaseResponse, visit: _Visit) -> BaseResponse:
    return cookies.save(response, visit.variant_id, visit.progress, len(visit.exercise.boxes))
