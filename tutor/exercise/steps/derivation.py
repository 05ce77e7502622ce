"""A solved problem: its steps, and the boxes and parts that they make on the sheet."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from tutor.documents.language import Language
from tutor.exercise.steps.ids import SETTLED, Stage, StepId
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.step import Step, Values, Working
from tutor.maths.exact.real import ZERO
from tutor.problem.model import Part, Problem

_MOST_LINES_REPEATED = 24


def steps_behind(steps: Mapping[str, Step], ids: Iterable[str], known: Container[str] = ()) -> list[Step]:
    """These steps and all that they are worked from, in order, as far back as any that are `known`."""
    needed = set(ids)
    for step in reversed(list(steps.values())):
        needed.update(step.inputs if step.id in needed and step.id not in known else ())
    return [step for id, step in steps.items() if id in needed and id not in known]


class Planted(NamedTuple):
    """Working with one mistake in it."""

    step: Step
    mistake: str
    lines: Mapping[str, Working]
    """The working of each line, by its step's id, with the mistake carried on."""
    numbered: tuple[str, ...]
    """The ids of the lines that the mistake could be in."""
    corrections: tuple[Any, ...] = ()
    """What else the line could rightly come to, where a tie is settled another way."""


class SetPart(NamedTuple):
    letter: str
    part: Part
    boxes: tuple[str, ...]
    about: tuple[str, ...]
    """The ids of the task's steps that the part names, which are its boxes unless it has an error planted."""
    planted: Planted | None
    has_other_routes: bool = False
    """Whether a tie gives its steps right values that its options or its working do not show."""


@dataclass(frozen=True, eq=False)
class Derivation:
    problem: Problem
    steps: Mapping[str, Step]
    """Every step by its id, in the order in which they are worked."""
    findings: Any
    """What the task found, in a type of its own that only its own code and wording look into."""
    summarised: bool = False
    """Whether the data is too large to work line by line, so that the steps hold results alone."""
    longer: Callable[[int], Mapping[str, Step]] | None = None
    """The steps with up to so many rounds more, and the results after them, for a student whose own run goes on."""
    findings_on: Callable[[Values], Any] | None = None
    """The findings from the values of another right route, where its hints would differ."""
    parts: tuple[SetPart, ...] = ()
    within: tuple["Derivation", ...] = ()
    """The derivation of each question, if this one is a paper's. Its steps are then all of theirs."""

    @property
    def language(self) -> Language:
        return self.problem.language

    @property
    def each(self) -> tuple["Derivation", ...]:
        """A paper's questions, or this problem alone."""
        return self.within or (self,)

    def is_spare(self, step: Step) -> bool:
        """Whether a step is in a round after the run's last, which is there to hide how many the run takes."""
        return bool(self.values.get(step.converged_before or ""))

    def holding(self, step: Step) -> "Derivation":
        return next(one for one in self.each if one.problem.prefix == step.address.question)

    @cached_property
    def withheld(self) -> tuple[Step, ...]:
        """The steps whose values a handout must not state."""
        return tuple(self.steps[id] for part in self.parts for id in part.about) if self.parts else self.questions

    @property
    def kinds_in_parts(self) -> set[str]:
        """The kinds of step that parts ask about. A part has no section's instructions, so the rules explain them."""
        return {self.steps[id].kind_name for part in self.parts for id in part.about}

    def behind(self, ids: Iterable[str]) -> list[Step]:
        return steps_behind(self.steps, ids)

    def reworked(self, instead: Callable[[Step, Values], Working | None]) -> dict[str, Working]:
        """Every step's working, by id, for someone who does some steps as `instead` says and goes on from there."""
        workings: dict[str, Working] = {}
        values: dict[str, Any] = {}
        off_key: set[str] = set()
        for id, step in self.steps.items():
            changed = instead(step, values) or (None if off_key.isdisjoint(step.inputs) else step.rule(values))
            workings[id], values[id] = changed or step.working, step.value
            if changed and (value := changed.evaluate()) != step.value:
                values[id] = value
                off_key.add(id)
        return workings

    @cached_property
    def questions(self) -> tuple[Step, ...]:
        """The boxes, in the order in which they are set."""
        if self.within:
            return tuple(step for one in self.within for step in one.questions)
        if self.parts:
            return tuple(self.steps[id] for part in self.parts for id in part.boxes)
        return tuple(step for step in self.steps.values() if step.marks)

    def section_of(self, stage: Stage) -> Stage:
        """A stage's section. A table is one, but an earlier edition keeps one a row, as Moodle knows boxes by place."""
        return stage(0) if stage.table and not self.problem.is_earlier_edition else stage

    @cached_property
    def part_of(self) -> Mapping[str, str]:
        """Each box's part, by id, such as `q1.part.c`. Without parts each section is one, such as `part.iter2`."""
        if self.within:
            return {id: part for one in self.within for id, part in one.part_of.items()}
        names = {id: part.letter for part in self.parts for id in part.boxes}
        for step in () if names else self.questions:
            section = self.section_of(step.stage)
            names[step.id] = f"{section.prefix}{section.number}" if section.number else section.name
        opening = f"{self.problem.prefix}.part.".lstrip(".")
        return {id: opening + name for id, name in names.items()}

    @cached_property
    def boxes_by_part(self) -> Mapping[str, list[Step]]:
        boxes: dict[str, list[Step]] = {}
        for step in self.questions:
            boxes.setdefault(self.part_of[step.id], []).append(step)
        return boxes

    @property
    def total(self) -> Fraction:
        return sum((step.marks for step in self.questions), ZERO)

    @cached_property
    def values(self) -> Mapping[str, Any]:
        return {id: step.value for id, step in self.steps.items()}

    @cached_property
    def _by_place(self) -> Mapping[tuple[Stage, Kind | None], list[Step]]:
        places: dict[tuple[Stage, Kind | None], list[Step]] = {}
        for step in self.steps.values():
            places.setdefault((step.stage, step.kind), []).append(step)
        return places

    @property
    def stages(self) -> list[Stage]:
        return list(dict.fromkeys(stage for stage, kind in self._by_place if kind))

    @cached_property
    def stages_needed(self) -> list[Stage]:
        """The stages that the sheet needs: all of them, or with parts only those that lead to what is asked."""
        if not self.parts:
            return self.stages
        needed = {step.stage for step in self.behind(step.id for step in self.withheld)}
        return [stage for stage in self.stages if stage in needed]

    @property
    def is_told_briefly(self) -> bool:
        """Whether the solution gives only the tables of the rounds after the first."""
        later = (step for step in self.steps.values() if step.kind and step.stage.is_round and step.stage.number > 1)
        is_long = sum(step.is_number for step in later) > _MOST_LINES_REPEATED
        return is_long and "all_working" in self.problem.hidden

    def at(self, stage: Stage, kind: Kind) -> list[Step]:
        return self._by_place.get((stage, kind), [])

    def operands(self, step: Step) -> Any:
        return step.operands(self.values)

    def past_last_round(self, typed_id: str) -> str | None:
        """The id of a settled run's last `SETTLED`, if `typed_id` is a question of a later round; otherwise None.

        On a student's own values that one is false if their run went on, and so needed the round.
        """
        last, asked = self.last_round, self._asked_in_last_round
        if last is None or not self.values.get(settled := str(StepId(self.problem.prefix, last, SETTLED))):
            return None
        opening = str(StepId(self.problem.prefix, last(0), "")).casefold()
        found = re.fullmatch(rf"{re.escape(opening)}([1-9][0-9]{{0,3}})(\..*)", typed_id.casefold())
        is_later = found and int(found[1]) > last.number and f"{opening}{last.number}{found[2]}" in asked
        return settled if is_later else None

    @cached_property
    def last_round(self) -> Stage | None:
        return next((stage for stage in reversed(self.stages) if stage.is_round), None)

    @cached_property
    def _asked_in_last_round(self) -> set[str]:
        """The ids of the last round's boxes, in lower case."""
        return {step.id.casefold() for step in self.questions if step.stage == self.last_round}
