"""A problem's wording, bound to what it may see."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from tutor.documents.language import gettext
from tutor.documents.tree.markdown import read_blocks, read_inline
from tutor.documents.tree.nodes import Inline, Inlines
from tutor.documents.wording.macros import Wording
from tutor.exercise.parts.options import distractors
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.scaling import original_centroids
from tutor.exercise.steps.step import Choice
from tutor.exercise.tasks import task_named
from tutor.maths.engine.rules import Rules
from tutor.pages.layout import lay_out, part_title
from tutor.pages.maths import ProblemMaths
from tutor.pages.mistakes import explain, mistake_says, mistake_title
from tutor.pages.plots import Plots
from tutor.pages.sheet import Section, data_tables, matrix_of, narrowed
from tutor.problem.model import Problem


class AlreadySaid(NamedTuple):
    """What a paper has already said before this question."""

    rules: Collection[Inlines] = ()
    data_in: int = 0
    """The number of a question with the same data."""
    changed: Collection[Inline] = ()
    """The headings of rules that some question changes from the default, which the others cannot then assume."""


@dataclass
class _Sections(Sequence[Section]):
    """A sheet's sections, laid out when first read, which most solutions never do."""

    derivation: Derivation
    is_key: bool = False
    in_book: bool = False

    @cached_property
    def _all(self) -> Sequence[Section]:
        return lay_out(self.derivation, self.is_key, self.in_book)

    def __getitem__(self, place: Any) -> Any:
        return self._all[place]

    def __len__(self) -> int:
        return len(self._all)


def _wording(derivation: Derivation, problem: Problem, folders: tuple[str, ...], more: dict[str, Any]) -> Wording:
    maths = ProblemMaths(problem)
    task = task_named(problem.task)
    context = {
        "problem": problem,
        "problem_title": gettext(problem.title),
        "rules": problem.rules,
        "maths": maths,
        "names": maths.names,
        "plots": Plots(problem, maths.names),
        "markdown": lambda text: read_blocks(gettext(text)),
        "markdown_inline": read_inline,
        "said": AlreadySaid(),
        "matrix_of": partial(matrix_of, maths),
        "narrowed": narrowed,
        "data_tables": data_tables(derivation, maths),
        "sections": _Sections(derivation),
        "given": task.givens(derivation),
        "usual_rules": partial(usual_rules, derivation, problem),
        "has_tie": partial(_has_tie, derivation),
        "summarised": derivation.summarised,
        "total": derivation.total,
    }
    return Wording([f"tasks/{task.name}", *task.shared_wording, *folders, "pages"], context | more)


def _has_tie(derivation: Derivation) -> bool:
    """Whether the problem has a tie that no rule settles."""
    tied = (step for step in derivation.steps.values() if isinstance(step.working, Choice) and step.working.tied)
    return any(other.evaluate() != step.value for step in tied for other in step.alternatives(derivation.values))


def usual_rules(derivation: Derivation, problem: Problem) -> Any:
    """What the box of rules would say if the problem departed from no default."""
    usual = replace(problem, rules=Rules(places=problem.rules.places), scale=None, weights=None)
    return _wording(derivation, usual, (), {}).all_rules()


def setting(derivation: Derivation, *folders: str, **more: Any) -> Wording:
    """The wording for any page, a handout included: it sees the problem as it is set, and no answer.

    `folders` are those of `templates/` that hold the caller's own macros.
    """
    return _wording(derivation, derivation.problem.as_set, folders, more)


def for_answer_book(derivation: Derivation, **more: Any) -> Wording:
    """The wording as `setting` gives it, with what each section asks put in words."""
    return setting(derivation, sections=_Sections(derivation, in_book=True), **more)


def solved(derivation: Derivation, *folders: str, **more: Any) -> Wording:
    """The wording as `setting` gives it, but with the answers."""
    answers = {
        "derivation": derivation,
        "steps": derivation.steps,
        "found": derivation.findings,
        "story": task_named(derivation.problem.task).story(derivation),
        "original_centroids": original_centroids,
        "distractors": distractors,
        "mistake_says": mistake_says,
        "explain": explain,
        "mistake_title": mistake_title,
        "part_title": partial(part_title, derivation),
    }
    return _wording(derivation, derivation.problem, folders, answers | more)


def keyed(derivation: Derivation, **more: Any) -> Wording:
    """The wording as `solved` gives it, with the headings that a student writes filled in from the key."""
    return solved(derivation, sections=_Sections(derivation, is_key=True), **more)
