"""What a student fills in. An LMS box holds one number or one choice, so a point takes a box for each coordinate."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.pages.sheet import Section
from tutor.problem.model import Problem
from tutor.steps.derivation import Derivation
from tutor.steps.names import Names
from tutor.steps.step import Step


class Box(NamedTuple):
    step: Step
    marks: Fraction
    coordinate: int | None = None

    @property
    def is_numerical(self) -> bool:
        return self.step.shape in ("number", "point")

    def part(self, value: Any) -> Any:
        """This box's share of an answer to its step."""
        return value if self.coordinate is None else value[self.coordinate]


def boxes_of(step: Step) -> list[Box]:
    if step.shape != "point":
        return [Box(step, step.marks)]
    return [Box(step, step.marks / len(step.value), coordinate) for coordinate in range(len(step.value))]


def sheet_boxes(derivation: Derivation, sections: Iterable[Section]) -> list[Box]:
    """In the worksheet's reading order, which is the order in which Moodle numbers its gaps."""
    return [box for section in sections for gap in section.gaps for box in boxes_of(derivation.steps[gap.id])]


def choices(problem: Problem, step: Step) -> dict[Any, str]:
    """Each value that a box offers, with its text. Of a cluster's members, any number are ticked."""
    if step.shape == "cluster":
        return {cluster: f"Cluster {cluster + 1}" for cluster in range(problem.k)}
    if step.shape == "k":
        return {k: f"K = {k}" for k in problem.ks}
    names = Names(problem)
    texts: dict[Any, str] = {label: names.label(label) for label in problem.labels}
    if len(set(texts.values())) < len(texts):
        texts = {label: label for label in problem.labels}
    if step.shape == "members":
        texts[None] = "no points"
        while texts[None] in problem.labels:
            texts[None] = f"({texts[None]})"
    return texts


def right_choices(step: Step) -> set[Any]:
    """An empty cluster is the choice None."""
    return set(step.value) or {None} if step.shape == "members" else {step.value}
