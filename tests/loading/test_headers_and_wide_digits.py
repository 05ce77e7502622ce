from fractions import Fraction

import pytest

from tutor.errors import InputError
from tutor.loading.load import parse_problem
from tutor.problem.data import read_data

ROWS = "Ada,1.5,-2\nBo,3,4\nCy,8,9\n"
POINTS = ((Fraction(3, 2), -2), (3, 4), (8, 9))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "t.csv").write_bytes(text.encode())
        return read_data(tmp_path / "t.csv")

    return read


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("header", "features"),
    [
        ("Name,Height,Mass\n,cm,kg\n", ("Height", "Mass")),
        ("Name,Height,Mass\n,(cm),-\n", ("Height", "Mass")),
        ("Details,Values,\nName,Height,Mass\n", ("Height", "Mass")),
        ("Name,Body,Body\n,Height,Mass\n", ("Height", "Mass")),
        ("Name,Body,\n,Height,Mass\n,cm,kg\n", ("Height", "Mass")),
        ("Survey\n\nName,Height,Mass\n,cm,cm\n", ("Height", "Mass")),
    ],
)
def test_a_header_may_have_several_rows(read, header, features, separator):
    data = read((header + ROWS).replace(",", separator))
    assert (data.features, data.points, data.incomplete) == (features, POINTS, ())


def test_headings_that_repeat_are_joined_to_their_groups(read):
    data = read("Name,Before,,After,\n,x,y,x,y\nAda,1,2,3,4\nBo,5,6,7,9\n")
    assert data.features == ("Before x", "Before y", "After x", "After y")
    assert data.notes[0] == "Read lines 1 to 2 as the header."


def test_a_first_row_with_slips_or_gaps_is_no_heading(read):
    assert [row.line for row in read("Name,x,y\nDi,,NA\n" + ROWS).incomplete] == [2]
    with pytest.raises(InputError, match="line 2: in column 'x', '4o' is not a number"):
        read("x\n4o\n1\n2\n")


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n１．５,－２\n３,４\n８,９\n",
        "１．５\t－２\n３\t４\n８\t９\n",
        "x;y\n１，５;－２\n3;４\n８;9\n",
        "１．５ －２\n３ ４\n８ ９\n",
    ],
)
def test_full_width_numbers_are_read(read, text):
    assert read(text).points == POINTS


def test_a_full_width_comma_between_numbers_is_not_taken_for_a_decimal_mark(read):
    with pytest.raises(InputError, match="no column of numbers"):
        read("１，２\n３，４\n８，９\n")


def test_full_width_numbers_may_be_typed_as_points():
    assert parse_problem("points: [[１．５, －２], [3, 4], [8, 9]]\nk: 2", name="p", source="p").points == POINTS
