"""Keeping what a problem file may name within some folders."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from tutor.errors import InputError

_folders: ContextVar[tuple[Path, ...]] = ContextVar("folders", default=())


def is_within(path: Path, folder: Path) -> bool:
    """Whether a path lies in a folder, once every link is followed."""
    return "\0" not in str(path) and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


@contextmanager
def confined_to(*folders: Path) -> Iterator[None]:
    token = _folders.set(folders)
    try:
        yield
    finally:
        _folders.reset(token)


def refuse_outside(path: Path) -> None:
    if (folders := _folders.get()) and not any(is_within(path, folder) for folder in folders):
        raise InputError("is outside the desk's folder. Copy it in, and name the copy.", path)
