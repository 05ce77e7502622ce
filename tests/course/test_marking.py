import io
from datetime import date, datetime
from pathlib import Path

import pytest
from course.classroom import QUICK, build, gradebook, key, sheets, snapshot, table, text_of, tutor, typed, write, zipped
from openpyxl import Workbook

from tutor import limits

FULL, MISSING = ("43", "marked"), ("", "missing")


@pytest.fixture
def made():
    return build()


@pytest.fixture
def keys(made):
    return {id: key(sheet) for id, sheet in made.items()}


def test_the_gradebook_and_its_lms_forms(keys):
    tutor("mark", "set", write("007.yaml", typed(keys["007"])), write("008.yml", typed(keys["008"] | {"wcss": "0"})))
    assert text_of("set/marks/gradebook.csv") == (
        "id,name,earned,total,status\n007,Asha Rao,43,43,marked\n008,José Muñoz,42,43,marked\n009,李明,,43,missing\n"
    )
    title = "Study hours and exam scores"
    assert text_of("set/marks/moodle.csv") == f"Email address,{title}\nasha@example.org,43\njose@example.org,42\n"
    assert text_of("set/marks/canvas.csv").splitlines()[:3] == [
        f"Student,ID,SIS User ID,SIS Login ID,Section,{title}",
        "    Points Possible,,,,,43",
        "Asha Rao,,007,asha@example.org,,43",
    ]
    assert sorted(path.name for path in Path("set/marks/feedback").iterdir()) == ["007.html", "008.html"]
    assert "median 42.5, mean 42.5" in text_of("set/marks/report.html")


@pytest.mark.parametrize(
    "name",
    [
        "008.yaml",
        "8.txt",
        "008 (1).yaml",
        "008-late.yaml",
        "008/answer-sheet.yaml",
        "jose@example.org.yaml",
        "munoz_jose.yaml",
        "my {code}.yaml",
        "José Muñoz_5512_assignsubmission_file/1.yaml",
        "munozjose_LATE_61_9001_answers.yaml",
    ],
)
def test_a_file_is_known_by_its_path(made, keys, name):
    tutor("mark", "set", write("all.zip", zipped({name.format(code=made["008"].code): typed(keys["008"])})))
    assert gradebook() == {"007": MISSING, "008": FULL, "009": MISSING}


def test_late_work_adds_to_the_marks_and_marking_twice_changes_nothing(keys):
    tutor("mark", "set", write("in/007.yaml", typed(keys["007"])).parent)
    Path("in/007.yaml").rename("in/007 (1).yaml")
    tutor("mark", "set", write("009.yaml", typed(keys["009"])))
    assert gradebook() == {"007": FULL, "008": MISSING, "009": FULL}
    assert tutor("mark", "set", "in", "009.yaml").stderr == ""
    assert gradebook() == {"007": FULL, "008": MISSING, "009": FULL}
    tutor("mark", "set", "009.yaml", "--afresh")
    assert gradebook() == {"007": MISSING, "008": MISSING, "009": FULL}
    assert [path.name for path in Path("set/marks/feedback").iterdir()] == ["009.html"]


def test_one_file_name_may_hold_each_days_late_work(keys):
    for id in ("007", "008"):
        result = tutor("mark", "set", write("late.csv", table([{"id": id} | keys[id]])))
    assert "They still count" in result.stderr
    result = tutor("mark", "set", write("late.csv", table([{"id": "008"} | keys["008"] | {"wcss": "0"}])))
    assert "replace the old" in result.stderr
    assert gradebook() == {"007": FULL, "008": ("42", "marked"), "009": MISSING}


def test_several_attempts_are_listed_and_the_chosen_one_counts(keys):
    write("in/007.yaml", typed(keys["007"] | {"wcss": ""}))
    write("in/007 (1).yaml", typed(keys["007"]))
    write("in/007 (2).yaml", typed({"wcss": keys["007"]["wcss"]}))
    write("in/007 (3).yaml", "wcss:\n")
    assert "one of 4 submissions from Asha Rao (007), and would earn 42" in tutor("mark", "set", "in").stderr
    assert gradebook()["007"] == ("1", "review")
    for options, earned in [(("--attempt", "first"), "42"), (("--attempt", "best"), "43"), ((), "43")]:
        tutor("mark", "set", *options)
        assert gradebook()["007"] == (earned, "review")


def test_a_copied_sheet_fails_and_does_not_displace_its_owner(made, keys):
    work = f"sheet: {made['007'].code}\n" + typed(keys["007"])
    tutor("mark", "set", write("007.yaml", work))
    assert "belongs to Asha Rao (007)" in tutor("mark", "set", write("008.yaml", work)).stderr
    marks = gradebook()
    assert (marks["007"], marks["008"][1]) == (FULL, "review")
    assert int(marks["008"][0]) < 43


def test_no_bad_file_stops_the_rest_or_goes_unlisted(keys):
    bad = {
        "008.pdf": b"%PDF-1.7 cut short",
        "999.yaml": typed(keys["007"]),
        "other-set.yaml": "sheet: B2BBBB\nwcss: 1\n",
        "photo.jpg": b"\xff\xd8\0",
        "empty.yaml": "",
        "twice.yaml": "wcss: 1\nwcss: 2\n",
        "notes.txt": "Dear all: hello\n",
        "grades.csv": "id,mark\n007,1\n",
        "broken.zip": b"PK\3\4",
        "../../escape.yaml": "wcss: 1\n",
        "huge.yaml": b" " * (limits.SUBMISSION_BYTES + 1),
    }
    good = {"inner.zip": zipped({"007.yaml": typed(keys["007"])}), "__MACOSX/._007.yaml": "x"}
    result = tutor("mark", "set", write("all.zip", zipped(bad | good)))
    assert gradebook() == {"007": FULL, "008": ("", "unreadable"), "009": MISSING}
    assert len(result.stderr.splitlines()) == len(bad)
    tutor("mark", "set", write("009.yaml", typed(keys["009"])))
    assert [name for name in bad if f"all.zip/{name}" not in text_of("set/marks/report.html")] == []


def test_what_cannot_be_marked_at_all_is_refused(made):
    whole = snapshot()
    assert "no such file" in tutor("mark", "set", "absent.zip", status=2).stderr
    assert "is a zip that cannot be read" in tutor("mark", "set", write("a.zip", "PK"), status=2).stderr
    many = zipped(dict.fromkeys(map(str, range(limits.ZIP_FILES + 1)), ""))
    assert "limit of 20,000 files" in tutor("mark", "set", write("b.zip", many), status=2).stderr
    assert snapshot() == whole


def test_a_class_table(keys):
    rows = [{"ID": "7"} | keys["007"], {"ID": "008"}, {"ID": "404"} | keys["009"] | {"wcs": "1"}]
    result = tutor("mark", "set", write("class.csv", table(rows)))
    assert gradebook() == {"007": FULL, "008": MISSING, "009": MISSING}
    assert result.stderr.splitlines() == [
        "class.csv: has columns that name no question and were not marked: 'wcs'.",
        "class.csv: has rows with no answers, which count as nothing sent: line 3.",
        "class.csv, line 4: '404' is not in this set, so the row was not marked.",
    ]


def test_with_no_roster_a_table_says_who_took_which_sheet():
    tutor("build", "students", "--variants", 2, "-o", "set", *QUICK)
    sheet = sheets()["2"]
    rows = [{"id": id, "name": "Asha", "Sheet code": sheet.code.lower()} | key(sheet) for id in ("s41", "s42")]
    tutor("mark", "set", write("class.csv", table(rows)))
    assert gradebook() == {"s41": FULL, "s42": FULL}


def test_a_google_form(keys):
    row = {"Timestamp": "2026/03/02 9:15:00 AM GMT+1", "Username": "JOSE@example.org", "Total score": "0.00 / 0"}
    for id, answer in keys["008"].items():
        row |= {f"Your answer ({id}) ": answer, f"Your answer ({id}) [Score]": "-- / 0"}
    assert tutor("mark", "set", write("form.csv", table([row]))).stderr == ""
    assert gradebook()["008"] == FULL


def test_a_microsoft_form_with_a_fraction_turned_into_a_date(keys):
    book, stream, then = Workbook(), io.BytesIO(), datetime(2026, 3, 2, 9, 15)
    book.active.append(["ID", "Start time", "Completion time", "Email", "Name", "id", *keys["009"], "Points - wcss"])
    book.active.append(
        [7, then, then, "anonymous", "", "009", *(keys["009"] | {"wcss": date(2026, 3, 16)}).values(), 0]
    )
    book.save(stream)
    result = tutor("mark", "set", write("form.xlsx", stream.getvalue()))
    assert (
        result.stderr == "form.xlsx, line 2: has answers that a spreadsheet turned into dates: wcss. From 李明 (009).\n"
    )
    assert gradebook() == {"007": MISSING, "008": MISSING, "009": ("42", "review")}
    assert "turned this answer into a date" in text_of("set/marks/feedback/009.html")


@pytest.mark.parametrize("cell", ["16-Mar", "Mar-16", "16. Mrz", "2026-03-16", "3/16/2026", "16.03.2026", "05/03/26"])
def test_a_date_saved_as_csv(keys, cell):
    result = tutor("mark", "set", write("class.csv", table([{"id": "007"} | keys["007"] | {"wcss": cell}])))
    assert "turned into dates: wcss" in result.stderr


def test_overrides_survive_marking_again(keys):
    tutor("mark", "set", write("007.yaml", typed(keys["007"] | {"wcss": "no idea"})))
    overrides = "id;question;marks;comment\n7;WCSS;0,5;Right <b>method\n008;;30;On paper\n"
    write("set/marks/overrides.csv", overrides)
    tutor("mark", "set", "007.yaml", write("009.yaml", typed(keys["009"])))
    assert gradebook() == {"007": ("42.5", "overridden"), "008": ("30", "overridden"), "009": FULL}
    assert "42.5 of 43 marks" in text_of("set/marks/feedback/007.html")
    assert "Right &lt;b&gt;method" in text_of("set/marks/feedback/007.html")
    assert text_of("set/marks/overrides.csv") == overrides


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("007,wcss,-1/4,", "line 2: '-1/4' is not a mark from 0 to 1."),
        ("007,wcss,,", "is not a mark from 0 to 1."),
        ("007,wcs,1,", "line 2: 'wcs' is not a question. Did you mean 'wcss'?"),
        ("007,wcss,2,", "line 2: '2' is not a mark from 0 to 1."),
        ("007,,1,\n007,total,2,", "line 3: this mark is given twice"),
    ],
)
def test_a_bad_override_changes_nothing(keys, line, message):
    tutor("mark", "set", write("007.yaml", typed(keys["007"])))
    write("set/marks/overrides.csv", f"id,question,marks,comment\n{line}\n")
    whole = snapshot()
    assert message in tutor("mark", "set", status=2).stderr
    assert snapshot() == whole


def test_a_gradebook_that_was_typed_in_is_saved(keys):
    tutor("mark", "set", write("007.yaml", typed(keys["007"])))
    edited = text_of("set/marks/gradebook.csv").replace(",,43", ",12,43")
    write("set/marks/gradebook.csv", edited)
    tutor("mark", "set")
    assert text_of("set/marks/gradebook-edited-1.csv") == edited


def test_a_student_who_left_keeps_their_mark_out_of_the_lms_files(keys):
    tutor("mark", "set", write("008.yaml", typed(keys["008"])))
    build("id,name\n007,Asha Rao\n")
    tutor("mark", "set")
    assert gradebook() == {"007": MISSING, "008": ("43", "withdrawn")}
    assert "008" not in text_of("set/marks/canvas.csv") + text_of("set/marks/moodle.csv")


def test_ids_and_names_stay_text():
    sheet = build('id,name\n../../x,"=HYPERLINK(""a"")<script>"\n')["../../x"]
    tutor("mark", "set", write(f"{sheet.code}.yaml", typed(key(sheet))), "--format", "html,pdf")
    assert "../../x,\"'=HYPERLINK" in text_of("set/marks/gradebook.csv")
    assert sorted(path.suffix for path in Path("set/marks/feedback").iterdir()) == [".html", ".pdf"]
    assert not any("<script>" in text_of(path) for path in Path("set").rglob("*.html"))


def test_lms_downloads_tell_namesakes_apart_or_say_that_they_cannot():
    made = build('Student,ID,Section\n"Rao, Asha",41,A\n"Rao, Asha",42,A\n"Rao, Asha",43,A\n')
    files = {
        "raoasha_41_9001_answers.yaml": typed(key(made["41"])),
        "Asha Rao_7_assignsubmission_file/a.yaml": f"sheet: {made['42'].code}\n" + typed(key(made["42"])),
        "Asha Rao_8_assignsubmission_file/a.yaml": typed(key(made["43"])),
    }
    assert "could be from Rao, Asha (41) or" in tutor("mark", "set", write("all.zip", zipped(files))).stderr
    assert gradebook() == {"41": FULL, "42": FULL, "43": ("", "unclear")}
    assert text_of("set/marks/canvas.csv").splitlines()[2] == '"Rao, Asha",41,,,A,43'
