import datetime
import random
from fractions import Fraction

import openpyxl
import pytest

from tutor.errors import InputError
from tutor.problem.data import Data, read_data

SHOP = "CustomerID,Name,Age,Income (k$)\n1,Asha,19,15.5\n2,Bo,21,0.1\n3,Cy,35,16\n"


@pytest.fixture
def read(tmp_path):
    def read(text, columns=None, label=None):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8-sig")
        return read_data(tmp_path / "t.csv", columns, label)

    return read


def test_takes_the_numeric_columns_and_says_so(read):
    assert read(SHOP) == Data(
        ("1", "2", "3"),
        ((19, Fraction(31, 2)), (21, Fraction(1, 10)), (35, 16)),
        ("Age", "Income (k$)"),
        (
            "Took the columns 'Age' and 'Income (k$)'.",
            "Left out 'CustomerID': its name marks it as an id.",
            "Left out 'Name': it holds text, such as 'Asha'.",
        ),
    )


def test_columns_and_label_by_name_or_number(read):
    data = read(SHOP, ["3", "customerid"], "NAME")
    assert (data.labels, data.points) == (("Asha", "Bo", "Cy"), ((19, 1), (21, 2), (35, 3)))
    assert data.notes[1] == "Left out 'Income (k$)': not asked for."


@pytest.mark.parametrize("name", ["id", "Student ID", "user_id", "customerid", "No.", "#", "index", "", "Unnamed: 0"])
def test_id_columns_are_left_out(read, name):
    assert read(f"{name},x\n1,5\n2,7\n3,4\n").points == ((5,), (7,), (4,))


@pytest.mark.parametrize("name", ["humid", "ACID", "Lipid", "NO", "index", "Idle time", "width"])
def test_features_that_sound_like_ids_are_kept(read, name):
    assert read(f"{name},x\n12,5\n3,7\n40,4\n").features == (name, "x")


def test_a_counter_is_left_out_only_if_it_cannot_be_a_feature(read):
    rows = [f"{n},{n % 3}" for n in range(1, 9)]
    assert "'x' may only count the rows. If it does, name the other columns." in read("\n".join(["x,y", *rows])).notes
    assert read("\n".join(rows)).features == ("Column 1", "Column 2")
    assert read("\n".join(f"{row},5" for row in rows)).features == ("Column 2", "Column 3")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("−2|+3|1e-2|5/3|.5|-0.05", "-2 3 1/100 5/3 1/2 -1/20"),
        ("1,5|2|1,250|−0,5", "1.5 2 1.25 -0.5"),
        ("0,125|1,250", "0.125 1.25"),
        ("1,250|1,200,000", "1250 1200000"),
        ("1,250|2.5", "1250 2.5"),
        ("1.250|2,5", "1250 2.5"),
        ("1.250,5|12", "1250.5 12"),
        ("1,25,000|7", "125000 7"),
        ("12\u202f500,5|1 000|1'000", "12500.5 1000 1000"),
        ("$15|-$2.50", "15 -2.5"),
        ("15 %|2,5 %", "15 2.5"),
    ],
)
def test_numbers_are_exact_as_written(read, cells, values):
    data = read("name;x\n" + "".join(f"a;{cell}\n" for cell in cells.split("|")))
    assert [x for (x,) in data.points] == list(map(Fraction, values.split()))


@pytest.mark.parametrize("text", ["x,y\n1.250,3\n", "x;y\n1,250;3,5\n", "x;y\n1.250;3.5\n"])
def test_three_decimals_are_settled_by_the_rest_of_the_file(read, text):
    assert read(text).points[0][0] == Fraction(5, 4)


@pytest.mark.parametrize(
    ("text", "options", "line", "cause"),
    [
        ("x,y\n1,NA\nNA,4\n", {}, None, "no row with a value in every column"),
        ("x,y\n1,2\nNA,4o\n3,4\n", {}, 3, "'4o' is not a number"),
        ("x,y\n1,2\n3,4o\n", {}, 3, "in column 'y', '4o' is not a number"),
        ("x,y\n1,2\n3,1/0\n", {}, 3, "divides by zero"),
        ("x,y\n1,2\n3,1e999999999\n", {}, 3, "more than 60 digits"),
        ("x;y\n1;2.5\n3;4,5\n", {}, 3, "has a decimal comma, but other cells use points"),
        ("x;y\n1;2,5\n3;4.5\n", {}, 3, "has a decimal point, but other cells use commas"),
        ('x,y\n1,950\n3,"15,000"\n', {}, 3, "may be a decimal or 15000"),
        ("x;y\n25;45.000\n", {}, 2, "may be a decimal or 45000"),
        ("x\ty\n2,5\t45.000\n", {}, 2, "may be a decimal or 45000"),
        ("x,y\n1,5%\n2,0.5\n", {}, 2, "'5%' is not a number"),
        ("n,x\na,1\nb,2\nTotal,3\n", {}, 4, "looks like a summary"),
        ("x,y\n", {}, 1, "no rows of data"),
        ("a,b\nc,d\n", {}, None, "no column of numbers"),
        (SHOP, {"columns": ["Name"]}, 2, "in column 'Name', 'Asha' is not a number"),
        (SHOP, {"columns": ["Agee"]}, None, "Did you mean 'Age'"),
        (SHOP, {"columns": ["Age", "3"]}, None, "asked for twice"),
        ("1,2\n3,4\n", {"columns": ["x"]}, None, "a number from 1 to 2"),
        ("n,x\nA,1\nA,2\n", {"label": "n"}, 3, "'A' is already on line 2"),
        ("n,x\nA,1\n,2\n", {"label": "n"}, 3, "the label is missing"),
    ],
)
def test_refusals(read, text, options, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(text, **options)
    assert caught.value.line == line


def test_a_fraction_turned_into_a_date_is_reported(tmp_path):
    book = openpyxl.Workbook()
    for row in [["x", "y"], [1, 2], [3, datetime.date(2027, 3, 5)], [4, datetime.date(2027, 2, 1)]]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="line 3: in column 'y', the spreadsheet holds a date or time, 2027-03-05"):
        read_data(tmp_path / "t.xlsx")


def test_different_scales_are_pointed_out(read):
    note = read("age,pay\n20,10000\n60,90000\n").notes[-1]
    assert note.startswith("'pay' ranges about 2,000 times as widely as 'age'")


def test_a_gap_in_a_single_column_is_pointed_out(read):
    assert read("x\n1\n\n2\n").notes[0] == "Skipped 1 empty row between the values."


def test_random_tables_are_read_exactly(read):
    rng = random.Random(2)
    for _ in range(300):
        separator, mark = rng.choice([",.", ";,", ";.", "\t.", "\t,"])
        width = rng.randint(2, 4)
        rows = [[f"{rng.randint(-999, 999)}.{rng.randint(0, 99)}" for _ in range(width)] for _ in range(4)]
        lines = [separator.join(row).replace(".", mark) for row in rows]
        above = rng.choice([[], ["Title"]]) + rng.choice([[], [separator.join("abcd"[:width])]])
        assert read("\n".join(above + lines)).points == tuple(tuple(map(Fraction, row)) for row in rows)


def test_any_text_is_read_or_refused(read):
    rng = random.Random(3)
    pieces = [*',,;\t\n\n\n" .-“”#$', "1", "23", "456", "x", "id", "NA", "sep=", "```", "²", "e"]
    for _ in range(2000):
        try:
            data = read("".join(rng.choices(pieces, k=rng.randint(1, 25))))
        except InputError as error:
            assert error.source
        else:
            assert [len(point) for point in data.points] == [len(data.features)] * len(data.labels)
