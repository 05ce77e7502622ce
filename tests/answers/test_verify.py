import random
import subprocess
import sys
from fractions import Fraction as F

import pytest
import sympy

from tutor.answers.verifying import verify
from tutor.errors import InputError
from tutor.maths.exact.decimals import decimal_text
from tutor.maths.exact.real import sqrt
from tutor.maths.exact.text import exact_text


def test_sympy_values_are_taken():
    assert verify("7√2", sympy.sqrt(98)) == "correct"
    assert verify("(1.67, 2)", (sympy.Rational(5, 3), sympy.Integer(2))) == "correct"


def test_an_expected_value_that_is_no_number_is_the_callers_error():
    with pytest.raises(InputError, match="not made of fractions"):
        verify("3.14", sympy.pi)


@pytest.mark.parametrize("text", ["", " \n", "\u200b\u00a0"])
def test_blank(text):
    assert verify(text, 1) == "blank"


def test_sympy_is_not_imported_without_need():
    script = "import sys; from tutor.answers.verifying import verify; print(verify('√4', 2), 'sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["correct", "False"]


def silhouettes(generator, size, span):
    points = [(generator.randrange(span) + span * (index % 2), generator.randrange(span)) for index in range(size)]

    def mean_distance(index, parity):
        x, y = points[index]
        others = [point for other, point in enumerate(points) if other % 2 == parity and other != index]
        return sum(sqrt((x - u) ** 2 + (y - v) ** 2) for u, v in others) / len(others)

    pairs = [(mean_distance(index, index % 2), mean_distance(index, 1 - index % 2)) for index in range(size)]
    return [(b - a) / max(a, b) for a, b in pairs]


@pytest.mark.parametrize("seed", range(30))
def test_what_the_key_prints_reads_back(seed):
    generator = random.Random(seed)
    each = silhouettes(generator, generator.randint(4, 9), generator.choice([5, 10, 100]))
    for value in [each[0], sum(each) / len(each)]:
        assert verify(exact_text(value), value) == "correct"
        assert verify(exact_text(value), value + F(1, 10**30)) == "incorrect"
        for places in range(13):
            assert verify(decimal_text(value, places), value, places) == "correct"


def test_the_longest_mean_silhouettes_read_back():
    for seed in range(6):
        mean = sum(silhouettes(random.Random(seed), 14, 3)) / 14
        assert verify(exact_text(mean), mean) == "correct"


def test_the_largest_coordinates_read_back():
    distance = sqrt(F(10**120 - 7, 10**60) ** 2 + F(10**119 + 3, 10**60) ** 2)
    assert verify(exact_text(distance), distance) == "correct"
    assert verify(decimal_text(distance, 3), distance) == "correct"


@pytest.mark.parametrize("seed", range(5))
def test_random_working_agrees_with_sympy(seed):
    generator = random.Random(seed)

    def working(depth):
        if not depth:
            whole = generator.randint(1, 12)
            return generator.choice([(str(whole), sympy.Integer(whole)), (f"√{whole}", sympy.sqrt(whole))])
        (left, a), (right, b) = working(depth - 1), working(generator.randrange(depth))
        return generator.choice(
            [
                (f"({left} + {right})", a + b),
                (f"[{left} − {right}]", a - b),
                (f"({left} × {right})", a * b),
                (f"(({left})({right}))", a * b),
                (f"(({left})²)", a**2),
                (rf"\frac{{{left}}}{{1 + ({right})^2}}", a / (1 + b**2)),
            ]
        )

    for _ in range(40):
        text, value = working(2)
        assert (verify(text, value), verify(text, value + sympy.Rational(1, 10**20))) == ("correct", "incorrect"), text
