"""One pass down the steps, working each on the student's own earlier answers as a `Method` says that they did."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.answers.answer import Answer
from tutor.answers.precision import Precision
from tutor.documents.language import N_, gettext
from tutor.exercise.steps.step import Rival, Step
from tutor.marking.explaining.diagnosis import Diagnosis, WorkSoFar, diagnosed
from tutor.marking.explaining.finding import Finding, Outcome
from tutor.marking.explaining.matching import Response, Trial, gap, is_near, unrounded, value_of, values_of
from tutor.marking.explaining.method import ROUNDING, Method, Miscopy, Way
from tutor.marking.explaining.numbering import renumbered
from tutor.marking.explaining.own_steps import Unanswered, reworked, rule_at, with_value
from tutor.marking.intake import Script
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Carried, Lookup

_UNDECIDED = N_("The ties allow too many routes to tell whether this is on one of them, so a person will judge it.")
_USED_AGAIN = N_("One value in its working is wrong, and later answers use that value too.")
_UNEQUAL_CHAIN = N_("The working before the result does not come to that result.")
_EQUAL = Fraction(1, 1000)


class Judged(NamedTuple):
    finding: Finding
    own: Step
    """The step with the value that the student goes on from."""


class Following:
    def __init__(self, script: Script, steps: Mapping[str, Step], method: Method) -> None:
        self.script = script
        self.method = method
        self.own: dict[str, Step] = {}
        """Each step with the rule and the value that the student went on from."""
        self.behind: dict[str, tuple[str, ...]] = {}
        """The slips behind each of those values."""
        self.findings: dict[str, Finding] = {}
        self.shown_miscopies: list[Miscopy] = []
        """The miscopies that the typed working of slips shows."""
        self._problem = script.derivation.problem
        self._supposed = Unanswered(script, method, self.own)
        self._written: dict[str, Any] = {}
        self._off_key: set[str] = set()
        self._unshown: dict[str, tuple[str, ...]] = {}
        """The habits behind a value that has no answer, where no box had shown one before it."""
        self._resting_on_unshown: set[str] = set()
        """The boxes that show a habit only through such values."""
        self._left_the_key = False
        """Whether the student made another right choice than the key's, as on a tie."""
        self._precision = precision_of(self._problem)
        standards = [self._precision, *filter(None, [method.rounding])]
        self._carried = {precision: Carried(self.own, precision, self._written) for precision in standards}
        for key in steps.values():
            self._follow_step(key)

    def _follow_step(self, key: Step) -> None:
        step = key if self._off_key.isdisjoint(key.inputs) else reworked(key, key.rule, self.own)
        answer, slip = self.script.answer_to(key, Lookup(self.own)), self.method.unseen_slip
        if answer and not key.shape.is_written:
            finding, own = self._judged(key, Response(step, answer, self._value_meant(step, answer)))
            if slip and key.id == slip.first and finding.outcome == "follows":
                after = tuple(id for id in finding.after if id != key.id)
                told, advice = slip.explanations, "" if slip.explanations else gettext(_USED_AGAIN)
                finding = Finding(key, "slip", after, finding.response, advice, explanations=told, sound=(key.value,))
            elif slip and slip.first in finding.after and finding.outcome == "slip" and _ends_rightly(finding):
                # The working that does not come to its result is that same slip.
                finding, own = Finding(step, "follows", finding.after, finding.response), step
        elif slip and key.id == slip.step:
            finding, own = Finding(step, "blank"), with_value(step, slip.value)
            self.behind[key.id] = (*self._slips_behind(step), slip.first)
        else:
            finding, own = self._unanswered(step, self.script.unreadable.get(key.id, ""))
        self.own[key.id] = own
        if own.value != key.value:
            self._off_key.add(key.id)
        if key.marks or answer:
            self.findings[key.id] = finding

    def _value_meant(self, step: Step, answer: Answer) -> Any:
        earlier = (one.value for one in self.own.values() if one.shape is step.shape)
        return step.shape.meant(answer, step.value, earlier, lambda value: step.possible(Lookup(self.own), value))

    def against_unshown(self) -> list[Finding]:
        """The answers that a supposed fault in steps with no box would have changed, but that do not fit it."""
        first = self.method.unseen_slip and self.method.unseen_slip.first
        answered = (found for id, found in self.findings.items() if found.response and id != first)
        reached = (one for one in answered if self._unshown_behind(one.step) or first in self._slips_behind(one.step))
        return [found for found in reached if found.outcome == "slip" or self._is_only_the_keys(found)]

    def _is_only_the_keys(self, found: Finding) -> bool:
        """Whether an answer is right, yet not what the student's own values give, even in another order."""
        if found.outcome != "correct" or found.is_direct or not found.response:
            return False
        others = () if found.step.is_measured else found.step.alternatives(Lookup(self.own))
        return found.response.typed not in map(value_of, others)

    def slipped_before(self, finding: Finding) -> bool:
        """Whether the answer rests on a slip that is neither a habit nor a rounding."""
        slips = (self.findings[id] for id in finding.after if self.findings[id].outcome == "slip")
        return any(all(rival.mistake != ROUNDING for rival in slip.explanations) for slip in slips)

    def is_after_convergence(self, step: Step) -> bool:
        """Whether the student's own run had ended before this step's round."""
        return (id := step.converged_before) is not None and id in self.own and bool(self.own[id].value)

    def as_written(self, step: Step) -> list[Any]:
        """The step's value from the student's exact values, and from those that they wrote down."""
        return list(values_of(self._carried[self._precision].as_written(lambda values: [step.rule(values)])).values())

    def _slips_behind(self, step: Step) -> tuple[str, ...]:
        return _through_inputs(step, self.behind)

    def _unshown_behind(self, step: Step) -> tuple[str, ...]:
        return _through_inputs(step, self._unshown)

    def _unanswered(self, step: Step, advice: str) -> Judged:
        """The finding for a step with no usable answer, and the value that this student would have reached in it."""
        reordered = self._supposed.left_for_another_cluster(step)
        step = reordered or step
        own, habits = self._supposed.as_tie_was_settled(step), tuple[str, ...]()
        self._left_the_key |= bool(reordered or own)
        if own is None and self._off_key and self.is_after_convergence(step):
            own = self._supposed.as_run_ended(step)
        if own is None:
            own, habits = self._supposed.by_habit(step)
        after = self._slips_behind(own or step)
        # A box that only rests on the habit does not stand for its other cases, as a box in which it is made does.
        made_in = self._first_habit(unless=self._resting_on_unshown) if own else ()
        if unshown := (*self._unshown_behind(own or step), *(() if made_in else habits)):
            self._unshown[step.id] = tuple(dict.fromkeys(unshown))
        if step.id in self.method.ties:
            after = self._slips_behind(step)
        elif own and own.value != step.value:
            after += made_in
        if after:
            self.behind[step.id] = tuple(dict.fromkeys(after))
        outcome: Outcome = "unmarked" if step.shape.is_written else "unreadable" if advice else "blank"
        return Judged(Finding(step, outcome, after, advice=advice), own or step)

    def _first_habit(self, unless: Container[str] = ()) -> tuple[str, ...]:
        """The id of the first box charged for a habit, if any. It answers for the habit in unanswered steps too."""
        showing = (id for id, found in self.findings.items() if found.habits and self._is_charged(found))
        return tuple(id for id in showing if id not in unless)[:1]

    def _judged(self, key: Step, response: Response) -> Judged:
        """Judge an answer as the first that fits of: the key, a known way, last round's wrong answer, a slip."""
        if judged := self._as_the_key(key, response):
            return judged
        trials = self._trials(response)
        if fitting := self._first_fitting(trials):
            finding, own = self._accounted_for(response, fitting[0], fitting[1].precision != self._precision)
            is_worked = finding.habits == (ROUNDING,) and self._has_right_working(key, response)
            return Judged(replace(finding, has_right_working=True) if is_worked else finding, own)
        sound = [value for _, trial in trials if trial.precision == self._precision for value in trial.values]
        if response.answer.judge([key.value, *sound], self._precision) == "unreadable":
            return self._unanswered(response.step, response.answer.ambiguity)
        if key.id in self.method.undecided:
            return Judged(Finding(response.step, "unmarked", advice=gettext(_UNDECIDED)), response.step)
        return self._repeated(response) or self._slip(key, response, sound)

    def _as_the_key(self, key: Step, response: Response) -> Judged | None:
        """Judge an answer correct if the key allows it, even where it does not follow from earlier ones; else None."""
        step, answer, _ = response
        for value in _matching_keys(key, self.script, answer, self._precision):
            is_direct = self._off_key.isdisjoint(key.inputs) or step.value == value
            is_usable = is_direct or step.possible(Lookup(self.own), value)
            is_of_another_route = bool(key.heading) and self._left_the_key and not is_direct
            if (is_of_another_route or not is_usable) and not self._slips_behind(step):
                # Their own right answers rule it out, as where they merged another pair, or listed this cluster first.
                return None
            if is_usable:
                self._written[step.id] = answer.value(value)
            self._left_the_key |= value != key.value and not key.is_measured
            keeps_its_working = (is_direct and value == key.value) or not is_usable
            finding = Finding(step, "correct", response=response, is_direct=is_direct)
            return Judged(finding, step if keeps_its_working else with_value(step, value))
        return None

    def _trials(self, response: Response) -> list[tuple[Way, Trial]]:
        """A trial of each way at each precision, the sheet's first. `same` has no working, so shows no habit."""
        ways = self.method.ways(response.step)[: 1 if response.step.id in self.script.same_as_before else None]
        return [
            (way, Trial(response, way.workings, carried, precision))
            for precision, carried in self._carried.items()
            for way in ways
        ]

    def _first_fitting(self, trials: Sequence[tuple[Way, Trial]]) -> tuple[Way, Trial] | None:
        """The first trial that fits the values as they stand, or else the first that fits once they are rounded."""
        tests = (Trial.fits_as_written, Trial.comes_close if self.method.is_rough else Trial.fits_once_rounded)
        return next(((way, trial) for fits in tests for way, trial in trials if fits(trial)), None)

    def _accounted_for(self, response: Response, way: Way, is_loose: bool) -> Judged:
        step, _, typed = response
        place = 0
        if step.is_measured:
            values = values_of(way.workings(Lookup(self.own)))
            place = min(values, key=lambda place: gap(values[place], typed), default=0)
        own = reworked(step, rule_at(way.workings, place, step), self.own) if way.habits or place else step
        after = self._slips_behind(own) or (self._slips_behind(step) if way.habits else ())
        unshown = () if way.habits else self._unshown_behind(own)
        # A habit that has no box of its own is charged in the first kind of box that it reaches.
        first = self._first_habit() if unshown else ()
        charged_in = next((id for id in first if self.findings[id].step.kind is not step.kind), "")
        unshown = () if charged_in in after else unshown
        self._resting_on_unshown |= {step.id} if unshown else set()
        habits = (*way.habits, *unshown, *[ROUNDING] * is_loose)
        idle = {rival.mistake for rival in step.rivals(Lookup(self.own)) if rival.skips_work} if way.habits else set()
        told = tuple(Rival(name, own.working, skips_work=name in idle) for name in habits)
        finding = Finding(step, "habit" if habits else "follows", after, response, "", habits, told, (), not place)
        finding = replace(finding, charged_in=charged_in) if unshown else finding
        if not step.is_measured:
            reads = self._carried[self._precision].read_by(way.workings)
            finding = replace(finding, after=after or self._slips_behind(replace(step, inputs=reads)))
            own = with_value(step, typed)
        if self._left_the_key and not (finding.after or unshown):
            finding = replace(finding, is_on_own_route=True) if habits else replace(finding, outcome="correct")
        return Judged(finding, self._gone_on_from(finding, own))

    def _repeated(self, response: Response) -> Judged | None:
        """Judge a repeat of last round's wrong answer as following, if its working is unchanged; else None."""
        step = response.step
        before = self.findings.get(step.previous or "")
        if not (before and before.response and before.step.working == step.working and before.step.id in self._written):
            return None
        if before.outcome == "correct" or not response.fits([before.response.typed], self._precision):
            return None
        finding = Finding(step, "follows", self.behind.get(before.step.id, ()), response)
        return Judged(finding, self._gone_on_from(finding, with_value(step, self.own[before.step.id].value)))

    def _slip(self, key: Step, response: Response, sound: list[Any]) -> Judged:
        step, _, typed = response
        after, is_diagnosed = self._slips_behind(step), not (self.method.is_suspect or self.method.is_rough)
        is_worked = is_diagnosed and self._has_right_working(key, response)
        told, miscopy = Diagnosis()
        if is_diagnosed:
            work = WorkSoFar(self.script, self.own, self._written, self._carried, self._precision, self.method.rounding)
            told, miscopy = diagnosed(response, work, sound, has_right_working=is_worked, is_after_slip=bool(after))
        if miscopy:
            self.shown_miscopies.append(miscopy)
        finding = Finding(step, "slip", after, response, explanations=told, sound=tuple(sound))
        if not told and _ends_rightly(finding):
            finding = replace(finding, advice=gettext(_UNEQUAL_CHAIN))
        is_on_own_route = self._left_the_key and not (finding.after or self._unshown_behind(step))
        finding = replace(finding, has_right_working=is_worked, is_on_own_route=is_on_own_route)
        for rival in told:
            if rival.mistake in self._problem.marking.accept or (rival.mistake == ROUNDING and self.method.rounding):
                finding = replace(finding, outcome="habit", habits=(rival.mistake,), explanations=(rival,))
                break
        is_possible = step.possible(Lookup(self.own), typed)
        if not is_possible or step.id in self.method.unused:
            return Judged(finding, step)
        meant = value_of(finding.explanations[0].working) if told else None
        # 3 for 7/2 may be called rounding, but is too far out for 7/2 to have been kept in mind.
        if not told or step.id in self.method.used_as_written or (step.is_measured and not is_near(meant, typed)):
            meant = unrounded(typed)
        return Judged(finding, self._gone_on_from(finding, with_value(step, meant)))

    def _has_right_working(self, key: Step, response: Response) -> bool:
        if not (working := response.answer.working):
            return False
        opening = Response(response.step, working, working.value(response.step.value))
        return opening.fits([key.value], self._precision) or bool(self._first_fitting(self._trials(opening)))

    def _is_charged(self, finding: Finding) -> bool:
        """Whether the answer is charged as a fault, so that what is worked on from it needs follow-through."""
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


def _ends_rightly(slip: Finding) -> bool:
    """Whether a wrong answer is a chain whose last part is right."""
    response = slip.response
    return bool(response and response.answer.working and any(is_near(x, response.typed, _EQUAL) for x in slip.sound))


def _through_inputs(step: Step, by_id: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """The names that `by_id` holds for the step's inputs, each once."""
    return tuple(dict.fromkeys(name for id in step.inputs for name in by_id.get(id, ()))) if by_id else ()


def _matching_keys(key: Step, script: Script, answer: Answer, precision: Precision) -> list[Any]:
    """The key's value that the answer matches, as a list of one or none. All but numbers may match an alternative."""
    if answer.judge([key.value], precision) == "correct":
        return [key.value]
    if key.is_number or key.id not in script.derivation.steps:
        return []
    others = map(value_of, script.derivation.steps[key.id].alternatives(script.derivation.values))
    return [value for value in others if answer.judge([value], precision) == "correct"][:1]
