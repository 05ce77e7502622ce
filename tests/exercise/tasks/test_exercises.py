"""Public exercises, and inputs on which other tools have gone wrong. Each names its source."""

import json
from pathlib import Path

import pytest
from support import problem_of

from tutor.exercise.tasks import derive
from tutor.pages.results import solution_json

CASES = [json.loads(line) for line in Path(__file__).with_name("exercises.jsonl").read_text("utf-8").splitlines()]


def cut_to(found, wanted):
    """The part of a result that the case speaks of."""
    if isinstance(wanted, dict):
        return {key: cut_to(found[key], value) for key, value in wanted.items()}
    if isinstance(wanted, list) and len(wanted) == len(found):
        return list(map(cut_to, found, wanted))
    return found


@pytest.mark.parametrize("engine", ["sympy", "fast"])
@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_exercise(case, engine):
    found = solution_json(derive(problem_of(**case["problem"]), engine))
    found["partition"] = sorted(found.get("clusters") or [])
    assert cut_to(found, case["expect"]) == case["expect"]
