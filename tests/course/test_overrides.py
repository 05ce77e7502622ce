import pytest
from course.classroom import ROSTER, build, gradebook, key, text_of, tutor, typed, write


@pytest.fixture
def keys():
    return {id: key(sheet) for id, sheet in build().items()}


def marked_with(lines, *files):
    write("set/marks/overrides.csv", f"id,question,marks,comment\n{lines}\n")
    return tutor("mark", "set", *files).stderr


def test_a_student_who_left_keeps_an_overridden_mark(keys):
    build("id,name\n007,Asha Rao\n")
    marked_with("008,,38,On paper")
    assert gradebook() == {"007": ("", "missing"), "008": ("38", "withdrawn")}
    assert "008" not in text_of("set/marks/canvas.csv") + text_of("set/marks/moodle.csv")


def test_a_line_that_fits_nobody_is_listed_and_stops_nothing(keys):
    build(ROSTER.replace("007,", "107,") + "7,Sam Lee,sam@example.org\n")
    notes = marked_with("007,,1,\n008,wcss,1,\n009,,30,")
    assert "line 2: '007' is not one student in the gradebook" in notes
    assert "No work is on record, and no mark for: “Iteration 1”" in text_of("set/marks/report.html")
    assert {id: earned for id, (earned, _) in gradebook().items()} == {"107": "", "008": "", "009": "30", "7": ""}


def test_an_override_of_earlier_work_is_listed_until_it_is_edited(keys):
    tutor("mark", "set", write("007.yaml", typed(keys["007"] | {"wcss": "0"})))
    notes = marked_with("007,wcss,1/4,Partly", write("late/007.yaml", typed(keys["007"])))
    assert gradebook()["007"] == ("42.25", "overridden")
    assert "line 2: the work of Asha Rao (007) has changed since" in notes
    assert "line 2: lowers “WCSS” for Asha Rao (007) from the 1 earned to 0.25." in notes
    assert "has changed since" in tutor("mark", "set").stderr
    assert "has changed since" not in marked_with("007,wcss,1/4,Late")


def test_work_that_arrives_after_a_total_was_set_is_listed(keys):
    assert marked_with("007,,38,On paper") == ""
    notes = tutor("mark", "set", write("007.yaml", typed(keys["007"]))).stderr
    assert "has changed since" in notes
    assert "lowers the total for Asha Rao (007) from the 43 earned to 38." in notes


def test_a_comment_needs_no_mark(keys):
    assert marked_with("007,,,Neat work\n007,wcss,,Well put", write("007.yaml", typed(keys["007"]))) == ""
    assert gradebook()["007"] == ("43", "marked")
    page = text_of("set/marks/feedback/007.html")
    assert "Neat work" in page and "Well put" in page


def test_an_overridden_answer_is_not_called_right(keys):
    marked_with("007,wcss,1,", write("007.yaml", typed(keys["007"] | {"wcss": "no idea"})))
    page = text_of("set/marks/feedback/007.html")
    assert "43 of 43 marks" in page and "1 mark, in place of 0." in page
    assert "Every answer is right" not in page


@pytest.mark.parametrize(
    ("lines", "asha", "jose"),
    [
        ("*,wcss,1,", "43", "41"),
        ("*,wcss,1,\n007,wcss,0,", "42", "41"),
        ("*,members,2,", "42", "42"),
        ("008,iter*.centroid,50%,", "42", "38"),
        ("008,iter1,0,\n008,iter1.cluster.A,1,", "42", "20"),
        ("007,,-3,Late\n008,total,-10%,", "39", "35.7"),
        ("*,,-3,\n008,,-0,Excused", "39", "40"),
        ("007,,30,\n007,,-5,\n008,,-43,", "25", "0"),
    ],
)
def test_everyone_groups_and_deductions(keys, lines, asha, jose):
    write("in/007.yaml", typed(keys["007"] | {"wcss": ""}))
    write("in/008.yaml", typed(keys["008"] | {"wcss": "", "members.C1": "", "members.C2": ""}))
    marked_with(lines, "in")
    assert [earned for earned, _ in gradebook().values()] == [asha, jose, ""]


def test_a_deduction_waits_for_the_work_and_stays_one_after_a_regrade(keys):
    assert marked_with("007,,-10%,Two days late") == ""
    for slips, earned in [({"wcss": ""}, "37.7"), ({}, "38.7")]:
        tutor("mark", "set", write("007.yaml", typed(keys["007"] | slips)))
        assert gradebook()["007"] == (earned, "overridden")
    assert "4.3 marks, which takes your 43 to 38.7." in text_of("set/marks/feedback/007.html")


def test_a_line_for_everyone_hides_no_review(keys):
    marked_with("*,wcss,1,", write("007.yaml", typed(keys["007"]) + "Sorry\n"))
    assert gradebook()["007"] == ("43", "review")
