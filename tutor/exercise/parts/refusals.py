"""Telling the lecturer what is wrong with a question or a part."""

from string import ascii_lowercase

from tutor.errors import InputError, quoted, worded
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.problem.model import Problem


def refusal(problem: Problem, letter: str, cause: str, *keys: str) -> InputError:
    """An error that names the question and the part, where there are such. `keys` lead on to the field at fault."""
    place = [f"question {problem.number}"] * bool(problem.number) + [f"part ({letter})"] * bool(letter)
    part = ("parts", ascii_lowercase.index(letter)) if letter else ()
    line = problem.parts[ascii_lowercase.index(letter)].line if letter else None
    cause = worded(f"{', '.join(place)}: {cause}" if place else cause, cause)
    return InputError(cause, problem.source, line, (*problem.location, *part, *keys))


def step_name(problem: Problem, step: Step) -> str:
    return worded(quoted(step.id), f"“{Names(problem).in_question(step)}”")


def leave_out_style() -> str:
    return worded("leave out 'as'", "set it as boxes to fill in")
