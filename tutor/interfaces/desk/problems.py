"""The first page, which lists the folder, and the problem files that are written from it."""

from datetime import datetime
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, jsonify, request

from tutor import limits
from tutor.course.sets.manifest import CLASS_FILE
from tutor.errors import InputError
from tutor.files.output import write_files
from tutor.interfaces.desk.context import desk, go
from tutor.interfaces.desk.drafts import ProblemDraft, ProblemFile
from tutor.interfaces.desk.folder import PROBLEM_ENDINGS
from tutor.interfaces.desk.uploads import file_name
from tutor.interfaces.editor.responses import page
from tutor.interfaces.editor.routes import examples, write_page
from tutor.loading.bundled import bundled_papers, bundled_problems, what_each_teaches

routes = Blueprint("problems", __name__)


def problem_file(file: str) -> ProblemFile:
    return ProblemFile(desk().folder, desk().folder.problems().get(file) or abort(404))


@cache
def _examples() -> dict[str, dict[str, str]]:
    return {"Papers": what_each_teaches(bundled_papers()), "Problems": what_each_teaches(bundled_problems())}


def _day(path: Path) -> str:
    time = datetime.fromtimestamp(path.stat().st_mtime)
    return f"{time.day} {time:%B %Y}"


@routes.get("/")
def home() -> str:
    folder = desk().folder
    sets = {name: "being made" for name, one in desk().open_sets.items() if one.is_busy}
    sets |= {name: _day(path / CLASS_FILE) for name, path in folder.sets().items()}
    problems = {name: (_day(path), ProblemFile(folder, path).has_draft) for name, path in folder.problems().items()}
    return page("home", root=folder.root, problems=problems, sets=sets, examples=_examples())


@routes.post("/problems")
def new() -> Response:
    model = examples().get(request.form["like"]) or abort(404)
    with desk().writing:
        path = desk().folder.unused(request.form["title"].removesuffix(".yaml") or request.form["like"], ".yaml")
        write_files(path.parent, {path.name: model.read_bytes()})
    return go("problems.write", file=path.name)


@routes.post("/files")
def add_file() -> Response:
    """Add an uploaded problem, or a table for one to read, to the desk's folder. No file is replaced."""
    sent = request.files["files"]
    name, data = Path(file_name(sent.filename)), sent.read(limits.TABLE_BYTES + 1)
    if len(data) > limits.TABLE_BYTES:
        raise InputError(f"is larger than the limit of {limits.TABLE_BYTES // 1_000_000} MB.", name)
    with desk().writing:
        path = desk().folder.unused(name.stem, name.suffix)
        write_files(path.parent, {path.name: data})
    if path.suffix.casefold() in PROBLEM_ENDINGS:
        return go("problems.write", file=path.name)
    return jsonify(message=f"Added {path.name}. A problem can name it as its data file.")


@routes.get("/write/<file>")
def write(file: str) -> str:
    opened = problem_file(file)
    draft = opened.draft
    return write_page(
        file=file, start={"draft": draft._asdict(), "saved": opened.saved._asdict(), "seen": draft.digest}
    )


@routes.post("/write/<file>")
def store(file: str) -> Response:
    opened, action = problem_file(file), request.form["action"]
    draft = ProblemDraft(request.form["text"].replace("\r\n", "\n"), request.form["base"])
    with desk().writing:
        if "seen" in request.form and (other := opened.unseen_draft(draft, request.form["seen"])):
            return jsonify(other=other._asdict(), seen=other.digest)
        if action == "keep":
            opened.keep(draft)
        else:
            opened.save(draft, overwrite=action == "overwrite")
        return jsonify(opened.saved._asdict() | {"seen": draft.digest})
