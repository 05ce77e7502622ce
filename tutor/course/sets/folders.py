"""The folders of a class set, and changing them all at once or not at all, one program at a time."""

import re
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import current_thread, main_thread

from tutor.course.sets.manifest import is_set
from tutor.errors import InputError
from tutor.files.output import FolderUpdate, staging

HANDOUT, TEACHER, MARKS = "handout", "teacher", "marks"
RECEIVED = "received"
"""Holds the files that were dropped on the desk, each lot in a folder of its own."""
BATCH_LETTERS = 12
BATCH_NAME = f"[a-z]{{{BATCH_LETTERS}}}"
"""Matches the random name of the folder that holds one lot of uploads."""
LOCK_FILE = ".lock"


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold the set's lock, waiting for whoever has it. The system frees the lock of a program that is killed."""
    from filelock import FileLock, Timeout

    made = [path for path in (folder, *folder.parents) if not path.exists()]
    lock = FileLock(folder.resolve() / LOCK_FILE, is_singleton=True)
    try:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
    except OSError as error:
        raise InputError(f"cannot be written to: {error.strerror}.", folder) from error
    try:
        if lock.lock_counter == 1:
            for abandoned in [*folder.glob(".staging-*"), *(folder / MARKS).glob(".staging-*")]:
                shutil.rmtree(abandoned, ignore_errors=True)
        yield
    finally:
        lock.release()
        if not lock.is_locked and not is_set(folder):
            with suppress(OSError):
                (folder / LOCK_FILE).unlink()
                for path in made:
                    path.rmdir()


@contextmanager
def updating(folder: Path) -> Iterator[FolderUpdate]:
    """Stage changes to a folder. An interrupt within the block discards them; one while they are applied is ignored."""
    with ExitStack() as last, staging(folder) as update:
        yield update
        if current_thread() is main_thread():
            last.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))


def spare_name(folder: Path, stem: str, suffix: str = "") -> Path:
    return next(path for number in count(1) if not (path := folder / f"{stem}-{number}{suffix}").exists())


def within_set(source: str, folder: Path) -> Path | None:
    """Where a file that the set received is now, though the set may have been renamed or moved since."""
    found = re.search(rf"(?:^|/)({RECEIVED}/{BATCH_NAME}/.+)", source.replace("\\", "/"))
    return folder / found[1] if found else None
