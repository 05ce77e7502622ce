"""Variants on demand: drawn in worker processes, and kept while they are in use."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, wait
from threading import BoundedSemaphore, Lock
from time import monotonic

from pebble import ProcessPool

from tutor import limits
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.interfaces.practice.exercise import Exercise
from tutor.interfaces.practice.variant_id import VariantId, fresh_variant_id
from tutor.parallel import stop, worker
from tutor.problem.model import Problem
from tutor.variants import Family, exposed

_KEPT = 400
_QUEUED = 200
WAITERS = 8
"""How many of the server's threads may wait for a draw at once."""
_PATIENCE_SECONDS = 2
_SHORTLIST = 4

_families: dict[str, Family] = {}
"""Each problem's family of variants, by name. Filled only in the workers."""


def _family(name: str, problem: Problem) -> Family:
    if name not in _families:
        _families[name] = Family(problem)
    return _families[name]


def _draw(problem: Problem, variant_id: VariantId) -> Problem:
    return _family(variant_id.name, problem).draw(variant_id.key).problem


def _choose(name: str, problem: Problem, mistakes: Sequence[str]) -> tuple[VariantId, tuple[str, ...]]:
    """The one of a few fresh variants that exposes most of the mistakes, and which those are."""
    best: tuple[VariantId, tuple[str, ...]] = fresh_variant_id(name), ()
    deadline = monotonic() + _PATIENCE_SECONDS / 2
    for _ in range(_SHORTLIST):
        variant_id = fresh_variant_id(name)
        caught = frozenset().union(*map(exposed, derive(_draw(problem, variant_id)).each))
        best = max(best, (variant_id, tuple(filter(caught.__contains__, mistakes))), key=lambda pair: len(pair[1]))
        if len(best[1]) == len(mistakes) or monotonic() > deadline:
            break
    return best


def _check(name: str, problem: Problem) -> None:
    derivation = derive(_draw(problem, VariantId(name, "")), None)
    if any(one.summarised for one in derivation.each) or not 0 < len(derivation.questions) <= limits.PRACTICE_QUESTIONS:
        cause = (
            f"practice needs 1 to {limits.PRACTICE_QUESTIONS} questions that can be worked by hand. "
            "Use fewer points, or change 'ask'."
        )
        raise InputError(cause, problem.source)


class VariantSupply:
    def __init__(self, problems: Mapping[str, Problem]) -> None:
        self.problems = problems
        # Variants of a curve need proofs, which take far longer than any other draw, so they queue apart.
        self._workers = {slow: worker(urgent=not slow) for slow in set(map(_is_slow, problems.values()))}
        self._checks = [self._worker(name).schedule(_check, (name, problem)) for name, problem in problems.items()]
        self._drawn: OrderedDict[VariantId, Future[Problem] | Exercise] = OrderedDict()
        self._lock = Lock()
        self._waiters = BoundedSemaphore(WAITERS)

    def check(self) -> None:
        """Wait until every problem is ready. Raises InputError for one that cannot be practised."""
        for check in self._checks:
            check.result()

    def close(self) -> None:
        for pool in self._workers.values():
            stop(pool)

    def exercise(self, variant_id: VariantId) -> Exercise | None:
        """The variant's exercise, or None while it is still being drawn."""
        found = self._entry(variant_id)
        if found is None or isinstance(found, Exercise):
            return found
        if self._waiters.acquire(blocking=False):
            wait([found], _PATIENCE_SECONDS)
            self._waiters.release()
        if not found.done():
            return None
        exercise = Exercise(derive(found.result()))
        with self._lock:
            self._drawn[variant_id] = exercise
        return exercise

    def chosen_for(self, name: str, mistakes: Sequence[str]) -> tuple[VariantId, tuple[str, ...]]:
        """A fresh variant, and those of the mistakes that it exposes. A busy site gives any variant."""
        if mistakes and self._waiters.acquire(blocking=False):
            choosing = self._worker(name).schedule(_choose, (name, self.problems[name], mistakes))
            wait([choosing], _PATIENCE_SECONDS)
            self._waiters.release()
            if choosing.done():
                chosen: tuple[VariantId, tuple[str, ...]] = choosing.result()
                return chosen
        return fresh_variant_id(name), ()

    def _worker(self, name: str) -> ProcessPool:
        return self._workers[_is_slow(self.problems[name])]

    def _entry(self, variant_id: VariantId) -> "Future[Problem] | Exercise | None":
        with self._lock:
            if variant_id not in self._drawn:
                if self._queued_with(variant_id) >= _QUEUED:
                    return None
                self._drawn[variant_id] = self._worker(variant_id.name).schedule(
                    _draw, (self.problems[variant_id.name], variant_id)
                )
            self._drawn.move_to_end(variant_id)
            if len(self._drawn) > _KEPT:
                del self._drawn[next(old for old, entry in self._drawn.items() if not _is_queued(entry))]
            return self._drawn.get(variant_id)

    def _queued_with(self, variant_id: VariantId) -> int:
        pool = self._worker(variant_id.name)
        return sum(_is_queued(entry) and self._worker(other.name) is pool for other, entry in self._drawn.items())


def _is_slow(problem: Problem) -> bool:
    return any(len(one.ks) > 1 for one in problem.each)


def _is_queued(entry: "Future[Problem] | Exercise") -> bool:
    return isinstance(entry, Future) and not entry.done()
