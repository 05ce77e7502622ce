import pytest

from tutor.interfaces.editor.pasting import pasted

WHOLE = [["0", "2", "6", "9"], ["2", "0", "5", "8"], ["6", "5", "0", "4"], ["9", "8", "4", "0"]]


def paste(rows):
    """Rows part at `/`, and cells at a comma."""
    return pasted(rows.replace("/", "\r\n").replace(",", "\t"))


def test_a_paste_may_have_headings_names_and_decimal_commas():
    assert pasted("Shop\tVisits\tSpend\nEast\t1,5\t-2\nWest\t3\t4,25\n") == {
        "points": {"East": ["1.5", "-2"], "West": ["3", "4.25"]},
        "features": ["Visits", "Spend"],
        "notes": [],
    }


def test_a_paste_may_have_two_header_rows_and_full_width_digits():
    read = paste("Shop,Visits,Spend/,a week,£/East,１．５,－２/West,３,４")
    assert (read["points"], read["features"]) == ({"East": ["1.5", "-2"], "West": ["3", "4"]}, ["Visits", "Spend"])


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        ("1,7/5,2/4,4/", {"A": ["1", "7"], "B": ["5", "2"], "C": ["4", "4"]}),
        ("1,7/5,/4,4", {"A": ["1", "7"], "B": ["5", None], "C": ["4", "4"]}),
        (",7/5,2/4,4", {"A": [None, "7"], "B": ["5", "2"], "C": ["4", "4"]}),
        ("1,7/5,2/4", {"A": ["1", "7"], "B": ["5", "2"], "C": ["4", None]}),
        ("x,y/1,/5,NA/4,4", {"A": ["1", None], "B": ["5", None], "C": ["4", "4"]}),
        ("x,y/1,7/5,2o/4,4", {"A": ["1", "7"], "B": ["5", "2o"], "C": ["4", "4"]}),
        ("n,x,y/P,,/Q,5,2/R,4,4", {"P": [None, None], "Q": ["5", "2"], "R": ["4", "4"]}),
        ("P,,/Q,5,2/R,4,4", {"P": [None, None], "Q": ["5", "2"], "R": ["4", "4"]}),
        ("P,1,/Q,5,2/R,4,4", {"P": ["1", None], "Q": ["5", "2"], "R": ["4", "4"]}),
        ("n,x,y/A,1,7/,5,2/R,4,4", {"A": ["1", "7"], "B": ["5", "2"], "R": ["4", "4"]}),
        ("n,x/Aldi,1/Lidl,2/Aldi,5", {"Aldi": ["1"], "Lidl": ["2"], "Aldi 2": ["5"]}),
        ("n,x/Aldi,1/Lidl,2/007,5/Spar,9", {"Aldi": ["1"], "Lidl": ["2"], "007": ["5"], "Spar": ["9"]}),
        ("0,1/1,0", {"A": ["0", "1"], "B": ["1", "0"]}),
        ("0,1,2/3,0,4/5,6,0", {"A": ["0", "1", "2"], "B": ["3", "0", "4"], "C": ["5", "6", "0"]}),
        ("1/2/9", {"A": ["1"], "B": ["2"], "C": ["9"]}),
    ],
)
def test_every_row_of_points_is_kept(rows, points):
    assert paste(rows)["points"] == points


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ("0,2,6,9/2,0,5,8/6,5,0,4/9,8,4,0", "ABCD"),
        (",P,Q,R,S/P,0,2,6,9/Q,2,0,5,8/R,6,5,0,4/S,9,8,4,0", "PQRS"),
        ("Towns/km,P,Q,R,S/P,-,2,6,9/Q,2,-,5,8/R,6,5,-,4/S,9,8,4,-", "PQRS"),
        ("P,Q,R,S/0,2,6,9/2,0,5,8/6,5,0,4/9,8,4,0", "PQRS"),
        ("P,Q,R,S/P,0,2,6,9/Q,2,0,5,8/R,6,5,0,4/S,9,8,4,0", "PQRS"),
        (",1,2,3,4/1,0,2,6,9/2,2,0,5,8/3,6,5,0,4/4,9,8,4,0", "1234"),
        ("P,0/Q,2,0/R,6,5,0/S,9,8,4,0", "PQRS"),
        ("P/Q,2/R,6,5/S,9,8,4", "PQRS"),
        ("0,,,/2,0,,/6,5,0,/9,8,4,0", "ABCD"),
        ("2/6,5/9,8,4", "ABCD"),
        (",P,Q,R/Q,2,,/R,6,5,/S,9,8,4", "PQRS"),
        (",Q,R,S/P,2,6,9/Q,,5,8/R,,,4", "PQRS"),
        ("0,2,6,9/,0,5,8/,,0,4/,,,0", "ABCD"),
        ("P,0,2,6,9/Q,0,5,8/R,0,4/S,0", "PQRS"),
        ("2,6,9/5,8/4", "ABCD"),
        ("０,２,６,９/２,０,５,８/６,５,０,４/９,８,４,０", "ABCD"),
    ],
)
def test_a_matrix_is_known_whole_or_as_either_triangle(rows, labels):
    assert list(paste(rows)["distances"].items()) == list(zip(labels, WHOLE))


@pytest.mark.parametrize("text", ["0 2 6 9\n2 0 5 8\n6 5 0 4\n9 8 4 0", "A,0\nB,2,0\nC,6,5,0\nD,9,8,4,0\n"])
def test_a_matrix_may_have_other_separators(text):
    assert pasted(text)["distances"] == dict(zip("ABCD", WHOLE))


def test_a_matrix_with_slips_is_still_a_matrix():
    assert paste(",P,Q,R/P,1,2,/Q,3,1,5/R,,5,1")["distances"] == {
        "P": ["1", "2", None],
        "Q": ["3", "1", "5"],
        "R": [None, "5", "1"],
    }
