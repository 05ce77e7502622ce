"""The desk's folder: the problems and class sets in it, and the only way in which a request names a file."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from tutor.course.sets.folders import BATCH_NAME, RECEIVED
from tutor.course.sets.manifest import CLASS_FILE
from tutor.errors import InputError
from tutor.files.confinement import is_within

DESK_FOLDER = ".desk"
"""The desk's own subfolder, which holds drafts, rosters and what was deleted."""
PROBLEM_ENDINGS = (".yaml", ".yml")

_UPLOAD = rf"\S*?(?:{RECEIVED}|rosters)[/\\]{BATCH_NAME}[/\\]"


def plain_name(wanted: str) -> str:
    return re.sub(r"[^\w-]+", "-", wanted).strip("-")[:50]


class DeskFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def inside(self, *parts: str | Path) -> Path:
        path = self.root.joinpath(*parts)
        if not is_within(path, self.root):
            raise InputError("leads outside the desk's folder, so the desk leaves it alone.", self.plain(str(path)))
        return path

    def problems(self) -> dict[str, Path]:
        paths = (path for path in sorted(self.root.iterdir()) if path.suffix.casefold() in PROBLEM_ENDINGS)
        return {path.name: path for path in paths if self._is_shown(path) and path.is_file()}

    def sets(self) -> dict[str, Path]:
        """The class sets by their names in addresses, even one folder down, as commands write to `output/NAME`."""
        folders = [path for path in self.root.iterdir() if self._is_shown(path) and path.is_dir()]
        folders += [path for folder in folders for path in folder.glob("*") if self._is_shown(path)]
        return {self.name_of(path): path for path in sorted(folders) if os.path.isfile(path / CLASS_FILE)}  # noqa: PTH113

    def name_of(self, path: Path) -> str:
        return ":".join(path.relative_to(self.root).parts)

    def refuse_links_out(self, folder: Path) -> None:
        for link in _links(folder):
            self.inside(link)

    def unused(self, wanted: str, ending: str = "") -> Path:
        stem = plain_name(wanted) or "untitled"
        paths = (self.root / f"{stem}{f'-{number}' * (number > 1)}{ending}" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def plain(self, message: str) -> str:
        """The message with its paths shortened, without the folders that the lecturer did not choose."""
        return re.sub(re.escape(f"{self.root}{os.sep}") + f"(?:{_UPLOAD})?", "", message)

    def _is_shown(self, path: Path) -> bool:
        return not path.name.startswith(".") and path.name.isprintable() and is_within(path, self.root)


def _links(folder: Path | str) -> Iterator[str]:
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return
    for entry in entries:
        if entry.is_symlink():
            yield entry.path
        elif entry.is_dir():
            yield from _links(entry.path)
