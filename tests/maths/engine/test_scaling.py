from fractions import Fraction

import pytest

from tutor.maths.engine.scaling import squared_divisor


@pytest.mark.parametrize(("scale", "square"), [("min-max", "49/4"), ("z-score", "1"), ("z-score-sample", "8/7")])
def test_the_square_of_the_range_or_deviation(scale, square):
    assert squared_divisor([Fraction(x, 2) for x in (2, 4, 4, 4, 5, 5, 7, 9)], scale) == Fraction(square)
    assert squared_divisor([Fraction(3)], scale) == squared_divisor([Fraction(3)] * 2, scale) == 0
