"""One job over many items, on every core."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

from tutor.errors import TutorError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]

_WORTH_A_POOL = 0.15
"""Seconds of work still to do, below which starting processes costs more than it saves."""
_BATCH_SECONDS = 0.05
_LARGEST_BATCH = 8
_MOST_WORKERS = 32
_job: Callable[[Any], Any]


def unwatched(done: int, total: int) -> None:
    """Progress that nobody is shown."""


def in_parallel(
    job: Callable[[Item], Result], items: Iterable[Item], total: int, progress: Progress = unwatched
) -> Iterator[Result]:
    """Results in the items' order. Only a few items and results are held at a time. `job` must pickle."""
    for done, result in enumerate(_results(job, iter(items), total), 1):
        progress(done, total)
        yield result


def _results(job: Callable[[Item], Result], items: Iterator[Item], total: int) -> Iterator[Result]:
    # Working the first item here loads libraries and templates once, for forked workers to inherit.
    yield from map(job, islice(items, 1))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    started = monotonic()
    for done, item in enumerate(items, 1):
        yield job(item)
        each, left = (monotonic() - started) / done, total - done - 1
        if (workers := min(cores, left, _MOST_WORKERS)) > 1 and each * left > _WORTH_A_POOL:
            yield from _pooled(job, items, workers, max(1, min(int(_BATCH_SECONDS / each), _LARGEST_BATCH)))


def _pooled(job: Callable[[Item], Result], items: Iterator[Item], workers: int, size: int) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(job,))
    try:
        futures = (pool.submit(_work, batch) for batch in iter(lambda: list(islice(items, size)), []))
        waiting = deque(islice(futures, 3 * workers))
        while waiting:
            yield from waiting.popleft().result()
            waiting.extend(islice(futures, 1))
    except BrokenProcessPool as error:
        raise TutorError("a worker process was stopped, perhaps for lack of memory. Nothing was changed.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent is killed would otherwise wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: list[Any]) -> list[Any]:
    return list(map(_job, batch))
