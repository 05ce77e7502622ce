"""The worksheet, the key, the solution, the scheme and the elbow report."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

from tutor.documents.language import current, gettext, in_its_language
from tutor.documents.tree.flow import blocks
from tutor.documents.tree.nodes import Blocks, Document, Heading
from tutor.exercise.audit import audit
from tutor.exercise.steps.derivation import Derivation
from tutor.maths.exact.real import ZERO
from tutor.pages.layout import part_title, without_exhibits
from tutor.pages.page_breaks import paged
from tutor.pages.questions import each_question
from tutor.pages.template_context import for_answer_book, keyed, setting, solved
from tutor.problem.model import Problem


@dataclass(frozen=True)
class Stamp:
    """What tells one student's sheet from another's."""

    code: str = ""
    student: str = ""

    def __str__(self) -> str:
        # The isolates keep a name that is written from right to left from reordering the code.
        student = f"\u2068{self.student}\u2069 · " * bool(self.student)
        return student + gettext("Sheet {code}").format(code=self.code) if self.code else ""


UNSTAMPED = Stamp()
NAME_LINE = "name-line"
"""The id of the group in which a student writes their name or number."""


def document(name: str, kind: str, problem: Problem, content: Any, stamp: Stamp = UNSTAMPED) -> Document:
    front = [gettext(problem.front.course), problem.front.date]
    kind = " · ".join(filter(None, [kind * (name != "worksheet" or not any(front)), *front]))
    folio = gettext("Page {page} of {pages}")
    return Document(name, kind, gettext(problem.title), blocks(content), str(stamp), problem.paper, current(), folio)


def numbered(content: Any) -> Blocks:
    """The blocks, with a number before each main heading."""
    numbers = count(1)
    return tuple(
        replace(block, content=(f"{next(numbers)}. ", *block.content))
        if isinstance(block, Heading) and block.level == 2
        else block
        for block in blocks(content)
    )


@in_its_language
def worksheet(derivation: Derivation, stamp: Stamp = UNSTAMPED, *, is_form: bool = False) -> Document:
    """The sheet for students. With `is_form` it is to be typed into, and its code stands for a name."""
    keys, tell = derivation.problem.front, setting(derivation)
    stamp = replace(stamp, student="") if keys.anonymous else stamp
    answers_go = "form" if is_form else "book" if keys.answer_book else "paper"
    bind = for_answer_book if answers_go == "book" else setting
    front = blocks(tell.front(bool(stamp.student), answers_go, NAME_LINE))
    questions = each_question(derivation, bind, lambda tell: tell.worksheet(answers_go))
    rest = (*blocks(tell.after_front()), *(paged(questions, keys.new_pages) if derivation.within else questions))
    # The audit would take the grid's marks for values that the page quotes.
    audit(derivation, without_exhibits(derivation, (*front, *rest)))
    grid = blocks(tell.marks_grid(_marks_by_row(derivation))) if keys.marks_grid and not is_form else ()
    page = document("worksheet", gettext("Worksheet"), derivation.problem, (*front, *grid, *rest), stamp)
    return replace(page, has_cover=keys.cover)


def _marks_by_row(derivation: Derivation) -> list[tuple[str, Fraction]]:
    """Each question of a paper with its marks, or each part of a lone problem."""
    if derivation.within:
        return [
            (gettext("Question {number}").format(number=one.problem.number), one.total) for one in derivation.within
        ]
    parts = derivation.boxes_by_part.items()
    return [(part_title(derivation, id), sum((box.marks for box in boxes), ZERO)) for id, boxes in parts]


@in_its_language
def key(derivation: Derivation, stamp: Stamp = UNSTAMPED) -> Document:
    content = (*blocks(solved(derivation).key_front()), *each_question(derivation, keyed, lambda tell: tell.key()))
    return document("key", gettext("Answer key"), derivation.problem, content, stamp)


@in_its_language
def solution(derivation: Derivation, stamp: Stamp = UNSTAMPED) -> Document:
    content = each_question(derivation, keyed, lambda tell: tell.whole_solution())
    content = content if derivation.within else numbered(content)
    return document("solution", gettext("Worked solution"), derivation.problem, content, stamp)


@in_its_language
def scheme(derivation: Derivation, stamp: Stamp = UNSTAMPED) -> Document:
    from tutor.pages.scheme import boxes_of, key_lines, likeliest_slips, tied_answers

    bind = partial(
        solved, boxes_of=boxes_of, likeliest_slips=likeliest_slips, key_lines=key_lines, tied_answers=tied_answers
    )
    questions = each_question(derivation, bind, lambda tell: tell.scheme(), with_rules=False)
    content = (*blocks(solved(derivation).scheme_front()), *questions)
    return document("scheme", gettext("Marking scheme"), derivation.problem, content, stamp)


def elbow_report(derivation: Derivation) -> Document:
    return document("elbow", gettext("Elbow report"), derivation.problem, numbered(solved(derivation).report()))


Page = Callable[[Derivation, Stamp], Document]

DOCUMENTS: dict[str, Page] = {"worksheet": worksheet, "key": key, "solution": solution, "scheme": scheme}
USUAL = ("worksheet", "key", "solution")


def documents_for(formats: Collection[str]) -> tuple[str, ...]:
    """The documents written by default. An exam set in LaTeX or Word is marked by hand, so it gets the scheme."""
    return tuple(DOCUMENTS) if {"tex", "docx"} & set(formats) else USUAL
