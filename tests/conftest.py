from itertools import count

import pytest

from tutor.course.sets import allocation


@pytest.fixture(autouse=True)
def _the_same_private_seeds_in_every_run(monkeypatch):
    monkeypatch.setattr(allocation, "private_seed", count(1).__next__)
