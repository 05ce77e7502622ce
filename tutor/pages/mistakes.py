"""Named mistakes in words, with the student's own numbers."""

from functools import cache

from tutor.document.flow import Flow, say
from tutor.document.maths import Form, linear
from tutor.document.nodes import Math
from tutor.document.wording import TEMPLATES, counted
from tutor.exact.working import Expr, stages
from tutor.files.yaml_text import parse_yaml
from tutor.language import gettext
from tutor.pages.maths import Maths
from tutor.steps.names import capitalised
from tutor.steps.step import Rival, Step

_LONGEST_QUOTED = 70


@cache
def wording() -> dict[str, dict[str, str]]:
    """Each mistake's `title` and what it `says`, from every `mistakes.yaml`. `quotes: terms` skips the substitution."""
    tables = (parse_yaml(path.read_text(encoding="utf-8"), path.name) for path in TEMPLATES.rglob("mistakes.yaml"))
    return {name: words for table in tables for name, words in table.value.items()}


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
