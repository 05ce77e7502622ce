from fractions import Fraction as F

from tutor.documents.tree.maths import linear_chain
from tutor.documents.tree.notation import Notation
from tutor.maths.exact.real import sqrt


def test_a_value_that_was_written_before_still_follows_each_sheets_own_rules():
    def written(value, places=3, decimals=False, **limit):
        return linear_chain(Notation(places, decimals).value(value, **limit))

    assert written(F(5, 8)) == "5/8 = 0.625"
    assert written(F(5, 8), places=2) == "5/8 ≈ 0.63"
    assert written(F(5, 8), decimals=True) == "0.625"
    assert written(F(5, 8), longest=2) == "0.625"
    assert written((F(5), F(8))) == "(5, 8)"
    assert written(sqrt(8)) == "√8 = 2√2 ≈ 2.828"
    assert written(1 + sqrt(8)) == "1 + 2√2 ≈ 3.828"
