"""Work that may be someone else's."""

import pytest
from course.classroom import build, gradebook, key, table, text_of, tutor, typed, write, zipped

ROSTER = "id,name\n007,Asha Rao\n008,Sam Lee\n009,Sam Lee\n"
MISSING, UNCLEAR = ("", "missing"), ("", "unclear")


@pytest.fixture
def made():
    return build(ROSTER)


def work(sheet, **slips):
    return f"sheet: {sheet.code}\n" + typed(key(sheet) | slips)


@pytest.mark.parametrize("attempt", ["first", "last"])
@pytest.mark.parametrize("worse", [1, 2])
def test_a_namesake_on_the_same_sheet_lowers_no_mark(made, worse, attempt):
    files = {
        f"Sam Lee_{number}_assignsubmission_file/w.yaml": work(made["008"], **{"wcss": "0"} if number == worse else {})
        for number in (1, 2)
    }
    tutor("mark", "set", write("all.zip", zipped(files)), "--attempt", attempt)
    assert gradebook() == {"007": MISSING, "008": ("43", "review"), "009": UNCLEAR}
    assert f"The senders of the work on sheet {made['008'].code} differ" in text_of("set/marks/report.html")


def test_one_participants_last_attempt_still_counts(made):
    write("in/Sam Lee_1_assignsubmission_file/1.yaml", work(made["008"]))
    write("in/Sam Lee_1_assignsubmission_file/2.yaml", work(made["008"], wcss="0"))
    assert "differ" not in tutor("mark", "set", "in").stderr
    assert gradebook() == {"007": MISSING, "008": ("42", "review"), "009": MISSING}


@pytest.mark.parametrize("name", ["Rao Asha homework", "week 3 (asha-rao)", "{code} Asha Rao", "Asha Rao's work/a"])
def test_the_owners_file_counts_against_one_named_for_another_student(made, name):
    own = write("008.yaml", work(made["008"], wcss="0"))
    write(f"in/{name.format(code=made['008'].code)}.yaml", work(made["008"]))
    assert "senders of the work" in tutor("mark", "set", own, "in").stderr
    assert gradebook() == {"007": UNCLEAR, "008": ("42", "review"), "009": MISSING}


def test_namesakes_rows_on_one_sheet_lower_no_mark(made):
    row = {"name": "Sam Lee", "sheet": made["008"].code} | key(made["008"])
    rows = [{"email": "a@example.org"} | row, {"email": "b@example.org"} | row | {"wcss": "0"}]
    tutor("mark", "set", write("form.csv", table(rows)))
    assert gradebook() == {"007": MISSING, "008": ("43", "review"), "009": UNCLEAR}


@pytest.mark.parametrize("content", ["", "wcss: 1\n", "sheet: B2BBBB\nwcss: 1\n"])
def test_a_student_who_may_have_sent_something_is_not_missing(made, content):
    tutor("mark", "set", write("in/Sam Lee_4_assignsubmission_file/w.yaml", content).parent.parent)
    assert gradebook() == {"007": MISSING, "008": UNCLEAR, "009": UNCLEAR}
    assert "Sam Lee (008) or Sam Lee (009)" in text_of("set/marks/report.html")
    assert [id for id, sheet in made.items() if f"<td>{sheet.code}</td>" not in text_of("set/marks/report.html")] == []


def test_copied_answers_are_traced_and_the_student_is_told(made):
    rows = [{"id": id} | key(made["007"]) for id in ("008", "007")]
    result = tutor("mark", "set", write("class.csv", table(rows)), write("009.yaml", work(made["007"])))
    assert [status for _, status in gradebook().values()] == ["marked", "review", "review"]
    assert "class.csv, line 2: may have been worked from another sheet" in result.stderr
    assert f"fits the key of {made['007'].code}, for Asha Rao (007). Its answers are the same as those" in result.stderr
    assert "another sheet" not in text_of("set/marks/feedback/007.html")
    assert "may have been worked from another sheet" in text_of("set/marks/feedback/008.html")
    assert "You sent another student" in text_of("set/marks/feedback/009.html")


def test_rows_can_be_found_where_cells_hold_line_breaks(made):
    rows = [{"id": "007", "wcss": "1\n\n"}, {"id": "008", "wcss": "a\nb"}, {"wcss": "1"}, {"id": "009"}]
    notes = tutor("mark", "set", write("class.csv", table(rows))).stderr
    assert "line 7: row 3 under the header has no id" in notes
    assert "line 8 (row 4 under the header)" in notes


def test_a_copy_is_traced_though_its_owner_sent_nothing_and_adds_no_mistakes_to_the_report(made):
    notes = tutor("mark", "set", write("008.yaml", typed(key(made["007"]) | {"wcss": "1"}))).stderr
    assert f"fits the key of {made['007'].code}, for Asha Rao (007)" in notes
    earned, status = gradebook()["008"]
    assert status == "review" and float(earned) < 43 / 2
    report = text_of("set/marks/report.html")
    assert "leave out 1 sheet" in report and "No wrong answer matched a named mistake" in report
