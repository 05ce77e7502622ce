"""Renaming and deleting problems and classes. What is deleted goes to a folder from which it can be moved back."""

from pathlib import Path

from flask import Blueprint, Response, request

from tutor.course.decisions.log import now
from tutor.errors import InputError, first_few
from tutor.interfaces.desk.context import confirm, desk, go
from tutor.interfaces.desk.drafts import draft_path
from tutor.interfaces.desk.folder import DESK_FOLDER, plain_name
from tutor.interfaces.desk.problems import problem_file

routes = Blueprint("tidying", __name__)

_DELETED = f"{DESK_FOLDER}/deleted"


def _renamed(path: Path, ending: str = "") -> Path:
    if not (stem := plain_name(request.form["name"].strip().removesuffix(ending))):
        raise InputError("type the new name.")
    target = desk().folder.inside(path.with_name(stem + ending))
    if target.exists() and not target.samefile(path):
        raise InputError(f"there is already something named {target.name}. Choose another name.")
    return target


def _deleted_path(path: Path) -> Path:
    folder = desk().folder.inside(_DELETED, now().replace(":", "-"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder / path.name


def _move_problem(file: str, target: Path | None) -> Response:
    opened, problems = problem_file(file), desk().folder.problems()
    users = [name for name in problems if name != file and file in problem_file(name).draft.text]
    used = f" {first_few(users)} names it, and will have to be changed." if users else ""
    if target is None:
        confirm(f"This moves {file} to {_DELETED}. Classes that were made from it stay as they are.{used}")
    elif used:
        confirm(f"This renames {file}.{used}")
    with desk().writing:
        moved = opened.path.rename(target or _deleted_path(opened.path))
        if (draft := draft_path(desk().folder, opened.path)).exists():
            draft.rename(draft_path(desk().folder, moved) if target else moved.with_name(draft.name))
    return go("problems.home")


@routes.post("/problems/<file>/rename")
def rename_problem(file: str) -> Response:
    path = problem_file(file).path
    return _move_problem(file, _renamed(path, path.suffix))


@routes.post("/problems/<file>/delete")
def delete_problem(file: str) -> Response:
    return _move_problem(file, None)


def _move_set(name: str, target: Path) -> Response:
    opened = desk().set_named(name)
    with desk().writing:
        with opened.locked_book():
            del desk().open_sets[name]
        # Windows renames no folder whose lock is held.
        opened.folder.rename(target)
    return go("problems.home")


@routes.post("/sets/<name>/rename")
def rename_set(name: str) -> Response:
    return _move_set(name, _renamed(desk().set_named(name).folder))


@routes.post("/sets/<name>/delete")
def delete_set(name: str) -> Response:
    folder = desk().set_named(name).folder
    inner = [path.name for path in desk().folder.sets().values() if path.parent == folder]
    others = f" Inside it, and going too, is {first_few(inner)}." if inner else ""
    confirm(f"This moves the class {folder.name}, with its sheets, submissions and marks, to {_DELETED}.{others}")
    return _move_set(name, _deleted_path(folder))
