"""Work in other processes: one job over many items on every core, or a worker that a server can wait for."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from threading import active_count, current_thread, main_thread
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from tutor.errors import TutorError

if TYPE_CHECKING:
    from pebble import ProcessPool

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]

_WORTH_A_POOL = 0.2
"""The seconds of work still to do, below which starting processes costs more than it saves."""
_BATCH_SECONDS = 0.05
_LARGEST_BATCH = 8
_MOST_WORKERS = 32
_STOPPED = "a worker process was stopped, perhaps for lack of memory. Nothing was changed."
_job: Callable[[Any], Any]


def unwatched(done: int, total: int) -> None:
    """A `Progress` that shows nothing."""


def in_parallel(
    job: Callable[[Item], Result], items: Iterable[Item], total: int, progress: Progress = unwatched
) -> Iterator[Result]:
    """The result of `job`, which must pickle, for each item in order. Only a few of either are held at a time."""
    for done, result in enumerate(_results(job, iter(items), total), 1):
        progress(done, total)
        yield result


def _results(job: Callable[[Item], Result], items: Iterator[Item], total: int) -> Iterator[Result]:
    # Working the first item here loads libraries and templates once, for forked workers to inherit.
    yield from map(job, islice(items, 1))
    started = monotonic()
    for done, item in enumerate(items, 1):
        yield job(item)
        each, left = (monotonic() - started) / done, total - done - 1
        if (workers := min(_cores(), left, _MOST_WORKERS)) > 1 and each * left > _WORTH_A_POOL:
            yield from _pooled(job, items, workers, max(1, min(int(_BATCH_SECONDS / each), _LARGEST_BATCH)))


def _pooled(job: Callable[[Item], Result], items: Iterator[Item], workers: int, size: int) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor

    from pebble import ProcessExpired

    pool = _pool(workers, _set_job, job, may_fork=current_thread() is main_thread())
    try:
        futures = (pool.schedule(_run_batch, [batch]) for batch in iter(lambda: list(islice(items, size)), []))
        waiting = deque(islice(futures, 3 * workers))
        while waiting:
            yield from waiting.popleft().result()
            waiting.extend(islice(futures, 1))
    except (ProcessExpired, BrokenExecutor) as error:
        raise TutorError(_STOPPED) from error
    finally:
        stop(pool)


def side_by_side(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """The results of a few long jobs that share this process's data: the first runs here, and each other in a fork.

    Where there is no core to spare or forking is unsafe, they take turns.
    """
    from multiprocessing import get_all_start_methods, get_context, parent_process

    may_fork = sys.platform != "darwin" and "fork" in get_all_start_methods() and active_count() == 1
    if len(jobs) < 2 or _cores() < 2 or parent_process() or not may_fork:
        return [job() for job in jobs]
    context = get_context("fork")
    pipes = [context.Pipe(duplex=False) for _ in jobs[1:]]
    others = [context.Process(target=_send, args=(job, end), daemon=True) for job, (_, end) in zip(jobs[1:], pipes)]
    try:
        for other in others:
            other.start()
        for _, end in pipes:
            end.close()
        return [jobs[0](), *[_received(pipe) for pipe, _ in pipes]]
    finally:
        for other, (pipe, _) in zip(others, pipes):
            pipe.close()
            if other.pid:
                other.kill()
                other.join()


def _send(job: Callable[[], Any], pipe: Any) -> None:
    try:
        pipe.send((job(), None))
    except (Exception, KeyboardInterrupt) as error:
        pipe.send((None, error))


def _received(pipe: Any) -> Any:
    try:
        result, error = pipe.recv()
    except EOFError:
        raise TutorError(_STOPPED) from None
    if error:
        raise error
    return result


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker(*, urgent: bool = False) -> "ProcessPool":
    """A pool of one process for a server's heavy work, so that the work never holds up its answers."""
    return _pool(1, _lower_priority, 0 if urgent else 10, may_fork=False)


def stop(pool: "ProcessPool") -> None:
    pool.stop()  # type: ignore[no-untyped-call]
    pool.join()


def _pool(workers: int, prepare: Callable[[Any], None], argument: object, *, may_fork: bool) -> "ProcessPool":
    """A pool whose workers start with `prepare(argument)`. A program that has threads must not set `may_fork`."""
    from multiprocessing import get_context

    from pebble import ProcessPool

    context: Any = get_context(None if may_fork else "spawn")
    return ProcessPool(workers, initializer=prepare, initargs=[argument], context=context)


def _lower_priority(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)


def _set_job(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    gc.freeze()


def _run_batch(batch: list[Any]) -> list[Any]:
    return list(map(_job, batch))
