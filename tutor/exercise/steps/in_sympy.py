"""Working a solved problem again in sympy, the engine of record. Importing this module imports sympy."""

from fractions import Fraction
from typing import Any

from tutor.errors import Disagreement, quoted
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Choice, Working
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import Irrational
from tutor.maths.exact.sympy_arithmetic import evaluated, rounded_in_sympy, sympy_in_force
from tutor.maths.exact.working import Expr


def confirm_in_sympy(derivation: Derivation) -> None:
    """Run each step's rule on sympy's own earlier values. Raises `Disagreement` at the first that differs."""
    problem = derivation.problem
    values: dict[str, Any] = {}

    def compare(id: str, fast: Working, working: Working, value: Any) -> None:
        is_tied_alike = not isinstance(fast, Choice) or (isinstance(working, Choice) and working.tied == fast.tied)
        if not (is_tied_alike and value == fast.evaluate() and _rounds_alike(value, fast, problem.rules.places)):
            raise Disagreement(problem.source, "sympy and the fast arithmetic", quoted(id))

    for id, step in derivation.steps.items():
        with sympy_in_force():
            working = (step.full_rule or step.rule)(values)
            values[id] = working.evaluate()
        compare(id, step.working, working, values[id])
    for part in derivation.parts:
        for id, line in part.planted.lines.items() if part.planted else ():
            if isinstance(line, Expr):
                compare(id, line, line, evaluated(line))


def _rounds_alike(value: Any, fast: Working, places: int) -> bool:
    """Whether sympy's value rounds to the same decimals as the fast one, since pages print those too."""
    pairs = zip(value, fast.evaluate()) if isinstance(value, tuple) else [(value, fast.evaluate())]
    return all(
        rounded_in_sympy(one, places) == rounded(other, places)
        for one, other in pairs
        if isinstance(other, Fraction | Irrational)
    )
