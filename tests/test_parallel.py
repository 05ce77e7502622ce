import os
import pickle
from functools import partial

import pytest

from tutor import parallel
from tutor.course.sets.allocation import _VariantSource
from tutor.errors import InputError, TutorError
from tutor.loading.load import load


@pytest.fixture(autouse=True)
def _always_a_pool(monkeypatch):
    monkeypatch.setattr(parallel, "_WORTH_A_POOL", 0)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 1}, raising=False)


def test_results_keep_their_order_and_progress_counts_them():
    seen = []
    results = parallel.in_parallel(partial(pow, 2), range(100), 100, lambda *step: seen.append(step))
    assert list(results) == [2**power for power in range(100)]
    assert seen == [(done, 100) for done in range(1, 101)]


def test_a_workers_refusal_reaches_the_caller_whole():
    with pytest.raises(InputError, match="absent: no such file"):
        list(parallel.in_parallel(load, ["students"] * 5 + ["absent"], 6))


@pytest.mark.own_families
def test_a_worker_that_is_not_forked_draws_the_same_sheet():
    source = _VariantSource(load("students"), frozenset())
    assert source("007") == pickle.loads(pickle.dumps(source))("007")


def _die(number):
    if number == 20:
        os._exit(9)
    return number


def test_a_worker_that_dies_stops_the_job_with_a_message():
    with pytest.raises(TutorError, match="a worker process was stopped"):
        list(parallel.in_parallel(_die, range(40), 40))
