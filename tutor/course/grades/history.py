"""Describing each change to the decisions in words."""

from collections.abc import Sequence

from tutor.course.decisions.policy import policy_changes
from tutor.course.decisions.record import DESK, Change, Decision
from tutor.course.decisions.targets import EVERYONE
from tutor.course.grades.marked_class import MarkedClass
from tutor.errors import counted

_MOST_LISTED = 4
_LONGEST_QUOTE = 120


def summary(change: Change, changes: Sequence[Change], marked: MarkedClass) -> str:
    undoings = 0
    while change.undoes:
        change, undoings = changes[change.undoes - 1], undoings + 1
    alike: dict[str, dict[str, None]] = {}
    for decision in change.decisions:
        alike.setdefault(_action(decision, marked), {})[decision.slot.student] = None
    whom = _whom([one.slot.student for one in change.decisions], marked)
    if change.decisions and all(one.slot.subject == "settled" for one in change.decisions):
        text = f"accepted {counted(len(change.decisions), 'notice')}{whom}"
    elif not 0 < len(alike) <= _MOST_LISTED:
        subjects = [one.slot.subject for one in change.decisions]
        text = (
            f"changed {' and '.join(counted(subjects.count(x), x) for x in dict.fromkeys(subjects)) or 'nothing'}{whom}"
        )
    elif len({frozenset(students) for students in alike.values()}) == 1:
        text = " and ".join(alike) + whom
    else:
        text = "; ".join(deed + _whom(list(students), marked) for deed, students in alike.items())
    text = text if change.who == DESK else f"from {marked.naming.file(change.who)}: {text}"
    return ("Undid: " if undoings % 2 else "Redid: " if undoings else "") + text[:1].upper() + text[1:]


def details(change: Change, marked: MarkedClass) -> list[str]:
    """A line for each decision, with what it replaced."""
    return [
        _action(one, marked) + _whom([one.slot.student], marked) + _in_place_of(one)
        for one in change.decisions
        if one.slot.subject in ("mark", "comment", "deduction")
    ]


def _in_place_of(decision: Decision) -> str:
    if not (decision.before and decision.after):
        return ""
    return f", in place of {decision.before.get('marks') or _quote(decision.before.get('text', ''))}"


def _whom(keys: Sequence[str], marked: MarkedClass) -> str:
    students = [key for key in dict.fromkeys(keys) if key not in ("", EVERYONE)]
    named = [marked.naming.with_key(students[0]) if len(students) == 1 else counted(len(students), "student")]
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
    return f"changed the policy: {policy_changes(before, after)}" if subject == "policy" else "accepted a notice"


def _quote(text: str) -> str:
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"
