from fractions import Fraction as F

from tutor.marking.rounding.terms import Rounder, every_result, with_terms_rounded
from tutor.maths.engine.formulas import euclidean_distance, scatter
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.reading import as_fraction


def test_a_sum_of_squares_rounded_at_each_depth():
    working = scatter([(F(1), F(2)), (F(2), F(1)), (F(2), F(3))], None, (F(5, 3), F(2)))
    assert set(map(as_fraction, every_result(working, [2]))) == {F(8, 3), F("2.66"), F("2.6667"), F("2.67")}
    assert with_terms_rounded(working, 2, Rounder()) == F("2.67")


def test_a_root_is_taken_of_the_rounded_sum():
    working = euclidean_distance((F(1), F(2)), (F(25, 3), F(8)))
    results = {rounded(as_fraction(result), 5) for result in every_result(working, [2])}
    assert results == {F("9.47511"), F("9.47523"), F("9.47253"), F("9.47259")}


def test_terms_may_be_rounded_half_to_even():
    working = scatter([(F(0),), (F(0),), (F(0),), (F(1),)], None, (F(1, 4),))
    assert set(map(as_fraction, every_result(working, [3]))) == {F(3, 4), F("0.752"), F("0.748")}
