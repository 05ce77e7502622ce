"""Reading a page as a student will: it states all that its questions need, and holds none of their answers."""

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import Any

from tutor.documents.printers.text import plain
from tutor.documents.tree.maths import linear
from tutor.documents.tree.nodes import Block, Cell, Figure, Heading, Items, Paragraph, Table, walk
from tutor.documents.tree.notation import Notation, marks_text
from tutor.errors import InputError
from tutor.exercise.audit.content import facts_of, first_fault, quoted_by
from tutor.exercise.audit.quoted_values import answered_by, quoted_in
from tutor.exercise.parts.leaks import Answers
from tutor.exercise.parts.refusals import refusal, step_name
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.names import Names
from tutor.exercise.tasks import NO_TASK

_OUR_FAULT = "This is a fault in kmeans-tutor: please report it, with the file."


def audit(derivation: Derivation, blocks: Iterable[Block], stages: Container[Stage] | None = None) -> None:
    """Raises InputError unless the page is fit to hand out. Sheets of an earlier edition are out already.

    `blocks` leave out options and planted working, which are judged by their values. Where the page asks only some
    of the questions, `stages` are those that it works through; with none it need state nothing.
    """
    if not derivation.problem.is_earlier_edition:
        fault = fault_in(derivation) or next(_faults_on_page(derivation, blocks, stages), None)
        if fault:
            raise fault


@lru_cache(maxsize=1)
def fault_in(derivation: Derivation) -> InputError | None:
    """The first fault in the content of a problem or a paper, whatever page it is put on."""
    questions = [one for one in derivation.each if one.problem.task != NO_TASK]
    problems = [derivation.problem, *(one.problem for one in derivation.within)]
    return first_fault(questions, [problem for problem in problems if problem.task == NO_TASK])


def _faults_on_page(
    derivation: Derivation, blocks: Iterable[Block], stages: Container[Stage] | None
) -> Iterator[InputError]:
    sentences, cells = _texts(blocks)
    everything = _spaced(" ¶ ".join([*sentences, *cells]))
    meant = [marks_text(derivation.total)]
    for one in derivation.each:
        meant += (*one.problem.labels[:1000], *one.problem.features)
        for fact in facts_of(one):
            forms = list(_forms(one, _in_cells(fact.values) if fact.is_tabled else fact.values))
            meant += (form for each in forms for form in each)
            is_needed = stages is None or (fact.stage in stages if fact.stage else stages != ())
            for each in forms if is_needed else ():
                if not any(form in cells if fact.is_tabled else _spaced(form) in everything for form in each):
                    yield refusal(one.problem, "", f"the page does not state {fact.name}. {_OUR_FAULT}")
    # The facts and the lecturer's words were judged with the content.
    problems = (derivation.problem, *(one.problem for one in derivation.within))
    stray = quoted_in(everything).difference(*(each for problem in problems for each in quoted_by(problem).values()))
    for value in sorted(stray and stray - quoted_in(_spaced(" ¶ ".join(meant)))):
        for one in derivation.each:
            if step := answered_by(value, one.problem, Answers(one.problem, one.withheld)):
                cause = f"the page would show {value}, which is the answer to {step_name(one.problem, step)}."
                yield refusal(one.problem, "", f"{cause} {_OUR_FAULT}")


def _spaced(text: str) -> str:
    return text.replace("\u00a0", " ")


def _texts(blocks: Iterable[Block]) -> tuple[list[str], set[str]]:
    """A page's sentences and the cells of its tables."""
    sentences, cells = [], set[str]()
    for block in walk(blocks):
        if isinstance(block, Paragraph | Heading):
            sentences.append(plain(block.content))
        elif isinstance(block, Items):
            sentences += map(plain, block.items)
        elif isinstance(block, Figure):
            sentences.append(block.description)
        elif isinstance(block, Table):
            cells.update(map(plain, block.header))
            cells.update(plain(cell.content) for row in block.rows for cell in row if isinstance(cell, Cell))
    return sentences, cells


def _in_cells(values: Iterable[Any]) -> Iterator[Any]:
    return (each for value in values for each in (value if isinstance(value, frozenset) else [value]))


def _forms(derivation: Derivation, values: Iterable[Any]) -> Iterator[set[str]]:
    """For each value, the ways in which a page may write it."""
    names, places = Names(derivation.problem), derivation.problem.rules.places
    notations = Notation(places, decimals=False), Notation(places, decimals=True)
    for value in values:
        if isinstance(value, str):
            yield {names.label(value)}
        elif isinstance(value, frozenset):
            yield {names.members(value)}
        elif getattr(value, "denominator", 0) == 1:
            yield {str(value).replace("-", "−")}
        else:
            yield {linear(form) for notation in notations for _, form in notation.value(value)}
