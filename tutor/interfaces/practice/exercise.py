"""One variant, ready to be asked a box or a table at a time."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from tutor.documents.tree.flow import blocks
from tutor.exercise.audit import audit
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step
from tutor.interfaces.practice.progress import BoxState, SavedWork
from tutor.marking.marker import mark, on_own_route
from tutor.marking.report import Mark
from tutor.pages.layout import lay_out
from tutor.pages.results import answer_text
from tutor.pages.sheet import Section
from tutor.pages.template_context import setting, solved


class PracticeQuestion:
    """One question of a paper, or the whole of a problem."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
        self.problem = derivation.problem
        self.tell, self.as_set = solved(derivation, "practice"), setting(derivation, "practice")

    @cached_property
    def has_spare_rounds(self) -> bool:
        return any(map(self.derivation.is_spare, self.derivation.questions))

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


class SectionBoxes(NamedTuple):
    """A section of the sheet, with the places of its boxes."""

    question: PracticeQuestion
    section: Section
    places: range


class Exercise:
    def __init__(self, derivation: Derivation, as_set: "Exercise | None" = None) -> None:
        """With `as_set`, this is that exercise on a student's own route."""
        self.derivation, self.as_set = derivation, as_set or self
        self.boxes = derivation.questions
        self.places = {step.id: place for place, step in enumerate(self.boxes)}
        self.spans = [
            SectionBoxes(question, section, range(min(places), max(places) + 1))
            for question in map(PracticeQuestion, derivation.each)
            for section in lay_out(question.derivation)
            if (places := [self.places[gap.id] for gap in section.gaps])
        ]
        questions = dict.fromkeys(span.question for span in self.spans)
        pages = (each.as_set.before_any_answer(derivation.problem, each.derivation.questions) for each in questions)
        if not as_set:
            audit(derivation, [block for page in pages for block in blocks(page)])
        self._latest: dict[object, tuple[object, Any]] = {}

    @cached_property
    def digest(self) -> str:
        """A digest of the numbers and the boxes but not the wording, so that work is kept just while it fits."""
        data = [(one.problem.as_set.points, one.problem.distances) for one in self.derivation.each]
        key = [(step.id, step.shape.is_written or self.as_set.key_text(step)) for step in self.as_set.boxes]
        return sha256(repr((data, key)).encode()).hexdigest()[:12]

    def key_text(self, step: Step) -> str:
        return answer_text(step, self.derivation.holding(step).problem.labels)

    def span_at(self, place: int) -> SectionBoxes:
        return next(span for span in self.spans if place in span.places)

    def reused(self, part: object, state: object, make: Callable[[], Any]) -> Any:
        """A part of the page, made again only when the state that it shows has changed."""
        latest = self._latest.get(part)
        if latest is None or latest[0] != state:
            latest = self._latest[part] = state, make()
        return latest[1]

    def following(self, progress: SavedWork) -> "Exercise":
        """The exercise as it stands after the student's right answers that are not the key's."""
        own = {self.boxes[place].id: text for place, text in progress.own.items()}
        exercise: Exercise = self.as_set.reused("route", own, lambda: self.as_set._after(own)) if own else self.as_set
        return exercise

    def _after(self, own: Mapping[str, str]) -> "Exercise":
        marks, each = mark(self.derivation, own).marks, []
        for one in self.derivation.each:
            right = {id: text for id, text in own.items() if id in one.steps and is_right(marks[id])}
            each.append(on_own_route(one, right) if right else one)
        steps = {id: step for one in each for id, step in one.steps.items()}
        return Exercise(
            replace(self.derivation, steps=steps, within=tuple(each)) if self.derivation.within else each[0], self
        )

    def mark(self, typed: Mapping[int, str], progress: SavedWork) -> dict[int, Mark]:
        """Mark some boxes of one section, as part of the script so far.

        Of its finished numbers the marker needs only those that were rounded, and those that `same` may stand for.
        """
        question, boxes = self.as_set.span_at(min(typed)).question, [self.boxes[place] for place in typed]
        needed = {step.previous for step in boxes}
        needed |= {
            box.id for step in boxes for box in question.sources(step) if self.places[box.id] in progress.carried
        }
        answers = {}
        for step in question.derivation.questions:
            place = self.places[step.id]
            is_needed = step.id in needed or place in progress.own or not step.is_measured
            if is_needed and not progress.is_open(place) and progress.outcome(place) != BoxState.NOT_NEEDED:
                text = progress.own.get(place) or progress.carried.get(place)
                answers[step.id] = text or self.key_text(self.boxes[place])
        marks = mark(question.derivation, answers | {step.id: typed[self.places[step.id]] for step in boxes}).marks
        return {place: marks[self.boxes[place].id] for place in typed}


def is_right(mark: Mark) -> bool:
    """Whether an answer is right. One that only follows from a slip beside it is neither right nor a slip."""
    return mark.verdict == "correct" or (mark.verdict == "follows" and bool(mark.typed) and not mark.after)
