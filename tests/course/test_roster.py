from pathlib import Path

import pytest
from course.classroom import build, key, tutor, typed, write
from openpyxl import Workbook

from tutor import limits
from tutor.course.rosters.roster import read_roster
from tutor.course.rosters.student import Student
from tutor.errors import InputError

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Sheet 1 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Rao, Asha",42,S001,arao,Group A,8.50,85.00
"Li, Ming",43,,mli,Group B,,0.00
"Student, Test",99,,a1b2c3,Group A,,0.00
"""


def read(text):
    return [(student.id, student.name) for student in read_roster(write("roster.csv", text)).students]


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Asha Rao\n7,Asha Rao\n",
        "Name;Student No.\r\nAsha  Rao;007\r\n\r\nAsha Rao;7\r\n",
        "007,Asha Rao\n7,Asha Rao\n",
        "id,name\n007,Asha Rao\n7.0,Asha Rao\n",
        "Section,SIS Login ID,ID,Student\n,,,Points Possible\nA,x,007,Asha Rao\nA,y,7,Asha Rao\n",
        "Asha,Rao,007\nAsha,Rao,7\n",
        "Statistics 2\nID\tName\tSurname\n007\tAsha\tRao\n7\tAsha\tRao\n",
        "First name,Surname,ID number,Email address\nAsha,Rao,007,a@example.org\nAsha,Rao,7,b@example.org\n",
        "id,name\n007,Asha Rao\n7,Asha Rao\n".encode("utf-16"),
    ],
)
def test_rosters_as_they_come(text):
    assert read(text) == [("007", "Asha Rao"), ("7", "Asha Rao")]


@pytest.mark.parametrize(
    "header",
    ["First name,Last name,Email address,Groups", "Vorname,Nachname,E-Mail-Adresse,Gruppen", "名,姓,メール,組"],
)
def test_moodle_participants(header):
    assert read(f"{header}\nAsha,Rao,asha@example.org,A\n") == [("asha@example.org", "Asha Rao")]


def test_canvas_gradebook():
    roster = read_roster(write("roster.csv", CANVAS))
    assert roster.students == (
        Student("42", "Rao, Asha", {"canvas_id": "42", "sis_id": "S001", "username": "arao", "section": "Group A"}),
        Student("43", "Li, Ming", {"canvas_id": "43", "username": "mli", "section": "Group B"}),
    )
    assert roster.notes == ("Left out Canvas's test student, on line 6.",)


def test_a_spreadsheet(tmp_path):
    book = Workbook()
    for row in [("id", "name"), ("007", "李明"), (20260001, "Zoë")]:
        book.active.append(row)
    book.save("roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx").students == (Student("007", "李明"), Student("20260001", "Zoë"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\na1,Asha\nb2,Ben\nA1,Ann\n", "line 4: the id 'A1' is repeated .first on line 2"),
        ("id,name\na1,Asha\n,Ben\nc3,Cy\n", "line 3: 'Ben' has no id"),
        ("id,name\n2.02601E+11,Asha\n", "line 2: a spreadsheet has turned an id"),
        ("name,group\nAsha,A\n", "no column of ids"),
        ("1,2\n3,4\n", "has no header"),
        ("id,name\n", "lists no students"),
        ("id\n" + "\n".join(map(str, range(limits.STUDENTS + 1))), "limit of 5,000 students"),
    ],
    ids=range(7),
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_an_id_is_never_a_path():
    ids = ["../x", "/x", "x/", "CON", "nul.txt", "李", "明", "..", "a" * 150]
    names = [Student(id).file_name for id in ids]
    assert len(set(names)) == len(ids)
    assert all(name.startswith("_") and name.replace("_", "").replace("-", "").isalnum() for name in names)
    assert Student("asha.rao@example.org").file_name == "asha.rao@example.org"


def test_a_brightspace_roster_is_read_and_gets_a_gradebook_to_import():
    header = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    dealt = build(header + "#0042,#arao,Rao,Asha,#\n#0043,#jmunoz,Muñoz,José,#\n")
    assert [(id, sheet.student.name) for id, sheet in dealt.items()] == [("0042", "Asha Rao"), ("0043", "José Muñoz")]
    tutor("mark", "set", write("0042.yaml", typed(key(dealt["0042"]))))
    assert Path("set/marks/brightspace.csv").read_text().splitlines() == [
        "OrgDefinedId,Username,Study hours and exam scores Points Grade <Numeric MaxPoints:43>,End-of-Line Indicator",
        "#0042,#arao,43,#",
    ]
