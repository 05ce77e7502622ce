"""From a problem and a roster to a class set, and what is then given to the class."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, jsonify, request

from tutor import limits
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.handouts.delivery import participants
from tutor.course.handouts.making import Request, consequences, make_set
from tutor.course.handouts.print_run import paper_of
from tutor.course.rosters.roster import Roster
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import ClassSet, read_set
from tutor.course.sets.copies import COPIES_FILE, read_copies
from tutor.errors import InputError
from tutor.interfaces.desk.context import confirm, desk, go, set_page
from tutor.interfaces.desk.open_set import OpenSet, StatusLine
from tutor.interfaces.desk.problems import problem_file
from tutor.interfaces.desk.uploads import keep_roster, kept_roster
from tutor.interfaces.editor.jobs import problem_in
from tutor.interfaces.editor.responses import page
from tutor.interfaces.editor.routes import format_names
from tutor.pages.documents import DOCUMENTS, documents_for
from tutor.parallel import Progress
from tutor.problem.model import Paper, Problem

routes = Blueprint("handing_out", __name__)


@routes.post("/rosters")
def add_roster() -> Response:
    return jsonify(query={"roster": keep_roster(desk().folder)})


def _choices(class_set: ClassSet | None = None) -> dict[str, Any]:
    try:
        roster, fault = kept_roster(desk().folder), ""
    except InputError as error:
        roster, fault = None, desk().plain(error)
    left_out = class_set.left_out if class_set else ()
    return {
        "roster": roster,
        "roster_fault": fault,
        "left_out": left_out,
        "formats": format_names(),
        "most_spares": limits.SPARES,
    }


@routes.get("/hand-out/<file>")
def plan(file: str) -> str:
    opened = problem_file(file)
    name = desk().folder.unused(opened.path.stem).name
    context = {"plain": desk().plain, "request": request, "most": limits.STUDENTS}
    return page("plan", file=file, has_draft=opened.has_draft, name=name, **context, **_choices())


@routes.post("/hand-out/<file>")
def make(file: str) -> Response:
    problem = _problem(file)
    wanted = _request(problem, variants=None if request.form["dealing"] == "each" else _count())
    if not (wanted.roster or wanted.variants):
        raise InputError("add a roster first.")
    with desk().writing:
        path = desk().folder.unused(request.form["folder"] or problem.name)
        opened = desk().add_set(path)
        _start(opened, problem, wanted, file)
    return go("handing_out.handouts", name=opened.name)


@routes.get("/sets/<name>/hand-out")
@set_page("handouts")
def handouts(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    class_set, worksheet = marked.sheet_index.class_set, kept_roster(desk().folder)
    numbers = participants(class_set, worksheet)
    return {
        "class_set": class_set,
        "papers": sorted((sheet.version, paper_of(sheet)) for sheet in class_set.distinct if sheet.version),
        "has": lambda name: (opened.folder / name).exists(),
        "unnumbered": [sheet.student for sheet in class_set.enrolled if sheet.student.key not in numbers],
    }


@routes.get("/sets/<name>/change")
@set_page("change")
def changing(opened: OpenSet, marked: MarkedClass) -> dict[str, Any]:
    class_set = marked.sheet_index.class_set
    present = {path.suffix[1:] for path in opened.folder.glob(f"handout/{class_set.enrolled[0].code}.*")}
    choices, problems = _choices(class_set), desk().folder.problems()
    return choices | {
        "class_set": class_set,
        "problems": problems,
        "own_file": next((file for file, path in problems.items() if path.stem == class_set.problem.name), ""),
        "present": present,
        "spares": read_copies(opened.folder / COPIES_FILE).spares,
        "absent": _absent(class_set, choices["roster"]) if choices["roster"] else [],
    }


def _absent(class_set: ClassSet, roster: Roster) -> list[Student]:
    listed = {student.key for student in roster.students}
    return [sheet.student for sheet in class_set.enrolled if sheet.student.key not in listed]


@routes.post("/sets/<name>/change")
def change(name: str) -> Response:
    opened, file = desk().set_named(name), request.form["file"]
    found = read_set(opened.folder)
    problem = _problem(file) if file else found.problem
    wanted = _request(problem, variants=None)
    if wanted.roster and request.form.get("absent") != "withdraw":
        students = (*_absent(found, wanted.roster), *wanted.roster.students)
        order = {sheet.student.key: place for place, sheet in enumerate(found.enrolled)}
        in_order = sorted(students, key=lambda student: order.get(student.key, len(order)))
        wanted = replace(wanted, roster=replace(wanted.roster, students=tuple(in_order)))
    if surprises := consequences(found, problem, wanted):
        confirm(" ".join(surprises))
    _start(opened, problem, replace(wanted, force=bool(surprises)), file)
    return go("handing_out.handouts", name=name)


def _problem(file: str) -> Problem:
    """The file's problem as the lecturer last saw it. A draft is used, and saved once the lecturer agrees."""
    opened = problem_file(file)
    problem = problem_in(opened.draft.text, desk().folder.root, opened.path.stem)
    if opened.has_draft:
        confirm(f"{file} has changes that are not saved. This saves them, and makes the sheets with them.")
        with desk().writing:
            opened.save(opened.draft)
    return problem


def _count() -> int:
    if not 1 <= (count := request.form.get("count", 0, int)) <= limits.STUDENTS:
        raise InputError(f"give a number of sheets from 1 to {limits.STUDENTS:,}.")
    return count


def _spares() -> int | None:
    if not request.form.get("spares"):
        return None
    if not 0 <= (spares := request.form.get("spares", -1, int)) <= limits.SPARES:
        raise InputError(f"give a number of spare copies from 0 to {limits.SPARES:,}.")
    return spares


def _request(problem: Problem, variants: int | None) -> Request:
    roster, ticked = kept_roster(desk().folder), set(request.form.getlist("student"))
    formats = [name for name in format_names() if name in request.form.getlist("format")]
    if not formats:
        raise InputError("tick at least one format.")
    if roster and not ticked:
        raise InputError("tick at least one student.")
    return Request(
        roster,
        variants,
        leave_out=[student.id for student in roster.students if student.id not in ticked] if roster else None,
        documents=tuple(DOCUMENTS) if problem.parts or isinstance(problem, Paper) else documents_for(formats),
        spares=_spares(),
        formats=formats,
    )


def _start(opened: OpenSet, problem: Problem, wanted: Request, file: str) -> None:
    def work(progress: Progress) -> Sequence[StatusLine]:
        built = make_set(problem, opened.folder, wanted, progress)
        source = f"from {file}" if file else "as it was handed out"
        made = StatusLine(f"Made {built.summary} The problem is “{built.class_set.problem.title}”, {source}.", "good")
        return [made, *map(StatusLine, built.notes), *[StatusLine(str(built.missing), "error")] * bool(built.missing)]

    opened.start("Making the sheets", work)
