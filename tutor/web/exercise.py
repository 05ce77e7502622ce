"""One variant, ready to be asked a question at a time."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import islice
from typing import Any

from markupsafe import Markup

from tutor.marking.marker import mark
from tutor.marking.report import Mark
from tutor.pages.documents import render, setting
from tutor.pages.sheet import Section
from tutor.problem.store import to_mapping
from tutor.steps.derivation import Derivation
from tutor.steps.step import Step
from tutor.variants import exposed


class Exercise:
    def __init__(self, derivation: Derivation, focus: tuple[str, ...] = ()) -> None:
        self.derivation = derivation
        self.questions = derivation.questions
        self.places = {step.id: place for place, step in enumerate(self.questions)}
        self.setting = setting(derivation, "screen")
        self.sections: list[Section] = [section for section in self.setting["sections"] if section.gaps]
        self._focus = focus
        self._shown: dict[str, Markup] = {}
        self._latest: dict[str, tuple[object, Any]] = {}

    @cached_property
    def digest(self) -> str:
        """Changes with the problem, so that work saved on one is never laid over another."""
        return sha256(json.dumps(to_mapping(self.derivation.problem)).encode()).hexdigest()[:12]

    @cached_property
    def catches(self) -> list[str]:
        """Those of the mistakes that it was chosen for which it does expose."""
        caught = exposed(self.derivation) if self._focus else frozenset()
        return [mistake for mistake in self._focus if mistake in caught]

    @cached_property
    def statement(self) -> Markup:
        return Markup(render("web/statement.html", self.setting))

    @cached_property
    def spans(self) -> list[range]:
        """The places of each section's questions."""
        places = ([self.places[gap.id] for gap in section.gaps] for section in self.sections)
        return [range(min(each), max(each) + 1) for each in places]

    def section_at(self, place: int) -> int:
        return next(number for number, span in enumerate(self.spans) if place in span)

    def shown(self, id: str) -> Markup:
        """A question's answer, typeset."""
        if id not in self._shown:
            step = self.derivation.steps[id]
            self._shown[id] = self.setting["maths"].answer(step, step.value)
        return self._shown[id]

    def reused(self, part: str, state: object, caller: Callable[[], Any]) -> Any:
        """A part of the page, made again only when the state that it shows has changed."""
        latest = self._latest.get(part)
        if latest is None or latest[0] != state:
            latest = self._latest[part] = state, caller()
        return latest[1]

    def before(self, step: Step) -> list[Step]:
        steps = self.derivation.steps
        return list(islice(steps.values(), list(steps).index(step.id)))

    def mark(self, place: int, typed: str, carried: Mapping[int, str]) -> Mark:
        """Mark one answer, beside the earlier ones that it is worked from, as the student rounded them."""
        step = self.questions[place]
        sources = (source for source in self._sources(step) if source in carried)
        answers = {self.questions[source].id: carried[source] for source in sources} | {step.id: typed}
        so_far = replace(self.derivation, steps={each.id: each for each in [*self.before(step), step]})
        return mark(so_far, answers).marks[step.id]

    def _sources(self, step: Step) -> list[int]:
        """The places of the questions that a step reads, directly or through steps that are not asked."""
        seen, waiting = set(), list(step.inputs)
        while waiting:
            if (id := waiting.pop()) not in seen:
                seen.add(id)
                waiting += () if id in self.places else self.derivation.steps[id].inputs
        return sorted(self.places[id] for id in seen if id in self.places)
