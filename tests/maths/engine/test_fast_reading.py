"""Reading in bulk gives the decimals that the numbers print as, or declines."""

import math
import random
import struct
from contextlib import suppress
from fractions import Fraction as F

import pytest

from tutor.errors import InputError
from tutor.maths.engine.fast import table as integer_table
from tutor.maths.engine.fast.floats import few_decimals
from tutor.maths.engine.fast.table import read_table
from tutor.maths.engine.kmeans import kmeans


def values(table):
    return [F(cell, table.scale) for cell in table.cells]


@pytest.mark.parametrize("places", range(16))
def test_every_short_decimal_is_read_in_bulk(monkeypatch, places):
    monkeypatch.delattr(integer_table, "read_fractions")
    rng = random.Random(places)
    wholes = [rng.choice([-1, 1]) * rng.randrange(10 ** rng.randint(0, 15)) for _ in range(2400)]
    wholes += [1, 10**15 - 1, 1 - 10**15]
    floats = [whole / 10**places for whole in wholes]
    assert values(read_table(floats, 3, "point")) == [F(whole, 10**places) for whole in wholes]
    assert few_decimals(floats) == (wholes, 10**places)


def test_no_other_float_is_taken_for_one(monkeypatch):
    rng = random.Random(1)
    short = [rng.randrange(10 ** rng.randint(1, 15)) / 10 ** rng.randint(0, 15) for _ in range(400)]
    short += [2.0**power for power in range(-30, 60)] + [0.0, -0.0, 1e15, 1e-15, 1e-16, 1e300]
    floats = [y for x in short for y in (x, math.nextafter(x, math.inf), -math.nextafter(x, -math.inf))]
    floats += [x for (x,) in struct.iter_unpack("d", rng.randbytes(2400)) if math.isfinite(x)]
    for x in floats:
        for first in (1.0, 0.25, 1e-7, 1e-15):
            with monkeypatch.context() as patch, suppress(ValueError):
                patch.setattr(integer_table, "_MANY_FLOATS", 0)
                table = integer_table._float_table([first] * 4 + [x, 0.0], 1)
                assert values(table)[3:] == [F(repr(first)), F(repr(x)), 0]
            if 1e-20 < abs(x) < 1e20:
                assert values(read_table([first, x], 1, "point")) == [F(repr(first)), F(repr(x))]
                assert values(read_table([x, first], 1, "point")) == [F(repr(x)), F(repr(first))]


@pytest.mark.parametrize("count", [3000, 50_000])
def test_a_late_number_may_need_more_places(count):
    table = read_table([whole / 2 for whole in range(count)] + [-0.0, -0.125], 1, "point")
    assert (list(table.cells), table.scale) == ([*range(0, 500 * count, 500), 0, -125], 1000)


@pytest.mark.parametrize("edge", [127, 128, -129, 32767, 32768, -32768, -32769, 2**31 - 1, -(2**31)])
def test_ints_at_the_edges_of_their_bytes(edge):
    assert values(read_table([0, 1] * 600 + [edge, -1], 2, "point")) == [0, 1] * 600 + [edge, -1]


@pytest.mark.parametrize("row", [[1, 2], [1.5, 2.5]])
@pytest.mark.parametrize("odd", [[1], [1, 2, 3], [True, 2], ["", 2], [[], []], 5, "ab", {1, 2}])
def test_one_faulty_row_among_many_is_named(row, odd):
    with pytest.raises(InputError, match=r"points\[500\]"):
        kmeans([row] * 500 + [odd, row], [row])


@pytest.mark.parametrize("row", [[1, 2], [1.5, 2.5]])
@pytest.mark.parametrize("odd", [1, 2.25, 2**31, "1/3", F(1, 10) + F(1, 10**30)])
def test_one_number_of_another_kind_is_read_exactly(row, odd):
    assert values(read_table([*row * 500, odd, 0], 2, "point")) == [*map(F, row * 500), F(odd), 0]


def test_a_short_row_is_not_made_up_for_by_a_long_one():
    with pytest.raises(InputError, match=r"points\[1\] has 1 coordinate"):
        kmeans([[1, 2], [3], [4, 5, 6]], [[1, 2]])
