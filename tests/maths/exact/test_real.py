import random
from fractions import Fraction as F
from math import floor

import pytest
import sympy

from tutor.errors import InputError
from tutor.maths.exact.decimals import decimal_text, exact_places, rounded
from tutor.maths.exact.reading import read_number
from tutor.maths.exact.real import sqrt
from tutor.maths.exact.symbolic import from_sympy, to_sympy
from tutor.maths.exact.text import exact_text


def test_like_roots_collect_without_factorising():
    huge = 10**40 + 121
    assert sqrt(50) + sqrt(8) == sqrt(98) == 7 * sqrt(2)
    assert sqrt(2 * huge**2) - huge * sqrt(2) == F(0)
    assert sqrt(100) == F(10)
    assert sqrt(2) * sqrt(8) == F(4)


def test_near_misses_are_told_apart():
    assert sqrt(2) != F(665857, 470832)
    assert sqrt(10**50 + 1) + sqrt(10**50 - 1) < 2 * 10**25


def test_quotients_of_root_sums_compare_exactly():
    assert 1 / (sqrt(2) + 1) == sqrt(2) - 1
    assert 1 / (sqrt(3) + sqrt(2)) + 1 / (sqrt(2) + 1) == sqrt(3) - 1
    assert (sqrt(8) + 2) / (sqrt(2) + 1) == F(2)
    assert rounded(1 / (sqrt(2) + 1) - sqrt(2) + F(3, 2), 0) == 1


def test_arithmetic_agrees_with_sympy():
    draw = random.Random(1)
    for _ in range(40):
        a, b, c, d = (F(draw.randint(1, 60), draw.randint(1, 4)) for _ in range(4))
        ours = (sqrt(a) - sqrt(b)) / (sqrt(c) + sqrt(d)) + sqrt(a) * b
        theirs = (sympy.sqrt(a) - sympy.sqrt(b)) / (sympy.sqrt(c) + sympy.sqrt(d)) + sympy.sqrt(a) * b
        assert from_sympy(theirs) == ours == from_sympy(to_sympy(ours))
        assert rounded(ours, 20) * 10**20 == sympy.floor(theirs.evalf(60) * 10**20 + sympy.S.Half)


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (F(5, 2), 0, "3"),
        (F(1, 8), 2, "0.13"),
        (F(-1, 8), 2, "-0.13"),
        (F(-1, 10000), 3, "0.000"),
        (sqrt(98), 3, "9.899"),
        (-sqrt(9999), 2, "-99.99"),
    ],
)
def test_halves_round_away_from_zero(value, places, text):
    assert decimal_text(value, places) == text


def test_exact_places():
    assert [exact_places(value) for value in (F(7), F(5, 2), F(1, 80), F(5, 3), sqrt(2))] == [0, 1, 4, None, None]


def test_exact_text():
    values = [F(70), F(5, 2), sqrt(98), sqrt(F(808, 9)), 1 - sqrt(8) / 3, sqrt(2) / (1 + sqrt(3))]
    texts = ["70", "5/2", "sqrt(98)", "sqrt(808/9)", "1 - 2*sqrt(2)/3", "(sqrt(2))/(1 + sqrt(3))"]
    assert list(map(exact_text, values)) == texts


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", F(1, 10)),
        ("010", 10),
        ("−5/3", F(-5, 3)),
        ("1e25", 10**25),
        ("\u00a02.50 ", F(5, 2)),
        ("1/-2", F(-1, 2)),
    ],
)
def test_numbers_are_read_as_written(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1/0", "divides by zero"), ("1e999999999", "digits"), ("nan", "not a number"), ("1_0", "not a number")],
)
def test_bad_numbers_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number(text)


def test_roots_closer_than_their_first_bounds_are_still_ordered_and_floored():
    big = 10**60
    assert sqrt(big + 1) < sqrt(big + 2)
    assert -sqrt(big + 2) < -sqrt(big + 1) < sqrt(2)
    assert [floor(value) for value in (sqrt(big - 1), sqrt(big + 1), -sqrt(big + 1))] == [
        10**30 - 1,
        10**30,
        -(10**30) - 1,
    ]
