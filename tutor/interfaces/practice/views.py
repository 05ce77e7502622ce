"""The pages of the practice site."""

from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

from tutor.documents.language import gettext
from tutor.documents.printers.html import HtmlPrinter
from tutor.documents.tree.flow import Flow, blocks
from tutor.documents.tree.nodes import Document
from tutor.exercise.tasks import task_named
from tutor.interfaces.practice import moves, sheet
from tutor.interfaces.practice.cookies import Opened
from tutor.interfaces.practice.exercise import Exercise, SectionBoxes
from tutor.interfaces.practice.hints import hints_for, kind_of, still_open, subject
from tutor.interfaces.practice.progress import BoxState, SavedWork
from tutor.interfaces.practice.question_figure import question_figure
from tutor.interfaces.practice.responses import link, page
from tutor.interfaces.practice.variant_id import VariantId
from tutor.marking.report import Mark
from tutor.pages.documents import solution
from tutor.problem.mistakes import wording
from tutor.problem.model import Paper, Problem


class Reply(NamedTuple):
    """What is said of the last move."""

    marks: Mapping[int, Mark]
    news: str
    unchecked: str
    """The answer that was sent, in case the news is that it was not marked."""
    can_undo: bool


def home_page(problems: Mapping[str, Problem], opened: Sequence[Opened], is_forgotten: bool) -> str:
    topics: dict[str, dict[str, Problem]] = {}
    for name, problem in problems.items():
        topic = gettext("Whole papers") if isinstance(problem, Paper) else gettext(task_named(problem.task).title)
        topics.setdefault(topic, {})[name] = problem
    served = [each for each in opened if each.variant_id.name in problems]
    begun = [each for each in served if each.finished or each is served[0]]
    context = {"problems": problems, "topics": topics, "begun": begun, "has_work": bool(opened)}
    return page("home", context | {"is_forgotten": is_forgotten})


def _printed(part: Any) -> Markup:
    return Markup(HtmlPrinter().blocks(blocks(part)))


def _finished(exercise: Exercise, span: SectionBoxes, progress: SavedWork) -> tuple[int, Flow, Markup]:
    table = sheet.SheetPrinter(exercise, span, progress, {}).section()
    return span.places.start, span.question.tell.section_name(span.section), _printed(span.section.words) + table


def _context(variant_id: VariantId, exercise: Exercise, progress: SavedWork, reply: Reply) -> dict[str, Any]:
    marks = {place: mark for place, mark in reply.marks.items() if not mark.step.shape.is_written}
    question = exercise.span_at(min([*marks, progress.place, len(exercise.boxes) - 1])).question
    right = [mark for place, mark in marks.items() if not progress.is_open(place)]
    wrong = [mark for place, mark in marks.items() if progress.is_open(place)]
    tell, are_named = question.tell, list(marks) != [progress.place]
    return {
        "variant_id": variant_id,
        "here": link(variant_id),
        "title": gettext(exercise.derivation.problem.title),
        "progress": progress,
        "count": len(exercise.boxes),
        "can_undo": reply.can_undo,
        "news": reply.news and tell.news(reply.news, reply.unchecked),
        "praise": right and tell.praise(right, any(place in progress.own for place in marks)),
        "objections": wrong and tell.objections(wrong, still_open(exercise, question, progress), are_named),
        "finished": [
            exercise.reused(
                span.places, progress.outcomes[: span.places.stop], partial(_finished, exercise, span, progress)
            )
            for span in exercise.spans
            if span.places.stop <= progress.place
        ],
    }


def question_page(variant_id: VariantId, exercise: Exercise, progress: SavedWork, reply: Reply) -> str:
    place = progress.place
    step, span = exercise.boxes[place], exercise.span_at(place)
    question, section, _ = span
    tell, as_set, whole = question.tell, question.as_set, exercise.derivation.problem
    board, hints = question_figure(exercise, question, progress), hints_for(exercise, progress)
    reads = [each for each in question.reads(step) if each.kind]
    known = [each for each in reads if each.marks and not progress.is_open(exercise.places[each.id])]
    about = subject(exercise, place)
    focus = [name for name in progress.focus if name in wording()]
    context = {
        "step": step,
        "section": section,
        "section_name": tell.section_name(section),
        "statement": exercise.reused("statement", question, lambda: _printed(as_set.opening(whole))),
        "rules": exercise.reused("rules", question, lambda: _printed(as_set.all_rules())),
        "chosen_for": focus and tell.chosen_for(focus),
        "board": board.drawing and tell.board(board.drawing, board.scene),
        "working": tuple(sheet.working_shown(span)),
        "needed": {exercise.span_at(exercise.places[each.id]).places.start for each in known[2:]},
        "asks": tell.asks(step),
        "facts": tell.facts(step, board, known),
        "given": () if section.part else as_set.given_for(section),
        "choices": sheet.choices(span, exercise, place),
        "is_written": step.shape.is_written,
        "typed": "" if reply.news else progress.last.get(place, ""),
        "how_to_answer": tell.how_to_answer(step, exercise.places.get(step.previous or "", place) < span.places.start),
        "hints": [
            (hint, tell.hint(hint, kind_of(about), about, step, section, reads)) for hint in hints[: progress.hints]
        ],
        "next_hint": next(iter(hints[progress.hints :]), ""),
        "is_mastered": moves.is_mastered(exercise, progress),
        "can_end": step.previous and question.has_spare_rounds,
        "instructions": () if section.part else as_set.section_instructions(section),
        "table": sheet.is_table(span, exercise) and sheet.SheetPrinter(exercise, span, progress, reply.marks).section(),
    }
    return page("question", _context(variant_id, exercise, progress, reply) | context)


def summary_page(variant_id: VariantId, exercise: Exercise, progress: SavedWork, reply: Reply) -> str:
    tally = {outcome: progress.outcomes.count(outcome) for outcome in sheet.SIGNS}
    mistakes = [
        exercise.span_at(exercise.places[mark.step.id]).question.tell.mistake_made(mark, times)
        for mark, times in moves.mistakes_made(exercise, progress)
    ]
    context = {
        "unaided": tally[BoxState.UNAIDED],
        "asked": sum(tally.values()) - tally[BoxState.FILLED],
        "tally": [
            (sheet.SIGNS[outcome][0], gettext(sheet.SIGNS[outcome][2]), times)
            for outcome, times in tally.items()
            if times or outcome != BoxState.FILLED
        ],
        "has_written": BoxState.WRITTEN in progress.outcomes,
        "mistakes": mistakes,
        "solution": link(variant_id, "practice.solution"),
    }
    return page("summary", _context(variant_id, exercise, progress, reply) | context)


class _SolutionPrinter(HtmlPrinter):
    def __init__(self, back: str) -> None:
        self._back = f'<p><a href="{escape(back)}">{escape(gettext("Back to your summary"))}</a></p>\n'

    def body(self, document: Document) -> str:
        top = f'<p class="kind">{escape(document.kind)}</p>\n<h1>{escape(document.title)}</h1>\n'
        return f'<main class="solution">\n{top}{self._back}{self.blocks(document.blocks)}{self._back}</main>\n'


def solution_page(variant_id: VariantId, exercise: Exercise) -> str:
    return _SolutionPrinter(link(variant_id)).page(solution(exercise.derivation))
