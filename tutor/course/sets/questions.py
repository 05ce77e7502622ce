"""All that a class asks of a problem: its questions, its key, and the marks that some answers earn."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tutor.marking.marker import mark
from tutor.marking.report import Report
from tutor.pages.results import answer_text, answers
from tutor.problem.model import Problem
from tutor.steps.names import Names
from tutor.tasks import derive


class Asked(NamedTuple):
    words: str
    marks: Fraction


def questions_of(problem: Problem) -> dict[str, Asked]:
    """By id, in the sheet's order."""
    names = Names(problem)
    return {step.id: Asked(names.question(step), step.marks) for step in derive(problem).questions}


def key_of(problem: Problem) -> dict[str, str]:
    return answers(derive(problem))


def report_on(problem: Problem, typed: Mapping[str, str]) -> Report:
    return mark(derive(problem), typed)


def completed(problem: Problem, typed: Mapping[str, str]) -> dict[str, str]:
    """These answers, and for each other question the one that follows rightly from those before it."""
    derivation = derive(problem)
    given = answers(derivation) | dict(typed)
    for _ in given:
        marks = mark(derivation, given).marks
        following = {
            id: answer_text(replace(one.step, value=one.own_working.evaluate()), problem.labels)
            for id, one in marks.items()
            if id not in typed and one.own_working is not None
        }
        if following.items() <= given.items():
            break
        given |= following
    return given
