"""The `marking` key: checked, stored, and kept by a class set that an earlier release made."""

from collections.abc import Mapping
from dataclasses import fields, replace
from fractions import Fraction
from typing import Any

from tutor.errors import quoted, suggestion
from tutor.problem.keys import Contradiction, MarkingKeys
from tutor.problem.mistakes import wording
from tutor.problem.model import WEIGHTS, Marking, Paper, Problem, in_edition

FORMER_POLICY = {"weights": {"method": "detail"}, "small": "none", "absurd": "0", "round_to": "0", "weigh_slips": False}
"""How sets of formats 1 and 2 are marked, where that differs from the defaults."""
_NEW_KEYS = {*FORMER_POLICY, "method", "arithmetic"}


def policy_from(keys: MarkingKeys) -> Marking:
    for key, names, others in (("accept", keys.accept, ()), ("weights", keys.weights, WEIGHTS)):
        for name in names:
            _check_name(key, name, others)
    values: dict[str, Any] = {name: getattr(keys, name) for name in MarkingKeys.model_fields}
    values |= {"accept": tuple(dict.fromkeys(keys.accept)), "weights": tuple(sorted(keys.weights.items()))}
    return Marking(**values, stated=frozenset(keys.model_fields_set))


def _check_name(key: str, name: str, others: tuple[str, ...]) -> None:
    if name not in wording() and name not in others:
        advice = suggestion(name, wording()) or " docs/mistakes.md lists them."
        raise Contradiction(("marking", key), f"{quoted(name)} is not the name of a mistake.{advice}")


def stored_policy(policy: Marking) -> dict[str, Any]:
    values = {each.name: getattr(policy, each.name) for each in fields(policy) if each.compare}
    values |= {"accept": list(policy.accept), "weights": dict(policy.weights)}
    values |= {"small": "none"} if policy.small is None else {}
    return {name: str(value) if isinstance(value, Fraction) else value for name, value in values.items()}


def policy_in(stored: Mapping[str, Any]) -> Marking:
    return policy_from(MarkingKeys.model_validate(stored))


def migrated(stored: Mapping[str, Any] | None) -> dict[str, Any]:
    """The keys that give the same marks as a policy that formats 1 and 2 stored, or left out."""
    return stored_policy(policy_in(FORMER_POLICY | dict(stored or {})))


def as_continued(problem: Problem, earlier: Problem) -> Problem:
    """The problem for more sheets of a set. An earlier release's set keeps the shares that the file is silent on."""
    problem = in_edition(problem, earlier.edition)
    if not earlier.is_earlier_edition:
        return problem
    kept = {name: getattr(earlier.marking, name) for name in _NEW_KEYS - problem.marking.stated}
    return with_policy(problem, replace(problem.marking, **kept))


def with_policy(problem: Problem, policy: Marking) -> Problem:
    if isinstance(problem, Paper):
        problem = replace(problem, questions=tuple(replace(each, marking=policy) for each in problem.questions))
    return replace(problem, marking=policy)
