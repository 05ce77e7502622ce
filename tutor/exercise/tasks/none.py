"""What stands for a task where nothing is computed: in a question of words alone, and for a paper as a whole."""

from typing import Any

from tutor.documents.language import N_
from tutor.errors import worded
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Steps
from tutor.exercise.task_interface.slide import Lesson
from tutor.exercise.task_interface.task import Effort, Task
from tutor.problem.keys import Contradiction, ProblemKeys
from tutor.problem.model import Problem


class NoTask(Task):
    name = "none"
    title = N_("Clustering")
    keys = ProblemKeys
    kinds = ()
    unused = ("ask", "rules", "show", "vary", "follow_through")
    needs_a_question = False

    def completed(self, problem: Problem, keys: ProblemKeys) -> Problem:
        if not problem.parts or any(part.ask for part in problem.parts):
            cause = worded(
                "with no task there are no steps to ask. Give parts with a text alone.",
                "a question in words alone needs a part, and can have no calculation.",
            )
            raise Contradiction(("parts",), cause)
        return problem

    def stored(self, problem: Problem) -> dict[str, Any]:
        return {}

    def derive(self, steps: Steps, effort: Effort) -> Derivation:
        return Derivation(steps.problem, {}, None)

    def results(self, derivation: Derivation) -> dict[str, Any]:
        return {}

    def lesson(self, derivation: Derivation) -> Lesson:
        return Lesson([])

    def story(self, derivation: Derivation) -> None:
        return None


TASK = NoTask()
