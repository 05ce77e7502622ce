"""Marking one written part across the class. Like answers are marked together."""

from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, Response, request

from tutor.course.grades.candidates import SCRIPT
from tutor.course.grades.editing import set_overrides
from tutor.course.grades.grading import Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.grades.saving import Conflict
from tutor.course.rosters.student import Student, folded
from tutor.course.submissions.submission import digest
from tutor.desk.context import desk, in_group, saved, seen, set_page
from tutor.desk.open_set import OpenSet
from tutor.document.markdown import read_blocks
from tutor.errors import InputError

routes = Blueprint("written_parts", __name__)


@dataclass
class LikeAnswers:
    text: str
    likeness: str
    is_on_paper: bool
    marks: str
    comment: str
    is_waiting: bool
    students: list[Student] = field(default_factory=list)


def _likeness(grade: Grade, question: str) -> str:
    """Letter case, spacing and a final full stop make no difference. Nobody's handwriting is like another's."""
    is_on_paper = grade.counted and grade.counted.source == SCRIPT
    return digest(folded(grade.typed(question)).rstrip("."), is_on_paper and grade.student.key)


def like_answers(grades: list[Grade], question: str) -> list[LikeAnswers]:
    """The commonest first. Those that were given different marks or comments stay apart."""
    groups: dict[tuple[object, ...], LikeAnswers] = {}
    for grade in grades:
        if question in grade.written and grade.counted:
            own = (one.override for one in grade.effects if one.override.slot == (grade.student.key, question))
            marks, comment = next((override.cells[2:] for override in own), ("", ""))
            is_on_paper = grade.counted.source == SCRIPT
            state = _likeness(grade, question), is_on_paper, marks, comment, question in grade.waiting
            groups.setdefault(state, LikeAnswers(grade.typed(question), *state)).students.append(grade.student)
    return sorted(groups.values(), key=lambda group: (-len(group.students), folded(group.text)))


@routes.get("/sets/<name>/written")
@set_page("written")
def show(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    shown, parts = in_group(marked), {id: asked for id, asked in marked.questions.items() if asked.written}
    question = request.args.get("question") or next(iter(parts), "")
    if not (part := parts[question].written if question in parts else None):
        raise InputError("this class has no such written part.")
    answers = like_answers(shown["grades"], question)
    return shown | {
        "parts": parts,
        "question": question,
        "asked": read_blocks(part.text),
        "model": read_blocks(part.answer),
        "answers": answers,
        "comments": {group.comment: group.marks for group in answers if group.comment},
    }


@routes.post("/sets/<name>/written")
def give(name: str) -> Response:
    form = request.form
    if not form["marks"].strip():
        raise InputError("type a mark.")
    with desk().set_named(name).turn() as book:
        grades = {grade.student.id: grade for grade in book.current().grades}
        ids, question = form.getlist("id"), form["question"]
        if any(id not in grades or _likeness(grades[id], question) != form["likeness"] for id in ids):
            raise Conflict("New work has replaced this answer. Reload the page to see it.")
        return saved(set_overrides(book, [(id, question, form["marks"], form["comment"]) for id in ids], seen=seen()))
