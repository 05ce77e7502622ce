"""What a lecturer is told of the pages that were made."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from tutor.documents.tree.markdown import unread_formulas
from tutor.errors import InputError, quoted
from tutor.exercise.audit import fault_in
from tutor.exercise.parts.refusals import refusal
from tutor.exercise.tasks import derive
from tutor.problem.model import Problem

_A_CLUSTER = re.compile(r"(?i)\b(?:cluster|class|c) ?\d")


def remarks_on(problem: Problem) -> Iterator[str]:
    return map(str, located_remarks(problem))


def located_remarks(problem: Problem) -> Iterator[InputError]:
    for one in dict.fromkeys([0, *(each.number for each in problem.each)]):
        yield from _raw_formulas(problem.each[one - 1] if one else problem)
    if problem.is_earlier_edition and (fault := fault_in(derive(problem))):
        kept = "These sheets are of edition 2, which may be in students' hands, so they are left as they are."
        yield InputError(f"{fault.cause} {kept}", fault.source, fault.line, fault.location)


def remarks_on_variants(problem: Problem) -> Iterator[str]:
    """Warnings of a lecturer's choices that name a point or cluster, as they cannot be reworked for other numbers."""
    for one in problem.each:
        for letter, part in zip(ascii_lowercase, one.parts):
            words = set(re.findall(r"\w+", part.answer))
            if part.choices and (words.intersection(one.labels) or _A_CLUSTER.search(part.answer)):
                cause = f"your answer {quoted(part.answer)} is the key on every sheet. Check that it holds on each."
                yield refusal(one, letter, cause).cause


def _raw_formulas(problem: Problem) -> Iterator[InputError]:
    texts = [("", "intro", problem.intro), ("", "instructions", problem.front.instructions)]
    for letter, part in zip(ascii_lowercase, problem.parts):
        keys = {part.answer: "answer", part.text: "text"} | dict.fromkeys(part.choices, "choices")
        texts += [(letter, keys[text], text) for text in dict.fromkeys((part.text, part.answer, *part.choices))]
    for letter, key, text in texts:
        for formula, unknown in unread_formulas(text):
            cause = f"{quoted(formula)} is printed as you typed it, since {quoted(unknown)} is not understood there."
            yield refusal(problem, letter, cause, key)
