"""The class set behind an export, which `tutor mark` needs afterwards."""

from pathlib import Path

from tutor import limits
from tutor.course.rosters.student import numbered
from tutor.course.sets.allocation import draw_set, sheet_code
from tutor.course.sets.class_set import ClassSet, Sheet, read_set
from tutor.course.sets.manifest import is_set
from tutor.errors import InputError
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import derive
from tutor.loading.store import to_mapping
from tutor.pages.maths import ProblemMaths
from tutor.pages.sheet import data_tables
from tutor.parallel import Progress, unwatched
from tutor.problem.model import Problem
from tutor.problem.policy import as_continued


def exportable(problem: Problem) -> Derivation:
    """The problem's derivation, once it is known that a question can hold its data and ask something."""
    derivation = derive(problem)
    for one in derivation.each:
        if one.problem.points and not data_tables(one, ProblemMaths(one.problem)):
            cause = f"its {len(one.problem.points):,} points are too many to print in a question."
            raise InputError(cause, problem.source)
    if not derivation.questions:
        raise InputError("ask: this leaves no question to export.", problem.source)
    return derivation


def set_beside(file: Path) -> Path:
    return file.with_name(f"{file.stem}-set")


def bank_set(
    problem: Problem, variants: int | None, folder: Path, progress: Progress = unwatched, seed: int | None = None
) -> ClassSet:
    """The class set of the problem itself, or of some variants. One already in the folder may grow, never change."""
    earlier = read_set(folder) if is_set(folder) else None
    # Everyone in a set has sheets of one edition, so that their boxes and marks are alike.
    problem = as_continued(problem, earlier.problem) if earlier else problem
    if variants is None:
        from tutor.variants.fingerprints import fingerprint

        code = earlier.sheets[0].code if earlier else sheet_code(problem)
        made = ClassSet(problem, (Sheet(numbered(1)[0], code, fingerprint(problem), problem),), False)
        is_kept = not earlier or [_keys(sheet.problem) for sheet in earlier.sheets] == [_keys(problem)]
    elif variants > limits.STUDENTS:
        raise InputError(f"{variants:,} variants are more than the limit of {limits.STUDENTS:,}.")
    elif is_kept := not earlier or (seed in (None, earlier.seed) and _can_grow(earlier, problem, variants)):
        made = draw_set(problem, numbered(variants), earlier, has_roster=False, seed=seed, progress=progress)
    if not is_kept:
        cause = "holds other sheets, which a quiz may be using. Choose another file name with -o, or delete the folder."
        raise InputError(cause, folder)
    return made


def _can_grow(earlier: ClassSet, problem: Problem, variants: int) -> bool:
    is_varied = _keys(earlier.sheets[0].problem) != _keys(problem)
    is_alike = not earlier.has_roster and _keys(earlier.problem) == _keys(problem)
    return is_varied and is_alike and len(earlier.sheets) <= variants


def _keys(problem: Problem) -> object:
    return problem.labels, to_mapping(problem)
