"""Finding made-up answers, which are not followed: those that collapse the work, and those from other numbers."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import combinations
from typing import Any

from tutor.marking.report import Mark
from tutor.steps.step import Step

_FEWEST_STRAYS = 4


def collapsing(typed: Mapping[Step, Any]) -> set[str]:
    """The ids of answers that equal one they are to be compared with, or that sit in a run of all the same."""
    numbers = [value for step, value in typed.items() if step.shape == "number"]
    if len(numbers) > 1 and all(number == numbers[0] for number in numbers):
        return {step.id for step in typed}
    compared: defaultdict[Hashable, list[Step]] = defaultdict(list)
    runs: defaultdict[Hashable, list[Step]] = defaultdict(list)
    for step in typed:
        if step.cluster is not None and step.kind and step.kind.name in ("distance", "centroid"):
            compared[step.kind, step.stage, step.point].append(step)
        for run in _runs(step):
            runs[run].append(step)
    found = set()
    for steps in compared.values():
        found |= {step.id for pair in combinations(steps, 2) if typed[pair[0]] == typed[pair[1]] for step in pair}
    for steps in runs.values():
        if len(steps) > 1 and all(typed[step] == typed[steps[0]] for step in steps):
            found |= {step.id for step in steps}
    return found


def _runs(step: Step) -> Iterator[Hashable]:
    yield step.kind, step.stage
    if step.kind and step.kind.name == "distance":
        yield step.kind, step.stage, step.cluster


def foreign(marks: Collection[Mark]) -> set[str]:
    """Every answer that is not the key's, if more than half of the values given are wrong with no known mistake."""
    read = [mark for mark in marks if mark.read_as and mark.step.shape in ("number", "point")]
    strays = sum(mark.verdict == "incorrect" and not mark.explanations for mark in read)
    is_foreign = strays >= _FEWEST_STRAYS and 2 * strays > len(read)
    return {mark.step.id for mark in marks if is_foreign and mark.verdict != "correct"}
