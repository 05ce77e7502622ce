from fractions import Fraction

import pytest

from tutor.exact.real import sqrt
from tutor.lms.ranges import NumberLine
from tutor.marking.reader import Precision


def listed(key, places=3):
    line = NumberLine(key, Precision(places))
    ends = [dict.fromkeys([line.text(each.low), line.text(each.high)]) for each in line.accepted([])]
    return " ".join(map("..".join, ends))


@pytest.mark.parametrize(
    ("key", "places", "ranges"),
    [
        (sqrt(98), 3, "9.899 9.899..9.9"),
        (Fraction(5, 3), 3, "1.667 1.66617..1.66716 1.67"),
        (Fraction(-1, 8), 3, "-0.125 -0.13 -0.1255..-0.1245 -0.12"),
        (Fraction(1, 16), 3, "0.063 0.06 0.062..0.063"),
        (Fraction(1, 1000), 3, "0.001 0.00099..0.00101"),
        (Fraction(0), 3, "0 0"),
        (Fraction(5, 3), 0, "2 1.65..1.68333 1.7 2"),
        (Fraction(5, 3), 4, "1.6667 1.666617..1.666716 1.667 1.67"),
        (10**12 + Fraction(1, 3), 3, "1000000000000.333 999999999999.83334..1000000000000.83333"),
    ],
)
def test_ranges(key, places, ranges):
    assert listed(key, places) == ranges
