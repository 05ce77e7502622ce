"""The pages of a practice problem."""

from typing import Any

from tutor.marking.report import Mark
from tutor.pages.documents import solved
from tutor.pages.mistakes import explain, mistake_title
from tutor.render import story
from tutor.web.board import board_at
from tutor.web.coach import mistakes_made
from tutor.web.exercise import Exercise
from tutor.web.hints import Clues
from tutor.web.progress import HINTS, Outcome, Progress
from tutor.web.responses import link, page
from tutor.web.ticket import Ticket


def _context(ticket: Ticket, exercise: Exercise, progress: Progress) -> dict[str, Any]:
    return exercise.setting | {
        "ticket": ticket,
        "here": link(ticket),
        "exercise": exercise,
        "progress": progress,
        "Outcome": Outcome,
        "explain": explain,
        "mistake_title": mistake_title,
    }


def question_page(ticket: Ticket, exercise: Exercise, progress: Progress, mark: Mark | None) -> str:
    """`mark` is that of the last attempt."""
    step = exercise.questions[progress.place]
    board = board_at(exercise, step)
    context = _context(ticket, exercise, progress) | {
        "step": step,
        "part": exercise.section_at(progress.place),
        "mark": mark,
        "board": board,
        "plot": exercise.reused("plot", board, lambda: board.plot(exercise.derivation.problem)),
        "clues": Clues(exercise.derivation, exercise.setting["maths"], step),
        "telling": story,
        "HINTS": HINTS,
    }
    return page("question", context)


def summary_page(ticket: Ticket, exercise: Exercise, progress: Progress, mark: Mark | None) -> str:
    context = _context(ticket, exercise, progress) | {"mark": mark, "mistakes": mistakes_made(exercise, progress)}
    return page("summary", context | {"solution": link(ticket, "practice.solution")})


def solution_page(ticket: Ticket, exercise: Exercise) -> str:
    return page("solution", solved(exercise.derivation, "screen") | {"here": link(ticket)})
