"""Checking a class set in sympy. Its sheets are drawn and written with the fast arithmetic."""

from tutor.course.sets.class_set import ClassSet
from tutor.exercise.tasks import derive
from tutor.maths.engine.kmeans import EngineName
from tutor.parallel import in_parallel
from tutor.problem.model import Problem

SAMPLE = 6
"""How many sheets are checked by default, which is all the versions of most exams."""


def confirm_set(class_set: ClassSet, engine: EngineName | None) -> None:
    """Check the set's problem and a sample of its sheets in sympy: under `sympy` every sheet, under `fast` nothing."""
    if engine == "fast":
        return
    # A code is a digest of its sheet's numbers, so the first few are a fair sample.
    sheets = sorted(class_set.distinct, key=lambda sheet: sheet.code)[: None if engine else SAMPLE]
    problems = [class_set.problem, *(sheet.problem for sheet in sheets if sheet.problem != class_set.problem)]
    list(in_parallel(_confirm, [(problem, engine) for problem in problems], len(problems)))


def _confirm(job: tuple[Problem, EngineName | None]) -> None:
    derive(*job)
