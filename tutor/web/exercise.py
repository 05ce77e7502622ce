"""One variant, ready to be asked a box or a table at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from tutor.audit import audit
from tutor.document.flow import blocks
from tutor.exact.real import ONE
from tutor.marking.marker import mark
from tutor.marking.reader.shapes import is_measured, shape_of
from tutor.marking.report import Mark
from tutor.pages.layout import lay_out
from tutor.pages.results import answer_text
from tutor.pages.sheet import Section
from tutor.pages.template_context import setting, solved
from tutor.steps.derivation import Derivation
from tutor.steps.step import Step


class Question:
    """One question of a paper, or the whole of a problem."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.problem = problem = derivation.problem
        self.tell, self.as_set = solved(derivation, "web"), setting(derivation, "web")
        # Practice goes on from the key, so it excuses no mistake, and can always tell an answer that follows a slip.
        strict = replace(problem, marking=replace(problem.marking, accept=()), follow_through=ONE)
        self._strict = replace(derivation, problem=strict)

    def for_marking(self, boxes: Sequence[Step]) -> Derivation:
        """One number, which is most moves, depends on nothing after it, so the marker is spared the later steps."""
        if len(boxes) > 1 or not is_measured(boxes[0]):
            return self._strict
        steps = self._strict.steps
        so_far = dict(islice(steps.items(), list(steps).index(boxes[0].id) + 1))
        return replace(self._strict, steps=so_far, parts=(), longer=None)

    def is_spare(self, step: Step) -> bool:
        """Whether it is in a round after the last, which is there so as not to show how many the run takes."""
        return bool(self.derivation.values.get(step.converged_before or ""))

    @cached_property
    def has_spare_rounds(self) -> bool:
        return any(map(self.is_spare, self.derivation.questions))

    def reads(self, step: Step) -> list[Step]:
        """The steps whose values stand in a step's working, and the bookkeeping by which they come to it."""
        return self.behind(step, lambda each: not each.kind)

    def sources(self, step: Step) -> list[Step]:
        """The boxes that a step is worked from, directly or through steps that are not asked."""
        return [each for each in self.behind(step, lambda each: not each.marks) if each.marks]

    def behind(self, step: Step, is_passed: Callable[[Step], bool]) -> list[Step]:
        """A step's inputs, and in turn the inputs of those that are passed through."""
        found, waiting = {}, list(step.inputs)
        for id in waiting:
            if id not in found:
                found[id] = each = self.derivation.steps[id]
                waiting += each.inputs if is_passed(each) else ()
        return list(found.values())


class Span(NamedTuple):
    """A section of the sheet, with the places of its boxes."""

    question: Question
    section: Section
    places: range


class Exercise:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.boxes = derivation.questions
        self.places = {step.id: place for place, step in enumerate(self.boxes)}
        self.spans = [
            Span(question, section, range(min(places), max(places) + 1))
            for question in map(Question, derivation.each)
            for section in lay_out(question.derivation)
            if (places := [self.places[gap.id] for gap in section.gaps])
        ]
        questions = dict.fromkeys(span.question for span in self.spans)
        pages = (each.as_set.before_any_answer(derivation.problem, each.derivation.questions) for each in questions)
        audit(derivation, [block for page in pages for block in blocks(page)])
        self._latest: dict[object, tuple[object, Any]] = {}

    @cached_property
    def digest(self) -> str:
        """Changes with the numbers and the boxes, but not the wording, so work is kept just while it still fits."""
        data = [(one.problem.as_set.points, one.problem.distances) for one in self.derivation.each]
        key = [(step.id, shape_of(step).is_written or self.key_text(step)) for step in self.boxes]
        return sha256(repr((data, key)).encode()).hexdigest()[:12]

    def key_text(self, step: Step) -> str:
        return answer_text(step, self.derivation.holding(step).problem.labels)

    def span_at(self, place: int) -> Span:
        return next(span for span in self.spans if place in span.places)

    def reused(self, part: object, state: object, make: Callable[[], Any]) -> Any:
        """A part of the page, made again only when the state that it shows has changed."""
        latest = self._latest.get(part)
        if latest is None or latest[0] != state:
            latest = self._latest[part] = state, make()
        return latest[1]

    def mark(self, typed: Mapping[int, str], carried: Mapping[int, str]) -> dict[int, Mark]:
        """Mark some boxes of one section, beside the earlier answers that they are worked from, as those were rounded.

        The same box of the round before is given too, for `same` to stand for.
        """
        span, answers = self.span_at(min(typed)), {}
        for step in (self.boxes[place] for place in typed):
            if (before := self.places.get(step.previous or "", len(self.boxes))) < span.places.start:
                answers[self.boxes[before].id] = carried.get(before) or self.key_text(self.boxes[before])
            sources = span.question.sources(step)
            answers |= {box.id: carried[self.places[box.id]] for box in sources if self.places[box.id] in carried}
            # Left blank, these would be taken for a gap in the list, which a later answer may fill.
            listed = (box for box in sources if box.may_be_spare and box.value)
            answers = {box.id: self.key_text(box) for box in listed} | answers
        answers |= {self.boxes[place].id: text for place, text in typed.items()}
        marks = mark(span.question.for_marking([self.boxes[place] for place in typed]), answers).marks
        return {place: marks[self.boxes[place].id] for place in typed if self.boxes[place].id in marks}
