"""One pass down the steps, working each on the student's own earlier answers as a `Method` says that they did."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from tutor.marking.explaining.finding import Finding, Outcome
from tutor.marking.explaining.matching import (
    Response,
    Trial,
    explanations,
    gap,
    is_near,
    unrounded,
    value_of,
    values_of,
)
from tutor.marking.explaining.method import ROUNDING, Method, Way
from tutor.marking.explaining.numbering import renumbered
from tutor.marking.intake import Script
from tutor.marking.policy import precision_of
from tutor.marking.reader import Answer, Precision
from tutor.marking.reader.shapes import is_measured, shape_of
from tutor.marking.rounding.carried import Carried, Lookup, Workings
from tutor.steps.step import Rival, Rule, Stated, Step


class Following:
    def __init__(self, script: Script, steps: Mapping[str, Step], method: Method) -> None:
        self.script = script
        self.method = method
        self.own: dict[str, Step] = {}
        """Each step with the rule and the value that the student went on from."""
        self.behind: dict[str, tuple[str, ...]] = {}
        """The slips behind each of those values."""
        self.findings: dict[str, Finding] = {}
        self._problem = script.derivation.problem
        self._written: dict[str, Any] = {}
        self._off_key: set[str] = set()
        self._left_the_key = False
        """Whether the student made another right choice than the key's, as on a tie."""
        self._precision = precision_of(self._problem)
        standards = [self._precision, *filter(None, [method.rounding])]
        self._carried = {precision: Carried(self.own, precision, self._written) for precision in standards}
        for key in steps.values():
            step = key if self._off_key.isdisjoint(key.inputs) else self._worked(key, key.rule)
            answer = script.answer_to(key, Lookup(self.own))
            if answer and not shape_of(key).is_written:
                finding, own = self._judged(key, Response(step, answer, answer.value(step.value)))
            else:
                finding, own = self._unanswered(step, script.unreadable.get(key.id, ""))
            self.own[key.id] = own
            if own is not key and own.value != key.value:
                self._off_key.add(key.id)
            if key.marks or answer:
                self.findings[key.id] = finding

    @cached_property
    def _worked_rounds(self) -> set[str | None]:
        """Those that are mostly answered, by their steps' `moot`."""
        worked, balance = self.script.answers.keys() - self.script.dittos, Counter[str | None]()
        for step in self.script.derivation.questions:
            balance[step.moot] += 1 if step.id in worked else -1
        return set(+balance)

    def is_moot(self, step: Step) -> bool:
        """Whether the student's own run had ended before this step's round."""
        return (moot := step.moot) is not None and moot in self.own and bool(self.own[moot].value)

    def as_written(self, step: Step) -> list[Any]:
        """The step's value from the student's exact values, and from those that they wrote down."""
        return list(values_of(self._carried[self._precision].as_written(lambda values: [step.rule(values)])).values())

    def _worked(self, step: Step, rule: Rule) -> Step:
        values = Lookup(self.own)
        with suppress(ArithmeticError):
            working = rule(values)
            return replace(step, rule=rule, working=working, value=value_of(working), inputs=tuple(values.read))
        return step

    def _slips_behind(self, step: Step) -> tuple[str, ...]:
        inputs = step.inputs if self.behind else ()
        return tuple(dict.fromkeys(slip for id in inputs for slip in self.behind.get(id, ())))

    def _unanswered(self, step: Step, advice: str) -> tuple[Finding, Step]:
        """It counts as what the student would have put."""
        own = step
        if step.id in self.method.ties and step.possible(Lookup(self.own), self.method.ties[step.id]):
            own, self._left_the_key = _fixed(step, self.method.ties[step.id]), True
            self.behind[step.id] = self._slips_behind(step)
            return Finding(step, "unreadable" if advice else "blank", self.behind[step.id], advice=advice), own
        # Once a run has ended it stays so, and its values stand through any round that is not worked.
        is_over = self._off_key and self.is_moot(step)
        if is_over and (step.ends_round or (step.kind and step.moot not in self._worked_rounds)):
            if (previous := step.previous or "") in self.own:
                own = self._worked(step, lambda values: Stated(values[previous]))
        elif step.kind and self.method.is_followed and (self.method.mistakes or self.method.miscopy):
            own = self._by_habit(step)
        after = self._slips_behind(own)
        if own is not step and own.value != step.value:
            after += tuple(id for id, found in self.findings.items() if found.habits and self._is_charged(found))[:1]
        if after:
            self.behind[step.id] = tuple(dict.fromkeys(after))
        outcome: Outcome = "unmarked" if shape_of(step).is_written else "unreadable" if advice else "blank"
        return Finding(step, outcome, after, advice=advice), own

    def _by_habit(self, step: Step) -> Step:
        for way in reversed(self.method.ways(step)[1:]):
            with suppress(ArithmeticError):
                for place, working in enumerate(way.workings(Lookup(self.own))):
                    if value_of(working) != step.value:
                        return self._worked(step, _one_of(way.workings, place, step))
        return step

    def _judged(self, key: Step, response: Response) -> tuple[Finding, Step]:
        step, answer, _ = response
        for value in _keys(key, self.script, answer, self._precision):
            is_direct = step is key or step.value == value
            if is_possible := is_direct or step.possible(Lookup(self.own), value):
                self._written[step.id] = answer.value(value)
            elif not self._slips_behind(step):
                # The student's own right answers have used it up, as where clusters are listed in another order.
                break
            self._left_the_key |= value != key.value and not is_measured(key)
            stands = (is_direct and value is key.value) or not is_possible
            own = step if stands else _fixed(step, value)
            return Finding(step, "correct", response=response, is_direct=is_direct), own
        ways = self.method.ways(step)[: 1 if step.id in self.script.dittos else None]
        trials = [
            (way, Trial(response, way.workings, carried, precision))
            for precision, carried in self._carried.items()
            for way in ways
        ]
        for fits in (Trial.fits_as_written, Trial.fits_once_rounded):
            for way, trial in trials:
                if fits(trial):
                    return self._accounted_for(response, way, trial.precision is not self._precision)
        sound = [value for _, trial in trials[: len(ways)] for value in trial.values]
        if answer.judge([key.value, *sound], self._precision) == "unreadable":
            return self._unanswered(step, answer.ambiguity)
        return self._copied_on(response) or self._slip(response, sound)

    def _accounted_for(self, response: Response, way: Way, is_loose: bool) -> tuple[Finding, Step]:
        step, _, typed = response
        place = 0
        if is_measured(step):
            values = values_of(way.workings(Lookup(self.own)))
            place = min(values, key=lambda place: gap(values[place], typed), default=0)
        own = self._worked(step, _one_of(way.workings, place, step)) if way.habits or place else step
        after = self._slips_behind(own) or (self._slips_behind(step) if way.habits else ())
        habits = (*way.habits, *[ROUNDING] * is_loose)
        idle = {rival.mistake for rival in step.rivals(Lookup(self.own)) if rival.skips_work} if way.habits else set()
        told = tuple(Rival(name, own.working, skips_work=name in idle) for name in habits)
        finding = Finding(step, "habit" if habits else "follows", after, response, "", habits, told, (), not place)
        if not is_measured(step):
            reads = self._carried[self._precision].read_by(way.workings)
            finding = replace(finding, after=after or self._slips_behind(replace(step, inputs=reads)))
            own = _fixed(step, typed)
        if self._left_the_key and not (finding.after or habits):
            finding = replace(finding, outcome="correct")
        return finding, self._gone_on_from(finding, own)

    def _copied_on(self, response: Response) -> tuple[Finding, Step] | None:
        """A wrong answer is not charged again where it is repeated in a round that leaves its working as it was."""
        step = response.step
        before = self.findings.get(step.previous or "")
        if not (before and before.response and before.step.working == step.working and before.step.id in self._written):
            return None
        if before.outcome == "correct" or not response.fits([before.response.typed], self._precision):
            return None
        finding = Finding(step, "follows", self.behind.get(before.step.id, ()), response)
        return finding, self._gone_on_from(finding, _fixed(step, self.own[before.step.id].value))

    def _slip(self, response: Response, sound: list[Any]) -> tuple[Finding, Step]:
        step, _, typed = response
        carried = self._carried[self._precision]
        told = () if self.method.is_foreign else tuple(explanations(response, carried, self._precision, sound))
        finding = Finding(step, "slip", self._slips_behind(step), response, explanations=told, sound=tuple(sound))
        for rival in told:
            if rival.mistake in self._problem.marking.accept or (rival.mistake == ROUNDING and self.method.rounding):
                finding = replace(finding, outcome="habit", habits=(rival.mistake,), explanations=(rival,))
                break
        is_possible = step.possible(Lookup(self.own), typed)
        if not is_possible or step.id in self.method.unused:
            return finding, step
        meant = value_of(finding.explanations[0].working) if told else None
        # 3 for 7/2 may be called rounding, but is too far out for 7/2 to have been kept in mind.
        if not told or (is_measured(step) and not is_near(meant, typed)):
            meant = unrounded(typed)
        return finding, self._gone_on_from(finding, _fixed(step, meant))

    def _is_charged(self, finding: Finding) -> bool:
        """Whether what is worked on from it needs follow-through."""
        harmless = {ROUNDING, *self._problem.marking.accept}
        return finding.outcome == "slip" or not harmless.issuperset(finding.habits)

    def _gone_on_from(self, finding: Finding, own: Step) -> Step:
        assert finding.response
        is_charged = self._is_charged(finding)
        if is_charged and not self.method.is_followed:
            return finding.step
        self._written[own.id] = finding.response.typed
        if behind := (*finding.after, *[own.id] * is_charged):
            self.behind[own.id] = behind
        return own


def followed(script: Script, method: Method, steps: Mapping[str, Step] | None = None) -> Following:
    steps = steps or script.derivation.steps
    if method.numbering:
        script, steps = renumbered(script, steps, method.numbering)
    return Following(script, steps, method)


def _fixed(step: Step, value: Any) -> Step:
    working = Stated(value)
    return replace(step, rule=lambda values: working, working=working, value=value, inputs=())


def _one_of(workings: Workings, place: int, step: Step) -> Rule:
    return lambda values: next(iter(list(workings(values))[place:]), None) or step.rule(values)


def _keys(key: Step, script: Script, answer: Answer, precision: Precision) -> list[Any]:
    """The key's value that the answer is, if any. A choice may have several, and a point may be given unrounded."""
    if answer.judge([key.value], precision) == "correct":
        return [key.value]
    if key.shape == "number" or key.id not in script.derivation.steps:
        return []
    others = map(value_of, script.derivation.steps[key.id].alternatives(script.derivation.values))
    return [value for value in others if answer.judge([value], precision) == "correct"][:1]
