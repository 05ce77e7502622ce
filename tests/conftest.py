import gc
import os
import sys
from itertools import count

import pytest
from support import family_of

from tutor.course.sets import allocation


def pytest_configure(config):
    # Where no bytecode may be written beside the source, every server, command and worker would compile it all again.
    if sys.dont_write_bytecode and hasattr(config, "cache"):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(config.cache.mkdir("bytecode")))


def pytest_collection_finish():
    """The modules and tests last for the whole run, so the collector need not keep walking them."""
    gc.collect()
    gc.freeze()


def pytest_runtest_setup():
    # Derivations are cycles, which cost least to free while young. A command run in a test leaves its own thresholds.
    gc.set_threshold(20_000, 1, 50)


@pytest.fixture(autouse=True)
def _the_same_private_seeds_in_every_run(monkeypatch):
    monkeypatch.setattr(allocation, "private_seed", count(1).__next__)


@pytest.fixture(autouse=True)
def _one_family_for_each_problem(request, monkeypatch):
    """The search for a problem's variants is most of the work of building a small set."""
    if not request.node.get_closest_marker("own_families"):
        monkeypatch.setattr(allocation._VariantSource, "family", property(lambda source: family_of(source.problem)))
