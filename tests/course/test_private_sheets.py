"""Who gets which numbers."""

import csv
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from course.classroom import QUICK, ROSTER, build, gradebook, key, sheets, table, text_of, tutor, typed, write
from pypdf import PdfReader

FIVE = "id,name\n" + "".join(f"s{number},Name{number} Lee\n" for number in range(1, 6))
WORKSHEET = """Identifier,Full name,Email address,Status,Group,Grade
Participant 31,Asha_Rao,asha@example.org,No submission,Tuesday,
Participant 32,李明,li@example.org,No submission,Friday,
"""


def codes(folder="set"):
    return {id: sheet.code for id, sheet in sheets(folder).items()}


def test_a_resit_shares_no_sheet_with_the_first_sitting():
    write("roster.csv", ROSTER)
    for folder in ("first", "resit"):
        command = ["build", "students", "--roster", "roster.csv", "-o", folder, *QUICK]
        subprocess.run([sys.executable, "-m", "tutor", *command], check=True, capture_output=True)
    assert not codes("first").items() & codes("resit").items()
    seed = json.loads(text_of("first/class.json"))["seed"]
    assert str(seed) not in "".join(map(text_of, Path("first/handout").iterdir()))
    tutor("build", "students", "--roster", "roster.csv", "-o", "again", "--seed", seed, *QUICK)
    assert codes("again") == codes("first")


def test_another_seed_needs_force():
    first = build(options=(*QUICK, "--seed", 5))
    assert "was drawn with another seed" in tutor("build", "set", "--seed", 6, *QUICK, status=2).stderr
    tutor("build", "set", "--seed", 6, "--force", *QUICK)
    assert codes("set/earlier-1") == {id: sheet.code for id, sheet in first.items()} != codes()


def test_a_set_of_format_1_keeps_its_sheets_and_draws_new_ones_privately():
    shutil.copytree(Path(__file__).parent / "format-1/set", "set")
    before = codes()
    tutor("build", "set", "--roster", write("roster.csv", ROSTER + "010,New,new@example.org\n"), *QUICK)
    stored = json.loads(text_of("set/class.json"))
    assert codes().items() > before.items() and (stored["format"], stored["seed"]) == (3, 1)


def test_two_versions_are_dealt_round_the_roster():
    made = build(FIVE, ("--variants", 2, "--only", "worksheet,key"))
    one, two = made["s1"].code, made["s2"].code
    assert list(codes().values()) == [one, two, one, two, one] and key(made["s1"]) != key(made["s2"])
    assert {path.stem for path in Path("set/handout").iterdir()} == {one, two}
    assert {path.stem for path in Path("set/teacher/keys").iterdir()} == {"version-1", "version-2"}
    printed = "".join(page.extract_text() for page in PdfReader("set/teacher/print.pdf").pages)
    assert all(sheet.student.label in printed for sheet in made.values())
    assert build(FIVE + "s6,Late Comer\n")["s6"].code == two
    assert "has 2 versions" in tutor("build", "set", "--roster", "roster.csv", "--variants", 3, status=2).stderr


def test_students_who_share_a_version_are_told_apart():
    made = build(FIVE, ("--variants", 2, *QUICK))
    first = f"sheet: {made['s1'].code}\n" + typed(key(made["s1"]))
    write("in/s1.yaml", first)
    write(f"in/{made['s1'].code} Name3 Lee.yaml", first.replace("wcss: ", "wcss: 1"))
    write("in/s2.yaml", first)
    write(f"in/{made['s1'].code}.yaml", first)
    write("in/class.csv", table([{"id": "s4"} | key(made["s4"])]))
    notes = tutor("mark", "set", "in").stderr
    assert gradebook() == {
        "s1": ("43", "marked"),
        "s2": ("43", "review"),
        "s3": ("42", "marked"),
        "s4": ("43", "marked"),
        "s5": ("", "missing"),
    }
    assert "is on version 1, not the 2 dealt" in notes and "is on a version that students share" in notes


def test_the_teacher_stays_left_out():
    assert list(build(options=(*QUICK, "--leave-out", "JOSE@example.org"))) == ["007", "009"]
    assert list(build()) == ["007", "009"]
    assert list(build(options=(*QUICK, "--leave-out", ""))) == ["007", "008", "009"]
    assert "'777' is not on the roster" in tutor("build", "set", "--leave-out", "777", status=2).stderr


def test_a_grading_worksheet_gives_moodles_zip_and_a_mail_merge():
    asha, li = build(WORKSHEET).values()
    with zipfile.ZipFile("set/teacher/moodle-handouts.zip") as archive:
        assert archive.namelist() == [
            f"{start}_assignsubmission_file_{sheet.code}.{suffix}"
            for start, sheet in [("Asha Rao_31", asha), ("李明_32", li)]
            for suffix in ("html", "yaml")
        ]
        assert archive.read(archive.namelist()[3]) == Path(f"set/handout/{li.code}.yaml").read_bytes()
    assert list(csv.reader(text_of("set/teacher/mail-merge.csv").splitlines()))[::2] == [
        ["email", "name", "id", "groups", "code", "attachment"],
        ["li@example.org", "李明", "li@example.org", "Friday", li.code, f"handout/{li.code}.html"],
    ]


@pytest.mark.parametrize(("options", "name"), [((), "Wa³êsa"), (("--encoding", "windows-1250"), "Wałęsa")])
def test_a_roster_that_is_not_unicode(options, name):
    roster = write("roster.csv", "id,name\n1,Wałęsa\n".encode("cp1250"))
    result = tutor("build", "students", "--roster", roster, "-o", "set", *QUICK, *options)
    assert sheets()["1"].student.name == name
    assert ("read as Windows-1252" in result.stderr) == (not options)
    answers = write("a.csv", table([{"name": "Wałęsa"} | key(sheets()["1"])]).encode("cp1250"))
    assert ("read as Windows-1252" in tutor("mark", "set", answers, *options).stderr) == (not options)
    assert gradebook() == {"1": ("43", "marked")}
