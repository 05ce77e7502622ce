from fractions import Fraction
from importlib.resources import files

import pytest
import yaml

from tutor.maths.engine.elbow import Drop, drops, find_elbow, is_clear
from tutor.maths.engine.optimum import optimal_curve


def curve(values, first=1):
    return {k: Fraction(value) for k, value in enumerate(values.split(), first)}


def test_drops():
    assert drops(curve("70 5/2 1 1/2 1/2"), 5) == (
        Drop(2, Fraction(135, 2), Fraction(3, 2), Fraction(45), True),
        Drop(3, Fraction(3, 2), Fraction(1, 2), Fraction(3), True),
        Drop(4, Fraction(1, 2), Fraction(0), None, False),
    )


def test_a_k_needs_both_neighbours():
    with_a_hole = curve("9 5 4", first=6) | curve("50 30 20 15")
    assert [drop.k for drop in drops(with_a_hole, 99)] == [2, 3, 7]


@pytest.mark.parametrize(
    ("values", "n_points", "elbow", "clear"),
    [
        pytest.param("70 5/2 1 1/2 0", 5, 2, True, id="number line"),
        pytest.param("126 16/3 11/3 2 1 0", 6, 2, True, id="students"),
        pytest.param("70 5/2 1", 5, 2, True, id="three values"),
        pytest.param("16 1", 4, None, False, id="two values"),
        pytest.param("16 0", 4, 2, True, id="two values, ending at zero"),
        pytest.param("0", 4, None, False, id="one distinct point"),
        pytest.param("7931/125 31/25 101/200 1/200 0", 5, 2, True, id="tiny drop at the tail"),
        pytest.param("100 60 30 10 9", 7, 4, True, id="half of an odd count rounds up"),
        pytest.param("100 60 30 10 9", 6, 3, False, id="past half"),
        pytest.param("9 4 1", 2, None, False, id="no K considered"),
        pytest.param("16 8 4 2 1", 20, 2, False, id="equal ratios"),
        pytest.param("1000 2 1 1", 20, 3, True, id="zero drop out"),
        pytest.param("9 5 5 1 1", 20, 2, True, id="two zero drops"),
        pytest.param("5 5 5 5", 20, None, False, id="flat"),
        pytest.param("1 5 5", 20, None, False, id="a rise and then flat"),
        pytest.param("1 20 21 25", 20, 2, False, id="rising"),
        pytest.param("50 10 12 8 7", 20, 4, False, id="one rise"),
        pytest.param("16 3 1", 20, 2, True, id="on the bar"),
        pytest.param("15.99 3 1", 20, 2, False, id="under the bar"),
        pytest.param("681 152 79 57 46 39", 150, 2, True, id="iris"),
        pytest.param("244374 89338 51063 12881 10127 8575", 75, 4, True, id="Ruspini"),
        pytest.param("269981 181364 106348 73680 44448 37234 30228", 200, 5, True, id="Mall"),
    ],
)
def test_the_rule(values, n_points, elbow, clear):
    assert (find_elbow(curve(values), n_points), is_clear(curve(values), n_points)) == (elbow, clear)


def best_curve(rows, most):
    points = [tuple(map(Fraction, row)) for row in rows]
    found = optimal_curve(points, range(1, most + 1))
    assert all(row.proven for row in found)
    return {row.k: row.wcss for row in found}


@pytest.mark.parametrize(("width", "height"), [(6, 1), (11, 1), (100, 1), (5, 4), (5, 5)])
def test_evenly_spread_points_have_no_clear_elbow(width, height):
    rows = [(x, y) for x in range(width) for y in range(height)]
    assert not is_clear(best_curve(rows, 6), len(rows))


def test_repeated_points_have_their_elbow_where_the_wcss_reaches_zero():
    values = best_curve([[x] for x in (1, 1, 1, 5, 5, 5, 9, 9, 9)], 3)
    assert drops(values, 9)[-1] == Drop(3, Fraction(24), Fraction(0), None, True)
    assert (find_elbow(values, 9), is_clear(values, 9)) == (3, True)


def test_four_groups():
    problem = yaml.safe_load((files("tutor.problems") / "four-groups.yaml").read_bytes())
    values = best_curve(problem["points"].values(), 20)
    assert (find_elbow(values, 24), is_clear(values, 24)) == (4, True)
    assert (values[4], values[20]) == (Fraction(521, 3), Fraction(23, 2))
