"""Describing each change to the decisions in words."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.course.decisions.policy import policy_changes
from tutor.course.decisions.record import DESK, MARKER, Change, Decision
from tutor.course.decisions.targets import EVERYONE
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.scripts.assembling import WAITS
from tutor.documents.tree.notation import marks_text
from tutor.errors import counted

_MOST_LISTED = 4
_LONGEST_QUOTE = 120
_PLACING = ("page", "owner")


def summary(change: Change, changes: Sequence[Change], marked: MarkedClass) -> str:
    undoings = 0
    while change.undoes:
        change, undoings = changes[change.undoes - 1], undoings + 1
    alike: dict[str, dict[str, None]] = {}
    for decision in (one for one in change.decisions if one.slot.subject not in _PLACING):
        alike.setdefault(_action(decision, marked), {})[decision.slot.student] = None
    whom = _whom([one.slot.student for one in change.decisions], marked)
    if change.decisions and all(one.slot.subject == "settled" for one in change.decisions):
        text = f"accepted {counted(len(change.decisions), 'notice')}{whom}"
    elif placed := [one for one in change.decisions if one.slot.subject in _PLACING]:
        text = _placing(placed, marked) + ", and moved your own marks to match" * bool(alike)
    elif not 0 < len(alike) <= _MOST_LISTED:
        subjects = [one.slot.subject for one in change.decisions]
        text = (
            f"changed {' and '.join(counted(subjects.count(x), x) for x in dict.fromkeys(subjects)) or 'nothing'}{whom}"
        )
    elif len({frozenset(students) for students in alike.values()}) == 1:
        text = " and ".join(alike) + whom
    else:
        text = "; ".join(deed + _whom(list(students), marked) for deed, students in alike.items())
    if change.who.startswith(MARKER):
        text = f"{change.who.removeprefix(MARKER)} {text}"
    elif change.who != DESK:
        text = f"from {marked.naming.file(change.who)}: {text}"
    return ("Undid: " if undoings % 2 else "Redid: " if undoings else "") + text[:1].upper() + text[1:]


def details(change: Change, marked: MarkedClass) -> list[str]:
    """A line for each decision, with what it replaced."""
    return [
        _action(one, marked) + _whom([one.slot.student], marked) + _in_place_of(one)
        for one in change.decisions
        if one.slot.subject in ("mark", "comment", "deduction", "reading")
    ]


def _in_place_of(decision: Decision) -> str:
    if not (decision.before and decision.after) or decision.slot.subject == "reading":
        return ""
    return f", in place of {decision.before.get('marks') or _quote(decision.before.get('text', ''))}"


def _whom(keys: Sequence[str], marked: MarkedClass) -> str:
    students = [key for key in dict.fromkeys(keys) if key not in ("", EVERYONE)]
    named = [marked.name_of(students[0]) if len(students) == 1 else counted(len(students), "student")]
    whom = " and ".join([*["everyone"] * (EVERYONE in keys), *named * bool(students)])
    return whom and f" for {whom}"


def _action(decision: Decision, marked: MarkedClass) -> str:
    (subject, _, part), before, after = decision
    if subject in ("mark", "comment"):
        words = target.words if (target := marked.targets.get(part)) else part
        if subject == "mark":
            return f"set {words} to {after['marks']}" if after else f"removed the {before['marks']} given to {words}"
        about = "" if words == "the total" else f" on {words}"
        return f"commented {_quote(after['text'])}{about}" if after else f"removed the comment{about}"
    if subject == "deduction":
        reason = f" ({_quote(after['reason'])})" if after and after["reason"] else ""
        return f"deducted {after['amount']}{reason}" if after else f"removed the deduction of {before['amount']}"
    if subject == "script":
        left = " (not all confirmed)" * bool(after and after["unconfirmed"])
        return f"{'removed' if not after else 'changed' if before else 'entered'} the paper script{left}"
    if subject in ("choice", "discarded"):
        verbs = {"choice": ("chose", "stopped choosing"), "discarded": ("discarded", "brought back")}[subject]
        return f"{verbs[not after]} {marked.naming.file((after or before)['place'])}"
    if subject in ("reading", "row", "marker"):
        return _scanning_action(decision, marked)
    return f"changed the policy: {policy_changes(before, after)}" if subject == "policy" else "accepted a notice"


def _scanning_action(decision: Decision, marked: MarkedClass) -> str:
    (subject, _, part), before, after = decision
    value = after or before
    if subject == "marker":
        return f"{'withdrew' if not after else 'changed' if before else 'made'} the link of {value['name']}"
    id = value["part"] if subject == "row" else part
    words = marked.parts[id].name if id in marked.parts else id
    if subject == "row":
        verb = "removed" if not after else "changed" if before else "made"
        said = [marks_text(Fraction(value["marks"])), *[_quote(value["comment"])] * bool(value["comment"])]
        return f"{verb} a row of {words}: {', '.join(said)}"
    if not after:
        return f"unmarked {words}"
    if after["given"]:
        return f"gave {words} {marks_text(Fraction(after['given']))}"
    if after["answers"] == after["expected"] or not after["answers"]:
        return f"marked {words} {'as shown' if after['answers'] else 'blank'}"
    return f"read {words} as {_quote('; '.join(after['answers'].values()))}"


def _placing(decisions: Sequence[Decision], marked: MarkedClass) -> str:
    """What was done to pages and scripts. Scripts go by their ids, since their owners may have changed since."""
    alike: dict[tuple[str, str, str], list[Decision]] = {}
    for one in decisions:
        alike.setdefault((one.slot.subject, *_deed(one, marked)), []).append(one)
    told = []
    for (subject, verb, rest), group in alike.items():
        (_, id, key), _, after = group[0]
        page, things = marked.scans.pages.get(key), counted(len(group), "page" if subject == "page" else "script")
        if not group[1:] and (page or id):
            things = f"page {page.number} of {marked.naming.file(page.source)}" if page else f"script {id}"
        if verb == "placed":
            scripts = {one.after["script"] for one in group}
            place = f"page {after['page']}" if after["page"] else "extra sheets" if group[1:] else "an extra sheet"
            whose = f"script {after['script']}" if len(scripts) == 1 else counted(len(scripts), "script")
            rest = f"as {place} of {whose}"
        told.append(f"{verb} {things} {rest}".strip())
    return " and ".join(told)


def _deed(decision: Decision, marked: MarkedClass) -> tuple[str, str]:
    """The words that go before and after the name of a page or a script."""
    (subject, *_), before, after = decision
    if not after:
        return "took back what was decided of", ""
    if after.get("script"):
        return "placed", str(after["page"])
    if after.get("student"):
        return "gave", f"to {marked.naming.with_key(after['student'])}"
    if not after.get(WAITS):
        return "set aside", ""
    if before and not (before.get("script") or before.get("student")):
        return "brought back", ""
    return ("took", "out of its script") if subject == "page" else ("left", "with no owner")


def _quote(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"
