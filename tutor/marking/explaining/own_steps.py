"""A step as one student has it: worked on their values, or given the value that they would have reached in it."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tutor.answers import shapes
from tutor.exercise.steps.step import Choice, Rule, Stated, Step
from tutor.marking.explaining.matching import value_of
from tutor.marking.explaining.method import TIE_RULE, Method
from tutor.marking.intake import Script
from tutor.marking.rounding.carried import Lookup, Workings


def reworked(step: Step, rule: Rule, own: Mapping[str, Step]) -> Step:
    """The step worked by this rule on the student's values, or as it is if they leave it no value."""
    values = Lookup(own)
    with suppress(ArithmeticError):
        working = rule(values)
        return replace(step, rule=rule, working=working, value=value_of(working), inputs=tuple(values.read))
    return step


def with_value(step: Step, value: Any) -> Step:
    working = Stated(value)
    return replace(step, rule=lambda values: working, working=working, value=value, inputs=())


def rule_at(workings: Workings, place: int, step: Step) -> Rule:
    """The rule that gives one of several workings, or the step's own where there are fewer."""
    return lambda values: next(iter(list(workings(values))[place:]), None) or step.rule(values)


@dataclass
class Unanswered:
    """The other values that a step with no answer may stand for. Each method gives None where it does not apply."""

    script: Script
    method: Method
    own: Mapping[str, Step]
    """The student's steps so far."""

    def left_for_another_cluster(self, step: Step) -> Step | None:
        """A skipped box of a list in any order, given another cluster (or an empty one) if a later box has its own."""
        if step.shape is not shapes.MEMBERS or step.cluster is None or not step.marks:
            return None
        steps, answers = self.script.derivation.steps, self.script.answers
        later = (steps[id] for id in answers if id in steps and id not in self.own)
        alike = (box for box in later if (box.kind, box.stage) == (step.kind, step.stage))
        listed: list[Any] = [answers[box.id].value(box.value) for box in alike]
        if not step.value or step.value not in listed:
            return None
        others = [*map(value_of, step.alternatives(Lookup(self.own))), *[frozenset[str]()] * step.may_be_spare]
        for value in others:
            if not any(value & cluster for cluster in listed):
                return replace(with_value(step, value), inputs=step.inputs)
        return None

    def as_tie_was_settled(self, step: Step) -> Step | None:
        """A tied choice, with the value that the student's later answers show."""
        if step.id not in self.method.ties or not step.possible(Lookup(self.own), self.method.ties[step.id]):
            return None
        return with_value(step, self.method.ties[step.id])

    def as_run_ended(self, step: Step) -> Step | None:
        """A step after the run ended, with the last round's value: the run stays ended, and unworked values stand."""
        if not (step.ends_round or (step.kind and step.converged_before not in self._worked_rounds)):
            return None
        previous = step.previous or ""
        return reworked(step, lambda values: Stated(values[previous]), self.own) if previous in self.own else step

    def by_habit(self, step: Step) -> tuple[Step | None, tuple[str, ...]]:
        """The step worked with as many of the student's habits as change its value, and their names."""
        if not (step.kind and self.method.is_followed and (self.method.mistakes or self.method.miscopy)):
            return None, ()
        for way in reversed(self.method.ways(step)[1:]):
            with suppress(ArithmeticError):
                for place, working in enumerate(way.workings(Lookup(self.own))):
                    if value_of(working) != step.value:
                        return reworked(step, rule_at(way.workings, place, step), self.own), way.habits
                    if isinstance(working, Choice) and working.tied and TIE_RULE not in way.habits:
                        # The habit allows the sound choice too, and the other side of its tie is no likelier.
                        break
        return None, ()

    @cached_property
    def _worked_rounds(self) -> set[str | None]:
        """The rounds that are mostly answered, each known by its steps' `converged_before`."""
        worked, balance = self.script.answers.keys() - self.script.same_as_before, Counter[str | None]()
        for step in self.script.derivation.questions:
            balance[step.converged_before] += 1 if step.id in worked else -1
        return set(+balance)
