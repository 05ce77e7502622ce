"""Named mistakes in words, with the student's own numbers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from tutor.document.flow import Flow, say
from tutor.document.maths import Form, linear
from tutor.document.nodes import Math
from tutor.document.wording import counted
from tutor.exact.real import Irrational
from tutor.exact.working import Expr, Num, stages
from tutor.language import gettext
from tutor.pages.maths import Maths
from tutor.problem.model import Problem
from tutor.steps.mistakes import wording
from tutor.steps.names import capitalised
from tutor.steps.step import Rival, Step

_LONGEST_QUOTED = 70


def mistake_title(name: str) -> str:
    return gettext(wording()[name]["title"])


def mistake_says(name: str) -> str:
    """The end of a sentence that opens with "that"."""
    return gettext(wording()[name]["says"])


def explain(maths: Maths, step: Step, rival: Rival, answer: str, still_open: Sequence[Step] = ()) -> Flow:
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
    if quoted is None or linear(quoted) == answer:
        return say("{answer} {says}.", answer=capitalised(answer) if step.shape == "cluster" else answer, says=says)
    return say("{answer} is {working}: that {says}.", answer=answer, working=Math((("=", quoted),)), says=says)


def _holds_an_answer(problem: Problem, step: Step, rival: Rival, still_open: Sequence[Step]) -> bool:
    """Whether the mistaken working passes through the step's own answer, or starts from or ends at another open one.

    A number that the sheet gives is no answer, whatever it equals.
    """
    if not still_open or not isinstance(rival.working, Expr):
        return False
    given = set(map(id, chain(*problem.points, *problem.distances, *problem.start.centroids, problem.weights or ())))
    own = set(_numbers(step.value))
    others = own | {number for each in still_open for number in _numbers(each.value)}
    return any(
        not (others if isinstance(node, Num) or node is rival.working else own).isdisjoint(_numbers(node.evaluate()))
        for node in _nodes(rival.working)
        if not (isinstance(node, Num) and id(node.number) in given)
    )


def _numbers(value: Any) -> tuple[Any, ...]:
    return tuple(
        each for each in (value if isinstance(value, tuple) else (value,)) if isinstance(each, Fraction | Irrational)
    )


def _nodes(expr: Expr) -> Iterator[Expr]:
    yield expr
    for part in expr.parts:
        yield from _nodes(part)


def _quotable(maths: Maths, rival: Rival) -> Form | None:
    """The earliest stage of the mistaken working that fits in a sentence."""
    if not isinstance(rival.working, Expr):
        return None
    forms = [maths.notation.expression(stage) for stage in stages(rival.working)]
    if wording()[rival.mistake].get("quotes") == "terms":
        forms = forms[1:] or forms
    return next((form for form in forms if len(linear(form)) <= _LONGEST_QUOTED), None)
