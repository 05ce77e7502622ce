"""Named mistakes in words, with the student's own numbers."""

from collections.abc import Iterator, Sequence, Set
from fractions import Fraction
from itertools import chain
from typing import Any

from tutor.documents.language import gettext
from tutor.documents.tree.flow import Flow, say
from tutor.documents.tree.maths import Form, linear
from tutor.documents.tree.nodes import Math
from tutor.documents.wording.macros import counted
from tutor.exercise.steps.names import capitalised
from tutor.exercise.steps.step import Rival, Step
from tutor.maths.exact.real import Irrational, Real
from tutor.maths.exact.working import Difference, Expr, Num, Sum, stages
from tutor.pages.maths import ProblemMaths
from tutor.problem.mistakes import is_absurd, wording
from tutor.problem.model import Problem

_LONGEST_QUOTED = 70


def mistake_title(name: str) -> str:
    return gettext(wording()[name]["title"])


def mistake_says(name: str) -> str:
    """What a mistake does, as the end of a sentence that opens with "that"."""
    return gettext(wording()[name]["says"])


def explain(maths: ProblemMaths, step: Step, rival: Rival, answer: str, still_open: Sequence[Step] = ()) -> Flow:
    """One sentence, such as "14 is 7 + 7: that adds the differences without squaring them".

    While the student can still try again, `still_open` are the steps whose answers it must not print.
    """
    says = mistake_says(rival.mistake)
    if rival.mistake == "rounding":
        places = counted("{n} decimal place", "{n} decimal places", maths.notation.places)
        return say(
            "{answer} {says}. Give the exact value, or round to {places}.", answer=answer, says=says, places=places
        )
    quoted = None if _holds_an_answer(maths.problem, step, rival, still_open) else _quotable(maths, rival)
    opening = capitalised(answer) if step.shape.in_sentence else answer
    if step.shape.is_set and is_absurd(rival.mistake):
        return say("{answer} would come of working that {says}.", answer=opening, says=says)
    if quoted is None or linear(quoted) == answer:
        return say("{answer} {says}.", answer=opening, says=says)
    return say("{answer} is {working}: that {says}.", answer=answer, working=Math((("=", quoted),)), says=says)


def _holds_an_answer(problem: Problem, step: Step, rival: Rival, still_open: Sequence[Step]) -> bool:
    """Whether the mistaken working passes through the step's own answer, or starts from or ends at another open one."""
    if not still_open or not isinstance(rival.working, Expr):
        return False
    if any(each.id in step.inputs for each in still_open):
        return True
    given = {*chain(*problem.as_set.points, *problem.distances, *problem.as_set.start.centroids)}
    own = _numbers(step.value)
    every = own.union(*(_numbers(each.value) for each in still_open))
    return any(
        _numbers(node.evaluate()) & (every if isinstance(node, Num) or node is rival.working else own)
        for node in _worked_out(rival.working, given)
    )


def _numbers(value: Any) -> set[Real]:
    return {x for x in (value if isinstance(value, tuple) else (value,)) if isinstance(x, Fraction | Irrational)}


def _worked_out(expr: Expr, given: Set[Real]) -> Iterator[Expr]:
    """An expression and all its parts, but for the sheet's own numbers where they are added or subtracted."""
    yield expr
    for part in expr.parts:
        if not (isinstance(expr, Sum | Difference) and isinstance(part, Num) and part.number in given):
            yield from _worked_out(part, given)


def _quotable(maths: ProblemMaths, rival: Rival) -> Form | None:
    """The earliest stage of the mistaken working that fits in a sentence."""
    if not isinstance(rival.working, Expr):
        return None
    forms = [maths.notation.expression(stage) for stage in stages(rival.working)]
    if wording()[rival.mistake].get("quotes") == "terms":
        forms = forms[1:] or forms
    return next((form for form in forms if len(linear(form)) <= _LONGEST_QUOTED), None)
