"""All that the rest of the product knows of a task."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from tutor.documents.tree.drawing import Drawing
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind
from tutor.exercise.steps.scaling import SCALING_KINDS
from tutor.exercise.steps.step import Step, Steps
from tutor.exercise.task_interface.facts import Fact
from tutor.exercise.task_interface.slide import Lesson, Scene
from tutor.exercise.task_interface.variation import Variation
from tutor.maths.engine.kmeans import EngineName
from tutor.parallel import Progress
from tutor.problem.keys import PointKeys, ProblemKeys
from tutor.problem.model import Problem


class Effort(NamedTuple):
    """How a problem is to be solved, which changes no result."""

    engine: EngineName
    progress: Progress | None


def only_on_request(problem: Problem, keys: ProblemKeys, *kinds: Kind) -> Problem:
    """The problem without questions of these kinds, unless the file says what to ask."""
    unasked = {kind.name for kind in kinds} if keys.ask is None and not keys.parts else set()
    return replace(problem, marks={kind: marks for kind, marks in problem.marks.items() if kind not in unasked})


class Task(ABC):
    name: str
    """The name of the task's folder, under both `exercise/tasks/` and `templates/tasks/`."""
    title: str
    """The title of a problem that gives none."""
    keys: type[ProblemKeys]
    kinds: tuple[Kind, ...]
    """The task's kinds of step, in the order of their columns."""
    shared_wording: tuple[str, ...] = ()
    """Further folders of `templates/`, whose macros the task's own macros call or stand in for."""
    unused: tuple[str, ...] = ()
    """The keys that the task ignores or refuses, such as `rules.mode`. The editor's form leaves them out."""
    needs_a_question = True
    variation: type[Variation] = Variation

    @property
    def all_kinds(self) -> tuple[Kind, ...]:
        """The task's kinds of step, after those of scaling if it works on points."""
        return (*SCALING_KINDS, *self.kinds) if issubclass(self.keys, PointKeys) else self.kinds

    @property
    def askable(self) -> list[str]:
        return list(dict.fromkeys(kind.name for kind in self.all_kinds if not kind.is_for_parts))

    @abstractmethod
    def completed(self, problem: Problem, keys: Any) -> Problem:
        """The problem with what the task's own keys say. Raises `Contradiction`."""

    @abstractmethod
    def stored(self, problem: Problem) -> dict[str, Any]:
        """The task's own keys and `rules`, ready for JSON, from which `completed` gives the same problem."""

    @abstractmethod
    def derive(self, steps: Steps, effort: Effort) -> Derivation: ...

    @abstractmethod
    def results(self, derivation: Derivation) -> dict[str, Any]:
        """The task's fields of `solve --json`, with exact numbers left as they are."""

    @abstractmethod
    def story(self, derivation: Derivation) -> Any:
        """The facts that the task's wording tells, as `story`. No handout is given this."""

    @abstractmethod
    def lesson(self, derivation: Derivation) -> Lesson:
        """The task's lesson, whose slides' macros are in its `lesson.jinja`."""

    def scene(self, derivation: Derivation, step: Step, known: Container[str]) -> Scene | Drawing | None:
        """The figure beside a practice question: only what is given, or follows from the steps `known` by their ids."""
        return Scene()

    def facts(self, derivation: Derivation) -> Iterable[Fact]:
        """What a student needs beyond the data. The audit looks for each on the page."""
        return ()

    def givens(self, derivation: Derivation) -> Mapping[str, Any]:
        """What the sheet states beyond the problem itself, as `given`. Handouts print it, so it holds no answer."""
        return {}

    def givens_at(self, derivation: Derivation, stage: Stage) -> Mapping[str, Any]:
        """What one section states, as `section.given`. A stage with no givens and no question has no section."""
        return {}
