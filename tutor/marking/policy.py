"""What the lecturer's `marking` key means for an answer."""

from tutor.marking.reader import Precision
from tutor.problem.model import Problem


def precision_of(problem: Problem) -> Precision:
    return Precision(problem.rules.places, problem.marking.places)
