"""A class set as the desk holds it: its markbook, and the long work that goes on in it, one piece at a time."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread, Timer
from time import monotonic
from typing import Literal, NamedTuple

from tutor.course.grades.markbook import Markbook
from tutor.course.grades.marked_class import MarkedClass
from tutor.course.submission_readers import ALL_READERS
from tutor.errors import TutorError
from tutor.interfaces.desk.folder import DeskFolder
from tutor.parallel import Progress


class StatusLine(NamedTuple):
    text: str
    style: Literal["good", "warning", "error", ""] = ""


class Claim(NamedTuple):
    part: str
    scripts: frozenset[str]
    until: float


Work = Callable[[Progress], Sequence[StatusLine]]
"""A long job on a set, which returns what the lecturer is to be told."""

_PAGE_SECONDS = 0.2
"""How long work may have run before a page stops waiting for it, and shows its progress."""
_IDLE_SECONDS = 5
_PAUSE_SECONDS = 3


class Busy(TutorError):
    pass


class OpenSet:
    def __init__(self, name: str, folder: Path, within: DeskFolder) -> None:
        self.name, self.folder, self.book = name, folder, Markbook(folder, ALL_READERS)
        self.doing, self.done, self.total = "", 0, 0
        self.fault = ""
        """Why the marks or their files could not be brought up to date."""
        self._within, self._began = within, 0.0
        self._messages: list[StatusLine] = []
        self._waiting: deque[tuple[str, Work | None]] = deque()
        self._lock, self._idle = Lock(), Event()
        self._idle.set()
        self._pause: Timer | None = None
        self.claims: dict[str, Claim] = {}
        """The scripts that each marker has before them, which are not handed to another."""

    @property
    def is_busy(self) -> bool:
        return not self._idle.is_set()

    def marked(self, seconds: float = _PAGE_SECONDS) -> MarkedClass | None:
        """The marked class: up to date or, if that takes long, as it last stood. None until it has first been read."""
        if not self.is_busy:
            self.refresh()
        self._idle.wait(max(0, self._began + seconds - monotonic()))
        return self.book.latest

    def refresh(self) -> None:
        """Bring the marks up to date, without anyone waiting for that."""
        self.start("Marking", None)

    def refresh_at_a_pause(self) -> None:
        """Bring the marks up to date once saves stop coming, so that a marker's next script never waits for that."""
        with self._lock:
            if self._pause:
                self._pause.cancel()
            self._pause = Timer(_PAUSE_SECONDS, self.refresh)
            self._pause.daemon = True
            self._pause.start()

    def start(self, doing: str, work: Work | None) -> None:
        """Queue work to run in the background, after any that is already going on."""
        with self._lock:
            if work or not self._waiting:
                self._waiting.append((doing, work))
            if not self.is_busy:
                self.doing, self.done, self.total, self._began = doing, 0, 0, monotonic()
                self._idle.clear()
                Thread(target=self._run, daemon=True).start()

    @contextmanager
    def locked_book(self) -> Iterator[Markbook]:
        """The markbook under the set's lock, so that its files stand still. Raises `Busy` if work goes on too long."""
        if not self._idle.wait(_IDLE_SECONDS):
            raise Busy(f"The desk is still at work on this class ({self.doing.lower()}). Try again when it has done.")
        with self.book.held():
            yield self.book

    def take_messages(self) -> list[StatusLine]:
        """The messages of finished work, each returned only once."""
        told, self._messages = self._messages, []
        return told

    def _run(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    return self._idle.set()
                (self.doing, work), self.done, self.total = self._waiting.popleft(), 0, 0
            if work and (failure := _failure(partial(self._do_work, work))):
                self._messages.append(StatusLine(failure, "error"))
            self.fault = _failure(self._bring_up_to_date)

    def _bring_up_to_date(self) -> None:
        self._within.refuse_links_out(self._within.inside(self.folder))
        self.book.current(self._progress)

    def _do_work(self, work: Work) -> None:
        told = work(self._progress)
        self._messages.extend(told)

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
