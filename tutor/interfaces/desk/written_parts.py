"""Marking one written part across the class. Like answers are marked together."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flask import Blueprint, Response, request

from tutor.course.decisions.overrides import written_digest
from tutor.course.decisions.record import Slot, Subject
from tutor.course.grades.editing import Conflict, Given, give, last_marked
from tutor.course.grades.grade import Grade
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.rosters.student import Student, folded
from tutor.documents.tree.markdown import read_blocks
from tutor.errors import InputError
from tutor.interfaces.desk.context import desk, in_group, saved, seen, set_page
from tutor.interfaces.desk.open_set import OpenSet

routes = Blueprint("written_parts", __name__)

_SUBJECTS: tuple[Subject, ...] = ("mark", "comment")


class WrittenAnswer(NamedTuple):
    """A student's answer to a written part, with its mark. Students are marked together where all of it is the same."""

    likeness: str
    unseen: str
    """Where the words are, if we lack them or may not have them whole: `paper` or `quiz`."""
    owner: str
    """The student's key where the words are `unseen`, since nobody can say that two such answers are alike."""
    marks: str
    comment: str
    earlier: str
    """The mark of an earlier answer that this one has replaced."""
    wider: str
    """What the student's own mark is for, where that is more than this part."""
    is_waiting: bool


@dataclass
class LikeAnswers:
    text: str
    answer: WrittenAnswer
    students: list[Student] = field(default_factory=list)


def _answer(grade: Grade, question: str, marked: MarkedClass) -> WrittenAnswer:
    assert grade.counted
    likeness, key = written_digest(grade.counted, [question]), grade.student.key
    unseen = "paper" if grade.counted.paper else "quiz" if grade.counted.is_quiz else ""
    mark, comment = (marked.decisions.in_force.get(Slot(subject, key, question), {}) for subject in _SUBJECTS)
    is_marked, is_commented = (value.get("written") in ("", likeness) for value in (mark, comment))
    given = grade.marks.set_by.get(question) if grade.marks else None
    wider = given.target.words if given and given.slot.part != question and not given.is_for_everyone else ""
    return WrittenAnswer(
        likeness,
        unseen,
        unseen and key,
        mark["marks"] if is_marked else "",
        comment["text"] if is_commented else "",
        "" if is_marked else mark.get("marks", ""),
        wider,
        question in grade.waiting,
    )


def like_answers(grades: list[Grade], question: str, marked: MarkedClass) -> list[LikeAnswers]:
    """The answers to a written part, in groups that are marked together, the commonest first."""
    groups: dict[WrittenAnswer, LikeAnswers] = {}
    for grade in (grade for grade in grades if grade.counted and not grade.is_scanned):
        answer = _answer(grade, question, marked)
        groups.setdefault(answer, LikeAnswers(grade.typed(question), answer)).students.append(grade.student)
    return sorted(groups.values(), key=lambda group: (-len(group.students), folded(group.text)))


@routes.get("/sets/<name>/written")
@set_page("written")
def show(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    shown, parts = in_group(marked), {id: asked for id, asked in marked.questions.items() if asked.written}
    question = request.args.get("question") or next(iter(parts), "")
    if not (part := parts[question].written if question in parts else None):
        raise InputError("this class has no such written part.")
    answers = like_answers(shown["grades"], question, marked)
    return shown | {
        "parts": parts,
        "question": question,
        "asked": read_blocks(part.text),
        "model": read_blocks(part.answer),
        "answers": answers,
        "comments": {one.answer.comment: one.answer.marks for one in answers if one.answer.comment},
    }


@routes.post("/sets/<name>/written")
def save(name: str) -> Response:
    """Save a mark and comment for a group of like answers. The form shows both, so one that was cleared is removed."""
    opened, form = desk().set_to_decide(name), request.form
    marked, ids, question = last_marked(opened.book), form.getlist("id"), form["question"]
    if any(written_digest(marked.grade_of(id).counted, [question]) != form["likeness"] for id in ids):
        raise Conflict("New work has replaced this answer. Reload the page to see it.")
    given = (Given(id, question, form["marks"].strip(), form["comment"]) for id in ids)
    return saved(opened, give(opened.book, *given, seen=seen()))
