"""The lecturer's decisions, each passed on to `course.grades.editing`, which saves and logs it."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, request

from tutor.course.grades import editing
from tutor.course.grades.changes import Change
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.saving import undo
from tutor.desk.context import desk, saved, seen
from tutor.errors import InputError

routes = Blueprint("decisions", __name__)

_POLICY_FIELDS = ("method", "detail", "arithmetic", "small", "absurd", "round_to", "weigh_slips", "places")


def _override(book: Markbook) -> Change:
    form = request.form
    if not (form["marks"].strip() or form.get("comment", "").strip()):
        raise InputError("type a mark or a comment.")
    return editing.set_override(book, form["id"], form["question"], form["marks"], form.get("comment", ""), seen=seen())


def _deduct(book: Markbook) -> Change:
    if not (ids := request.form.getlist("id")):
        raise InputError("tick the students first.")
    amount = "-" + request.form["amount"].strip().lstrip("-−–")
    return editing.set_overrides(book, [(id, "", amount, request.form["comment"]) for id in ids], seen=seen())


def _remove(book: Markbook) -> Change:
    form = request.form
    return editing.remove_override(book, form["id"], form["question"], deduction=bool(form["deduction"]), seen=seen())


def _policy(book: Markbook) -> Change:
    form = request.form
    chosen = {name.removeprefix("weight:"): form[name] for name in form if name.startswith("weight:")}
    policy: dict[str, object] = {"accept": [name for name, weight in chosen.items() if weight == "nothing"]}
    policy |= {name: form[name] for name in (["places"] if "usual" in form else _POLICY_FIELDS) if name in form}
    if "usual" not in form:
        policy["weights"] = {name: weight for name, weight in chosen.items() if weight not in ("", "nothing")}
    try:
        return editing.set_policy(book, policy, seen=seen())
    except InputError as error:
        raise InputError(error.cause.removeprefix("marking.")) from None


_DECISIONS: dict[str, Callable[[Markbook], Change]] = {
    "override": _override,
    "deduct": _deduct,
    "remove": _remove,
    "policy": _policy,
    "settle": lambda book: editing.settle(book, *request.form.getlist("key"), seen=seen()),
    "choose": lambda book: editing.choose_submission(book, request.form["id"], request.form["key"], seen=seen()),
    "discard": lambda book: editing.discard_submission(book, request.form["key"], seen=seen()),
    "remove-script": lambda book: editing.enter_script(book, request.form["id"], None, seen=seen()),
    "undo": lambda book: undo(book, request.form.get("number", 0, int)),
}


@routes.post("/sets/<name>/decide/<what>")
def decide(name: str, what: str) -> Response:
    decision = _DECISIONS.get(what) or abort(404)
    with desk().set_named(name).turn() as book:
        return saved(decision(book))
