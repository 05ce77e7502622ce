"""What a lecturer may not have meant every variant to have."""

from tutor.problem.model import Problem
from tutor.tasks import derive
from tutor.variants.draft import Frame
from tutor.variants.optima import optima_of
from tutor.variants.traits import survey


def shared_hazards(problem: Problem) -> list[str]:
    """Any tie or empty cluster in the problem, in words. Every variant is drawn to have the same."""
    frame = Frame(problem)
    draft = frame.draft()._replace(optima=optima_of(derive(frame.problem_of(frame.draft()))))
    words = {word for kind, _ in survey(frame, draft).hazards for word in kind.split()}
    return [hazard for word, hazard in (("tie", "a tie"), ("empty", "an empty cluster")) if word in words]
