"""Writing files so that a failure or an interrupt leaves the earlier ones whole."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from secrets import token_hex

from tutor.errors import InputError


@dataclass
class FolderUpdate:
    scratch: Path
    """The folder in which to write the new files."""
    stale: list[Path] = field(default_factory=list)
    """Files to delete."""
    set_aside: dict[Path, Path] = field(default_factory=dict)
    """What to move out of the new files' way, and where to."""


@contextmanager
def staging(folder: Path) -> Iterator[FolderUpdate]:
    """An update to fill in. If the block ends without error, all of it is made to `folder`, or none of it."""
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    # Not `tempfile`'s folder, which is private: on Windows a file keeps those permissions when it is moved out.
    work = folder / f".staging-{token_hex(6)}"
    try:
        (work / "new").mkdir(parents=True)
        update = FolderUpdate(work / "new")
        yield update
        _apply(update, folder, work)
    except OSError as error:
        raise InputError(f"cannot be written to: {error.strerror}.", folder) from error
    finally:
        shutil.rmtree(work, ignore_errors=True)
        for path in made:
            with suppress(OSError):
                path.rmdir()


def _apply(update: FolderUpdate, folder: Path, spare: Path) -> None:
    new = [path for path in sorted(update.scratch.rglob("*")) if path.is_file()]
    with ExitStack() as undo:
        for path, target in update.set_aside.items():
            with _changing(path):
                target.parent.mkdir(exist_ok=True)
                path.rename(target)
            undo.callback(target.rename, path)
        for number, path in enumerate(new):
            target, earlier = folder / path.relative_to(update.scratch), spare / str(number)
            if target.is_dir():
                raise InputError("is a folder, so a file of that name cannot be written.", target)
            target.parent.mkdir(parents=True, exist_ok=True)
            with _changing(target):
                if is_replaced := target.exists():
                    _duplicate(target, earlier)
                path.replace(target)
            undo.callback(partial(earlier.replace, target) if is_replaced else target.unlink)
        for number, path in enumerate(dict.fromkeys(update.stale), len(new)):
            with _changing(path):
                undo.callback(path.rename(spare / str(number)).rename, path)
        undo.pop_all()


@contextmanager
def _changing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot be replaced ({error.strerror}), so no file was changed. Close it in any other program."
        raise InputError(cause, path) from error


def _duplicate(path: Path, copy: Path) -> None:
    try:
        os.link(path, copy)
    except OSError:
        shutil.copy2(path, copy)


def write_into(folder: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> list[Path]:
    with staging(folder) as update:
        write_into(update.scratch, files)
    return [folder / name for name in files]
