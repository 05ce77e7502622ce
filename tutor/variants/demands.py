"""From a problem and its `vary` key to the one model that all its variants resemble."""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import NoReturn

from tutor import limits
from tutor.errors import InputError
from tutor.exercise.parts.setting import with_parts
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.task_interface.variation import CLOSE_CALL
from tutor.exercise.tasks import worked
from tutor.problem.model import Problem
from tutor.variants.likeness import Freedom
from tutor.variants.points import PointChanges, Problems
from tutor.variants.search import Draft, Model, Search

_TOO_LARGE = "this problem is too large to work by hand, so it has no variants."
_WORK = 25_000
_TIGHTENINGS = 4
_ESSENTIAL = {"iterations", "denominator", "ending", "hazards", CLOSE_CALL, "faint", "comparison"}


def refuse(problem: Problem, cause: str) -> NoReturn:
    raise InputError(cause, problem.source)


def model_for(problems: Problems, named: frozenset[int] | None) -> Model:
    """The model for variants: as like the problems as `vary` allows or, failing that, in the essentials alone."""
    own = Model(list(map(_worked, problems)), named)
    counts = [(outline or profile).iterations for outline, profile in zip(own.outlines, own.profiles)]
    for problem, count in zip(problems, counts):
        _check_iterations(problem, count)
    search = Search(own, Freedom())
    draft, is_faint = search.with_rows(search.start, search.numbers.fitted()), "faint" in search.screened(search.start)
    for (at, variation), _ in product(enumerate(own.variations), range(_TIGHTENINGS)):
        if (
            isinstance(search.numbers, PointChanges)
            and (outline := variation.outline(draft.problems[at]))
            and outline.is_faint
        ):
            draft = search.with_rows(draft, search.numbers.tightened(draft.rows, outline.labels))
    is_demanding = any(one.vary.iterations or one.vary.denominator for one in problems)
    if draft is search.start and not is_demanding:
        return own
    excused = {"size"} | ({"arithmetic"} if any(problem.vary.denominator for problem in problems) else set())
    if is_faint or any(problem.vary.iterations not in (None, count) for problem, count in zip(problems, counts)):
        excused |= {"course", "arithmetic", "looseness"}
    essential = _ESSENTIAL | (set() if named is None else {"lesson", "outlier", "result"})
    search, random = Search(own, Freedom(), draft.problems), Random(f"{problems[0].seed} model")
    draft = search.start
    for matters in (lambda fault: fault not in excused, essential.__contains__):
        draft, cost = search.mended(draft, random, _cost(search, matters), _WORK)
        if not cost:
            return Model(list(map(_worked, draft.problems)), named)
        if not (is_demanding or is_faint or any(one.vary.range for one in problems)):
            # Only the triangle inequality was being mended, which is not worth a different exercise.
            return own
    demanding = next((one for one in problems if one.vary.iterations or one.vary.denominator), problems[0])
    refuse(demanding, _what_to_relax(demanding, search.screened(draft) or search.derived(draft)[1]))


def _cost(search: Search, matters: Callable[[str], bool]) -> Callable[[Draft], int]:
    def cost(draft: Draft) -> int:
        if screened := sum(map(matters, search.screened(draft))):
            return screened
        derived = sum(map(matters, search.derived(draft)[1]))
        return min(1, derived) if search.model.has_screen else derived

    return cost


def _worked(problem: Problem) -> Derivation:
    if len(problem.labels) > limits.WORKED_POINTS:
        refuse(problem, f"{_TOO_LARGE} Use at most {limits.WORKED_POINTS} points.")
    if (derivation := worked(problem)).summarised:
        refuse(problem, f"{_TOO_LARGE} Use fewer points, clusters or iterations.")
    if problem.parts:
        with_parts(derivation)  # Refuses a part that names no step.
    return derivation


def _check_iterations(problem: Problem, own: int) -> None:
    wanted, most = problem.vary.iterations, problem.rules.iterations
    if wanted and not own:
        refuse(problem, "vary.iterations: this problem runs no iterations. Remove it.")
    if wanted and most is not None and wanted > most:
        refuse(problem, f"vary.iterations: rules.iterations stops every run after {most}. Lower it.")


def _what_to_relax(problem: Problem, faults: Sequence[str]) -> str:
    vary = problem.vary
    wider = ", or widen vary.range" if vary.range else ""
    if "faint" in faults and not vary.range:
        return "points: a variant needs clear clusters, and these have none. Set the groups further apart."
    if vary.iterations and ("iterations" in faults or not (vary.denominator or vary.range)):
        return (
            f"vary.iterations: no variant was found that takes exactly {vary.iterations}. Change or remove it{wider}."
        )
    if vary.denominator and ("denominator" in faults or not vary.range):
        return f"vary.denominator: no variant was found with denominators up to {vary.denominator}. Raise it{wider}."
    return "vary.range: no variant like the problem was found in this range. Widen it."
