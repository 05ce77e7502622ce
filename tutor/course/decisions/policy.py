"""The marking policy in force: the last that was decided, or else the problem file's, which `class.json` holds."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from tutor.course.decisions.log import DecisionLog, Transaction
from tutor.course.decisions.record import Change, Decision, Decisions, Slot
from tutor.course.sets.class_set import ClassSet, read_set
from tutor.pages.mistakes import mistake_title
from tutor.problem.mistakes import wording
from tutor.problem.policy import policy_in, stored_policy, with_policy

POLICY = Slot("policy")

Policy = Mapping[str, Any]

WEIGHT_NAMES = {
    "method": "a wrong method",
    "detail": "a wrong detail",
    "arithmetic": "a slip in the arithmetic",
    "small": "a small mistake",
}
POLICY_NAMES = {
    **{weight: f"the cost of {name}" for weight, name in WEIGHT_NAMES.items()},
    "absurd": "the cost of following an absurd value",
    "round_to": "what each part is rounded to",
    "places": "the decimal places",
    "weigh_slips": "a mistake that is no habit",
}
_SLIPS = {True: "“is charged by its weight”", False: "“costs its whole answer”"}


def policy_of(filed: ClassSet, decisions: Decisions) -> Policy:
    return decisions.in_force.get(POLICY) or stored_policy(filed.problem.marking)


def under_policy(class_set: ClassSet, policy: Policy) -> ClassSet:
    if (marking := policy_in(policy)) == class_set.problem.marking:
        return class_set
    sheets = tuple(replace(sheet, problem=with_policy(sheet.problem, marking)) for sheet in class_set.sheets)
    return replace(class_set, problem=with_policy(class_set.problem, marking), sheets=sheets)


def set_as_decided(folder: Path) -> ClassSet:
    filed = read_set(folder)
    return under_policy(filed, policy_of(filed, DecisionLog(folder).read()))


def decide_policy(transaction: Transaction, who: str, before: Policy, after: Policy) -> Change | None:
    """Record a change of policy, if any. `before` is stated, so that Undo can go back to the problem file's."""
    return transaction.append(who, (Decision(POLICY, before, after),)) if before != after else None


def with_edits(in_force: Policy, was_filed: Policy, filed: Policy) -> Policy:
    """The policy in force, with the file's new value for each setting that has been edited in the problem file."""
    return {key: value if was_filed[key] == filed[key] else filed[key] for key, value in in_force.items()}


def policy_changes(before: Policy, after: Policy) -> str:
    was, now = dict(_settings(before)), dict(_settings(after))
    usual = "its usual weight"
    changed = (name for name in was | now if was.get(name) != now.get(name))
    return "; ".join(f"{name} from {was.get(name, usual)} to {now.get(name, usual)}" for name in changed)


def _settings(policy: Policy) -> Iterator[tuple[str, str]]:
    def named(mistake: str) -> str:
        return f"“{mistake_title(mistake)}”" if mistake in wording() else f"whatever is {WEIGHT_NAMES[mistake]}"

    yield from (
        (name, _SLIPS[policy[key]] if key == "weigh_slips" else str(policy[key])) for key, name in POLICY_NAMES.items()
    )
    yield from ((named(mistake), WEIGHT_NAMES[weight]) for mistake, weight in policy["weights"].items())
    yield from ((named(mistake), "no cost") for mistake in policy["accept"])
