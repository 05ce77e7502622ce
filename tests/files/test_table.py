import csv
import io
import random

import pytest

from tutor import limits
from tutor.errors import InputError
from tutor.files.tables.table import parse_table, read_table

CLEAN = 'id,name,x\n007,"Rao, Asha",1.5\n012,Zoë,-2\n'
CELLS = (("007", "012"), ("Rao, Asha", "Zoë"), ("1.5", "-2"))


def table(text):
    return parse_table(text if isinstance(text, bytes) else text.encode(), "t.csv")


@pytest.mark.parametrize(
    "form",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n,,\n \n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        "Class list\n" + CLEAN,
        "Class list, spring 2027\n\n" + CLEAN,
        "Class list,,\nTerm 2,,\n" + CLEAN,
        "Course:,Data mining,2027\n\n" + CLEAN,
        "# made by hand, on Monday, at noon\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        "id;name;x\n007;Rao, Asha;1.5\n012;Zoë;-2\n",
        "sep=;\nid;name;x\n007;Rao, Asha;1.5\n012;Zoë;-2\n",
        "id\tname\tx\n007\tRao, Asha\t1.5\n012\tZoë\t-2\n",
        'id , name , x\n007 , "Rao, Asha" , 1.5\n012\xa0,\xa0Zoë , -2 \n'.encode("utf-8-sig"),
        "id,name,x\n007,“Rao, Asha”,1.5\n012,Zoë,-2\n".encode("utf-8-sig"),
        ',id,,name,x\n,007,,"Rao, Asha",1.5\n,012,,Zoë,-2\n',
    ],
)
def test_every_form_gives_the_clean_table(form):
    assert (table(form).header, table(form).columns) == (("id", "name", "x"), CELLS)


def test_rows_keep_the_line_they_start_on():
    read = table('sep=,\nTitle\n\nid,note\n1,"two\nlines"\n\n2,b\n')
    assert read.header_line == 4
    assert list(read.rows()) == [(5, ("1", "two\nlines")), (8, ("2", "b"))]
    assert read.notes == ("Skipped line 2 as a title: 'Title'.",)


@pytest.mark.parametrize(
    ("text", "header", "first"),
    [
        ("1,2\n3,4\n", ("", ""), ("1", "2")),
        ("0,1\n2,3\n4,5\n", ("", ""), ("0", "1")),
        ("A,1,2\nB,3,4\n", ("", "", ""), ("A", "1", "2")),
        ("NA,2\n3,4\n", ("", ""), ("NA", "2")),
        ("inf,2\n3,4\n", ("", ""), ("inf", "2")),
        ("A,1,,\nB,3,4,5\nC,6,7,8\n", ("",) * 4, ("A", "1", "", "")),
        ("1,5;2,5\n3,5;4,5\n", ("", ""), ("1,5", "2,5")),
        ("x y\n1  2\n3  4\n", ("x", "y"), ("1", "2")),
        ("Exam score\n1\n2\n", ("Exam score",), ("1",)),
        ("Scores\n\nx\n1\n2\n", ("x",), ("1",)),
        ("x\n1,5\n2\n", ("x",), ("1,5",)),
        ("sep=;\nx\n1,5\n2,5\n", ("x",), ("1,5",)),
        ("name\nAsha Rao\nBo Li\n", ("name",), ("Asha Rao",)),
        (",x\n0,5\n1,7\n", ("", "x"), ("0", "5")),
        (",0,1\n0,5,6\n1,7,8\n", ("", "0", "1"), ("0", "5", "6")),
        ("0,1\n0.5,6.1\n1.5,7.0\n", ("0", "1"), ("0.5", "6.1")),
        ("land,2019,2020\nPeru,5,6\n", ("land", "2019", "2020"), ("Peru", "5", "6")),
        ("id,a\ns1,1.5\n\ns2,five\ns3,2\n", ("id", "a"), ("s1", "1.5")),
        ("id,1,2\n7,5,6\n", ("id", "1", "2"), ("7", "5", "6")),
        ("Quiz\nWeek 1\nid,a,b\ns1,,\ns2,,\ns3,,\n", ("id", "a", "b"), ("s1", "", "")),
        ("Name,Response 1\nAsha,part 1: A; part 2: 1.6\n", ("Name", "Response 1"), ("Asha", "part 1: A; part 2: 1.6")),
    ],
)
def test_header_and_first_row(text, header, first):
    assert (table(text).header, next(table(text).rows()).cells) == (header, first)


def test_canvas_gradebook_keeps_its_extra_rows():
    read = table('Student,ID,Section,Sheet 1 (501)\n,,,Manual Posting\n    Points Possible,,,10.00\n"Rao, A",42,G,8\n')
    assert read.columns[0] == ("", "Points Possible", "Rao, A")


def test_a_header_of_text_can_be_taken_back_as_a_row():
    read = table("s1,Asha\ns2,Bo\n").without_header()
    assert list(read.rows()) == [(1, ("s1", "Asha")), (2, ("s2", "Bo"))]
    assert read.without_header() == read


def test_column_lookup():
    read = table("Student ID,Annual Income (k$),x,X,y,y\n1,2,3,4,5,6\n")
    assert [read.find("email", "student_id"), read.find("email"), read.find("")] == [0, None, None]
    assert [read.index(name) for name in (" STUDENTID", "2", "X", "column 5")] == [0, 1, 3, 4]
    with pytest.raises(InputError, match=r"Did you mean 'Annual Income \(k\$\)'"):
        read.index("income")
    with pytest.raises(InputError, match="Did you mean 'Student ID'"):
        read.index("studnet id")
    with pytest.raises(InputError, match="columns 5 and 6 are both named 'y'"):
        read.index("y")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "is empty"),
        (" \n,,\n", None, "is empty"),
        (bytes(range(256)), None, "not a text file"),
        ("%PDF-1.7\n", None, "not a table"),
        ('[{"x": 1, "y": 2}]', None, "not a table"),
        ("x,y\n1,2\n3\n", 3, "has 1 cell, but line 1 has 2"),
        ("x,y\n1,2\n3,4,5\n", 3, "has 3 cells, but line 1 has 2"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", 2, "has 4 cells, but line 1 has 2"),
        ('id,name\n1,"Asha\n2,Bo\n', 2, "never closed"),
        ('id,name\n1,"Asha\n2,"Bo"\n', 2, "stray quote"),
        ("x\n1,5\n2,5\n", None, "one number or several"),
        ("120 340\n200 150\n", None, "one number or several"),
        pytest.param("1," * 6000, None, "5,000 columns", id="wide"),
        pytest.param("1\n" * (limits.POINTS + 200), None, "2,000,000 rows", id="long"),
        pytest.param("x\n" + "1" * 200_000, 2, "characters", id="long cell"),
    ],
)
def test_refusals_name_the_file_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        table(text)
    assert (caught.value.source, caught.value.line) == ("t.csv", line)


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 10)
    (tmp_path / "t.csv").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(InputError, match="larger than the limit"):
        read_table(tmp_path / "t.csv")
    with pytest.raises(InputError, match="larger than the limit"):
        table(CLEAN)


def test_what_csv_writes_is_read_back():
    rng = random.Random(1)
    words = ["Asha", "Rao, A", "a;b", 'say "hi"', "1,5", "007", "-2.5", "two\nlines", "(5/3, 2)", ""]
    for _ in range(500):
        header = ["id", *(f"q{n}" for n in range(rng.randint(1, 5)))]
        rows = [(f"s{n}", *rng.choices(words, k=len(header) - 1)) for n in range(rng.randint(1, 8))]
        text = io.StringIO()
        csv.writer(text, delimiter=rng.choice(",;\t")).writerows([header, *rows])
        assert [row.cells for row in table(text.getvalue()).rows()] == rows, text.getvalue()
