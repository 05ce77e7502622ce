"""Making decisions, and taking them back. Each is saved at once, and `Markbook.current` then grades by it.

They are about the marks that were last worked out, which are what the lecturer has seen, so none waits for a marking.
`seen` is that page's `MarkedClass.revision`: if the same thing has been decided since, the decision is a `Conflict`.
Each returns None where it would change nothing.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from secrets import token_hex
from typing import Any, NamedTuple

from tutor import limits
from tutor.course.decisions.overrides import comment_on, deduction_of, mark_on, written_digest
from tutor.course.decisions.policy import POLICY, decide_policy, policy_of
from tutor.course.decisions.record import DESK, Change, Decisions, Slot
from tutor.course.decisions.scripts import as_corrected, as_submission, script_of
from tutor.course.decisions.targets import EVERYONE, MINUS, Target
from tutor.course.grades.history import summary
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.sets.revising import with_keys
from tutor.course.submissions.submission import Submission
from tutor.errors import InputError, TutorError, quoted, suggestion
from tutor.problem.policy import stored_policy

Values = dict[Slot, Any]


class Conflict(TutorError):
    """Someone else has changed the same thing."""


class Given(NamedTuple):
    """A mark and a comment for one student, or everyone, on a question. None leaves one as it is; empty removes it."""

    id: str
    question: str
    marks: str | None = None
    comment: str | None = None


def last_marked(book: Markbook) -> MarkedClass:
    return book.latest or book.current()


def save(book: Markbook, decide: Callable[[Decisions], Values], seen: int | None, who: str = DESK) -> Change | None:
    with book.log.transaction() as transaction:
        values = decide(transaction.decisions)
        _refuse_if_changed(book, transaction.decisions, values, seen)
        return transaction.decide(who, values)


def _refuse_if_changed(book: Markbook, decisions: Decisions, values: Values, seen: int | None) -> None:
    for later in reversed(decisions.changes[seen:] if seen is not None else ()):
        if any(slot in values and values[slot] != decisions.in_force.get(slot) for slot, *_ in later.decisions):
            meanwhile = summary(later, decisions.changes, last_marked(book))
            raise Conflict(f"This was changed meanwhile: {meanwhile}. Reload the page before you change it.")


def give(book: Markbook, *given: Given, seen: int | None = None, who: str = DESK) -> Change | None:
    marked = last_marked(book)
    return save(book, lambda decisions: values_of(given, marked, decisions), seen, who)


def values_of(
    given: Iterable[Given], marked: MarkedClass, decisions: Decisions, script: Submission | None = None
) -> Values:
    """The values to store for what is `given`, about each student's work that counts or a `script` being entered."""
    values: Values = {}
    work: dict[str, Submission | None] = {}
    for id, question, marks, comment in given:
        grade, target = None if id == EVERYONE else marked.grade_of(id), marked.targets[question]
        key = grade.student.key if grade else EVERYONE
        work[key] = script or (grade.counted if grade else None)
        if marks is not None:
            values[Slot("mark", key, target.key)] = mark_on(work[key], key, target, marks) if marks else None
        if comment is not None:
            text = tidy_comment(comment)
            values[Slot("comment", key, target.key)] = comment_on(work[key], target, text) if text else None
    return _wider_marks(values, marked, decisions, work) | values


def _wider_marks(
    values: Values, marked: MarkedClass, decisions: Decisions, work: Mapping[str, Submission | None]
) -> Values:
    """Removals of the marks for wider targets that the new marks cover. Raises if one would outrank a new mark."""
    new: dict[str, list[Target]] = {}
    for slot in (slot for slot, value in values.items() if slot.subject == "mark" and value):
        new.setdefault(slot.student, []).append(marked.targets[slot.part])
    replaced: Values = {}
    for slot, value in decisions.of("mark"):
        if slot.student in new and slot not in values and (wider := marked.targets.get(slot.part)):
            within = [one for one in new[slot.student] if set(one.boxes) <= set(wider.boxes)]
            has_lapsed = value["written"] not in ("", written_digest(work[slot.student], wider.written))
            if {box for one in new[slot.student] for box in one.boxes} >= set(wider.boxes) and within:
                replaced[slot] = None
            elif within and not has_lapsed:
                whom = "everyone" if slot.student == EVERYONE else marked.naming.with_key(slot.student)
                raise InputError(
                    f"you gave {whom} {value['marks']} for {wider.words} as a whole, so a mark for {within[0].words} "
                    "would not count. Change or remove that one."
                )
    return replaced


def tidy_comment(comment: str) -> str:
    if len(comment) > limits.TEXT_LENGTH or "\0" in comment:
        raise InputError(f"a comment must be plain text of at most {limits.TEXT_LENGTH:,} characters.")
    return " ".join(comment.split())


def tidy_deduction(book: Markbook, marks: str, reason: str) -> dict[str, str]:
    """A typed deduction as it is stored: with no minus sign, and single spaces in its reason."""
    return deduction_of(last_marked(book).targets, marks.strip().lstrip("".join(MINUS)).strip(), tidy_comment(reason))


def deduct(book: Markbook, ids: Sequence[str], marks: str, reason: str = "") -> Change | None:
    """Take marks off these students' totals, on top of any earlier deductions."""
    marked, key, value = last_marked(book), token_hex(4), tidy_deduction(book, marks, reason)
    return save(book, lambda _: {Slot("deduction", marked.grade_of(id).student.key, key): value for id in ids}, None)


def remove(book: Markbook, slot: Slot, *, seen: int | None = None) -> Change | None:
    """Remove a mark, a comment, a deduction or a paper script."""
    return save(book, lambda _: {slot: None}, seen)


def settle(book: Markbook, *keys: str) -> Change | None:
    """Take concerns out of the queue, by their keys."""
    waiting = {one.key: (group.student, one) for group in last_marked(book).queue for one in group.concerns}
    if not keys or not waiting.keys() >= set(keys):
        raise Conflict("That is no longer in the queue.")
    if any(waiting[key][1].needs_a_mark for key in keys):
        raise InputError("an answer that waits for a mark leaves the queue when it is given one.")
    students = {key: waiting[key][0] for key in keys}
    return save(book, lambda _: {Slot("settled", x.key if x else "", key): True for key, x in students.items()}, None)


def enter_script(
    book: Markbook,
    id: str,
    differences: Mapping[str, str],
    *,
    code: str = "",
    confirmed: Collection[str],
    written: Mapping[str, str] | None = None,
    seen: int | None = None,
) -> Change | None:
    """Save a paper script, from the answers that do not follow from those before and the marks of `written` parts.

    `code` is the sheet that was answered, if not the student's own. Only the parts that are `confirmed` earn marks.
    """
    marked = last_marked(book)
    grade, questions = marked.grade_of(id), marked.questions
    if (sheet := marked.sheet_index.by_code.get(code.upper() or grade.code)) is None:
        raise InputError(f"say which of this set's sheets {marked.naming.student(grade.student)} answered.")
    if unknown := [id for id in differences if id not in questions]:
        raise InputError(f"{quoted(unknown[0])} is not a question.{suggestion(unknown[0], questions)}")
    left = (box for id, part in marked.parts.items() if id not in confirmed for box in part.boxes)
    entered = script_of(grade.student, sheet, differences, [box for box in left if not questions[box].written])
    slot = Slot("script", grade.student.key)

    def decide(decisions: Decisions) -> Values:
        script = as_corrected(entered, decisions.in_force.get(slot))
        work, given = as_submission(script), []
        for question, marks in (written or {}).items():
            earlier = decisions.in_force.get(Slot("mark", grade.student.key, marked.targets[question].key), {})
            shown = earlier["marks"] if earlier.get("written") == written_digest(work, [question]) else ""
            if marks != shown:
                given.append(Given(id, question, marks))
        return {slot: script} | values_of(given, marked, decisions, work)

    return save(book, decide, seen)


def choose_submission(book: Markbook, id: str, key: str, *, seen: int | None = None) -> Change | None:
    """Make one of a student's submissions count, until they send another."""
    grade = last_marked(book).grade_of(id)
    sent = {submission.key: submission for submission, _ in grade.attempts}
    if key not in sent:
        raise Conflict("That is no longer one of their submissions.")
    return save(book, lambda _: choice_of(grade.student.key, sent[key], sent), seen)


def choice_of(student: str, chosen: Submission, among: Iterable[str]) -> Values:
    return {Slot("choice", student): {"submission": chosen.key, "place": chosen.place, "among": sorted(among)}}


def discard_submission(book: Markbook, id: str, key: str) -> Change | None:
    """Leave a submission unmarked, even if its file is named again."""
    grade = last_marked(book).grade_of(id)
    if not (found := [submission for submission, _ in grade.attempts if submission.key == key]):
        raise Conflict("That is no longer one of their submissions.")
    return save(book, lambda _: {Slot("discarded", grade.student.key, key): {"place": found[0].place}}, None)


def set_policy(book: Markbook, policy: Mapping[str, Any] | None, *, seen: int | None = None) -> Change | None:
    """Set the policy, given as a problem's `marking` key. Answer keys state the old one until the set is rebuilt."""
    class_set = last_marked(book).sheet_index.class_set
    after = stored_policy(with_keys(class_set.problem, ["marking"], {"marking": policy} if policy else {}).marking)
    with book.log.transaction() as transaction:
        _refuse_if_changed(book, transaction.decisions, {POLICY: after}, seen)
        return decide_policy(transaction, DESK, policy_of(class_set, transaction.decisions), after)


def undo(book: Markbook, number: int | None = None) -> Change:
    """Take back a change: by default the last that stands. Undoing an undo makes its change again."""
    with book.log.transaction() as transaction:
        decisions = transaction.decisions
        standing = (one for one in reversed(decisions.changes) if one.number not in decisions.undone)
        change = next(
            (one for one in standing if (one.undoes is None if number is None else one.number == number)), None
        )
        if change is None:
            raise Conflict("There is nothing to undo.")
        if not can_be_undone(change, decisions):
            raise Conflict("That has been changed again since, so it cannot be undone.")
        reversal = tuple(one._replace(before=one.after, after=one.before) for one in change.decisions)
        return transaction.append(DESK, reversal, change.number)


def can_be_undone(change: Change, decisions: Decisions) -> bool:
    is_in_force = all(decisions.in_force.get(slot) == after for slot, _, after in change.decisions)
    return is_in_force and change.number not in decisions.undone
