"""Keeping the files that the lecturer drops on a page."""

import os
import re
import secrets
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from string import ascii_lowercase

from flask import abort, request

from tutor.course.rosters.roster import Roster, read_roster
from tutor.course.sets.folders import BATCH_LETTERS, BATCH_NAME
from tutor.errors import InputError
from tutor.interfaces.desk.folder import DESK_FOLDER, DeskFolder


def file_name(sent: str | None) -> str:
    """An upload's name, made safe to store on any system. All else is kept, since it may say whose the work is."""
    name = re.sub(r'[\0-\x1f<>:"|?*]', "_", re.split(r"[/\\]", sent or "")[-1]).strip(" .")
    return name.encode(errors="replace")[-200:].decode(errors="ignore") or "file"


def save_uploads(parent: Path, owner: str = "") -> list[Path]:
    """Save the request's files in a new folder, with the times at which they were last saved. Returns their paths."""
    files, paths = [file for file in request.files.getlist("files") if file.filename], []
    if not files:
        raise InputError("choose a file first.")
    # A folder's name can credit its files to a student, so it has no digit unless it is that of their `owner`.
    batch = _new_folder(parent)
    for file, saved in zip_longest(files, request.form.getlist("saved")[: len(files)], fillvalue=None):
        assert file is not None
        path = batch / owner / file_name(file.filename)
        path = _new_folder(parent) / owner / path.name if path.exists() else path
        path.parent.mkdir(parents=True, exist_ok=True)
        file.save(path)
        with suppress(ValueError, OverflowError, OSError):
            os.utime(path, ns=(int(saved or "") * 1_000_000,) * 2)
        paths.append(path)
    return paths


def _new_folder(parent: Path) -> Path:
    return parent / "".join(secrets.choice(ascii_lowercase) for _ in range(BATCH_LETTERS))


def keep_roster(folder: DeskFolder) -> str:
    """Save the uploaded roster, if it can be read, and return the name by which `kept_roster` finds it."""
    path, *others = save_uploads(folder.inside(DESK_FOLDER, "rosters"))
    try:
        if others:
            raise InputError("a roster is one file. Choose just that.")
        read_roster(path)
    except InputError:
        for one in (path, *others):
            one.unlink()
        raise
    return path.parent.name


def kept_roster(folder: DeskFolder) -> Roster | None:
    """The uploaded roster that the request names, if it names any."""
    if not (name := request.values.get("roster")):
        return None
    paths = folder.inside(DESK_FOLDER, "rosters", name).glob("*") if re.fullmatch(BATCH_NAME, name) else iter(())
    return read_roster(folder.inside(next(paths, None) or abort(404)), request.values.get("encoding") or None)
