"""A class set as the desk holds it: its markbook, and the one piece of long work that may be going on in it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic

from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.errors import TutorError
from tutor.lms.moodle.responses import ALL_READERS
from tutor.parallel import Progress

Work = Callable[[Progress], Sequence[str]]
"""It returns what the lecturer is to be told."""

_PAGE_SECONDS = 0.2
"""Pages wait for work until it is this old, and then show its progress."""
_TURN_SECONDS = 5


class Busy(TutorError):
    pass


class OpenSet:
    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder, self.book = name, folder, Markbook(folder, ALL_READERS)
        self.doing, self.done, self.total = "", 0, 0
        self.fault = ""
        """Why the marks could not be brought up to date."""
        self._began = 0.0
        self._told: list[tuple[str, bool]] = []
        self._turn, self._idle = Lock(), Event()
        self._idle.set()

    @property
    def is_busy(self) -> bool:
        return not self._idle.is_set()

    def marked(self, seconds: float = _PAGE_SECONDS) -> MarkedClass | None:
        """As the files now stand or, if that is long work, as they last stood. None until they have been read."""
        self.refresh()
        self._idle.wait(max(0, self._began + seconds - monotonic()))
        return self.book.latest

    def refresh(self) -> None:
        if self._turn.acquire(blocking=False):
            self._begin("Marking", None)

    @contextmanager
    def turn(self) -> Iterator[Markbook]:
        """For a quick job. The marks are then brought up to date, without anyone waiting for that."""
        self._wait_for_turn()
        try:
            yield self.book
        finally:
            self._begin("Marking", None)

    def start(self, doing: str, work: Work) -> None:
        self._wait_for_turn()
        self._begin(doing, work)

    def take_messages(self) -> list[tuple[str, bool]]:
        """What finished work had to say, and whether each is of a failure."""
        told, self._told = self._told, []
        return told

    def _wait_for_turn(self) -> None:
        if not self._turn.acquire(timeout=_TURN_SECONDS):
            raise Busy(f"Nothing was changed, as the desk is still at work on this class: {self.doing.lower()}.")

    def _begin(self, doing: str, work: Work | None) -> None:
        self.doing, self.done, self.total, self._began = doing, 0, 0, monotonic()
        self._idle.clear()
        Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Work | None) -> None:
        try:
            if work:
                told: list[str] = []
                failure = _failure(lambda: told.extend(work(self._progress)))
                self._told += [(failure, True)] if failure else [(text, False) for text in told]
            self.fault = _failure(lambda: self.book.current(self._progress))
        finally:
            self._idle.set()
            self._turn.release()

    def _progress(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def _failure(job: Callable[[], object]) -> str:
    try:
        job()
    except TutorError as error:
        return str(error)
    except Exception:
        logging.getLogger(__name__).exception("Work on a class failed.")
        return "Something went wrong in the desk itself. Its terminal has the details."
    return ""
