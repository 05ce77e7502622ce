"""The lecturer's decisions, each passed on to `course.grades.editing`, which saves it."""

from collections.abc import Callable
from typing import cast

from flask import Blueprint, Response, abort, request

from tutor import limits
from tutor.course.decisions.policy import POLICY_NAMES
from tutor.course.decisions.record import Change, Slot, Subject
from tutor.course.decisions.targets import EVERYONE, MINUS
from tutor.course.grades import editing
from tutor.course.grades.editing import Conflict, Given, last_marked
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marks_table import marks_in
from tutor.course.grades.previewing import effect_on_totals
from tutor.course.lms.moodle.grades import with_essay_marks
from tutor.documents.tree.notation import marks_text
from tutor.errors import InputError, first_few
from tutor.files.tables.table import parse_table
from tutor.interfaces.desk.context import confirm, desk, saved, seen
from tutor.interfaces.desk.uploads import file_name

routes = Blueprint("decisions", __name__)

_REMOVABLE = ("mark", "comment", "deduction", "script")
_MOST_NOTES = 5


def _give(book: Markbook) -> Change | None:
    """Save the form's mark and comment. A field that is left empty changes nothing."""
    form, marked = request.form, last_marked(book)
    given = Given(form["id"], form["question"], form["marks"].strip() or None, form.get("comment", "").strip() or None)
    if not (given.marks or given.comment):
        raise InputError("type a mark or a comment.")
    if given.marks and not given.question:
        raise InputError("choose what the mark is for.")
    if given.marks and given.marks.startswith(MINUS):
        raise InputError("a mark cannot be below 0. To take marks off, make a deduction.")
    if given.id != EVERYONE and form.get("work", grade_work := marked.grade_of(given.id).work) != grade_work:
        raise Conflict("Other work now counts for this student. Reload the page to see it.")
    if given.comment:
        _confirm_replacing(book, given)
    if given.id == EVERYONE and given.marks:
        target, effect = marked.targets[given.question], effect_on_totals([given], marked)
        out_of = "" if given.marks.endswith("%") else f" out of {marks_text(target.worth)}"
        confirm(f"This gives everyone {given.marks}{out_of} for {target.words}, whatever they earned. {effect}")
    return editing.give(book, given, seen=seen())


def _confirm_replacing(book: Markbook, given: Given) -> None:
    """Ask before a comment replaces the one that is already there, which the form does not show."""
    marked = last_marked(book)
    student = EVERYONE if given.id == EVERYONE else marked.grade_of(given.id).student.key
    earlier = book.log.read().in_force.get(Slot("comment", student, marked.targets[given.question].key))
    if earlier and earlier["text"] not in (given.comment or ""):
        confirm(f"This replaces your comment “{earlier['text']}”. To keep both, type them as one.")


def _marks_table(book: Markbook) -> Change | None:
    marked, sent = last_marked(book), request.files["files"]
    name = file_name(sent.filename)
    try:
        table = parse_table(sent.read(limits.TABLE_BYTES + 1), marked.naming.file(name))
        taken = marks_in(with_essay_marks(table, marked), marked)
    except InputError as error:
        raise InputError(marked.naming.text(str(error))) from None
    notes = [
        *map(marked.naming.text, taken.notes[:_MOST_NOTES]),
        *[f"And {len(taken.notes) - _MOST_NOTES} more."] * bool(taken.notes[_MOST_NOTES:]),
    ]
    if not taken.given:
        raise InputError("\n".join([f"{taken.summary} Nothing was changed.", *notes]))
    confirm("\n".join([f"This table has {taken.summary} {effect_on_totals(taken.given, marked)}", *notes]))
    return editing.give(book, *taken.given, seen=seen(), who=name)


def _deduct(book: Markbook) -> Change | None:
    if not (ids := request.form.getlist("id")):
        raise InputError("tick the students first.")
    amount, reason, marked = request.form["amount"], request.form["comment"], last_marked(book)
    alike = editing.tidy_deduction(book, amount, reason)
    had_it = {slot.student for slot, value in book.log.read().of("deduction") if value == alike}
    if again := [marked.naming.student(one) for id in ids if (one := marked.grade_of(id).student).key in had_it]:
        confirm(f"You have already made this deduction for {first_few(again)}. This adds a second one.")
    return editing.deduct(book, ids, amount, reason)


def _remove(book: Markbook) -> Change | None:
    form = request.form
    subject = cast(Subject, form["subject"]) if form["subject"] in _REMOVABLE else abort(400)
    student = last_marked(book).naming.keys_by_id.get(form["student"], form["student"])
    return editing.remove(book, Slot(subject, student, form.get("part", "")), seen=seen())


def _policy(book: Markbook) -> Change | None:
    form = request.form
    chosen = {name.removeprefix("weight:"): form[name] for name in form if name.startswith("weight:")}
    policy: dict[str, object] = {"accept": [name for name, weight in chosen.items() if weight == "nothing"]}
    policy |= {name: form[name] for name in (["places"] if "usual" in form else POLICY_NAMES) if name in form}
    if "usual" not in form:
        policy["weights"] = {name: weight for name, weight in chosen.items() if weight not in ("", "nothing")}
    try:
        return editing.set_policy(book, policy, seen=seen())
    except InputError as error:
        key, _, cause = error.cause.removeprefix("marking.").partition(": ")
        raise InputError(f"{POLICY_NAMES[key]}: {cause}" if key in POLICY_NAMES else error.cause) from None


_DECISIONS: dict[str, Callable[[Markbook], Change | None]] = {
    "override": _give,
    "marks": _marks_table,
    "deduct": _deduct,
    "remove": _remove,
    "policy": _policy,
    "settle": lambda book: editing.settle(book, *request.form.getlist("key")),
    "choose": lambda book: editing.choose_submission(book, request.form["id"], request.form["key"], seen=seen()),
    "discard": lambda book: editing.discard_submission(book, request.form["id"], request.form["key"]),
    "undo": lambda book: editing.undo(book, request.form.get("number", 0, int)),
}


@routes.post("/sets/<name>/decide/<what>")
def decide(name: str, what: str) -> Response:
    decision, opened = _DECISIONS.get(what) or abort(404), desk().set_to_decide(name)
    return saved(opened, decision(opened.book))
