from fractions import Fraction

import pytest

from tutor.documents.printers.columns import column_shares
from tutor.documents.printers.fitting import opened, rows
from tutor.documents.tree.maths import Radical, Stacked, linear
from tutor.documents.tree.nodes import Cell, Gap, Table


def test_what_is_too_wide_to_break_is_written_along_the_line():
    mean = (Stacked(("10 + 20 + 30 + 40",), ("4",)),)
    assert opened(mean, 40) == mean
    assert opened((Radical(mean),), 10) == ("√[(10 + 20 + 30 + 40)/4]",)


def test_rows_break_before_a_sign_and_then_between_terms():
    chain = (("=", ("100 + 200 + 300 + 400",)), ("=", ("900 + 100",)), ("=", ("1000",)))
    assert [linear(row) for row in rows(chain, 16)] == [" = 100 + 200 + 300", " + 400 = 900 + 100", " = 1000"]


def test_boxes_share_the_line_equally():
    gap = Gap("a", "a", Fraction(1))
    table = Table(
        (("Point",), ("Distance to the first",), ("d",), ("K",)), ((Cell(("A",)), gap, gap, gap),), "answers", (3,)
    )
    label, one, other, narrow = column_shares(table)
    assert one == pytest.approx(other, abs=0.02) and other > narrow > label
    assert round(label + one + other + narrow, 6) == 1
