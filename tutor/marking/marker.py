"""Marking a sheet: each step against the key, then against its own rule run on the student's earlier answers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from tutor.errors import InputError, quoted, suggestion
from tutor.exact.real import ZERO
from tutor.marking.collapse import collapsing, foreign
from tutor.marking.intake import by_question, read_all
from tutor.marking.reader import Answer, Precision, Unreadable
from tutor.marking.report import Mark, Report
from tutor.marking.worlds import Worlds, rounded_results, unrounded
from tutor.steps.derivation import Derivation
from tutor.steps.step import Rival, Step, Working

_TWO_KEYS = ("point", "cluster")
"""Shapes whose key can have a second right form: a mean before rounding, a point after refounding."""
_FORGIVEN_SLIPS = 2


def mark(derivation: Derivation, answers: Mapping[str, str]) -> Report:
    """Mark typed answers, keyed by question id in any letter case."""
    typed, unknown = by_question(derivation, answers)
    readings = read_all(derivation, typed)
    values = {step: reading.value(step.value) for step, reading in readings.items() if isinstance(reading, Answer)}
    marker = _Marker(derivation, typed, readings, distrusted=set())
    slips = {id for id, given in marker.marks.items() if given.verdict == "incorrect"}
    # One slip that happens to collapse the work is honest. Several are not followed.
    suspects = collapsing(values) if len(slips) > 1 else set()
    strays = foreign(marker.marks.values())
    if distrusted := strays | (suspects if len(suspects & slips) > 1 else set()):
        marker = _Marker(derivation, typed, readings, distrusted)
    beyond = tuple(id for id in unknown if marker.needed(id))
    return Report(derivation, marker.marks, tuple(id for id in unknown if id not in beyond), beyond, bool(strays))


def mark_strictly(
    derivation: Derivation,
    answers: Mapping[str, str],
    source: str | None = None,
    lines: Mapping[str, int] | None = None,
) -> Report:
    """Mark one sheet whose owner is there to mend it: an answer to no question is an error."""
    try:
        report = mark(derivation, answers)
    except InputError as error:
        raise InputError(error.cause, source) from None
    if report.unknown:
        first, *others = report.unknown
        more = f" Nor are: {', '.join(map(quoted, others[:10]))}{', …' * (len(others) > 10)}" if others else ""
        cause = f"{quoted(first)} is not a question of this problem.{suggestion(first, report.marks)}{more}"
        raise InputError(cause, source, (lines or {}).get(first))
    return report


class _Marker:
    """One pass down the steps."""

    def __init__(
        self,
        derivation: Derivation,
        typed: Mapping[str, str],
        readings: Mapping[Step, Answer | Unreadable],
        distrusted: set[str],
    ) -> None:
        self._derivation = derivation
        self._problem = derivation.problem
        self._distrusted = distrusted
        self._worlds = Worlds(derivation.problem.rules.places)
        self._slips_behind: dict[str, tuple[str, ...]] = {}
        self.marks: dict[str, Mark] = {}
        for step in derivation.steps.values():
            working, implied = self._worlds.work(step)
            reading = readings.get(step)
            if isinstance(reading, Answer):
                given = self._judge(step, reading, working, implied)
            else:
                given = self._unanswered(step, implied, reading)
            if step.marks:
                differs = working is not step.working and implied != step.value
                own = given.own_working or (working if differs else None)
                self.marks[step.id] = replace(given, typed=typed.get(step.id, ""), own_working=own)

    def needed(self, id: str) -> bool:
        """Whether the id is from a further iteration, which the student's own run went on to."""
        settled = self._derivation.past_last_round(id)
        return settled is not None and not self._worlds.exact[settled]

    def _slips_read(self) -> tuple[str, ...]:
        """The slips behind the values read since this step began."""
        read = list(self._worlds.exact.read) if self._slips_behind else []
        return tuple(dict.fromkeys(slip for id in read for slip in self._slips_behind.get(id, ())))

    def _follows(self, step: Step, after: tuple[str, ...], **details: Any) -> Mark:
        return Mark(
            step, "follows", step.marks * (self._problem.follow_through if after else 1), after=after, **details
        )

    def _unanswered(self, step: Step, implied: Any, unreadable: Unreadable | None) -> Mark:
        after = self._slips_read()
        self._worlds.carry(step, implied)
        if after:
            self._slips_behind[step.id] = after
        if unreadable:
            return Mark(step, "unreadable", ZERO, advice=str(unreadable), after=after)
        if step.marks and self._is_needless(step):
            return self._follows(step, self._slips_behind.get(step.moot or "", ()))
        return Mark(step, "blank", ZERO, after=after)

    def _is_needless(self, step: Step) -> bool:
        """Whether the student's own run had ended before this iteration, with this kind of step mostly right."""
        number = step.stage.number
        if not step.moot or not self._worlds.exact.get(step.moot):
            return False
        # A run also ends at once if the centroids are never moved, so only a slip or two may stand behind its end.
        behind = [self._derivation.steps[id].shape for id in self._slips_behind.get(step.moot, ())]
        if len(behind) > _FORGIVEN_SLIPS or behind.count("point") > 1:
            return False
        before = self.marks.get(step.previous or "")
        if before is None or before.verdict == "blank" or step.kind is None:
            return False
        alike = [self.marks[like.id] for like in self._derivation.at(step.stage(number - 1), step.kind) if like.marks]
        return 2 * sum(given.verdict in ("correct", "follows") for given in alike) >= len(alike)

    def _judge(self, step: Step, answer: Answer, working: Working, implied: Any) -> Mark:
        places, worlds = Precision(self._problem.rules.places), self._worlds
        verdicts = {answer.judge([step.value], places)}
        if "correct" in verdicts:
            return self._correct(step, answer, step.value)
        for alternative in step.alternatives(self._derivation.values) if step.shape in _TWO_KEYS else ():
            if answer.judge([other_key := alternative.evaluate()], places) == "correct":
                return self._correct(step, answer, other_key)
        typed, shown = answer.value(implied), answer.shown(implied)
        accepted: list[Any] = [step.value]
        for candidate, values, is_exact in self._sound_results(step, typed, is_coarse=_is_coarse(shown, places.asked)):
            accepted += values
            verdicts.add(answer.judge(accepted, places))
            if "correct" in verdicts:
                after = self._slips_read()
                is_measured = step.shape in ("number", "point")
                worlds.carry(step, (values[0] if is_exact else implied) if is_measured else typed, typed)
                if after:
                    self._slips_behind[step.id] = after
                return self._follows(step, after, read_as=shown, own_working=candidate)
        if "unreadable" in verdicts:
            return self._unanswered(step, implied, Unreadable(answer.ambiguity))
        return self._incorrect(step, answer, working, implied)

    def _correct(self, step: Step, answer: Answer, value: Any) -> Mark:
        self._worlds.carry(step, step.value if step.id in self._distrusted else value, answer.value(value))
        return Mark(step, "correct", step.marks, read_as=answer.shown(value))

    def _sound_results(self, step: Step, typed: Any, is_coarse: bool) -> Iterator[tuple[Working, list[Any], bool]]:
        """Each sound working from the student's values with its results, and whether nothing in it was rounded."""
        tried = []
        for world in self._worlds.distinct(step):
            for number, working in enumerate(_sound_workings(step, world)):
                # Some roundabout way, rounded often enough, lands on almost any one-place number: 5.30 for 16/3.
                tried += [working] if number == 0 or not is_coarse else []
                yield working, [working.evaluate()], world is self._worlds.exact
            if step.id in self._distrusted:
                return
        for working in tried:
            if results := rounded_results(working, typed, self._worlds.places):
                yield working, results, False

    def _incorrect(self, step: Step, answer: Answer, working: Working, implied: Any) -> Mark:
        self._worlds.work(step)
        after = self._slips_read()
        explanations = self._explanations(step, answer, working, implied)
        typed = answer.value(implied)
        is_valid = step.shape != "cluster" or typed in range(self._problem.k)
        if is_valid and self._problem.follow_through and step.id not in self._distrusted:
            meant = explanations[0].working.evaluate() if explanations else unrounded(typed)
            self._worlds.carry(step, meant, typed)
            self._slips_behind[step.id] = (*after, step.id)
        else:
            self._worlds.carry(step, implied)
        return Mark(step, "incorrect", ZERO, read_as=answer.shown(implied), explanations=explanations, after=after)

    def _explanations(self, step: Step, answer: Answer, working: Working, implied: Any) -> tuple[Rival, ...]:
        places = Precision(self._problem.rules.places)
        found: dict[str, Rival] = {}
        for world in self._worlds.distinct(step):
            for rival in step.rivals(world):
                is_new = rival.mistake not in found or rival.common > found[rival.mistake].common
                worth_trying = is_new and (rival.common or world is self._worlds.exact)
                if worth_trying and answer.judge([rival.working.evaluate()], places) == "correct":
                    found[rival.mistake] = rival
        if step.shape in ("number", "point") and answer.misrounded(implied, places):
            found["rounding"] = Rival("rounding", working)
        return tuple(sorted(found.values(), key=lambda rival: not rival.common))


def _is_coarse(read_as: str, places: int) -> bool:
    return places >= 2 and bool(re.fullmatch(r"−?\d+(\.\d)?", read_as))


def _sound_workings(step: Step, world: Mapping[str, Any]) -> Iterator[Working]:
    yield step.rule(world)
    yield from step.alternatives(world)
