"""What a lecturer is told of the pages that were made."""

from collections.abc import Iterator
from string import ascii_lowercase

from tutor.audit import fault_in
from tutor.document.markdown import unread_formulas
from tutor.errors import quoted
from tutor.parts.setting import refusal
from tutor.problem.model import Problem
from tutor.tasks import derive


def remarks_on(problem: Problem) -> Iterator[str]:
    for one in dict.fromkeys([0, *(each.number for each in problem.each)]):
        yield from _raw_formulas(problem.each[one - 1] if one else problem)
    if problem.is_earlier_edition and (fault := fault_in(derive(problem))):
        yield f"{fault} These sheets are of edition 2, which may be in students' hands, so they are left as they are."


def _raw_formulas(problem: Problem) -> Iterator[str]:
    texts = [("", problem.intro), ("", problem.front.instructions)]
    for letter, part in zip(ascii_lowercase, problem.parts):
        texts += [(letter, text) for text in dict.fromkeys((part.text, part.answer, *part.choices))]
    for letter, text in texts:
        for formula, unknown in unread_formulas(text):
            cause = f"{quoted(formula)} is printed as you typed it, since {quoted(unknown)} is not understood there."
            yield str(refusal(problem, letter, cause))
