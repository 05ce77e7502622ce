"""Named mistakes in words, with the student's own numbers."""

from tutor.document.flow import Flow, say
from tutor.document.maths import Form, linear
from tutor.document.nodes import Math
from tutor.document.wording import counted
from tutor.exact.working import Expr, stages
from tutor.language import gettext
from tutor.pages.maths import Maths
from tutor.steps.mistakes import wording
from tutor.steps.names import capitalised
from tutor.steps.step import Rival, Step

_LONGEST_QUOTED = 70


def mistake_title(name: str) -> str:
    return gettext(wording()[name]["title"])


def mistake_says(name: str) -> str:
    """The end of a sentence that opens with "that"."""
    return gettext(wording()[name]["says"])


def explain(maths: Maths, step: Step, rival: Rival, answer: str) -> Flow:
    """One sentence, such as "14 is 7 + 7: that adds the differences without squaring them"."""
    says = mistake_says(rival.mistake)
    if rival.mistake == "rounding":
        places = counted("{n} decimal place", "{n} decimal places", maths.notation.places)
        return say(
            "{answer} {says}. Give the exact value, or round to {places}.", answer=answer, says=says, places=places
        )
    quoted = _quotable(maths, rival)
    if quoted is None or linear(quoted) == answer:
        return say("{answer} {says}.", answer=capitalised(answer) if step.shape == "cluster" else answer, says=says)
    return say("{answer} is {working}: that {says}.", answer=answer, working=Math((("=", quoted),)), says=says)


def _quotable(maths: Maths, rival: Rival) -> Form | None:
    """The earliest stage of the mistaken working that fits in a sentence."""
    if not isinstance(rival.working, Expr):
        return None
    forms = [maths.notation.expression(stage) for stage in stages(rival.working)]
    if wording()[rival.mistake].get("quotes") == "terms":
        forms = forms[1:] or forms
    return next((form for form in forms if len(linear(form)) <= _LONGEST_QUOTED), None)
